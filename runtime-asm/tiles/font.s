; Characters of the program's own. They are laid over a copy of the ROM's, in `bitmap_font` if the
; program has a bitmap and else in `text_font`.

;;; routine font_reset
; Copies the ROM's mixed-case characters.
    lda #>LOWER_CASE_ROM
;;; if HIRES_MODE || MULTICOLOUR_MODE
    ldx #>bitmap_font
;;; else
    ldx #>text_font
;;; endif
    php
    sei
    ldy #BANKS_CHARACTER_ROM_ONLY
    sty CPU_PORT
    jsr font_copy
    lda #BANKS_IO
    sta CPU_PORT
    plp
    rts
;;; hook startup 60
    jsr font_reset
;;; if TEXT_MODE
    jsr font_show
    lda #$13
    sta VIC_MEMORY
;;; endif

;;; routine font_copy
; From page A to page X.
;;; working @from+2 1
;;; working @to+2 1
    sta @from+2
    stx @to+2
    ldx #8
    ldy #0
@from:
    lda $FF00,y
@to:
    sta $FF00,y
    iny
    bne @from
    inc @from+2
    inc @to+2
    dex
    bne @from
    rts

;;; routine font_show
; The VIC cannot see `bitmap_font`, and a bitmap's colours overwrite half of `text_font`.
;;; if TEXT_MODE && (HIRES_MODE || MULTICOLOUR_MODE)
    bit screen_mode
    bmi @hidden
    lda #>bitmap_font
    ldx #>text_font
    jmp font_copy
@hidden:
;;; endif
    rts
;;; if TEXT_MODE && (HIRES_MODE || MULTICOLOUR_MODE)
;;; uses font_follows_mode
;;; endif

;;; flag font_follows_mode
;;; hook screen_changed
    jsr font_show

;;; routine font_define
; Gives a screen code the eight rows at r0 r1.
;;; in: A, r0 r1
;;; clobbers: A Y
;;; uses font_reset
    ldy #0
    sty r3
    .repeat 3
    asl
    rol r3
    .endrepeat
    sta r2
    lda r3
;;; if HIRES_MODE || MULTICOLOUR_MODE
    ora #>bitmap_font
;;; if TEXT_MODE
    bit screen_mode
    bmi @copy
    jsr @copy
    lda r3
    eor #$10                        ; from $98xx to $88xx
;;; uses text_font
;;; endif
;;; else
    ora #>text_font
;;; endif
@copy:
    sta r3
    ldy #7
@row:
    lda (r0),y
    sta (r2),y
    dey
    bpl @row
    rts

;;; routine font_define_rows
;;; in: A, r8, r9, r10, r11, r12, r13, r14, r15
    ldx #r8
    stx r0
    ldx #0
    stx r1
    jmp font_define

;;; routine font_load
; Reads runs of characters up to a count of 0: a count, the first code, and eight rows for each.
;;; in: r0 r1
@run:
    ldy #0
    lda (r0),y
    beq @done
    tax
    iny
    lda (r0),y
    sta r4
    lda #2
    jsr @skip
@character:
    lda r4
    jsr font_define
    inc r4
    lda #8
    jsr @skip
    dex
    bne @character
    beq @run
@skip:
    clc
    adc r0
    sta r0
    bcc @done
    inc r1
@done:
    rts
