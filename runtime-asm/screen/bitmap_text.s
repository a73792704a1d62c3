; Characters on a bitmap. These routines keep r12 to r23.

;;; equates
LOWER_CASE_ROM = $D800
; The character ROM with RAM everywhere else, so that an NMI still finds its vector.
BANKS_CHARACTER_ROM_ONLY = $31
glyph = r4
glyph_right_half = r6

;;; routine bitmap_character
; Draws a screen code at the text cursor.
;;; in: A
    sta glyph
    lda text_x
    ldy text_y
    jsr bitmap_character_cell
;;; falls into bitmap_glyph

;;; routine bitmap_glyph
; Draws the screen code in `glyph` at the cell of cell_pixels and cell_pair.
    lda #0
    .repeat 3
    asl glyph
    rol
    .endrepeat
;;; if linked(bitmap_font)
    ora #>bitmap_font
;;; else
    ora #>LOWER_CASE_ROM
;;; endif
    sta glyph+1
    jsr bitmap_pen_on_paper
    ldy #0
    sta (cell_pair),y
;;; if linked(bitmap_plain_ink)
    ldx pen_colour
    cpx bitmap_plain_ink
    beq @plain
    ldx #NO_COLOUR
    stx bitmap_plain_ink
@plain:
;;; endif
;;; if !linked(bitmap_font)
    php
    sei
    ldx #BANKS_CHARACTER_ROM_ONLY
    stx CPU_PORT
;;; endif
;;; if HIRES_MODE && MULTICOLOUR_MODE
    bit screen_mode
    bvs @wide
;;; endif
;;; if HIRES_MODE || !MULTICOLOUR_MODE
    ldy #7
@line:
    lda (glyph),y
    sta (cell_pixels),y
    dey
    bpl @line
;;; endif
;;; if HIRES_MODE && MULTICOLOUR_MODE
    bmi @drawn
@wide:
;;; endif
;;; if MULTICOLOUR_MODE
    iny
    sta (cell_pair),y
    lda cell_pixels
    ora #8
    sta glyph_right_half
    lda cell_pixels+1
    sta glyph_right_half+1
    ldy #7
@wide_line:
    lda (glyph),y
    lsr
    lsr
    lsr
    lsr
    tax
    lda bitmap_wide_pixels,x
    sta (cell_pixels),y
    lda (glyph),y
    and #$0F
    tax
    lda bitmap_wide_pixels,x
    sta (glyph_right_half),y
    dey
    bpl @wide_line
;;; endif
@drawn:
;;; if !linked(bitmap_font)
    lda #BANKS_IO
    sta CPU_PORT
    plp
;;; endif
    rts

;;; data bitmap_wide_pixels
; Four bits as four pixels of the first multicolour.
    .byte $00, $01, $04, $05, $10, $11, $14, $15, $40, $41, $44, $45, $50, $51, $54, $55

;;; routine bitmap_character_cell
; Finds the (first) cell of the character in column A and row Y.
;;; if HIRES_MODE && MULTICOLOUR_MODE
    bit screen_mode
    bvc @column
;;; endif
;;; if MULTICOLOUR_MODE
    asl
;;; endif
@column:
    tax
    tya
    jmp bitmap_find_cell

;;; routine bitmap_copy_character
; Copies the pixels and colours of a character from one column and row to another.
;;; in: r0, r1, r2, r3
    lda r2
    pha
    lda r3
    pha
    lda r0
    ldy r1
    jsr bitmap_character_cell
    ldx #3
@source:
    lda cell_pixels,x
    sta r4,x
    dex
    bpl @source
    pla
    tay
    pla
    jsr bitmap_character_cell
    ldy #7
;;; if HIRES_MODE && MULTICOLOUR_MODE
    bit screen_mode
    bvc @pixels
;;; endif
;;; if MULTICOLOUR_MODE
    jsr @two_colours
    lda r7
    eor #PAIR_TO_THIRD
    sta r7
    lda cell_pair+1
    eor #PAIR_TO_THIRD
    sta cell_pair+1
    ldy #15
;;; endif
@pixels:
    lda (r4),y
    sta (cell_pixels),y
    dey
    bpl @pixels
;;; if HIRES_MODE && MULTICOLOUR_MODE
    bit screen_mode
    bvc @one_colour
;;; endif
;;; if MULTICOLOUR_MODE
@two_colours:
    ldy #1
    lda (r6),y
    sta (cell_pair),y
;;; endif
@one_colour:
    ldy #0
    lda (r6),y
    sta (cell_pair),y
    rts

;;; routine bitmap_scroll_up
; Moves the bitmap up by a row of cells, and blanks the last one.
;;; if MULTICOLOUR_MODE
    lda #>COLOUR_RAM - 1
    jsr @colours
;;; endif
    lda #>bitmap_colours - 1
    jsr @colours
    ldx #>bitmap + 1
    stx r3
    dex
    stx r1
    sty r0
    lda #320-256
    ldx #24*320/256
    jsr @move
    tya
    ldx #160
@blank:
    sta bitmap + 24*320 - 1,x
    sta bitmap + 24*320 + 159,x
    dex
    bne @blank
;;; if linked(bitmap_plain_ink)
    lda pen_colour
    cmp bitmap_plain_ink
    beq @plain
    dex
    stx bitmap_plain_ink
@plain:
;;; endif
    jsr bitmap_pen_on_paper
    ldx #39
@last_row:
    sta bitmap_colours + 24*40,x
    dex
    bpl @last_row
    rts
@colours:
    ; 960 bytes are four pages less 64, so start 64 bytes into a page that begins that much early.
    sta r1
    sta r3
    lda #256-64
    sta r0
    lda #256-64+40
    ldy #64
    ldx #4
@move:
    sta r2
@byte:
    lda (r2),y
    sta (r0),y
    iny
    bne @byte
    inc r1
    inc r3
    dex
    bne @byte
    rts
