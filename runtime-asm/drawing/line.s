; Straight lines, by Bresenham's method.

;;; equates
; Scratch. The lengths take the place of the second point.
line_width = r12
line_height = r14
line_leftward = r16
line_upward = r18
line_error = r20
line_count = r22
; The unused neighbours of line_leftward and line_upward.
line_dashes_low = r17
line_dashes_high = r19
; Bit 7 is set if no cell needs a new colour.
line_plain = r23
ORA_ZERO_PAGE = $05
EOR_ZERO_PAGE = $45

;;; data line_pattern 2 style
; Which pixels of each sixteen are drawn, lowest bit first.
    .word $FFFF

;;; routine line
; Draws from one point to another, both included.
;;; in: r8 r9, r10 r11, r12 r13, r14 r15
;;; if linked(plot_moved)
    jmp line_by_dots
;;; else
;;; if linked(line_pattern)
    lda line_pattern
    and line_pattern+1
    cmp #$FF
    bcc @by_dots
;;; endif
    ldx #shape_x2-shape_x1
    jsr clip_test_point
    bcc @by_dots
    ldx #0
    jsr clip_test_point
    bcs line_inside
@by_dots:
    jmp line_by_dots
;;; endif
;;; falls into line_inside

;;; routine line_inside
; Draws a solid line that lies inside the window. It always works from the left; if that is from
; the far end, a tie steps later, which gives the same pixels.
;;; if !linked(plot_moved) && !MULTICOLOUR_MODE
;;; working @steep_erase 1
;;; working @flat_erase 1
;;; endif
;;; if !linked(plot_moved)
    ldy shape_y2
    lda shape_x2
    sta r0
    lda shape_x2+1
    sta r1
    jsr line_measure
    lda line_leftward
    bmi @from_the_end
    ldx shape_x1
    ldy shape_y1
    lda shape_x1+1
    bpl @start
@from_the_end:
    eor line_upward
    sta line_upward
    ldx r0
    lda r1
@start:
    jsr bitmap_locate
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
    ldx line_height
    cpx line_width
    lda line_width+1
    bne @flat
    bcc @flat

    ; line_error is what is left of the longer side before the next step along the shorter one.
    ; A cell gets its colour only when both steps are made, since a line may just miss a corner.
    asl line_leftward
    txa
    sbc #0
    lsr
    sta line_error
    inx
    bne @steep_ink
@steep_next:
    sec
    lda line_error
    sbc line_width
    sta line_error
    bcs @steep_along
    adc line_height
    sta line_error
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
    bit line_upward
    bmi @steep_up
    iny
    cpy #8
    beq @steep_new_row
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
    bne @steep_next
    rts
@steep_up:
    dey
    bpl @steep_dot
@steep_new_row:
    jsr line_next_row
@steep_new_cell:
    bit line_plain
    bmi @steep_dot
@steep_ink:
    jsr bitmap_ink_cell
    jmp @steep_dot
@steep_new_column:
    jsr line_next_column
    iny
    bit line_upward
    bpl @steep_moved
    dey
    dey
@steep_moved:
    cpy #8
    bcc @steep_new_cell
    bcs @steep_new_row

@flat:
    ; The width may need nine bits: line_count holds the ninth of the count in X, and line_error+1
    ; that of the error. Bit 6 of line_upward says so.
    sta line_count
    lsr
    ror
    asl line_upward
    ror
    sta line_upward
    asl line_leftward
    lda line_width
    tax
    inx
    sbc #0
    sta line_error
    lda line_count
    sbc #0
    lsr
    sta line_error+1
    ror line_error
    jmp @flat_ink
@flat_up:
    adc line_width
    sta line_error
@flat_step_up:
    dey
    bpl @flat_along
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
    jsr line_next_column
@flat_new_cell:
    bit line_plain
    bmi @flat_dot
@flat_ink:
    jsr bitmap_ink_cell
    jmp @flat_dot
@flat_wide:
    lsr line_error+1
    bcs @flat_along
    adc line_width
    sta line_error
    rol line_error+1
    bit line_upward
    bmi @flat_step_up
    bpl @flat_step_down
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
    beq @flat_counted
@flat_next:
    sec
    lda line_error
    sbc line_height
    sta line_error
    bcs @flat_along
    bit line_upward
    bvs @flat_wide
    bmi @flat_up
    adc line_width
    sta line_error
@flat_step_down:
    iny
    cpy #8
    bne @flat_along
    beq @flat_new_row
@flat_counted:
    lsr line_count
    bcs @flat_next
    rts
;;; endif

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
; Draws any line, dashed or partly off the screen, with plot.
;;; if linked(line_pattern)
    lda line_pattern
    sta line_dashes_low
    lda line_pattern+1
    sta line_dashes_high
;;; endif
    jsr line_measure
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
    ldx #0
    ldy #0
    jsr plot_corner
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
