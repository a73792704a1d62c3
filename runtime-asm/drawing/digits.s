; Simons' BASIC's DRAW strings. Their steps are too short to be worth a line each, so the turtle keeps
; its place in the bitmap for as long as it draws inside the window.

;;; equates
; Scratch. Bit 7 of the first is set while cell_pixels, dot_mask and digit_line are at the turtle.
digit_is_placed = r8
digit_line = r9
digit_inked = r10                   ; the low byte of the cell that last got the pen's colour
digit_direction = r11               ; as turtle_walk takes it
digit_across = r12                  ; -1, 0 or 1
digit_down = r13

;;; buffer digit_index 1 working

;;; routine draw_digits
; Follows a string in which 0 to 3 move right, up, down and left, 5 to 8 draw so, and 9 ends.
;;; in: turtle_text turtle_text+1, turtle_length
    lda #0
    sta digit_index
    sta turtle_lifted
@lost:
    lsr digit_is_placed
digit_command:
    ldy digit_index
    cpy turtle_length
    beq @done
    inc digit_index
    lda (turtle_text),y
    and #$7F
    beq @done
    eor #'0'
    cmp #9
    beq @done
    bcs digit_command
    tax
    lda @directions,x
    bmi digit_command
    sta digit_direction
    adc turtle_turn
    and #7
    tay
    lda turtle_signs,y
    sta digit_down
    lda @signs_across,y
    sta digit_across
    cpx #4
    bcs @draws
    jsr digit_stride
    jmp @lost
@done:
    rts
@draws:
;;; if !linked(plot_moved)
    bit digit_is_placed
    bmi @placed
    jsr digit_place
    bcc @by_line
@placed:
    jsr digit_stride
    bcs digit_trace
    ldx #1
@turn_back:
    lda #0
    sec
    sbc digit_across,x
    sta digit_across,x
    dex
    bpl @turn_back
    jsr digit_stride
@by_line:
;;; endif
    lda turtle_step
    sta r0
    lda #0
    sta r1
    lda digit_direction
    jsr turtle_walk
    jmp @lost
@directions:
    .byte 2, 0, 4, 6, $FF, 2, 0, 4, 6
@signs_across:
    .byte 0, 1, 1, 1, 0, $FF, $FF, $FF
;;; falls into digit_trace

;;; routine digit_trace
; Draws the pixels of a step after its first, and goes on with the string.
;;; if !linked(plot_moved)
    ldx turtle_step
    beq @done
    ldy digit_line
@pixel:
    lda digit_across
    beq @vertical
    bmi @left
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
    adc digit_down
    tay
    cpy #8
    bcs @new_row
    lda cell_pixels
    cmp digit_inked
    bne @ink
    lda dot_pattern
@draw:
    eor (cell_pixels),y
    and dot_mask
    eor (cell_pixels),y
    sta (cell_pixels),y
    dex
    bne @pixel
    sty digit_line
@done:
    jmp digit_command
@new_row:
    jsr line_next_row
    lda cell_pixels
@ink:
    sta digit_inked
    jsr bitmap_ink_cell
    jmp @draw
@left:
    asl dot_mask
;;; if HIRES_MODE && MULTICOLOUR_MODE
    bit screen_mode
    bvc :+
;;; endif
;;; if MULTICOLOUR_MODE
    asl dot_mask
;;; endif
:
    bcc @vertical
    rol dot_mask
;;; if HIRES_MODE && MULTICOLOUR_MODE
    bvc @cell_left
;;; endif
;;; if MULTICOLOUR_MODE
    sec
    rol dot_mask
;;; endif
@cell_left:
    lda cell_pixels
    sbc #8-1
    sta cell_pixels
    bcs @vertical
    dec cell_pixels+1
    bcc @vertical
;;; endif

;;; routine digit_stride
; Moves turtle_at by a step. If it was in the window, the carry is left set if it still is.
    ldx #0
    lda digit_across
    beq @down
    ldy digit_down
    beq @axis
    jsr @axis
    bcs @down
    jsr @down
@outside:
    clc
    rts
@down:
    ldx #2
    lda digit_down
@axis:
    asl
    bcs @back
    lda turtle_at,x
    adc turtle_step
    sta turtle_at,x
    bcc @far_edge
    inc turtle_at+1,x
@far_edge:
    lda clip_window+4,x
    cmp turtle_at,x
    lda clip_window+5,x
    sbc turtle_at+1,x
    rts
@back:
    lda turtle_at,x
    sbc turtle_step
    sta turtle_at,x
    bcs @near_edge
    dec turtle_at+1,x
@near_edge:
    cmp clip_window,x
    lda turtle_at+1,x
    bmi @outside
    sbc clip_window+1,x
    rts

;;; routine digit_place
; Finds the turtle's pixel, and draws it. Clears the carry if it is outside the window, or if steps are dashed.
;;; if linked(line_pattern)
    lda line_pattern
    and line_pattern+1
    cmp #$FF
    bcc @done
;;; endif
    lda turtle_at+3
    sta r3
    ldy turtle_at+2
    ldx turtle_at
    lda turtle_at+1
    jsr clip_test
    bcc @done
    lda r1
    jsr plot_visible
    sty digit_line
    lda cell_pixels
    sta digit_inked
    sec
    ror digit_is_placed
    sec
@done:
    rts
