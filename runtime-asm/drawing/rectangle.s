; Rectangles, hollow and filled.

;;; equates
; Scratch, once the corners have been located.
fill_column = r8
fill_last_column = r12
fill_lines = r14
fill_last_mask = r15
fill_top_line = r11
fill_is_inked = r10                 ; 0 if each cell has yet to get the pen's colour
; For box_pick_side.
BOX_TOP = %0100
BOX_LEFT = %1000
BOX_BOTTOM = %1110
BOX_RIGHT = %1101

;;; buffer box_corners 8 working

;;; routine box_keep_corners
    ldx #7
@byte:
    lda shape_x1,x
    sta box_corners,x
    dex
    bpl @byte
    rts

;;; routine box
; Draws the outline of a rectangle between two corners.
;;; in: r8 r9, r10 r11, r12 r13, r14 r15
    jsr box_keep_corners
    lda #BOX_TOP
    jsr box_side
    lda #BOX_LEFT
    jsr box_side
    lda #BOX_BOTTOM
    jsr box_side
    lda #BOX_RIGHT
;;; falls into box_side

;;; routine box_side
; Draws the line between the coordinates of box_corners that A picks.
    jsr box_pick_side
;;; if linked(line_pattern)
    jmp line
;;; else
    jmp fill_rectangle
;;; endif

;;; routine box_pick_side
; Loads the two points. Each of four bits of A, lowest first, takes a coordinate from the first of
; box_corners or the second.
    sta r0
    ldx #0
@coordinate:
    txa
    and #2
    lsr r0
    bcc @picked
    ora #4
@picked:
    tay
    lda box_corners,y
    sta shape_x1,x
    lda box_corners+1,y
    sta shape_x1+1,x
    inx
    inx
    cpx #8
    bne @coordinate
    rts

;;; routine bar
; Fills a rectangle but for its last line, unless it has no other.
;;; in: r8 r9, r10 r11, r12 r13, r14 r15
    ldx #2
    jsr shape_order
    lda shape_y2
    cmp shape_y1
    bne @shorten
    ldx shape_y2+1
    cpx shape_y1+1
    beq @fill
@shorten:
    tax
    bne @low
    dec shape_y2+1
@low:
    dec shape_y2
@fill:
;;; if linked(line_pattern)
    lda line_pattern
    and line_pattern+1
    cmp #$FF
    beq fill_rectangle
;;; if !linked(plot_moved)
    jmp bar_in_stripes
;;; else
    jsr box_keep_corners
@dashed_line:
    lda #BOX_TOP
    jsr box_side
    lda box_corners+2
    cmp box_corners+6
    bne @next_line
    lda box_corners+3
    cmp box_corners+7
    bne @next_line
    rts
@next_line:
    inc box_corners+2
    bne @dashed_line
    inc box_corners+3
    jmp @dashed_line
;;; endif
;;; endif
;;; falls into fill_rectangle

;;; routine fill_rectangle
; Fills a rectangle, both corners included, a column of cells at a time. Keeps r16 to r23.
;;; in: r8 r9, r10 r11, r12 r13, r14 r15
    jsr clip_rectangle
;;; if linked(plot_moved) && !linked(plot_spread)
    bcc @unseen
    jsr shape_move
    jsr clip_rectangle
;;; endif
    bcs @visible
@unseen:
    rts
@visible:
;;; if linked(plot_spread)
    jmp fill_spread
;;; else
    lda shape_y2
    sbc shape_y1
    sta fill_lines
    inc fill_lines
    ldx shape_x2
    lda shape_x2+1
    ldy shape_y1
    jsr bitmap_locate
    lda cell_pixels
    sta fill_last_column
    lda cell_pixels+1
    sta fill_last_column+1
    lda #0
    sec
    sbc dot_mask
    ora dot_mask
    sta fill_last_mask
    ldx shape_x1
    lda shape_x1+1
    ldy shape_y1
    jsr bitmap_locate
    sty fill_top_line
    ldx dot_mask
    dex
    txa
    ora dot_mask
    tax
    jsr bitmap_common_pattern
;;; if HIRES_MODE || !MULTICOLOUR_MODE
    bne @chosen
;;; endif
;;; if HIRES_MODE && MULTICOLOUR_MODE
    bit screen_mode
    bvs @chosen
;;; endif
;;; if HIRES_MODE || !MULTICOLOUR_MODE
    lda fill_last_column
    sbc cell_pixels
    tay
    lda fill_last_column+1
    sbc cell_pixels+1
    lsr
    tya
    ror
    lsr
    lsr
    sta dot_mask
    lda fill_top_line
    adc fill_lines
    sbc #0
    lsr
    lsr
    lsr
    jsr hires_ink_cells
    lda #$FF
    sta dot_pattern
@chosen:
;;; endif
;;; if MULTICOLOUR_MODE
    eor #PATTERN_BY_CELL
    sta fill_is_inked
;;; endif
    txa
@column:
    ldx cell_pixels
    ldy cell_pixels+1
    stx fill_column
    sty fill_column+1
    cpx fill_last_column
    bne @whole
    cpy fill_last_column+1
    bne @whole
    and fill_last_mask
    jmp @fill
@whole:
    jsr @fill
    lda fill_column+1
    sta cell_pixels+1
    lda fill_column
    sta cell_pixels
    clc
    jsr bitmap_cell_right
    lda #$FF
    bne @column
@fill:
    sta dot_mask
    ldx fill_lines
    ldy fill_top_line
;;; if MULTICOLOUR_MODE
    lda fill_is_inked
    bne @inked
    jsr bitmap_ink_cell
@inked:
;;; endif
    tya
    bne @line
    cpx #8+1
    bcs @all_lines
@line:
    lda dot_pattern
    eor (cell_pixels),y
    and dot_mask
    eor (cell_pixels),y
    sta (cell_pixels),y
    dex
    beq @done
    iny
    cpy #8
    bne @line
    beq @below
@all_lines:
    txa
    sbc #8
    tax
    ldy #7
    lda dot_mask
    cmp #$FF
    beq @all_pixels
@masked:
    lda dot_pattern
    eor (cell_pixels),y
    and dot_mask
    eor (cell_pixels),y
    sta (cell_pixels),y
    dey
    bpl @masked
    sec
    bcs @below
@all_pixels:
    lda dot_pattern
    .repeat 7
    sta (cell_pixels),y
    dey
    .endrepeat
    sta (cell_pixels),y
@below:                             ; carry is set
    lda cell_pixels
    adc #<320-1
    sta cell_pixels
    lda cell_pixels+1
    adc #>320
    sta cell_pixels+1
;;; if MULTICOLOUR_MODE
    lda fill_is_inked
    bne @next_cell
    jsr multicolour_ink_cell
    sta dot_pattern
@next_cell:
;;; endif
    cpx #8+1
    bcs @all_lines
    ldy #0
    beq @line
@done:
    rts
;;; endif
