; Reading pixels.

;;; routine point
; The colour of a pixel, or 0 outside the window.
;;; in: X A, Y r3
;;; out: A
;;; if linked(plot_moved)
    jsr plot_move
;;; endif
;;; if linked(clip) || HIRES_MODE && MULTICOLOUR_MODE
    jsr clip_test
    bcc @outside
;;; elseif MULTICOLOUR_MODE
    ora r3
    bne @outside
    cpx #160
    bcs @outside
    cpy #200
    bcs @outside
;;; else
    sta r1
    cpx #<320
    sbc #>320
    bcs @outside
    lda r3
    bne @outside
    cpy #200
    bcs @outside
;;; endif
;;; if HIRES_MODE && MULTICOLOUR_MODE
    lda r1
    jsr bitmap_locate
    jmp point_located
;;; elseif MULTICOLOUR_MODE
    txa
    and #$7C
    asl
    adc bitmap_lines,y
    sta cell_pixels
    lda bitmap_lines+256,y
    adc #0
    cpx #128
    adc #0
    sta cell_pixels+1
    txa
    and #3
    tax
    ldy #0
    lda (cell_pixels),y
    and multicolour_masks,x
    jmp point_colour
;;; else
    txa
    and #$F8
    clc
    adc bitmap_lines,y
    sta cell_pixels
    lda r1
    adc bitmap_lines+256,y
    sta cell_pixels+1
    ldy #0
    lda (cell_pixels),y
    and hires_masks,x
    jmp point_colour
;;; endif
@outside:
    lda #0
    rts

;;; routine point_located
; The colour of the pixel that bitmap_locate found.
    lda (cell_pixels),y
    and dot_mask
;;; falls into point_colour

;;; routine point_colour
; The colour of a pixel with the bits A, in the cell that cell_pixels is in.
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
