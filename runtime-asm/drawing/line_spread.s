; Lines under SCALE, whose dots are at most a cell apart. The names are those of `line.s`.

;;; equates
; Scratch: what a step adds to X and to Y. X is a place in spread_masks, and Y a line of the cell.
spread_across = r8
spread_down = r9
spread_pattern = r10                ; as bitmap_common_pattern gives it
spread_is_flat = r11                ; bit 7

;;; data spread_masks
; Hires pixels are at the even places, and multicolour ones at 1, 5, 9 and 13.
    .byte $80, $C0, $40, 0, $20, $30, $10, 0, $08, $0C, $04, 0, $02, $03, $01

;;; routine line_spread
; Steps from dot to dot of a line that is all in the window, and leaves others to line_by_dots.
    ldx #shape_x2-shape_x1
    jsr @test_end
    bcc @cut
    ldx #0
    jsr @test_end
    bcs @inside
@cut:
    jmp line_by_dots
@test_end:
    lda shape_y1+1,x
    sta r3
    ldy shape_y1,x
    lda shape_x1,x
    sta r0
    lda shape_x1+1,x
    ldx r0
    jsr plot_move
    jmp clip_test
@inside:
    jsr line_measure
    lda line_width+1
    ora line_height+1
    beq @short
    jmp line_by_dots_measured
@short:
    ldx r0
    lda r1
    jsr bitmap_locate
    jsr bitmap_common_pattern
    sta spread_pattern
    sta dot_pattern
;;; if linked(line_pattern)
    lda line_pattern
    sta line_dashes_low
    lda line_pattern+1
    sta line_dashes_high
;;; endif
    ldx line_height
    cpx line_width
    lda #$80
    bcc @ordered
    lda line_width
    stx line_long
    sta line_short
    lda #0
@ordered:
    sta spread_is_flat
    lda line_long
    sta line_count
    inc line_count
    lsr
    sec
    sbc line_long
    sta line_error
    lda #SPREAD_Y
    eor line_upward
    sec
    sbc line_upward
    sta spread_down
;;; if HIRES_MODE && MULTICOLOUR_MODE
    lda #2*SPREAD_X
    bit screen_mode
    bvc @stride
;;; endif
;;; if MULTICOLOUR_MODE
    lda #4*SPREAD_X
;;; else
    lda #2*SPREAD_X
;;; endif
@stride:
    eor line_leftward
    sec
    sbc line_leftward
    sta spread_across
    ldx #15
    lda dot_mask
@find_mask:
    dex
    cmp spread_masks,x
    bne @find_mask
    beq @dot
@straight:
    sta line_error
    bit spread_is_flat
    bmi @across
    tya
    adc spread_down
    tay
    cpy #8
    bcc @dot
    jsr @new_row
    jmp @dot
@step:
    lda line_error
    clc
    adc line_short
    bcc @straight
    sbc line_long
    sta line_error
    tya
    clc
    adc spread_down
    tay
    cpy #8
    bcc @across
    jsr @new_row
@across:                            ; carry is clear
    txa
    adc spread_across
    tax
    cpx #16
    bcs @new_column
@dot:
;;; if linked(line_pattern)
    lda line_dashes_low
    lsr
    ror line_dashes_high
    ror line_dashes_low
    bcc @gap
;;; endif
    lda dot_pattern
    cmp #PATTERN_BY_CELL
    beq @ink
@draw:
    eor (cell_pixels),y
    and spread_masks,x
    eor (cell_pixels),y
    sta (cell_pixels),y
@gap:
    dec line_count
    bne @step
    rts
@ink:
    jsr bitmap_ink_cell
    jmp @draw
@new_column:
    and #15
    tax
    lda spread_pattern
    sta dot_pattern
    lda line_leftward
    and #$F0
    eor #8
    clc
    adc cell_pixels
    sta cell_pixels
    lda line_leftward
    adc cell_pixels+1
    sta cell_pixels+1
    jmp @dot
@new_row:
    pha
    jsr line_next_row
    pla
    and #7
    tay
    lda spread_pattern
    sta dot_pattern
    clc
    rts
