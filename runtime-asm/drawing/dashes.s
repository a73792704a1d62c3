; Dashed lines. `line.s` has cut the line to the window, and set it up to be drawn from the left.

;;; buffer dash_origin 3 working
; The low bytes of the point at which the pattern starts, two apart like the axes.

;;; equates
dash_is_reversed = dash_origin+1    ; bit 7: that point is the right end
; Scratch: the pattern from the next pixel on, the low byte of the cell that last got the pen's colour,
; and 1 or -1 for a step down or up.
dash_bits = r8
dash_inked = r10
dash_rise = r11

;;; routine line_dashed
; Draws from the pixel that bitmap_locate found. Only a cell with a dash in it gets the pen's colour.
    ldx line_axis
    lda line_leftward,x
    eor dash_is_reversed
    asl
    lda shape_x1,x
    bcs @backward
    sec
    sbc dash_origin,x
    jmp @counted
@backward:
    lda dash_origin,x
    sbc shape_x1,x
@counted:                           ; the steps from the origin to here
    sta r2
    lda line_pattern
    sta dash_bits
    lda line_pattern+1
    sta dash_bits+1
    bit dash_is_reversed
    bpl @phase
    ldx dash_bits
    stx r3
    ldx #8
@reverse:
    lsr
    rol dash_bits
    lsr r3
    rol dash_bits+1
    dex
    bne @reverse
    lda r2
    eor #15
    sta r2
@phase:
    lda r2
    and #15
    beq @in_phase
    tax
@turn:
    lda dash_bits
    lsr
    ror dash_bits+1
    ror dash_bits
    dex
    bne @turn
@in_phase:
    lda #1                          ; no cell is at an odd address
    sta dash_inked
    ora line_upward
    sta dash_rise
    ldx line_axis
    beq @ordered
    dex
@order:
    lda line_width,x
    pha
    lda line_height,x
    sta line_long,x
    pla
    sta line_short,x
    dex
    bpl @order
@ordered:
    ldx line_count
    inx
@dot:
    lda dash_bits
    lsr
    ror dash_bits+1
    ror dash_bits
    bcc @gap
    lda cell_pixels
    cmp dash_inked
    bne @ink
    lda dot_pattern
@draw:
    eor (cell_pixels),y
    and dot_mask
    eor (cell_pixels),y
    sta (cell_pixels),y
@gap:
    dex
    beq @next_256
@step:
    clc
    lda line_error
    adc line_short
    sta line_error
    lda line_error+1
    adc line_short+1
    sta line_error+1
    bcs @diagonal
    lda line_axis
    bne @vertical
    lsr dot_mask
;;; if HIRES_MODE && MULTICOLOUR_MODE
    bit screen_mode
    bvc :+
;;; endif
;;; if MULTICOLOUR_MODE
    lsr dot_mask
;;; endif
:
    bcc @dot
    jsr line_next_column
    jmp @dot
@ink:
    sta dash_inked
    jsr bitmap_ink_cell
    jmp @draw
@next_256:
    dec line_count+1
    bpl @step
    rts
@diagonal:
    lda line_error
    sbc line_long
    sta line_error
    lda line_error+1
    sbc line_long+1
    sta line_error+1
    lsr dot_mask
;;; if HIRES_MODE && MULTICOLOUR_MODE
    bit screen_mode
    bvc :+
;;; endif
;;; if MULTICOLOUR_MODE
    lsr dot_mask
;;; endif
:
    bcc @vertical
    jsr line_next_column
@vertical:
    tya
    clc
    adc dash_rise
    tay
    cpy #8
    bcc @same_row
    jsr line_next_row
@same_row:
    jmp @dot
