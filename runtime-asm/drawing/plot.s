; Single pixels, and the addressing that all shapes share. These routines use r0 to r7 only.

;;; setting PLOT_SHIFT_X 0
;;; setting PLOT_SHIFT_Y 0
;;; setting PLOT_OFFSET_X 0
;;; setting PLOT_OFFSET_Y 0

;;; flag plot_moved
; The settings above move every pixel.
;;; flag plot_spread
; They also leave gaps between the pixels.
;;; uses plot_moved

;;; equates
; Scratch: the bits that show the pen's colour in this cell, and those of the pixel to be drawn.
dot_pattern = r4
dot_mask = r5
; Scratch: the two points of a line or rectangle, as words.
shape_x1 = r8
shape_y1 = r10
shape_x2 = r12
shape_y2 = r14

;;; buffer bitmap_lines 512 page table
; The low bytes, then a page later the high bytes, of the address of each line's first pixel.
;;; uses bitmap bitmap_colours
;;; hook startup
    ldx #0
    stx r0
    ldy #>bitmap
@line:
    tya
    sta bitmap_lines+256,x
    txa
    and #7
    cmp #7
    ora r0
    sta bitmap_lines,x
    bcc @next
    iny
    adc #320-256-8
    sta r0
    bcc @next
    iny
@next:
    inx
    bne @line

;;; buffer hires_masks 256 page table
; The bit of each x in its byte.
;;; hook startup
    ldx #0
    lda #$80
@mask:
    sta hires_masks,x
    lsr
    bcc @next_mask
    ror
@next_mask:
    inx
    bne @mask

;;; buffer hires_columns 256 page table
; How far the byte of each x is from the start of its line.
;;; hook startup
    ldx #0
@column:
    txa
    and #$F8
    sta hires_columns,x
    inx
    bne @column

;;; data multicolour_masks
    .byte $C0, $30, $0C, $03

;;; routine plot
; Draws a pixel in the pen's colour.
;;; in: X A, Y r3
;;; if linked(plot_moved)
    jsr plot_move
;;; endif
;;; if linked(clip) || HIRES_MODE && MULTICOLOUR_MODE
    jsr clip_test
    bcc @done
    lda r1
;;; elseif MULTICOLOUR_MODE
    ora r3
    bne @done
    cpx #160
    bcs @done
    cpy #200
    bcs @done
;;; else
    cpy #200
    bcs @done
    ora r3
    bne @far
;;; endif
;;; if MULTICOLOUR_MODE
;;; if HIRES_MODE
    jmp plot_visible
;;; else
    jmp multicolour_plot
;;; endif
@done:
    rts
;;; else
;;; if linked(clip)
    clc
    adc bitmap_lines+256,y
;;; else
    lda bitmap_lines+256,y
;;; endif
@line:
    sta cell_pixels+1
    lda bitmap_lines,y
    sta cell_pixels
    ldy hires_columns,x
    lda pen_colour
    cmp bitmap_plain_ink
    bne @coloured
    lda (cell_pixels),y
    ora hires_masks,x
    sta (cell_pixels),y
@done:
    rts
;;; if !linked(clip)
@far:
    eor #1
    ora r3
    bne @done
    cpx #320-256
    bcs @done
    lda bitmap_lines+256,y
    adc #1
    bcc @line
;;; endif
@coloured:
    cmp paper_colour
    beq @erase
    lda (cell_pixels),y
    ora hires_masks,x
    sta (cell_pixels),y
    tya
    clc
    adc cell_pixels
    sta cell_pixels
    bcc @ink
    inc cell_pixels+1
@ink:
    jmp hires_ink_cell
@erase:
    lda hires_masks,x
    eor #$FF
    and (cell_pixels),y
    sta (cell_pixels),y
    rts
;;; endif

;;; routine plot_visible
; Draws a pixel that is on the screen, in any mode, with x in X and A, and y in Y.
    jsr bitmap_locate
    jsr bitmap_ink_cell
    eor (cell_pixels),y
    and dot_mask
    eor (cell_pixels),y
    sta (cell_pixels),y
    rts

;;; routine multicolour_plot
; Draws the visible pixel X, Y.
    lda bitmap_lines,y
    sta cell_pixels
    lda bitmap_lines+256,y
    cpx #128
    adc #0
    sta cell_pixels+1
    lda pen_colour
    cmp bitmap_plain_ink
    beq @first
    eor paper_colour
    beq @draw
    tya
    lsr
    lsr
    lsr
    tay
    lda @row_low,y
    sta cell_pair
    lda @row_high,y
    sta cell_pair+1
    txa
    lsr
    lsr
    tay
    lda (cell_pair),y
    lsr
    lsr
    lsr
    lsr
    cmp pen_colour
    beq @first
    lda (cell_pair),y
    and #$0F
    cmp pen_colour
    beq @second
    lda cell_pair+1
    eor #PAIR_TO_THIRD
    sta cell_pair+1
    lda (cell_pair),y
    and #$0F
    cmp pen_colour
    beq @third
    tya
    clc
    adc cell_pair
    sta cell_pair
    bcc @at_colours
    inc cell_pair+1
@at_colours:
    lda cell_pixels
    sta r7
    txa
    and #$7C
    asl
    adc cell_pixels
    and #$F8
    sta cell_pixels
    bcc @at_cell
    inc cell_pixels+1
@at_cell:
    ldy #0
    jsr multicolour_take_slot
    sta dot_pattern
    lda r7
    and #7
    bpl @merge
@second:
    lda #$AA
    bne @draw
@third:
    lda #$FF
    bne @draw
@first:
    lda #$55
@draw:
    sta dot_pattern
    txa
    and #$7C
    asl
@merge:
    tay
    txa
    and #3
    tax
    lda dot_pattern
    eor (cell_pixels),y
    and multicolour_masks,x
    eor (cell_pixels),y
    sta (cell_pixels),y
    rts
@row_low:
    .repeat 25, row
    .byte <(bitmap_colours+40*row)
    .endrepeat
@row_high:
    .repeat 25, row
    .byte >(bitmap_colours+40*row)
    .endrepeat

;;; routine plot_move
; Applies SCALE and OFFSET to the arguments of plot.
;;; if PLOT_SHIFT_X
    stx r0
    .repeat PLOT_SHIFT_X
    asl r0
    rol
    .endrepeat
    ldx r0
;;; endif
;;; if PLOT_SHIFT_Y
    sty r2
    .repeat PLOT_SHIFT_Y
    asl r2
    rol r3
    .endrepeat
    ldy r2
;;; endif
;;; if PLOT_OFFSET_X || PLOT_OFFSET_Y
    sta r1
    clc
    tya
    adc #<PLOT_OFFSET_Y
    tay
    lda r3
    adc #>PLOT_OFFSET_Y
    sta r3
    clc
    txa
    adc #<PLOT_OFFSET_X
    tax
    lda r1
    adc #>PLOT_OFFSET_X
;;; endif
    rts

;;; routine shape_move
; Applies SCALE and OFFSET to both points of a shape.
    ldx #0
    jsr shape_move_point
    ldx #shape_x2-shape_x1
;;; entry shape_move_point
; The same for the point at shape_x1 + X.
    stx r6
    lda shape_y1+1,x
    sta r3
    ldy shape_y1,x
    lda shape_x1,x
    sta r0
    lda shape_x1+1,x
    ldx r0
    jsr plot_move
    stx r0
    ldx r6
    sta shape_x1+1,x
    lda r0
    sta shape_x1,x
    sty shape_y1,x
    lda r3
    sta shape_y1+1,x
    rts

;;; routine bitmap_locate
; Finds a pixel that is on the screen, with x in X and A, and y in Y. Points cell_pixels at its cell,
; and leaves its line of the cell in Y and its bits in dot_mask.
;;; if HIRES_MODE && MULTICOLOUR_MODE
    bit screen_mode
    bvs @wide
;;; endif
;;; if HIRES_MODE || !MULTICOLOUR_MODE
    sta cell_pixels+1
    lda hires_masks,x
    sta dot_mask
    txa
;;; endif
;;; if HIRES_MODE && MULTICOLOUR_MODE
    bvc @column
@wide:
;;; endif
;;; if MULTICOLOUR_MODE
    sta cell_pixels+1
    stx cell_pixels
    txa
    and #3
    tax
    lda multicolour_masks,x
    sta dot_mask
    lda cell_pixels
    asl
    rol cell_pixels+1
;;; endif
@column:
    and #$F8
;;; entry bitmap_locate_cell
; The same for the cell that is A and cell_pixels+1 bytes along line Y, without the mask.
    clc
    adc bitmap_lines,y
    and #$F8
    sta cell_pixels
    lda cell_pixels+1
    adc bitmap_lines+256,y
    sta cell_pixels+1
    tya
    and #7
    tay
    rts
