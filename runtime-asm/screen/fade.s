; Fading the whole screen.

;;; data fade_darker
; The next darker colour of the same hue; four steps take any colour to black.
    .byte 0, 15, 9, 14, 11, 11, 0, 10, 9, 0, 8, 0, 11, 5, 6, 12

;;; variable fade_kept 2005 unguarded
; The colours at full brightness: the border and backgrounds, the cells' own, and the bitmap's pairs.

;;; buffer fade_shades 256 unguarded
; What each pair of colours is at the step that is being shown.

;;; routine fade_keep
; Notes the colours that are showing. If A is not 0, what is black now keeps its earlier note.
;;; in: A
    sta r8
    lda #<@keep
    ldx #>@keep
    jmp fade_each_run
@keep:
    dey
    lda (r0),y
    and r6
    bne @note
    ldx r8
    bne @kept
@note:
    sta (r2),y
@kept:
    tya
    bne @keep
    rts

;;; routine fade_show
; Shows the noted colours, A steps darker.
;;; in: A
    sta r9
;;; if linked(bitmap_plain_ink)
    ldx #NO_COLOUR
    stx bitmap_plain_ink
;;; endif
    ldx #15
@colour:
    txa
    ldy r9
    sty r8
    beq @darkened
@darken:
    tay
    lda fade_darker,y
    dec r8
    bne @darken
@darkened:
    sta fade_shades,x
    dex
    bpl @colour
;;; if HIRES_MODE || MULTICOLOUR_MODE
    lda #15                         ; black stays black, so those sixteen are also the first pairs
    sta r9
@first_of_pair:
    ldy r9
    lda fade_shades,y
    asl
    asl
    asl
    asl
    sta r8
    ldy #15
@second_of_pair:
    lda fade_shades,y
    ora r8
    sta fade_shades,x
    dex
    dey
    bpl @second_of_pair
    dec r9
    bne @first_of_pair
;;; endif
    lda #<@show
    ldx #>@show
    jmp fade_each_run
@show:
    dey
    lda (r2),y
    tax
    lda fade_shades,x
    sta (r0),y
    tya
    bne @show
    rts

;;; routine fade_each_run
; Calls the routine A X for each run of Y bytes of colours, which are at r0 and have the bits r6; their
; notes are at r2.
    sta r4
    stx r5
    lda #<fade_kept
    sta r2
    lda #>fade_kept
    sta r3
    lda #$0F
    sta r6
    lda #<VIC_BORDER
    sta r0
    lda #>VIC_BORDER
    sta r1
    lda #5
    jsr @run
    lda #>COLOUR_RAM
;;; if HIRES_MODE || MULTICOLOUR_MODE
    jsr @cells
    lda #$FF
    sta r6
    lda #>bitmap_colours
;;; endif
@cells:
    sta r1
    lda #0
    sta r0
    lda #4
    sta r7
@quarter:
    lda #250
    jsr @run
    dec r7
    bne @quarter
    rts
@run:
    sta r9
    tay
    jsr @act
    ldx #2
@pointer:
    clc
    lda r0,x
    adc r9
    sta r0,x
    bcc @advanced
    inc r1,x
@advanced:
    dex
    dex
    bpl @pointer
    rts
@act:
    jmp (r4)
