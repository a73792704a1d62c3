; Bytes as text that a player can write down, and back.

;;; routine append_hex_bytes
; Appends the digits of a string's bytes, the last byte first, with a hyphen after every A digits
; unless A is 0.
;;; in: r0 r1, r2, A
    sta r3
    tax
    inx
    ldy r2
    beq @done
@byte:
    dey
    sty r2
    lda (r0),y
    pha
    lsr
    lsr
    lsr
    lsr
    ldy string_length
    jsr @digit
    pla
    and #$0F
    jsr @digit
    sty string_length
    ldy r2
    bne @byte
    rts
@group:
    ldx r3
    beq @in_group
    pha
    lda #'-'
    jsr @append
    pla
    bpl @in_group               ; always
@digit:
    dex
    beq @group
@in_group:
    cmp #10
    bcc @decimal
    adc #'a'-'0'-10-1           ; the carry is set
@decimal:
    adc #'0'
@append:
    cpy #255
    beq @done
    sta (string_top),y
    iny
@done:
    rts

;;; routine append_from_hex
; Undoes append_hex_bytes, into an empty temporary. It stays empty if the text is not whole bytes
; of digits in either case, with hyphens or spaces between them.
;;; in: r0 r1, r2
@byte:
    jsr @digit
    bcs @end
    sta r3
    jsr @digit
    bcs @invalid
    asl
    asl
    asl
    asl
    ora r3
    jsr append_character
    jmp @byte
@end:
    beq @done
@invalid:
    lda #0
    sta string_length
@done:
    rts
@digit:                         ; sets the carry if there is none, and then Z if the text has ended
    sec
    ldy r2
    beq @done
    dey
    sty r2
    lda (r0),y
    cmp #'-'
    beq @digit
    cmp #' '
    beq @digit
    eor #'0'
    cmp #10
    bcc @done
    eor #'0'
    and #$7F
    sbc #'a'
    cmp #6
    bcc @letter
    lda #1
    rts
@letter:
    adc #10
    rts

;;; routine string_unpack
; Copies a string to an address, and gives TRUE, if it has exactly the length in A.
;;; in: r0 r1, r2, r6 r7, A
;;; out: A
    cmp r2
    bne @wrong
    jsr string_copy
    lda #$FF
    rts
@wrong:
    lda #0
    rts

;;; routine cipher_start
; Prepares to mix the bytes at r0 r1 with the key at r4 r5, whose length is r8.
    lda #0
    sta r9                      ; the next offset in the text
    sta r10                     ; and in the key
    sta r11                     ; the sum of the plain bytes
    rts

;;; routine cipher_next
; Gives the next byte of the text in X, and in A mixed with the key.
    ldy r9
    inc r9
    lda (r0),y
    tax
    ldy r8
    beq @done
    ldy r10
    eor (r4),y
    iny
    cpy r8
    bcc @within
    ldy #0
@within:
    sty r10
@done:
    rts

;;; routine append_encrypted
; Appends a string mixed with a key, and then the sum of its bytes.
;;; in: r0 r1, A, r6 r7, r8
    jsr append_room
    sty r2
    ldy #0
    sty r9
    ldx r8
    lda r2
    beq @sum
@byte:
    lda (r0),y
    clc
    adc r9
    sta r9
    lda (r0),y
    cpx #0
    beq @store
    eor (r6),y
    dex
    beq @restart
@store:
    sta (r4),y
    iny
    cpy r2
    bne @byte
@sum:
    lda r9
    jmp append_character
@restart:                       ; moves the key back, so that Y is at its start again
    tax
    lda r6
    sec
    sbc r8
    sta r6
    bcs @same_page
    dec r7
@same_page:
    txa
    ldx r8
    bne @store                  ; always

;;; routine string_decrypt
; Undoes append_encrypted into the r3 bytes at an address, and gives TRUE, if the length and the
; sum are right. Otherwise it changes nothing.
;;; in: r0 r1, r2, r4 r5, r8, r6 r7, r3
;;; out: A
    ldy r2
    beq @wrong
    dey
    cpy r3
    bne @wrong
    jsr cipher_start
@add:
    ldy r9
    cpy r3
    beq @check
    jsr cipher_next
    clc
    adc r11
    sta r11
    jmp @add
@check:
    lda (r0),y
    cmp r11
    bne @wrong
    jsr cipher_start
@store:
    lda r9
    cmp r3
    beq @right
    jsr cipher_next
    ldy r9
    dey
    sta (r6),y
    jmp @store
@right:
    lda #$FF
    rts
@wrong:
    lda #0
    rts

;;; routine byte_reversed
; A byte with its bits in the opposite order.
;;; in: A
;;; out: A
;;; clobbers: A
;;; pure
    sta r0
    lda #1                      ; a marker, which leaves after eight bits
@bit:
    lsr r0
    rol
    bcc @bit
    rts
