; What everything that draws on a bitmap shares, and clearing it.

;;; equates
; Scratch: the pixels and the colour pair of a cell.
cell_pixels = r0
cell_pair = r2
; EOR with these turns the high byte of a colour pair's address into that of...
PAIR_TO_THIRD = $54 ; the cell's third colour
PAIR_TO_EIGHTH = $98 ; an eighth of the address of its pixels
NO_COLOUR = $FF

;;; data bitmap_plain_ink 1 unguarded
; The colour that every cell has as its ink (or first multicolour), if there is one. Drawing in it
; need not touch the colours.
    .byte NO_COLOUR

;;; routine bitmap_find_cell
; Points cell_pixels and cell_pair at the cell in column X and row A. Keeps X.
;;; uses bitmap bitmap_colours
    ldy #0
    sty cell_pair+1
    sta cell_pair
    asl
    asl
    adc cell_pair
    asl
    asl
    rol cell_pair+1
    asl
    rol cell_pair+1
    stx cell_pair
    adc cell_pair
    sta cell_pair
    sta cell_pixels
    lda cell_pair+1
    adc #>bitmap_colours
    sta cell_pair+1
    eor #PAIR_TO_EIGHTH
    .repeat 3
    asl cell_pixels
    rol
    .endrepeat
    sta cell_pixels+1
    rts

;;; routine bitmap_pen_on_paper
; The colour pair for the pen on the paper.
;;; out: A
;;; clobbers: A
    lda pen_colour
    asl
    asl
    asl
    asl
    ora paper_colour
    rts

;;; routine bitmap_clear
; Blanks the bitmap, and gives every cell the pen and the paper as its colours.
    lda #0
    jsr bitmap_fill
;;; if MULTICOLOUR_MODE && linked(bitmap_reads_third_colours)
    lda paper_colour
    ldx #250
@thirds:
    dex
    .repeat 4, part
    sta COLOUR_RAM + 250*part,x
    .endrepeat
    bne @thirds
;;; elseif MULTICOLOUR_MODE && linked(bitmap_plain_ink)
    ; No multicolour cell shows its colours now, so all that matters is that the first is the pen.
;;; if HIRES_MODE
    bit screen_mode
    bvc @colours
;;; endif
    lda pen_colour
    cmp bitmap_plain_ink
    bne @colours
    rts
@colours:
;;; endif
    jsr bitmap_pen_on_paper
;;; falls into bitmap_fill_pairs

;;; routine bitmap_fill_pairs
; Gives every cell the same colour pair.
;;; in: A
;;; if linked(bitmap_plain_ink) && handled(bitmap_plain_ink)
; A handler that draws in another colour meanwhile must have the last word.
    pha
    jsr @note
    pla
;;; endif
    ldx #125
@pairs:
    dex
    .repeat 8, part
    sta bitmap_colours + 125*part,x
    .endrepeat
    bne @pairs
;;; if linked(bitmap_plain_ink)
;;; if handled(bitmap_plain_ink)
    rts
@note:
;;; endif
    lsr
    lsr
    lsr
    lsr
    cmp paper_colour
    bne @plain
    lda #NO_COLOUR
@plain:
    sta bitmap_plain_ink
;;; endif
    rts

;;; flag bitmap_reads_third_colours
; Pixels may be drawn without their colours, so those that CLS leaves can show.

;;; flag few_clears
; For programs that clear the screen only a few times: routines that are smaller, and slower.

;;; routine bitmap_fill
; Sets every byte of the bitmap.
;;; in: A
;;; clobbers: X Y
;;; if linked(few_clears)
    ldx #>(bitmap-192)          ; the first page is short, so that the last ends with the bitmap
    stx r1
    ldy #<(bitmap-192)
    sty r0
    ldy #192
    ldx #32
@bytes:
    .repeat 2
    sta (r0),y
    iny
    .endrepeat
    bne @bytes
    inc r1
    dex
;;; else
    ldx #250
@bytes:
    dex
    .repeat 32, part
    sta bitmap + 250*part,x
    .endrepeat
;;; endif
    bne @bytes
    rts
