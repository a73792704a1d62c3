; Integer multiplication. The compiler picks the narrowest routine that the operands allow.
;
; Most have two bodies. The small one shifts and adds. The fast one, for programs that multiply in
; hot code, uses a*b = f(a+b) - f(a-b) with f(n) = n*n/4, from tables made at start-up. Those with
; one body serve hot code only.

;;; flag fast_multiplication

;;; buffer quarter_squares 2048 page table
; Low and high bytes of f(n), then of f(n-255), for n from 0 to 511.

;;; zeropage product_pointers 8 working
; One into each table. With a in the first two and 255-a in the others, Y = b finds both terms.
;;; hook startup
    ldx #0
    stx r0                  ; f(n), which grows by n/2
    stx r1
@lower:
    txa
    lsr a
    jsr @next
    sta quarter_squares+512,x
    sta quarter_squares+1536+255,x
    lda r0
    sta quarter_squares,x
    sta quarter_squares+1024+255,x
    inx
    bne @lower
    ldy #255
@upper:
    txa
    sec
    ror a
    jsr @next
    sta quarter_squares+768,x
    lda r0
    sta quarter_squares+256,x
    lda quarter_squares,y   ; f is even
    sta quarter_squares+1024,x
    lda quarter_squares+512,y
    sta quarter_squares+1536,x
    dey
    inx
    bne @upper
    ldx #6
@pointer:
    txa
    clc
    adc #>quarter_squares
    sta product_pointers+1,x
    dex
    dex
    bpl @pointer
    bmi @done
@next:
    clc
    adc r0
    sta r0
    lda r1
    adc #0
    sta r1
    rts
@done:

;;; equates
square_sum_low = product_pointers
square_sum_high = product_pointers+2
square_difference_low = product_pointers+4
square_difference_high = product_pointers+6

;;; routine multiply_8
;;; in: A, Y
;;; out: X A
;;; clobbers: A X
;;; pure
;;; if linked(fast_multiplication)
    sta square_sum_low
    sta square_sum_high
    eor #$FF
    sta square_difference_low
    sta square_difference_high
    sec
    lda (square_sum_low),y
    sbc (square_difference_low),y
    tax
    lda (square_sum_high),y
    sbc (square_difference_high),y
    rts
;;; else
    lsr a
    sta r0
    sty r1
    lda #0
    ldx #8
@bit:
    bcc @shift
    clc
    adc r1
@shift:
    ror a
    ror r0
    dex
    bne @bit
    ldx r0
    rts
;;; endif

;;; routine multiply_8_mixed
; A signed byte by an unsigned one. Read as unsigned, a negative byte is 256 too large.
;;; in: Y, A
;;; out: X A
;;; clobbers: A X
;;; pure
;;; if linked(fast_multiplication)
    sta square_sum_low
    sta square_sum_high
    eor #$FF
    sta square_difference_low
    sta square_difference_high
    sec
    lda (square_sum_low),y
    sbc (square_difference_low),y
    tax
    lda (square_sum_high),y
    sbc (square_difference_high),y
    cpy #$80
    bcc @done
    sbc square_sum_low
;;; else
    sta r2
    jsr multiply_8
    cpy #$80
    bcc @done
    sbc r2
;;; endif
@done:
    rts

;;; routine multiply_8_signed
;;; in: Y, A
;;; out: X A
;;; clobbers: A X
;;; pure
    cmp #$80
    bcs @negative
    jmp multiply_8_mixed
@negative:
    jsr multiply_8_mixed
    sty r0
    sec
    sbc r0
    rts

;;; routine square_8_signed
;;; in: A
;;; out: X A
;;; pure
    cmp #$80
    bcc square_8
    eor #$FF
    adc #0
;;; falls into square_8

;;; routine square_8
; f(a+a) is the square of a.
;;; in: A
;;; out: X A
;;; pure
    sta square_sum_low
    sta square_sum_high
    tay
    lda (square_sum_low),y
    tax
    lda (square_sum_high),y
    rts

;;; routine multiply_16_by_8_low
;;; in: Y r1, A
;;; out: X A
;;; pure
    sta square_sum_low
    sta square_sum_high
    eor #$FF
    sta square_difference_low
    sta square_difference_high
    sec
    lda (square_sum_low),y
    sbc (square_difference_low),y
    tax
    lda (square_sum_high),y
    sbc (square_difference_high),y
    ldy r1
    beq @done
    clc
    adc (square_sum_low),y
    sec
    sbc (square_difference_low),y
@done:
    rts

;;; routine multiply_16_by_8
;;; in: r0 r1, A
;;; out: r4 X A
;;; pure
;;; if linked(fast_multiplication)
    sta square_sum_low
    sta square_sum_high
    eor #$FF
    sta square_difference_low
    sta square_difference_high
    ldy r0
    sec
    lda (square_sum_low),y
    sbc (square_difference_low),y
    sta r4
    lda (square_sum_high),y
    sbc (square_difference_high),y
    ldy r1
    bne @wide
    tax
    tya
    rts
@wide:
    sta r5
    lda (square_sum_low),y
    sbc (square_difference_low),y
    tax
    lda (square_sum_high),y
    sbc (square_difference_high),y
    tay
    txa
    clc
    adc r5
    tax
    tya
    adc #0
    rts
;;; else
    lsr a
    sta r4
    lda #0
    sta r5
    ldx #8
@bit:
    bcc @shift
    tay
    lda r5
    clc
    adc r0
    sta r5
    tya
    adc r1
@shift:
    ror a
    ror r5
    ror r4
    dex
    bne @bit
    ldx r5
    rts
;;; endif

;;; routine multiply_16_low
; The low word of the product, which is the same for signed operands. Leaves r6 and above alone.
;;; in: r0 r1, r2 r3
;;; out: X A
;;; pure
;;; if linked(fast_multiplication)
    lda r0
    sta square_sum_low
    sta square_sum_high
    eor #$FF
    sta square_difference_low
    sta square_difference_high
    ldy r2
    sec
    lda (square_sum_low),y
    sbc (square_difference_low),y
    tax
    lda (square_sum_high),y
    sbc (square_difference_high),y
    ldy r3
    beq @cross
    clc
    adc (square_sum_low),y
    sec
    sbc (square_difference_low),y
@cross:
    ldy r1
    beq @done
    sta r4
    lda r2
    sta square_sum_low
    eor #$FF
    sta square_difference_low
    lda r4
    clc
    adc (square_sum_low),y
    sec
    sbc (square_difference_low),y
@done:
    rts
;;; else
    ldx #0
    ldy #0
@bit:
    lsr r3
    ror r2
    bcc @shift
    txa
    clc
    adc r0
    tax
    tya
    adc r1
    tay
@shift:
    asl r0
    rol r1
    lda r2
    ora r3
    bne @bit
    tya
    rts
;;; endif

;;; routine multiply_16
; Unsigned. Keeps its operands.
;;; in: r0 r1, r2 r3
;;; out: r4 r5 r6 r7
;;; pure
;;; if linked(fast_multiplication)
    lda r2
    jsr multiply_16_by_8
    stx r5
    sta r6
    lda r3
    sta r7
    beq @done
    sta square_sum_low
    sta square_sum_high
    eor #$FF
    sta square_difference_low
    sta square_difference_high
    ldy r1
    sec
    lda (square_sum_low),y
    sbc (square_difference_low),y
    tax
    lda (square_sum_high),y
    sbc (square_difference_high),y
    sta r7
    txa
    clc
    adc r6
    sta r6
    bcc @middle
    inc r7
@middle:
    ldy r0
    sec
    lda (square_sum_low),y
    sbc (square_difference_low),y
    tax
    lda (square_sum_high),y
    sbc (square_difference_high),y
    tay
    txa
    clc
    adc r5
    sta r5
    tya
    adc r6
    sta r6
    bcc @done
    inc r7
@done:
    rts
;;; else
    lda r3
    lsr a
    sta r5
    lda r2
    ror a
    sta r4
    lda #0
    sta r6
    ldx #16
@bit:
    bcc @shift
    tay
    lda r6
    clc
    adc r0
    sta r6
    tya
    adc r1
@shift:
    ror a
    ror r6
    ror r5
    ror r4
    dex
    bne @bit
    sta r7
    rts
;;; endif

;;; routine square_16_signed
;;; in: r0 r1
;;; out: r4 r5 r6 r7
;;; pure
    lda r1
    bpl @positive
    lda #0
    sec
    sbc r0
    sta r0
    lda #0
    sbc r1
    sta r1
@positive:
;;; if linked(fast_multiplication)
    sta square_sum_low      ; f(a+a) is the square of a
    sta square_sum_high
    tay
    lda (square_sum_low),y
    sta r6
    lda (square_sum_high),y
    sta r7
    ldy r0
    sty square_sum_low
    sty square_sum_high
    lda (square_sum_low),y
    sta r4
    lda (square_sum_high),y
    sta r5
    lda r1
    beq @done
    asl a                   ; twice the cross product; $80 comes only with a low byte of 0
    tay
    lda r0
    eor #$FF
    sta square_difference_low
    sta square_difference_high
    sec
    lda (square_sum_low),y
    sbc (square_difference_low),y
    tax
    lda (square_sum_high),y
    sbc (square_difference_high),y
    tay
    txa
    clc
    adc r5
    sta r5
    tya
    adc r6
    sta r6
    bcc @done
    inc r7
@done:
    rts
;;; else
    sta r3
    lda r0
    sta r2
    jmp multiply_16
;;; endif

;;; routine multiply_16_signed
; Read as unsigned, a negative operand is 65536 too large.
;;; in: r0 r1, r2 r3
;;; out: r4 r5 r6 r7
;;; pure
    jsr multiply_16
    bit r1
    bpl @second
    lda r6
    sec
    sbc r2
    sta r6
    lda r7
    sbc r3
    sta r7
@second:
    bit r3
    bpl @done
    lda r6
    sec
    sbc r0
    sta r6
    lda r7
    sbc r1
    sta r7
@done:
    rts

;;; routine multiply_32
; The low 32 bits: the product of the low words, plus both cross products in the high word.
;;; in: r0 r1 r8 r9, r2 r3 r10 r11
;;; out: r12 r13 r6 r7
;;; pure
    jsr multiply_16
    lda r4
    sta r12
    lda r5
    sta r13
    lda r2
    sta r14
    lda r3
    sta r15
    lda r10
    ldx r11
    jsr @add_cross
    lda r14
    sta r0
    lda r15
    sta r1
    lda r8
    ldx r9
@add_cross:
    sta r2
    stx r3
    ora r3
    beq @done
    jsr multiply_16_low
    tay
    txa
    clc
    adc r6
    sta r6
    tya
    adc r7
    sta r7
@done:
    rts
