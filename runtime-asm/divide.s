; Integer division. The unsigned routines give the quotient and then the remainder.
; Division by zero sets every bit of the quotient, and leaves the dividend as the remainder.

;;; flag fast_division
; Writes out the loops, for programs that divide in hot code.

;;; routine divide_8
;;; in: r0, r2
;;; out: r0, A
;;; clobbers: A X
;;; pure
    lda #0
    asl r0
;;; if linked(fast_division)
    .repeat 8
    rol a
    cmp r2
    bcc *+4
    sbc r2
    rol r0
    .endrepeat
;;; else
    ldx #8
@bit:
    rol a
    cmp r2
    bcc @next
    sbc r2
@next:
    rol r0
    dex
    bne @bit
;;; endif
    rts

;;; routine divide_16_by_8
; The divisor is not zero.
;;; in: r0 r1, r2
;;; out: r0 r1, A
;;; clobbers: A X Y
;;; pure
    lda r1
    ldx #0
    cmp r2
    bcc @low_byte           ; the quotient's high byte is 0
    ldy r0
    sta r0
    jsr divide_8
    ldx r0
    sty r0
@low_byte:
    stx r1
    asl r0
;;; if linked(fast_division)
    ldx r2
    bmi @large
    .repeat 8
    rol a
    cmp r2
    bcc *+4
    sbc r2
    rol r0
    .endrepeat
    rts
@large:
;;; endif
    ldx #8
@bit:
    rol a
    bcs @subtract
    cmp r2
    bcc @next
@subtract:
    sbc r2
    sec
@next:
    rol r0
    dex
    bne @bit
    rts

;;; routine divide_16
;;; in: r0 r1, r2 r3
;;; out: r0 r1, A X
;;; pure
    lda r3
    bne @wide
    lda r2
    beq @by_zero
    jsr divide_16_by_8
    ldx #0
    rts
@by_zero:
    lda r0
    ldx r1
    ldy #$FF
    sty r0
    sty r1
    rts
@wide:                      ; the quotient is a byte: the remainder starts as the high byte
    lda r1
    ldy #0
    sty r1
    sty r4                  ; the remainder is in A and r4, and stays below the dividend
    ldy #8
    asl r0
@bit:
    rol a
    rol r4
    ldx r4
    cpx r3
    bcc @next
    bne @subtract
    cmp r2
    bcc @next
@subtract:
    sbc r2
    tax
    lda r4
    sbc r3
    sta r4
    txa
@next:
    rol r0
    dey
    bne @bit
    ldx r4
    rts

;;; routine divide_16_signed
;;; in: r0 r1, r2 r3
;;; out: r0 r1
;;; pure
;;; if linked(fast_division)
    lda r1
    ora r3
    bmi @signs
    jmp divide_16
@signs:
;;; endif
    lda r1
    eor r3
    sta r5
    ldx #2
    jsr @magnitude
    ldx #0
    jsr @magnitude
    jsr divide_16
    ldx #0
    lda r5
    bmi @negate
    rts
@magnitude:
    lda r1,x
    bpl @done
@negate:
    lda #0
    sec
    sbc r0,x
    sta r0,x
    lda #0
    sbc r1,x
    sta r1,x
@done:
    rts

;;; routine divide_32
;;; in: r0 r1 r2 r3, r4 r5 r6 r7
;;; out: r0 r1 r2 r3, r8 r9 r10 r11
;;; pure
    lda #0
    sta r8
    sta r9
    sta r10
    sta r11
;;; if linked(fast_division)
    lda r6
    ora r7
    bne @long_divisor
    lda r4
    ora r5
    beq @long_divisor
    ldx #3                  ; the remainder is a word, in A and r9
    lda #0
@next_byte:
    ldy r9
    bne @short_bits
    cmp r5
    bcs @short_bits
    sta r9
    lda r0,x
    sty r0,x
    bcc @byte_done
@short_bits:
    ldy #8
    sty r12
@short_bit:
    asl r0,x
    rol a
    rol r9
    bcs @short_subtract
    ldy r9
    cpy r5
    bcc @short_next
    bne @short_subtract
    cmp r4
    bcc @short_next
@short_subtract:
    sbc r4
    tay
    lda r9
    sbc r5
    sta r9
    tya
    inc r0,x
@short_next:
    dec r12
    bne @short_bit
@byte_done:
    dex
    bpl @next_byte
    sta r8
    rts
@long_divisor:
;;; endif
    lda #4
    sta r12
@byte:                      ; if the next byte leaves the remainder below the divisor, it gives 8 zero bits
    lda r3
    cmp r4
    lda r8
    sbc r5
    lda r9
    sbc r6
    lda r10
    sbc r7
    bcs @bits
    lda r11
    bne @bits
    ldx #2
@move:
    lda r8,x
    sta r9,x
    dex
    bpl @move
    lda r3
    sta r8
    lda r2
    sta r3
    lda r1
    sta r2
    lda r0
    sta r1
    inx
    stx r0
    dec r12
    bne @byte
    rts
@bits:
    ldy #8
@bit:
    asl r0
    rol r1
    rol r2
    rol r3
    rol r8
    rol r9
    rol r10
    rol r11
    lda r8
    cmp r4
    lda r9
    sbc r5
    tax
    lda r10
    sbc r6
    sta r13
    lda r11
    sbc r7
    bcc @next
    sta r11
    lda r13
    sta r10
    stx r9
    lda r8
    sbc r4
    sta r8
    inc r0
@next:
    dey
    bne @bit
    dec r12
    bne @byte
    rts

;;; routine divide_32_signed
;;; in: r0 r1 r2 r3, r4 r5 r6 r7
;;; out: r0 r1 r2 r3
;;; pure
    lda r3
    eor r7
    sta r14
    ldx #4
    jsr @magnitude
    ldx #0
    jsr @magnitude
    jsr divide_32
    ldx #0
    lda r14
    bmi @negate
    rts
@magnitude:
    lda r3,x
    bpl @done
@negate:
    ldy #4
    sec
@byte:
    lda #0
    sbc r0,x
    sta r0,x
    inx
    dey
    bne @byte
@done:
    rts
