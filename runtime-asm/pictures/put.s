; Drawing frames on a bitmap, and reading them back.

;;; routine put_image_at_cell
; Draws a frame with its corner in a column and row of cells.
;;; in: r4 A, X, Y
    jsr picture_window_at_cell
    jmp put_image_rows

;;; routine put_image
; Draws a frame with its corner in the cell that holds a pixel.
;;; in: r4 A, X r1, Y r3
    jsr picture_window
;;; falls into put_image_rows

;;; routine put_image_rows
    bne @row
    rts
@next_row:
    jsr picture_next_row
@row:
    ldx frame_columns
    txa
    tay
    dey
;;; if HIRES_MODE && MULTICOLOUR_MODE
    bit screen_mode
    bvs @colours
;;; endif
;;; if HIRES_MODE || !MULTICOLOUR_MODE
@pairs:
    lda (frame_pairs),y
    sta (cell_pair),y
    dey
    bpl @pairs
;;; endif
;;; if HIRES_MODE && MULTICOLOUR_MODE
    bmi @pixels
;;; endif
;;; if MULTICOLOUR_MODE
@colours:
    lda (frame_pairs),y
    sta (cell_pair),y
    lda (frame_thirds),y
    sta (cell_third),y
    dey
    bpl @colours
;;; endif
@pixels:
    iny
@cell:
    .repeat 8
    lda (frame_pixels),y
    sta (cell_pixels),y
    iny
    .endrepeat
    beq @next_page
    dex
    bne @cell
    lda frame_columns
    cmp #32
    bcs @page_back
@row_done:
    dec frame_rows
    bne @next_row
    rts
@next_page:
    inc frame_pixels+1
    inc cell_pixels+1
    dex
    bne @cell
@page_back:
    dec frame_pixels+1
    dec cell_pixels+1
    bne @row_done

;;; routine get_image
; Copies the screen into a frame, from the cell that holds a pixel.
;;; in: r4 A, X r1, Y r3
    jsr picture_window
    bne @row
@done:
    rts
@row:
    ldy frame_columns
    dey
@colours:
    lda (cell_pair),y
    sta (frame_pairs),y
;;; if HIRES_MODE && MULTICOLOUR_MODE
    bit screen_mode
    bvc @next_colour
;;; endif
;;; if MULTICOLOUR_MODE
    lda (cell_third),y
    and #$0F
    sta (frame_thirds),y
;;; endif
@next_colour:
    dey
    bpl @colours
    iny
    ldx frame_columns
@cell:
    .repeat 8
    lda (cell_pixels),y
    sta (frame_pixels),y
    iny
    .endrepeat
    bne @next_cell
    inc frame_pixels+1
    inc cell_pixels+1
@next_cell:
    dex
    bne @cell
    lda frame_columns
    cmp #32
    bcc @row_done
    dec frame_pixels+1
    dec cell_pixels+1
@row_done:
    dec frame_rows
    beq @done
    jsr picture_next_row
    jmp @row

;;; equates
; Scratch: the routine that picture_each_cell calls, and the column that it is at.
frame_action = r18
frame_column = r17

;;; routine picture_each_cell
; Calls a routine for each visible cell of a frame, with frame_pixels and cell_pixels at the cell
; and Y the index of its colours. That routine may use r20 to r23.
;;; in: r4 A, X r1, Y r3, r18 r19
    jsr picture_window
    beq @done
@row:
    lda cell_pixels
    pha
    lda cell_pixels+1
    pha
    lda frame_pixels
    pha
    lda frame_pixels+1
    pha
    ldy #0
@cell:
    sty frame_column
    jsr @act
    clc
    jsr bitmap_cell_right
    clc
    lda frame_pixels
    adc #8
    sta frame_pixels
    bcc @next_cell
    inc frame_pixels+1
@next_cell:
    ldy frame_column
    iny
    cpy frame_columns
    bne @cell
    pla
    sta frame_pixels+1
    pla
    sta frame_pixels
    pla
    sta cell_pixels+1
    pla
    sta cell_pixels
    dec frame_rows
    beq @done
    jsr picture_next_row
    jmp @row
@done:
    rts
@act:
    jmp (frame_action)

;;; routine cell_put_colours
; Gives the screen's cell the frame's colours.
    ldy frame_column
    lda (frame_pairs),y
    sta (cell_pair),y
;;; if HIRES_MODE && MULTICOLOUR_MODE
    bit screen_mode
    bvc @done
;;; endif
;;; if MULTICOLOUR_MODE
    lda (frame_thirds),y
    sta (cell_third),y
;;; endif
@done:
    rts

;;; routine picture_frame
; The address of a frame, from its number and the address of the first one.
;;; in: r4 r5, A X
;;; out: r4 r5
    sta r2
    stx r3
    ldy #3
    lda (r4),y
;;; if linked(picture_unpack_row)
    bmi @packed
;;; endif
    sta r1
    dey
    lda (r4),y
    sta r0
    dey
    lda (r4),y
    tax
    lda #FRAME_HEADER
    ldy #0
@row:
    clc
    adc r0
    pha
    tya
    adc r1
    tay
    pla
    dex
    bne @row
    sta r0
    sty r1
@bit:
    lsr r3
    ror r2
    bcc @double
    jsr @advance
@double:
    asl r0
    rol r1
    lda r2
    ora r3
    bne @bit
    rts
;;; if linked(picture_unpack_row)
@packed:
    lda r2
    bne @count
    dec r3
    bmi @done
@count:
    dec r2
    ldy #FRAME_HEADER
    lda (r4),y
    sta r0
    iny
    lda (r4),y
    sta r1
    jsr @advance
    jmp @packed
;;; endif
@advance:
    clc
    lda r4
    adc r0
    sta r4
    lda r5
    adc r1
    sta r5
@done:
    rts

;;; data blank_frame 4 working
    .byte 0, 0, 0, 0

;;; routine bitmap_clear_area
; Blanks whole cells of the bitmap, given a corner, a width and a height in pixels.
;;; in: X r1, Y r3, r12 r13, r14 r15
    lda r12
;;; if HIRES_MODE && MULTICOLOUR_MODE
    bit screen_mode
    bvc @narrow
;;; endif
;;; if MULTICOLOUR_MODE
    asl
    rol r13
;;; endif
@narrow:
    jsr @to_cells
    sta blank_frame
    lda r15
    sta r13
    lda r14
    jsr @to_cells
    sta blank_frame+1
    beq @done
    lda #<@blank
    sta frame_action
    lda #>@blank
    sta frame_action+1
    lda #<blank_frame
    sta r4
    lda #>blank_frame
    jmp picture_each_cell
@to_cells:
    .repeat 3
    lsr r13
    ror
    .endrepeat
    and #$7F
@done:
    rts
@blank:
    jsr bitmap_pen_on_paper
    sta (cell_pair),y
    lda #0
    ldy #7
@line:
    sta (cell_pixels),y
    dey
    bpl @line
    rts
