; Filled rectangles under SCALE, which are grids of dots.

;;; equates
SPREAD_X = 1<<PLOT_SHIFT_X
SPREAD_Y = 1<<PLOT_SHIFT_Y
; Scratch, once the corners have been cut. Bit 7 of the last is set if there are further dots.
spread_lines = r14
spread_next_mask = r15
spread_goes_on = r11

;;; routine fill_spread
; Moves the ordered corners shape_x1 to shape_y2, and draws those dots between them that are in the
; window, a column of bytes at a time. Keeps r16 to r23.
;;; if PLOT_SHIFT_X = 7
    ldx #shape_x2-shape_x1          ; what is far to the right must not pass for negative
@far:
    lda shape_x1+1,x
    bne @nearer
    lda shape_x1,x
    bpl @near
@nearer:
    lda #0
    sta shape_x1+1,x
    lda #$7F
    sta shape_x1,x
@near:
    txa
    eor #shape_x2-shape_x1
    tax
    beq @far
;;; endif
    jsr shape_move
    jsr clip_rectangle
    bcc @done
    lda #<PLOT_OFFSET_Y             ; an edge of the window may lie between the dots
    sbc shape_y1
    and #SPREAD_Y-1
    clc
    adc shape_y1
    bcs @done
    sta shape_y1
    lda shape_y2
    sec
    sbc shape_y1
    bcc @done
    .repeat PLOT_SHIFT_Y
    lsr
    .endrepeat
    sta spread_lines
    lda #<PLOT_OFFSET_X
    sec
    sbc shape_x1
    and #SPREAD_X-1
    jsr @advance
    bcs @column
@done:
    rts
@column:
    ldx shape_x1
    lda shape_x1+1
    ldy shape_y1
    jsr bitmap_locate
    lda dot_mask
    sta spread_next_mask
@gather:
    lda #SPREAD_X
    jsr @advance
    ror spread_goes_on
    bpl @gathered
    lda spread_next_mask
    ldx #SPREAD_X
@shift:
    lsr
;;; if HIRES_MODE && MULTICOLOUR_MODE
    bit screen_mode
    bvc @shifted
;;; endif
;;; if MULTICOLOUR_MODE
    lsr
;;; endif
@shifted:
    bcs @gathered
    dex
    bne @shift
    sta spread_next_mask
    ora dot_mask
    sta dot_mask
    bne @gather
@gathered:
    ldx spread_lines
    inx
@cell:
    jsr bitmap_ink_cell
    clc
@line:
    lda dot_pattern
    eor (cell_pixels),y
    and dot_mask
    eor (cell_pixels),y
    sta (cell_pixels),y
    dex
    beq @column_done
    tya
    adc #SPREAD_Y
    tay
    cmp #8
    bcc @line
@below:
    sbc #8
    tay
    lda cell_pixels
    adc #<320-1
    sta cell_pixels
    lda cell_pixels+1
    adc #>320
    sta cell_pixels+1
    tya
    cmp #8
    bcs @below
    lda pen_colour
    eor bitmap_plain_ink
    beq @line
    bne @cell
@column_done:
    bit spread_goes_on
    bmi @column
    rts
@advance:                           ; by A across; clears the carry beyond the right edge
    clc
    adc shape_x1
    sta shape_x1
    bcc @compare
    inc shape_x1+1
@compare:
    lda shape_x2
    cmp shape_x1
    lda shape_x2+1
    sbc shape_x1+1
    rts
