; BLIT. The compiler turns a formula into a routine that gives A from the bytes Y after frame_pixels,
; blit_other and cell_pixels.

;;; equates
blit_spare = r23

;;; buffer blit_formula 2 working

;;; zeropage blit_other 2 working
; The pixels of the second source.

;;; buffer blit_distance 2 working
; How far the second source lies after the first.

;;; routine blit_start_cell
; Points blit_other at the cell, and Y at its last line. Gives the formula's address in A and X.
;;; uses bitmap_reads_third_colours
    clc
    lda frame_pixels
    adc blit_distance
    sta blit_other
    lda frame_pixels+1
    adc blit_distance+1
    sta blit_other+1
    lda blit_formula
    ldx blit_formula+1
    ldy #7
    rts

;;; routine cell_blit_over
; For picture_each_cell: as cell_blit, but a cell that gains no bits keeps its colours.
;;; working @combine+1 2
    jsr blit_start_cell
    sta @combine+1
    stx @combine+2
@combine:
    jsr @combine
    tax
    ora (cell_pixels),y
    cmp (cell_pixels),y
    bne @gains
    txa
    sta (cell_pixels),y
    dey
    bpl @combine
    rts
@gains:
    lda blit_formula
    ldx blit_formula+1
    jsr blit_lines
    jmp cell_put_colours

;;; routine cell_blit
; For picture_each_cell: combines the pixels, and takes the first source's colours.
;;; working @combine+1 2
    jsr cell_put_colours
;;; entry cell_blit_pixels
    jsr blit_start_cell
blit_lines:                         ; from line Y to the first, by the formula at A X
    sta @combine+1
    stx @combine+2
@combine:
    jsr @combine
    sta (cell_pixels),y
    dey
    bpl @combine
    rts

;;; routine blit_threshold
; Sets both bits of every multicolour pixel of A that is not the background.
    sta blit_spare
    lsr
    ora blit_spare
    and #$55
    sta blit_spare
    asl
    ora blit_spare
    rts
