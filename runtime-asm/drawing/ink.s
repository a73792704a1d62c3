; Giving a cell the colour that is about to be drawn in it. These routines use r0 to r7 only.

;;; equates
PATTERN_BY_CELL = 1                 ; in place of the bits that show a colour

;;; routine bitmap_find_pair
; Points cell_pair at the colours of the cell that cell_pixels is in, and clears Y.
    lda cell_pixels
    sta cell_pair
    lda cell_pixels+1
    .repeat 3
    lsr
    ror cell_pair
    .endrepeat
    eor #PAIR_TO_EIGHTH
    sta cell_pair+1
    ldy #0
    rts

;;; routine bitmap_common_pattern
; The bits that show the pen's colour in every cell as it is, or else PATTERN_BY_CELL with Z set.
    lda pen_colour
    cmp bitmap_plain_ink
    beq @common
    cmp paper_colour
    beq @common
    lda #PATTERN_BY_CELL
    bne @chosen
@common:
    jsr bitmap_ink_cell
@chosen:
    cmp #PATTERN_BY_CELL
    rts

;;; routine bitmap_ink_cell
; Gives the cell at cell_pixels the pen's colour, and leaves the bits that show it in A and
; dot_pattern. Keeps X, Y and dot_mask.
    lda pen_colour
    cmp bitmap_plain_ink
    bne @not_plain
;;; if HIRES_MODE && MULTICOLOUR_MODE
    lda #$55
    bit screen_mode
    bvs @chosen
;;; endif
;;; if MULTICOLOUR_MODE && !HIRES_MODE
    lda #$55
;;; else
    lda #$FF
;;; endif
@chosen:
    sta dot_pattern
    rts
@not_plain:
    eor paper_colour
    beq @chosen
    sty r7
;;; if HIRES_MODE && MULTICOLOUR_MODE
    bit screen_mode
    bvc @hires
;;; endif
;;; if MULTICOLOUR_MODE
    jsr multicolour_ink_cell
    ldy r7
    sta dot_pattern
    rts
;;; endif
;;; if HIRES_MODE || !MULTICOLOUR_MODE
@hires:
    jsr hires_ink_cell
    ldy r7
    lda #$FF
    bne @chosen
;;; endif

;;; routine hires_ink_cell
; Makes the pen the ink of the cell that cell_pixels is in. Keeps X.
    jsr bitmap_find_pair
;;; entry bitmap_set_ink
; The same for the cell of cell_pair, with Y clear.
    lda #NO_COLOUR
    sta bitmap_plain_ink
    lda pen_colour
    asl
    asl
    asl
    asl
    eor (cell_pair),y
    and #$F0
    eor (cell_pair),y
    sta (cell_pair),y
    rts

;;; routine hires_ink_cells
; The same as hires_ink_cell for a block with dot_mask more columns and A more rows. Keeps X.
    sta r6
    jsr bitmap_find_pair
    lda #NO_COLOUR
    sta bitmap_plain_ink
    lda pen_colour
    asl
    asl
    asl
    asl
    sta r7
@row:
    ldy dot_mask
@cell:
    lda (cell_pair),y
    and #$0F
    ora r7
    sta (cell_pair),y
    dey
    bpl @cell
    dec r6
    bmi @done
    clc
    lda cell_pair
    adc #40
    sta cell_pair
    bcc @row
    inc cell_pair+1
    bcs @row
@done:
    rts

;;; routine multicolour_ink_cell
; Finds the pen a slot in the cell at cell_pixels, which is one that has its colour if any does.
; Returns that slot's bits in A. Keeps X.
    lda cell_pixels                 ; as bitmap_find_pair, whose call would be a tenth of the work
    sta cell_pair
    lda cell_pixels+1
    .repeat 3
    lsr
    ror cell_pair
    .endrepeat
    eor #PAIR_TO_EIGHTH
    sta cell_pair+1
    ldy #0
    lda (cell_pair),y
    lsr
    lsr
    lsr
    lsr
    cmp pen_colour
    beq @first
    lda (cell_pair),y
    and #$0F
    cmp pen_colour
    beq @second
    lda cell_pair+1
    eor #PAIR_TO_THIRD
    sta cell_pair+1
    lda (cell_pair),y
    and #$0F
    cmp pen_colour
    bne multicolour_take_slot
    lda #$FF
    rts
@second:
    lda #$AA
    rts
@first:
    lda #$55
    rts
;;; falls into multicolour_take_slot

;;; routine multicolour_take_slot
; Gives the pen a slot that no pixel of the cell at cell_pixels uses, or else the third, and returns
; its bits in A. cell_pair is at the third colour, and Y is clear. Keeps X.
    lda (cell_pixels),y
    bne @search
    .repeat 7
    iny
    ora (cell_pixels),y
    .endrepeat
    beq @take_third
@search:
    lda #$FF
    jsr multicolour_slot_used
    bcc @take_third
    lda #$AA
    jsr multicolour_slot_used
    bcc @take_second
    lda #$55
    jsr multicolour_slot_used
    bcc @take_first
@take_third:
    ldy #0
    lda pen_colour
    sta (cell_pair),y
    lda #$FF
    rts
@take_second:
    jsr @turn_pointer
    lda (cell_pair),y
    and #$F0
    ora pen_colour
    sta (cell_pair),y
    lda #$AA
    rts
@take_first:
    jsr @turn_pointer
    jsr bitmap_set_ink
    lda #$55
    rts
@turn_pointer:
    lda cell_pair+1
    eor #PAIR_TO_THIRD
    sta cell_pair+1
    ldy #0
    rts

;;; routine multicolour_slot_used
; Sets carry if a pixel of the cell at cell_pixels has the bits in A, which are not 0. Keeps X.
    eor #$FF
    sta dot_pattern
    ldy #7
@line:
    ; Both bits of a pixel that matches come out set.
    lda (cell_pixels),y
    beq @next
    eor dot_pattern
    sta r6
    lsr
    and r6
    and #$55
    bne @used
@next:
    dey
    bpl @line
    clc
    rts
@used:
    sec
    rts
