; Circles, and what they share with ellipses: both find one quarter, which round_points mirrors.

;;; equates
; Scratch, as words: the centre, and a point's distance from it across and down.
round_centre_x = r16
round_centre_y = r18
round_x = r20
round_y = r22
; Scratch for ROUND_QUICK: the first column of bytes, and the centre's distance from it.
round_left = r8
round_middle = r10
; The styles. Without one, each point is cut and drawn by plot.
ROUND_FILLED = $40
; All of it is visible, and each point is in the cell of the last or next to it.
ROUND_INSIDE = $01
; It is also within 256 pixels across and in the plain ink, in a program with no multicolour.
ROUND_QUICK = $80
ROUND_QUICK_RADIUS = 124

;;; flag round_fills
;;; flag round_outlines

;;; buffer round_style 1 working
;;; buffer round_pattern 1 working
; As bitmap_common_pattern gives it.

;;; routine round_start
; Chooses how to draw a shape with the radii round_x and round_y. A is ROUND_FILLED or 0.
    sta round_style
;;; if linked(round_fills) && !linked(plot_moved)
    tax
    beq @hollow
    jmp spans_start
@hollow:
;;; endif
;;; if linked(round_outlines) && PLOT_SHIFT_X < 3 && PLOT_SHIFT_Y < 3
    ora round_x+1
    ora round_y+1
    bne @done
    ldx #0
    ldy #2
    jsr round_corners
;;; if linked(plot_moved)
    jsr shape_move
;;; endif
    ldx #shape_x2-shape_x1
    jsr clip_test_point
    bcc @done
    ldx #0
    jsr clip_test_point
    bcc @done
;;; if !MULTICOLOUR_MODE && !linked(plot_moved)
    lda round_x
    cmp #ROUND_QUICK_RADIUS
    bcs @inside
    lda pen_colour
    cmp bitmap_plain_ink
    bne @inside
    ror round_style
    txa
    and #$F8
    sta round_left
    txa
    and #7
    adc round_x
    sta round_middle
    rts
@inside:
;;; endif
    inc round_style
    jmp outline_start
;;; endif
@done:
    rts

;;; routine round_corners
; Sets the corners to the centre less and plus the words at round_x + X and round_x + Y.
    tya
    pha
    ldy #0
    jsr @axis
    pla
    tax
    ldy #2
@axis:
    sec
    lda round_centre_x,y
    sbc round_x,x
    sta shape_x1,y
    lda round_centre_x+1,y
    sbc round_x+1,x
    sta shape_x1+1,y
    clc
    lda round_centre_x,y
    adc round_x,x
    sta shape_x2,y
    lda round_centre_x+1,y
    adc round_x+1,x
    sta shape_x2+1,y
    rts

;;; routine round_points
; Draws the four points, or the two spans, at the distances round_x + X across and round_x + Y down.
    bit round_style
;;; if linked(round_outlines) && !MULTICOLOUR_MODE && !linked(plot_moved)
    bpl @anywhere
    lda round_x,x
    ldx round_x,y
;;; entry round_points_quickly
; The same in the style ROUND_QUICK, for the distances A across and X down.
    sta r4
    txa
    clc
    adc round_centre_y
    tay
    lda bitmap_lines,y
    adc round_left
    sta r0
    lda bitmap_lines+256,y
    adc round_left+1
    sta r1
    txa
    eor #$FF
    sec
    adc round_centre_y
    tay
    clc
    lda bitmap_lines,y
    adc round_left
    sta r2
    lda bitmap_lines+256,y
    adc round_left+1
    sta r3
    lda round_middle
    adc r4
    tax
    ldy hires_columns,x
    lda (r0),y
    ora hires_masks,x
    sta (r0),y
    lda (r2),y
    ora hires_masks,x
    sta (r2),y
    sec
    lda round_middle
    sbc r4
    tax
    ldy hires_columns,x
    lda (r0),y
    ora hires_masks,x
    sta (r0),y
    lda (r2),y
    ora hires_masks,x
    sta (r2),y
    rts
@anywhere:
;;; endif
;;; if linked(round_fills)
    bvs @spans
;;; endif
;;; if linked(round_outlines) && PLOT_SHIFT_X < 3 && PLOT_SHIFT_Y < 3
    lda round_style
    beq @cut
    jmp outline_points
@cut:
;;; endif
;;; if linked(round_outlines)
    jsr round_corners
    jsr @side
    lda shape_x2
    sta shape_x1
    lda shape_x2+1
    sta shape_x1+1
@side:
    ldy shape_y1
    lda shape_y1+1
    sta r3
    ldx shape_x1
    lda shape_x1+1
    jsr plot
    ldy shape_y2
    lda shape_y2+1
    sta r3
    ldx shape_x1
    lda shape_x1+1
    jmp plot
;;; endif
@spans:
;;; if linked(round_fills) && !linked(plot_moved)
    jmp fill_two_spans
;;; elseif linked(round_fills)
    jsr round_corners
    jsr box_keep_corners
    lda #BOX_TOP
    jsr box_pick_side
    jsr fill_rectangle
    lda #BOX_BOTTOM
    jsr box_pick_side
    jmp fill_rectangle
;;; endif

;;; buffer circle_error 2 working

;;; routine circle
; Draws a circle from its centre and radius, by the midpoint method. A is ROUND_FILLED or 0.
;;; in: r16 r17, r18 r19, r20 r21, A
    ldx round_x
    stx round_y
    ldx round_x+1
    stx round_y+1
    bpl @start
    rts
@start:
    jsr round_start
    ; The error is kept one too low, so that its sign tells which way to step.
    lda #0
    sta round_y
    sta round_y+1
    sec
    sbc round_x
    sta circle_error
    lda #0
    sbc round_x+1
    sta circle_error+1
    ldx #0
    ldy #2
    jsr round_points
;;; if linked(round_outlines) && !MULTICOLOUR_MODE && !linked(plot_moved)
    bit round_style
    bpl @step
    jmp circle_quickly
;;; endif
@step:
    sec
    lda round_y
    rol
    tax
    lda round_y+1
    rol
    tay
    bit circle_error+1
    bmi @add
    lda round_x
    bne @inward
    dec round_x+1
    bmi @done
@inward:
    dec round_x
    .repeat 2
    txa
    sec
    sbc round_x
    tax
    tya
    sbc round_x+1
    tay
    .endrepeat
@add:
    txa
    clc
    adc circle_error
    sta circle_error
    tya
    adc circle_error+1
    sta circle_error+1
    lda round_x
    cmp round_y
    lda round_x+1
    sbc round_y+1
    bcs @draw
@done:
    rts
@draw:
    ldx #0
    ldy #2
    jsr round_points
;;; if linked(round_fills)
    lda circle_error+1              ; the next step has wider spans on the same lines
    lsr
    and round_style
    and #ROUND_FILLED
    bne @covered
;;; endif
    ldx #2
    ldy #0
    jsr round_points
@covered:
    inc round_y
    bne @step
    inc round_y+1
    bne @step

;;; routine circle_quickly
; The loop of circle in the style ROUND_QUICK, where the distances fit in seven bits.
;;; if linked(round_outlines) && !MULTICOLOUR_MODE && !linked(plot_moved)
    bit circle_error+1
    bmi @straight
    rts
@inward:
    dec round_x
    lda round_x
    clc
    sbc round_y
    bcs @subtract
    cmp #$FF
    beq @draw
    rts
@subtract:
    sec
    rol
    eor #$FF
    sec
    adc circle_error
    sta circle_error
    bcs @draw
    dec circle_error+1
@draw:
    lda round_x
    ldx round_y
    jsr round_points_quickly
    lda round_y
    ldx round_x
    jsr round_points_quickly
    inc round_y
    bit circle_error+1
    bpl @inward
@straight:
    lda round_x
    cmp round_y
    bcc @done
    lda round_y
    rol
    adc circle_error
    sta circle_error
    bcc @draw
    inc circle_error+1
    bcs @draw
@done:
;;; endif
    rts
