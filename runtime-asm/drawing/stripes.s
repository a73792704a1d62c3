; Dashed bars. Every line starts the pattern at the first corner, so the dashes make stripes.

;;; equates
; Scratch: the low byte of that corner's x, and bit 7 if it is on the right; the dashes of a column of bytes;
; and as words, the pixels that follow and the pattern from this one on.
stripe_origin = r16
stripe_leftward = r17
stripe_mask = r18
stripe_count = r12
stripe_dashes = r20

;;; routine bar_in_stripes
; Fills the dashes between the corners shape_x1 to shape_y2, a column of bytes at a time.
    lda line_pattern
    sta stripe_dashes
    lda line_pattern+1
    sta stripe_dashes+1
    lda shape_x1
    sta stripe_origin
    lda shape_x2
    cmp shape_x1
    lda shape_x2+1
    sbc shape_x1+1
    bvc @signed
    eor #$80
@signed:
    sta stripe_leftward
    jsr clip_rectangle
    bcs @visible
    rts
@visible:
    lda shape_y2
    sbc shape_y1
    sta fill_lines
    lda shape_x2
    sbc shape_x1
    sta stripe_count
    lda shape_x2+1
    sbc shape_x1+1
    sta stripe_count+1
    lda shape_x1
    sbc stripe_origin
    and #15
    beq @in_phase
    tax
@phase:
    jsr @turn
    dex
    bne @phase
@in_phase:
    ldx shape_x1
    lda shape_x1+1
    ldy shape_y1
    jsr bitmap_locate
    sty fill_top_line
@column:
    ldx #0
@pixel:
    lda stripe_dashes
    lsr
    bcc @gap
    txa
    ora dot_mask
    tax
@gap:
    jsr @turn
    lda stripe_count
    bne @count
    dec stripe_count+1
    bmi @fill
@count:
    dec stripe_count
    lsr dot_mask
;;; if HIRES_MODE && MULTICOLOUR_MODE
    bit screen_mode
    bvc :+
;;; endif
;;; if MULTICOLOUR_MODE
    lsr dot_mask
;;; endif
:
    bcc @pixel
    lda cell_pixels
    pha
    lda cell_pixels+1
    pha
    jsr @fill
    pla
    sta cell_pixels+1
    pla
    sta cell_pixels
    sec
    jsr line_next_column
    jmp @column
@fill:
    txa
    beq @done
    sta stripe_mask
    ldx fill_lines
    inx
    ldy fill_top_line
@cell:
    jsr bitmap_ink_cell
@line:
    lda dot_pattern
    eor (cell_pixels),y
    and stripe_mask
    eor (cell_pixels),y
    sta (cell_pixels),y
    dex
    beq @done
    iny
    cpy #8
    bne @line
    jsr bitmap_cell_below
    jmp @cell
@turn:                              ; the pattern, to the pixel on the right
    bit stripe_leftward
    bmi @back
    lda stripe_dashes
    lsr
    ror stripe_dashes+1
    ror stripe_dashes
@done:
    rts
@back:
    lda stripe_dashes+1
    asl
    rol stripe_dashes
    rol stripe_dashes+1
    rts
