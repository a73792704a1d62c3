; Straight lines, by Bresenham's method.

;;; equates
; Scratch. The lengths take the place of the second point, and are then put in order.
line_width = r12
line_height = r14
line_long = r12
line_short = r14
line_leftward = r16
line_upward = r18
line_error = r20
line_count = r22
; The unused neighbours of line_leftward and line_upward.
line_dashes_low = r17
line_dashes_high = r19
line_is_inside = r17
line_axis = r19                     ; of the longer side: 0 or 2
; Bit 7 is set if no cell needs a new colour.
line_plain = r17
ORA_ZERO_PAGE = $05
EOR_ZERO_PAGE = $45
OPCODE_INY = $C8
OPCODE_DEY = $88

;;; data line_pattern 2 style
; Which pixels of each sixteen are drawn, lowest bit first.
    .word $FFFF

;;; routine line
; Draws from one point to another, both included.
;;; in: r8 r9, r10 r11, r12 r13, r14 r15
;;; if linked(plot_spread) && PLOT_SHIFT_X < 3 && PLOT_SHIFT_Y < 3
    jmp line_spread
;;; elseif linked(plot_spread)
    jmp line_by_dots
;;; elseif linked(plot_moved)
    ldx #shape_y2-shape_x1
@coordinate:                        ; OFFSET must not change the sign of one that is near 32767 or -32768
    lda shape_x1+1,x
    sec
    sbc #$7E
    cmp #4
    bcs @movable
    jmp line_by_dots
@movable:
    dex
    dex
    bpl @coordinate
    jsr shape_move
;;; endif
;;; if linked(line_pattern) && !linked(plot_spread)
    lda shape_x1
    sta dash_origin
    lda shape_y1
    sta dash_origin+2
;;; endif
;;; falls into line_in_place

;;; routine line_in_place
; It always works from the left; if that is from the far end, a tie steps later, which gives the same
; pixels. `line_error` counts up, and overflows at each step along the shorter side.
;;; if !linked(plot_spread)
;;; working @steep_along 1
;;; working @steep_moved 1
;;; working @steep_again+1 1
;;; working @flat_aside 1
;;; working @flat_again+1 1
;;; endif
;;; if !linked(plot_spread) && !MULTICOLOUR_MODE
;;; working @steep_erase 1
;;; working @flat_erase 1
;;; endif
;;; if !linked(plot_spread)
    ldx #shape_x2-shape_x1
    jsr clip_test_point
    bcc @tested
    ldx #0
    jsr clip_test_point
@tested:
    ror line_is_inside
    lda shape_x2
    cmp shape_x1
    lda shape_x2+1
    sbc shape_x1+1
    bvc @signed
    eor #$80
@signed:
    sta r0
;;; if linked(line_pattern)
    sta dash_is_reversed
;;; endif
    bpl @ordered
    ldx #3
@exchange:
    lda shape_x1,x
    ldy shape_x2,x
    sta shape_x2,x
    sty shape_x1,x
    dex
    bpl @exchange
@ordered:
    jsr line_measure
    lda line_height
    cmp line_width
    lda line_height+1
    sbc line_width+1
    bcc @longer_side
    ldx #2
@longer_side:
    stx line_axis
    asl r0
    lda line_width,x
    sta line_count
    sbc #0
    tay
    lda line_width+1,x
    sta line_count+1
    sbc #0
    lsr
    eor #$FF
    sta line_error+1
    tya
    ror
    eor #$FF
    sta line_error
    bit line_is_inside
    bmi @visible
    jsr line_clip
    bcs @visible
    rts
@visible:
    ldx shape_x1
    ldy shape_y1
    lda shape_x1+1
    jsr bitmap_locate
;;; if linked(line_pattern)
    lda line_pattern
    and line_pattern+1
    cmp #$FF
    bcs @solid
    jmp line_dashed
@solid:
;;; endif
    lda #0
    ldx pen_colour
    cpx bitmap_plain_ink
    beq @plain
    cpx paper_colour
    bne @coloured
@plain:
    ror
@coloured:
    sta line_plain
;;; if !MULTICOLOUR_MODE
    ; Setting a bit and then either setting it again or turning it over is quicker than a merge.
    lda #ORA_ZERO_PAGE
    cpx paper_colour
    bne @patch
    lda #EOR_ZERO_PAGE
@patch:
    sta @steep_erase
    sta @flat_erase
;;; endif
    lda line_upward
    and #OPCODE_INY^OPCODE_DEY
    eor #OPCODE_INY
    ldx line_axis
    bne @steep
    jmp @flat

@steep:
    ; A cell gets its colour only when both steps are made, since a line may just miss a corner.
    sta @steep_along
    sta @steep_moved
    ldx #1
@order:
    lda line_width,x
    pha
    lda line_height,x
    sta line_long,x
    pla
    sta line_short,x
    dex
    bpl @order
    lda #<(@steep_next-@steep_again-2)
    ldx line_long+1
    beq @steep_chosen
    lda #<(@steep_huge-@steep_again-2)
@steep_chosen:
    sta @steep_again+1
    ldx line_count
    inx
    bne @steep_ink
@steep_huge:
    jsr line_advance_error
    bcs @steep_aside
    bcc @steep_along
@steep_next:
    lda line_error
    adc line_short
    sta line_error
    bcc @steep_along
    sbc line_long
    sta line_error
@steep_aside:
    lsr dot_mask
;;; if HIRES_MODE && MULTICOLOUR_MODE
    bit screen_mode
    bvc :+
;;; endif
;;; if MULTICOLOUR_MODE
    lsr dot_mask
;;; endif
:
    bcs @steep_new_column
@steep_along:
    iny
    cpy #8
    bcs @steep_new_row
@steep_dot:
;;; if MULTICOLOUR_MODE
    lda dot_pattern
    eor (cell_pixels),y
    and dot_mask
    eor (cell_pixels),y
;;; else
    lda (cell_pixels),y
    ora dot_mask
@steep_erase:
    ora dot_mask
;;; endif
    sta (cell_pixels),y
    dex
@steep_again:
    bne @steep_next
    rts
@steep_new_column:
    jsr line_next_column
@steep_moved:
    iny
    cpy #8
    bcc @steep_new_cell
@steep_new_row:
    jsr line_next_row
@steep_new_cell:
    clc
    bit line_plain
    bmi @steep_dot
@steep_ink:
    jsr bitmap_ink_cell
    clc
    bcc @steep_dot

@flat:
    sta @flat_aside
    lda #<(@flat_next-@flat_again-2)
    ldx line_long+1
    beq @flat_low_byte
    lda #<(@flat_huge-@flat_again-2)
    ldx line_short+1
    bne @flat_chosen
    lda #<(@flat_wide-@flat_again-2)
@flat_low_byte:
    ldx line_short
    bne @flat_chosen
    lda #<(@level-@flat_again-2)
@flat_chosen:
    sta @flat_again+1
    ldx line_count
    inx
    jmp @flat_ink
@flat_huge:
    jsr line_advance_error
    bcs @flat_aside
    bcc @flat_along
@flat_wide:
    lda line_error
    adc line_short
    sta line_error
    bcc @flat_along
    inc line_error+1
    bne @flat_along
    sbc line_long
    sta line_error
    lda #0
    sbc line_long+1
    sta line_error+1
    bcc @flat_aside                 ; always
@flat_next:
    lda line_error
    adc line_short
    sta line_error
    bcc @flat_along
    sbc line_long
    sta line_error
@flat_aside:
    iny
    cpy #8
    bcs @flat_new_row
@flat_along:
    lsr dot_mask
;;; if HIRES_MODE && MULTICOLOUR_MODE
    bit screen_mode
    bvc :+
;;; endif
;;; if MULTICOLOUR_MODE
    lsr dot_mask
;;; endif
:
    bcs @flat_new_column
@flat_dot:
;;; if MULTICOLOUR_MODE
    lda dot_pattern
    eor (cell_pixels),y
    and dot_mask
    eor (cell_pixels),y
;;; else
    lda (cell_pixels),y
    ora dot_mask
@flat_erase:
    ora dot_mask
;;; endif
    sta (cell_pixels),y
    dex
@flat_again:
    bne @flat_next
    dec line_count+1
    bmi @done
    lda #1
    bne @flat_again
@done:
    rts
@level:                             ; from the end of a cell, whole cells take a byte each
    lda dot_mask
    lsr
    bcc @flat_along
;;; if HIRES_MODE && MULTICOLOUR_MODE
    lsr
    lda #8
    bcc @pixels_in_cell
    lsr
@pixels_in_cell:
    sta line_short
@level_cell:
    txa
    clc
    sbc line_short
    bcc @flat_along
    tax
    inx
    clc
    jsr bitmap_cell_right
;;; else
@level_cell:
    cpx #(8>>MULTICOLOUR_MODE)+1
    bcc @flat_along
    txa
    sbc #8>>MULTICOLOUR_MODE
    tax
    lda cell_pixels
    adc #8-1
    sta cell_pixels
    bcc @level_moved
    inc cell_pixels+1
;;; endif
@level_moved:
    lda dot_pattern
    bit line_plain
    bmi @level_byte
    jsr bitmap_ink_cell
@level_byte:
    sta (cell_pixels),y
    jmp @level_cell
@flat_new_row:
    jsr line_next_row
    lsr dot_mask
;;; if HIRES_MODE && MULTICOLOUR_MODE
    bit screen_mode
    bvc :+
;;; endif
;;; if MULTICOLOUR_MODE
    lsr dot_mask
;;; endif
:
    bcc @flat_new_cell
@flat_new_column:
;;; if MULTICOLOUR_MODE
    jsr line_next_column
;;; else
    ror dot_mask
    lda cell_pixels
    adc #8
    sta cell_pixels
    bcc @flat_new_cell
    inc cell_pixels+1
;;; endif
    clc
@flat_new_cell:
    bit line_plain
    bmi @flat_dot
@flat_ink:
    jsr bitmap_ink_cell
    clc
    bcc @flat_dot
;;; endif

;;; routine line_advance_error
; For lengths of any size. The carry is clear, and is left set if the line steps aside. Keeps X and Y.
    lda line_error
    adc line_short
    sta line_error
    lda line_error+1
    adc line_short+1
    sta line_error+1
    bcc @done
    lda line_error
    sbc line_long
    sta line_error
    lda line_error+1
    sbc line_long+1
    sta line_error+1
    sec
@done:
    rts

;;; routine line_next_column
; Moves to the first pixel of the cell on the right. Carry is set and dot_mask is empty.
    ror dot_mask
;;; if HIRES_MODE && MULTICOLOUR_MODE
    bit screen_mode
    bvc bitmap_cell_right
;;; endif
;;; if MULTICOLOUR_MODE
    sec
    ror dot_mask
;;; endif
;;; falls into bitmap_cell_right

;;; routine bitmap_cell_right
; Moves cell_pixels a cell to the right. Carry is clear.
    lda cell_pixels
    adc #8
    sta cell_pixels
    bcc @done
    inc cell_pixels+1
@done:
    rts

;;; routine line_next_row
; Moves to the cell above or below, as Y has gone below 0 or reached 8.
    tya
    bpl bitmap_cell_below
    ldy #7
    sec
    lda cell_pixels
    sbc #<320
    sta cell_pixels
    lda cell_pixels+1
    sbc #>320
    sta cell_pixels+1
    rts
;;; falls into bitmap_cell_below

;;; routine bitmap_cell_below
; Moves cell_pixels down a cell, and Y to its first line.
    ldy #0
    clc
    lda cell_pixels
    adc #<320
    sta cell_pixels
    lda cell_pixels+1
    adc #>320
    sta cell_pixels+1
    rts

;;; routine line_measure
; Turns the second point into the line's width and height, with their signs in line_leftward and
; line_upward as 0 or $FF. Keeps Y and r0 to r7.
    ldx #2
    jsr @axis
    ldx #0
@axis:
    sec
    lda shape_x2,x
    sbc shape_x1,x
    sta line_width,x
    lda shape_x2+1,x
    sbc shape_x1+1,x
    sta line_width+1,x
    bvc @signed
    eor #$80
@signed:
    asl
    lda #0
    bcc @positive
    sbc line_width,x
    sta line_width,x
    lda #0
    sbc line_width+1,x
    sta line_width+1,x
    lda #$FF
@positive:
    sta line_leftward,x
    rts

;;; routine line_by_dots
; Draws a line that is spread by SCALE, or too long to be moved, with plot.
    jsr line_measure
;;; entry line_by_dots_measured
;;; if linked(line_pattern)
    lda line_pattern
    sta line_dashes_low
    lda line_pattern+1
    sta line_dashes_high
;;; endif
    lda line_height
    cmp line_width
    lda line_height+1
    sbc line_width+1
    bcc @longer_side
    ldx #2
@longer_side:
    ; X, kept on the stack, picks the longer side. The error grows from half of it.
    lda line_width+1,x
    sta line_count+1
    lsr
    sta line_error+1
    lda line_width,x
    sta line_count
    ror
    sta line_error
    txa
@dot:
    pha
;;; if linked(line_pattern)
    lda line_dashes_low
    lsr
    ror line_dashes_high
    ror line_dashes_low
    bcc @gap
;;; endif
    ldy shape_y1
    lda shape_y1+1
    sta r3
    ldx shape_x1
    lda shape_x1+1
    jsr plot
@gap:
    pla
    tay
    lda line_count
    bne @count
    lda line_count+1
    beq @done
    dec line_count+1
@count:
    dec line_count
    tya
    eor #2
    tax
    clc
    lda line_error
    adc line_width,x
    sta line_error
    lda line_error+1
    adc line_width+1,x
    sta line_error+1
    sec
    lda line_error
    sbc line_width,y
    sta r0
    lda line_error+1
    sbc line_width+1,y
    bcc @along
    sta line_error+1
    lda r0
    sta line_error
    jsr @step
@along:
    tya
    tax
    jsr @step
    txa
    bpl @dot
@step:
    lda line_leftward,x
    bmi @back
    inc shape_x1,x
    bne @done
    inc shape_x1+1,x
@done:
    rts
@back:
    lda shape_x1,x
    bne @low
    dec shape_x1+1,x
@low:
    dec shape_x1,x
    rts
