; Reading pixels.

;;; routine point
; The colour of a pixel, or 0 outside the window.
;;; in: X A, Y r3
;;; out: A
;;; if linked(plot_moved)
    jsr plot_move
;;; endif
    jsr clip_test
    lda #0
    bcs @inside
    rts
@inside:
    lda r1
    jsr bitmap_locate
;;; entry point_located
; The same for the pixel that bitmap_locate found.
    lda (cell_pixels),y
    and dot_mask
    tax
    jsr bitmap_find_pair
;;; if HIRES_MODE && MULTICOLOUR_MODE
    bit screen_mode
    bvs @wide
;;; endif
;;; if HIRES_MODE || !MULTICOLOUR_MODE
    txa
    beq @low
;;; endif
;;; if HIRES_MODE && MULTICOLOUR_MODE
    bne @high
@wide:
;;; endif
;;; if MULTICOLOUR_MODE
    txa
    beq @background
    and #$55
    beq @low
    txa
    and #$AA
    bne @third
;;; endif
@high:
    lda (cell_pair),y
    lsr
    lsr
    lsr
    lsr
    rts
;;; if MULTICOLOUR_MODE
@background:
    lda VIC_BACKGROUND
    jmp @nibble
@third:
    lda cell_pair+1
    eor #PAIR_TO_THIRD
    sta cell_pair+1
;;; endif
@low:
    lda (cell_pair),y
@nibble:
    and #$0F
    rts
