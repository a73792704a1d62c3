; BLIT. The compiler turns a formula into a routine that gives A from the bytes below.

;;; equates
blit_first = r20
blit_second = r21
blit_screen = r22
blit_spare = r23

;;; buffer blit_formula 2 working

;;; zeropage blit_other 2 working
; The pixels of the second source.

;;; buffer blit_distance 2 working
; How far the second source lies after the first.

;;; buffer blit_added 1 working
; The bits that the formula has turned on in this cell.

;;; routine cell_blit_over
; For picture_each_cell: as cell_blit, but a cell that gains no bits keeps its colours.
    lda #0
    sta blit_added
    jsr cell_blit_pixels
    lda blit_added
    beq @done
    jmp cell_put_colours
@done:
    rts

;;; routine cell_blit
; For picture_each_cell: combines the pixels, and takes the first source's colours.
;;; working @combine+1 2
    jsr cell_put_colours
;;; entry cell_blit_pixels
;;; uses bitmap_reads_third_colours
    clc
    lda frame_pixels
    adc blit_distance
    sta blit_other
    lda frame_pixels+1
    adc blit_distance+1
    sta blit_other+1
    lda blit_formula
    sta @combine+1
    lda blit_formula+1
    sta @combine+2
    ldy #7
@line:
    lda (frame_pixels),y
    sta blit_first
    lda (blit_other),y
    sta blit_second
    lda (cell_pixels),y
    sta blit_screen
@combine:
    jsr @combine
    sta (cell_pixels),y
    ora blit_screen
    eor blit_screen
    ora blit_added
    sta blit_added
    dey
    bpl @line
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
