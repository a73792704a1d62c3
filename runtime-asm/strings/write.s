; Writing characters at an address, for which `string_resize` or `append_room` has made room.

;;; routine write_repeated
;;; in: r4 r5, A, Y
;;; clobbers: Y
    cpy #0
    beq @done
@again:
    dey
    sta (r4),y
    bne @again
@done:
    rts

;;; routine write_hex
; Writes the two digits of a byte from offset Y.
;;; in: r4 r5, A, Y
    tax
    lsr
    lsr
    lsr
    lsr
    cmp #10
    bcc @first
    adc #'a'-'0'-10-1           ; the carry is set
@first:
    adc #'0'
    sta (r4),y
    iny
    txa
    and #$0F
    cmp #10
    bcc @second
    adc #'a'-'0'-10-1
@second:
    adc #'0'
    sta (r4),y
    rts

;;; routine write_binary
; Writes the low X bits of a value, as the characters r7 for 0 and r6 for 1.
;;; in: r4 r5, r0 r1 r2 r3, X, r7, r6
    txa
    beq @done
    tay
@byte:                          ; the last digit first
    sec                         ; a marker, which leaves after eight bits
    ror r0
@digit:
    lda r7
    bcc @write
    lda r6
@write:
    dey
    sta (r4),y
    beq @done
    lsr r0
    bne @digit
    lda r1
    sta r0
    lda r2
    sta r1
    lda r3
    sta r2
    lda #0
    sta r3
    beq @byte                   ; always
@done:
    rts
