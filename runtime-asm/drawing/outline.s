; The points of a circle or an ellipse that is all visible, in any colour and mode. Each of the eight
; arcs remembers its cell, and so asks for the pen's colour only when it enters another.

;;; equates
; Scratch: the first bytes of the two lines, and the distances from the centre.
outline_upper = r8
outline_lower = r10
outline_across = r12
outline_down = r13

;;; buffer outline_cells 8 working
; For each arc, enough of its cell's address to tell it from the neighbours, or 0.
;;; buffer outline_patterns 8 working

;;; routine outline_start
;;; if linked(plot_moved)
    ldx #round_centre_x-shape_x1
    jsr shape_move_point
;;; endif
    jsr bitmap_common_pattern
    sta round_pattern
    bne @done
    lda #0
    ldx #7
@arc:
    sta outline_cells,x
    dex
    bpl @arc
@done:
    rts

;;; routine outline_points
; Does the work of round_points, whose X also tells which four arcs the points are on.
    lda round_x,y
    .repeat PLOT_SHIFT_Y
    asl
    .endrepeat
    sta outline_down
    clc
    adc round_centre_y
    tay
    lda bitmap_lines,y
    sta outline_lower
    lda bitmap_lines+256,y
    sta outline_lower+1
    lda round_centre_y
    sec
    sbc outline_down
    tay
    lda bitmap_lines,y
    sta outline_upper
    lda bitmap_lines+256,y
    sta outline_upper+1
    lda round_x,x
    .repeat PLOT_SHIFT_X
    asl
    .endrepeat
    sta outline_across
    txa
    asl
    tax
    lda round_centre_x
    sec
    sbc outline_across
;;; if HIRES_MODE || !MULTICOLOUR_MODE
    tay
    lda round_centre_x+1
    sbc #0
;;; endif
    jsr @side
    lda round_centre_x
    clc
    adc outline_across
;;; if HIRES_MODE || !MULTICOLOUR_MODE
    tay
    lda round_centre_x+1
    adc #0
;;; endif
@side:                              ; x is in Y and A, or in A if it can only be a byte
;;; if HIRES_MODE && MULTICOLOUR_MODE
    bit screen_mode
    bvs @wide
;;; endif
;;; if HIRES_MODE || !MULTICOLOUR_MODE
    lsr
    lda hires_masks,y
    sta dot_mask
    tya
;;; endif
;;; if HIRES_MODE && MULTICOLOUR_MODE
    bvc @column
@wide:
    tya
;;; endif
;;; if MULTICOLOUR_MODE
    sta r0
    and #3
    tay
    lda multicolour_masks,y
    sta dot_mask
    lda r0
    asl
;;; endif
@column:
    and #$F8
    tay
    bcc @points
    inc outline_upper+1
    inc outline_lower+1
    jsr @points
    dec outline_upper+1
    dec outline_lower+1
    rts
@points:
    lda round_pattern
    cmp #PATTERN_BY_CELL
    beq @by_cell
    eor (outline_upper),y
    and dot_mask
    eor (outline_upper),y
    sta (outline_upper),y
    lda round_pattern
@lower:
    eor (outline_lower),y
    and dot_mask
    eor (outline_lower),y
    sta (outline_lower),y
    rts
;;; if !MULTICOLOUR_MODE
@by_cell:
    lda (outline_upper),y
    ora dot_mask
    sta (outline_upper),y
    lda (outline_lower),y
    ora dot_mask
    sta (outline_lower),y
    tya
    and #8
    eor outline_upper+1
    cmp outline_cells,x
    bne @new_upper
@lower_cell:
    inx
    tya
    and #8
    eor outline_lower+1
    cmp outline_cells,x
    bne @new_lower
    inx
    rts
@new_upper:
    sta outline_cells,x
    sty r7
    tya
    clc
    adc outline_upper
    ldy outline_upper+1
    jsr @ink
    ldy r7
    jmp @lower_cell
@new_lower:
    sta outline_cells,x
    inx
    tya
    clc
    adc outline_lower
    ldy outline_lower+1
@ink:
    sta cell_pixels
    bcc @at_cell
    iny
@at_cell:
    sty cell_pixels+1
    jmp hires_ink_cell
;;; else
@by_cell:
    tya
    and #8
    eor outline_upper+1
    cmp outline_cells,x
    bne @new_upper
    lda outline_patterns,x
@upper:
    eor (outline_upper),y
    and dot_mask
    eor (outline_upper),y
    sta (outline_upper),y
    inx
    tya
    and #8
    eor outline_lower+1
    cmp outline_cells,x
    bne @new_lower
    lda outline_patterns,x
    inx
    bne @lower
@new_upper:
    sta outline_cells,x
    lda outline_upper+1
    sta cell_pixels+1
    lda outline_upper
    jsr @ink
    jmp @upper
@new_lower:
    sta outline_cells,x
    lda outline_lower+1
    sta cell_pixels+1
    lda outline_lower
    jsr @ink
    inx
    bne @lower
@ink:
    sty cell_pixels
    clc
    adc cell_pixels
    and #$F8
    sta cell_pixels
    bcc @at_cell
    inc cell_pixels+1
@at_cell:
    jsr bitmap_ink_cell
    sta outline_patterns,x
    rts
;;; endif
