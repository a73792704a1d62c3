; Mirroring a frame in place.

;;; equates
; Scratch: two pointers that move towards each other, and the row that they are in.
flip_near = r0
flip_far = r2
flip_row = r4
flip_count = r6
flip_planes = r7
flip_directions = r8
flip_table = r18

;;; routine flip_image
; Mirrors a frame across if bit 0 of X is set, and down if bit 1 is.
;;; in: r10 r11, X
    stx flip_directions
    lsr flip_directions
    bcc @down
    jsr flip_across
@down:
    lsr flip_directions
    bcs flip_down
    rts
;;; falls into flip_down

;;; routine flip_down
; Exchanges the rows end for end, and then turns each cell over.
    jsr flip_start
    beq @done
    ldx frame_rows
    stx flip_count
@last_row:
    dex
    beq @exchange
    jsr flip_next_row
    jmp @last_row
@exchange:
    lda flip_row
    sta flip_far
    lda flip_row+1
    sta flip_far+1
    jsr flip_start
    lsr flip_count
    beq @cells
@rows:
    jsr flip_from_row
    lda flip_far+1
    pha
    ldy #0
    ldx frame_row_size+1
    beq @rest
@page:
    jsr flip_exchange
    inc flip_near+1
    inc flip_far+1
    dex
    bne @page
@rest:
    ldy frame_row_size
    beq @row_above
    jsr flip_exchange
@row_above:
    sec
    lda flip_far
    sbc frame_row_size
    sta flip_far
    pla
    sbc frame_row_size+1
    sta flip_far+1
    jsr flip_next_row
    dec flip_count
    bne @rows
@cells:
    jsr flip_start
@row:
    jsr flip_from_row
    ldx flip_planes
@plane:
    lda frame_width
    jsr flip_advance
    dex
    bne @plane
    ldx frame_width
@cell:
    jsr flip_cell
    dex
    bne @cell
    jsr flip_next_row
    dec frame_rows
    bne @row
@done:
    rts

;;; routine flip_cell
; Turns over the cell at flip_near, and moves past it. Keeps X.
    ldy #0
    .repeat 8
    lda (flip_near),y
    pha
    iny
    .endrepeat
    ldy #0
    .repeat 8
    pla
    sta (flip_near),y
    iny
    .endrepeat
    tya
    jmp flip_advance

;;; routine flip_across
; Reverses the colours of each row, and exchanges its cells end for end, mirrored.
    jsr flip_start
    beq @done
@row:
    jsr flip_from_row
    ldx flip_planes
@plane:
    lda frame_width
    jsr flip_reverse
    dex
    bne @plane
    lda flip_near
    sta flip_far
    lda flip_near+1
    sta flip_far+1
    ldx frame_width
@last_cell:
    dex
    beq @cells
    clc
    lda flip_far
    adc #8
    sta flip_far
    bcc @last_cell
    inc flip_far+1
    bcs @last_cell
@cells:
    lda frame_width
    lsr
    adc #0
    sta flip_count
@cell:
    ldy #7
@line:
    lda (flip_near),y
    jsr flip_byte
    pha
    lda (flip_far),y
    jsr flip_byte
    sta (flip_near),y
    pla
    sta (flip_far),y
    dey
    bpl @line
    lda #8
    jsr flip_advance
    sec
    lda flip_far
    sbc #8
    sta flip_far
    bcs @next_cell
    dec flip_far+1
@next_cell:
    dec flip_count
    bne @cell
    jsr flip_next_row
    dec frame_rows
    bne @row
@done:
    rts

;;; routine flip_byte
; Reverses the pixels of A. Keeps Y.
    sta r9
    and #15
    ora flip_table
    tax
    lda r9
    lsr
    lsr
    lsr
    lsr
    ora flip_table
    sta r9
    lda @nibbles,x
    ldx r9
    eor @nibbles,x
    and #$F0
    eor @nibbles,x
    rts
@nibbles:                           ; each reversed, in both halves: hires and then multicolour
    .byte $00, $88, $44, $CC, $22, $AA, $66, $EE, $11, $99, $55, $DD, $33, $BB, $77, $FF
    .byte $00, $44, $88, $CC, $11, $55, $99, $DD, $22, $66, $AA, $EE, $33, $77, $BB, $FF

;;; routine flip_start
; Reads the header of the frame at r10, and points flip_row at its first row. Sets Z if the frame is
; packed, and so cannot change.
    ldy #FRAME_HEADER-1
@header:
    lda (r10),y
    sta frame_width,y
    dey
    bpl @header
    clc
    lda r10
    adc #FRAME_HEADER
    sta flip_row
    lda r11
    adc #0
    sta flip_row+1
    ; A row is nine or ten bytes a cell.
    lda frame_width
    asl
    asl
    asl
    clc
    adc frame_width
    ldy #1
    cmp frame_row_size
    beq @planes
    iny
@planes:
    sty flip_planes
    lda @tables-1,y
    sta flip_table
    lda frame_row_size+1
    and #$80
    eor #$80
    rts
@tables:
    .byte 0, 16

;;; routine flip_from_row
    lda flip_row
    sta flip_near
    lda flip_row+1
    sta flip_near+1
    rts

;;; routine flip_next_row
    clc
    lda flip_row
    adc frame_row_size
    sta flip_row
    lda flip_row+1
    adc frame_row_size+1
    sta flip_row+1
    rts

;;; routine flip_exchange
; Exchanges the first Y bytes at the two pointers, or 256 for 0. Keeps X, and clears Y.
@byte:
    dey
    lda (flip_near),y
    sta r9
    lda (flip_far),y
    sta (flip_near),y
    lda r9
    sta (flip_far),y
    tya
    bne @byte
    rts

;;; routine flip_reverse
; Reverses the A bytes at flip_near, and moves past them. Keeps X.
    sta r9
    tay
    dey
    sty r16
    ldy #0
@pair:
    cpy r16
    bcs @reversed
    sty r17
    lda (flip_near),y
    pha
    ldy r16
    lda (flip_near),y
    ldy r17
    sta (flip_near),y
    pla
    ldy r16
    sta (flip_near),y
    dec r16
    ldy r17
    iny
    bne @pair
@reversed:
    lda r9
;;; falls into flip_advance

;;; routine flip_advance
; Moves flip_near on by A.
    clc
    adc flip_near
    sta flip_near
    bcc @done
    inc flip_near+1
@done:
    rts
