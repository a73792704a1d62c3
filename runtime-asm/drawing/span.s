; The level lines of which filled circles and ellipses are made.

;;; equates
; Scratch, once the ends have been located.
span_offset = r8
span_first_mask = r11
span_last_mask = r15
span_cells = r12

;;; routine fill_two_spans
; Fills from shape_x1 to shape_x2 on the lines shape_y1 and shape_y2. Keeps r16 to r23.
    ldx #0
    jsr clip_axis
    bcs @visible
    rts
@visible:
    ldx #shape_y2-shape_y1
@line:
    lda shape_y1+1,x
    beq @on_screen
    lda #$FF
    sta shape_y1,x
@on_screen:
    txa
    eor #shape_y2-shape_y1
    tax
    beq @line
    ldx shape_x2
    lda shape_x2+1
    ldy #0
    jsr bitmap_locate
    lda cell_pixels
    sta span_cells
    lda cell_pixels+1
    sta span_cells+1
    tya
    sec
    sbc dot_mask
    ora dot_mask
    sta span_last_mask
    ldx shape_x1
    lda shape_x1+1
    jsr bitmap_locate
    ldx dot_mask
    dex
    txa
    ora dot_mask
    sta span_first_mask
    sec
    lda cell_pixels+1
    sbc #>bitmap
    sta span_offset+1
    lda cell_pixels
    sta span_offset
    lda span_cells
    sbc cell_pixels
    tax
    lda span_cells+1
    sbc cell_pixels+1
    lsr
    txa
    ror
    lsr
    lsr
    sta span_cells
    ldy shape_y1
    jsr fill_span
    ldy shape_y2
;;; falls into fill_span

;;; routine fill_span
    cpy clip_window+2
    bcc @done
    cpy clip_window+6
    beq @visible
    bcs @done
@visible:
    lda span_offset+1
    sta cell_pixels+1
    lda span_offset
    jsr bitmap_locate_cell
    jsr bitmap_ink_cell
    lda span_first_mask
    ldx span_cells
    beq @last
    jsr @merge
    lda pen_colour
    cmp bitmap_plain_ink
    bne @cell
    clc
    bcc @step
@plain:
    lda dot_pattern
    sta (cell_pixels),y
@step:
    tya
    adc #8
    tay
    bcc @same_page
    inc cell_pixels+1
    clc
@same_page:
    dex
    bne @plain
    beq @far_end
@coloured:
    sta (cell_pixels),y
@cell:
    clc
    jsr bitmap_cell_right
    jsr bitmap_ink_cell
    dex
    bne @coloured
@far_end:
    lda #$FF
@last:
    and span_last_mask
@merge:
    sta dot_mask
    lda dot_pattern
    eor (cell_pixels),y
    and dot_mask
    eor (cell_pixels),y
    sta (cell_pixels),y
@done:
    rts
