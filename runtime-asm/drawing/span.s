; The level lines of which filled circles and ellipses are made. They share a centre, so each row of cells
; remembers how far it has been given the pen's colour.

;;; equates
; Scratch: the columns of the two ends and their bits, the two lines, and how far along a line the first end is.
span_first = r8
span_last = r9
span_first_mask = r10
span_last_mask = r11
span_upper = r12
span_lower = r13
span_offset = r14

;;; buffer span_inked 75 working
; For each row, its first and last column with the pen's colour, and the bits that show it.

;;; equates
span_lefts = span_inked             ; negative if there is none
span_rights = span_inked+25
span_patterns = span_inked+50       ; PATTERN_BY_CELL if they differ

;;; routine spans_start
    jsr bitmap_common_pattern
    sta round_pattern
    bne @done
    lda #$FF
    ldx #24
@row:
    sta span_lefts,x
    dex
    bpl @row
@done:
    rts

;;; routine fill_two_spans
; Does the work of round_points in the style ROUND_FILLED.
    sec
    lda round_centre_y
    sbc round_x,y
    sta span_upper
    lda round_centre_y+1
    sbc round_x+1,y
    beq @lower
    lda #$FF
    sta span_upper
@lower:
    clc
    lda round_centre_y
    adc round_x,y
    sta span_lower
    lda round_centre_y+1
    adc round_x+1,y
    beq @left
    lda #$FF
    sta span_lower
@left:
    sec
    lda round_centre_x
    sbc round_x,x
    tay
    lda round_centre_x+1
    sbc round_x+1,x
    bmi @cut_left
    sta r1
    cpy clip_window
    sbc clip_window+1
    bcs @right
@cut_left:
    ldy clip_window
    lda clip_window+1
    sta r1
@right:
    sty r0
    clc
    lda round_centre_x
    adc round_x,x
    tay
    lda round_centre_x+1
    adc round_x+1,x
    bmi @unseen
    tax
    cpy clip_window+4
    sbc clip_window+5
    bcc @cut
    ldy clip_window+4
    ldx clip_window+5
@cut:
    cpy r0
    txa
    sbc r1
    bcs @visible
@unseen:
    rts
@column:                            ; of the x in Y and A, and its bit in X; the carry picks one of a wide pixel
;;; if HIRES_MODE && MULTICOLOUR_MODE
    bit screen_mode
    bvc @narrow
;;; endif
;;; if MULTICOLOUR_MODE
    tya
    rol
    tay
    rol
;;; endif
@narrow:
    lsr
    tya
    and #7
    tax
    tya
    ror
    lsr
    lsr
    rts
@bits_from:
    .byte $FF, $7F, $3F, $1F, $0F, $07, $03, $01, $00
@visible:
    txa
    jsr @column
    sta span_last
    lda @bits_from+1,x
    eor #$FF
    sta span_last_mask
    ldy r0
    lda r1
    clc
    jsr @column
    sta span_first
    tay
    lda @bits_from,x
    cpy span_last
    bne @first_mask
    and span_last_mask
@first_mask:
    sta span_first_mask
    tya
    asl
    asl
    asl
    sta span_offset
    lda #0
    rol
    sta span_offset+1
    ldy span_upper
    jsr fill_span
    ldy span_lower
;;; falls into fill_span

;;; routine fill_span
    cpy clip_window+2
    bcc @done
    cpy clip_window+6
    beq @visible
    bcs @done
@visible:
    lda round_pattern
    cmp #PATTERN_BY_CELL
    bne @inked
    jsr span_ink
@inked:
    sta dot_pattern
    clc
    lda span_offset
    adc bitmap_lines,y
    sta cell_pixels
    lda span_offset+1
    adc bitmap_lines+256,y
    sta cell_pixels+1
    lda span_last
    sec
    sbc span_first
    tax
    lda dot_pattern
;;; if MULTICOLOUR_MODE
    cmp #PATTERN_BY_CELL
    beq span_by_cells
;;; endif
    ldy #0
    eor (cell_pixels),y
    and span_first_mask
    eor (cell_pixels),y
    sta (cell_pixels),y
    txa
    beq @done
    cmp #32
    bcs @long
@last:
    ldy span_offsets,x
    lda dot_pattern
    eor (cell_pixels),y
    and span_last_mask
    eor (cell_pixels),y
    sta (cell_pixels),y
@between:
    lda dot_pattern
    dex
    beq @done
@whole:
    ldy span_offsets,x
    sta (cell_pixels),y
    dex
    bne @whole
@done:
    rts
@long:                              ; Y reaches only 31 cells
    sbc #31
    pha
    ldx #32
    jsr @between
    pla
    tax
    lda cell_pixels
    adc #31*8-1
    sta cell_pixels
    bcc @last
    inc cell_pixels+1
    bcs @last
;;; falls into span_by_cells

;;; routine span_by_cells
; Fills X + 1 bytes from cell_pixels on, whose cells have the pen's colour in different slots.
;;; if MULTICOLOUR_MODE
    jsr bitmap_find_pair
    lda pen_colour
    asl
    asl
    asl
    asl
    ora pen_colour
    sta r6
    lda span_first_mask
@cell:
    sta dot_mask
    lda (cell_pair),y
    eor r6
    cmp #$10
    bcc @first
    and #$0F
    beq @second
    lda #$FF
@draw:
    eor (cell_pixels),y
    and dot_mask
    eor (cell_pixels),y
    sta (cell_pixels),y
    inc cell_pair
    bne @pixels
    inc cell_pair+1
@pixels:
    clc
    jsr bitmap_cell_right
    lda #$FF
    dex
    bmi @done
    bne @cell
    lda span_last_mask
    bne @cell
@first:
    lda #$55
    bne @draw
@second:
    lda #$AA
    bne @draw
@done:
    rts
;;; endif

;;; data span_offsets
    .repeat 32, cell
    .byte 8*cell
    .endrepeat

;;; routine span_ink
; Gives the pen's colour to those cells of the span on line Y that lack it, and returns its bits in A. Keeps Y.
    sty span_upper
    tya
    lsr
    lsr
    lsr
    tax
    lda span_lefts,x
    bpl @left
;;; if MULTICOLOUR_MODE
    lda #0
    sta span_patterns,x
;;; endif
    lda span_last
    sta span_rights,x
    clc
    adc #1
@left:
    clc
    sbc span_first
    bcc @right
    sta dot_mask
    lda span_first
    sta span_lefts,x
    jsr @cells
@right:
    lda span_last
    clc
    sbc span_rights,x
    bcc @inked
    sta dot_mask
    ldy span_rights,x
    lda span_last
    sta span_rights,x
    iny
    tya
    jsr @cells
@inked:
    ldy span_upper
;;; if MULTICOLOUR_MODE
    lda span_patterns,x
;;; else
    lda #$FF
;;; endif
    rts
@cells:                             ; from column A, and dot_mask more
    asl
    asl
    asl
    ldy #0
    sty cell_pixels+1
    rol cell_pixels+1
    ldy span_upper
    jsr bitmap_locate_cell
;;; if HIRES_MODE && MULTICOLOUR_MODE
    bit screen_mode
    bvs @cell
    lda #$FF
    sta span_patterns,x
;;; endif
;;; if HIRES_MODE || !MULTICOLOUR_MODE
    lda #0
    jmp hires_ink_cells
;;; endif
;;; if MULTICOLOUR_MODE
@cell:
    jsr multicolour_ink_cell
    cmp span_patterns,x
    beq @next
    ldy span_patterns,x
    beq @note
    lda #PATTERN_BY_CELL
@note:
    sta span_patterns,x
@next:
    clc
    jsr bitmap_cell_right
    dec dot_mask
    bpl @cell
    rts
;;; endif
