; BLIT. The compiler turns a formula into a routine that gives A from the bytes Y after frame_pixels,
; blit_other and cell_pixels, and sets Z by it.

;;; equates
blit_spare = r23

;;; zeropage blit_other 2 working
; The pixels of the second source.

;;; buffer blit_distance 2 working
; How far the second source lies after the first.

;;; routine blit_find_other
; Points blit_other at the cell.
    clc
    lda frame_pixels
    adc blit_distance
    sta blit_other
    lda frame_pixels+1
    adc blit_distance+1
    sta blit_other+1
    rts

;;; routine blit_choose_over
; Sets the formula of cell_blit_over.
;;; in: A X
    sta blit_over_call+1
    stx blit_over_call+2
;;; falls into blit_choose

;;; routine blit_choose
; Sets the formula of the others.
;;; in: A X
    sta blit_call+1
    stx blit_call+2
    rts

;;; routine cell_blit_over
; For picture_each_cell: as cell_blit, but a cell that gains no bits keeps its colours.
;;; working blit_over_call+1 2
;;; if linked(blit_other)
    jsr blit_find_other
;;; endif
    ldy #7
blit_over_call:
    jsr blit_over_call
    beq @store
    tax
    ora (cell_pixels),y
    cmp (cell_pixels),y
    bne @gains
    txa
@store:
    sta (cell_pixels),y
    dey
    bpl blit_over_call
    rts
@gains:
    txa
    jsr blit_store
    jmp cell_put_colours

;;; routine cell_blit
; For picture_each_cell: combines the pixels, and takes the first source's colours.
;;; working blit_call+1 2
;;; uses bitmap_reads_third_colours
    jsr cell_put_colours
;;; entry cell_blit_pixels
;;; if linked(blit_other)
    jsr blit_find_other
;;; endif
    ldy #7
blit_call:
    jsr blit_call
blit_store:
    sta (cell_pixels),y
    dey
    bpl blit_call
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
