; Mirroring a frame in place.

;;; equates
; Scratch: two pointers that move towards each other, and the row that they are in.
flip_near = r0
flip_far = r2
flip_row = r4
flip_count = r6
flip_planes = r7
flip_directions = r8
flip_mirror = r18                   ; points into flip_mirrors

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
; Exchanges the rows end for end, and turns each cell over on the way.
    jsr flip_start
    beq @done
    jsr flip_from_row
    ldx frame_rows
@last_row:
    dex
    beq @far_row
    jsr flip_next_row
    jmp @last_row
@far_row:
    lda flip_row
    sta flip_far
    lda flip_row+1
    sta flip_far+1
@rows:
    ldx flip_planes
@plane:
    ldy frame_width
    jsr flip_exchange
    lda frame_width
    jsr flip_advance_both
    dex
    bne @plane
    lda frame_width
    sta flip_count
@cell:
    ldy #7
    lda frame_rows
    lsr
    bne @line
    ldy #3                          ; the middle row is exchanged with itself
@line:
    lda (flip_near),y
    sta r9
    sty r16
    lda @opposite,y
    tay
    lda (flip_far),y
    tax
    lda r9
    sta (flip_far),y
    ldy r16
    txa
    sta (flip_near),y
    dey
    bpl @line
    lda #8
    jsr flip_advance_both
    dec flip_count
    bne @cell
    ldx #2
@row_above:
    sec
    lda flip_far
    sbc frame_row_size
    sta flip_far
    lda flip_far+1
    sbc frame_row_size+1
    sta flip_far+1
    dec frame_rows
    beq @done
    dex
    bne @row_above
    beq @rows
@done:
    rts
@opposite:
    .byte 7, 6, 5, 4, 3, 2, 1, 0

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
@cell:                              ; X is clear
    ldy #7
@line:
    lda (flip_near),y
    sta flip_mirror
    lda (flip_mirror,x)
    sta r16
    lda (flip_far),y
    sta flip_mirror
    lda (flip_mirror,x)
    sta (flip_near),y
    lda r16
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

;;; buffer flip_mirrors 512 page table
; Each byte with its pixels reversed: hires and then multicolour.
;;; hook startup
    ldx #0
    stx flip_mirrors
@byte:
    txa
    lsr
    tay
    lda flip_mirrors,y
    ror
    sta flip_mirrors,x
    lsr
    eor flip_mirrors,x
    and #$55
    sta r0                          ; the pairs whose bits differ, which must change places again
    asl
    ora r0
    eor flip_mirrors,x
    sta flip_mirrors+256,x
    inx
    bne @byte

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
    tya
    clc
    adc #>(flip_mirrors-256)
    sta flip_mirror+1
    lda frame_row_size+1
    and #$80
    eor #$80
    rts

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
; Exchanges the first Y bytes at the two pointers. Keeps X.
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

;;; routine flip_advance_both
; Moves the two pointers on by A. Keeps X.
    tay
    clc
    adc flip_far
    sta flip_far
    tya
    bcc @near
    inc flip_far+1
@near:
    jmp flip_advance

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
