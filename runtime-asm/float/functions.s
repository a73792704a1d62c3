; The functions of FLOAT. They reduce the argument and then evaluate a polynomial, whose
; coefficients interpolate the function at Chebyshev nodes. They use r0 to r23.

;;; routine float_keep
; Copies the first operand to the four bytes at zero-page address X.
    lda r0
    sta 0,x
    lda r1
    sta 1,x
    lda r2
    sta 2,x
    lda r3
    sta 3,x
    rts

;;; routine float_second_from
; Loads the second operand from zero-page address X.
    lda 0,x
    sta r4
    lda 1,x
    sta r5
    lda 2,x
    sta r6
    lda 3,x
    sta r7
    rts

;;; routine float_second_constant
; Loads the second operand from the constant at A X, and leaves r14 r15 on the next one.
    sta r14
    stx r15
float_second_next:
    ldy #3
@byte:
    lda (r14),y
    sta r4,y
    dey
    bpl @byte
    lda r14
    clc
    adc #4
    sta r14
    bcc @done
    inc r15
@done:
    rts

;;; routine float_push
; Pushes the first operand under the return address.
    pla
    tax
    pla
    tay
    lda r3
    pha
    lda r2
    pha
    lda r1
    pha
    lda r0
    pha
    jmp float_return

;;; routine float_pull_second
; Pulls what float_push pushed into the second operand.
    pla
    tax
    pla
    tay
    pla
    sta r4
    pla
    sta r5
    pla
    sta r6
    pla
    sta r7
;;; falls into float_return

;;; routine float_return
; Returns to the address that was pulled into X Y.
    tya
    pha
    txa
    pha
    rts

;;; routine float_square
    ldx #r0
    jsr float_second_from
    jmp float_multiply

;;; routine float_polynomial
; Evaluates the polynomial of degree Y whose coefficients are at A X, the highest first. Keeps r21
; to r23.
    sty r20
    jsr float_second_constant
    ldx #r16
    jsr float_keep
@term:
    jsr float_multiply
    jsr float_second_next
    jsr float_add
    ldx #r16
    jsr float_second_from
    dec r20
    bne @term
    rts

;;; routine float_odd_polynomial
; Multiplies x by a cubic in its square, whose coefficients are at r21 r22. Keeps r23.
    jsr float_push
    jsr float_even_polynomial
    jsr float_pull_second
    jmp float_multiply

;;; routine float_even_polynomial
    jsr float_square
    lda r21
    ldx r22
    ldy #3
    jmp float_polynomial

;;; routine float_split
; Leaves the low byte of the nearest whole number in r23, and the rest as the first operand.
    ldx #r16
    jsr float_keep
    lda r3
    and #$80
    ora #$3F                    ; a half, with the same sign
    sta r7
    lda #0
    sta r4
    sta r5
    sta r6
    jsr float_add
    jsr float_to_long
    lda r0
    sta r23
    jsr float_from_long
    jsr float_exchange
    ldx #3
@byte:
    lda r16,x
    sta r0,x
    dex
    bpl @byte
    jmp float_subtract

;;; routine float_cosine
; The angle is in right angles.
;;; in: r0 r1 r2 r3
;;; out: r0 r1 r2 r3
;;; pure
    lda #1
    bne float_wave              ; always
;;; falls into float_sine

;;; routine float_sine
; The angle is in right angles.
;;; in: r0 r1 r2 r3
;;; out: r0 r1 r2 r3
;;; pure
    lda #0
float_wave:
    sta r20
    lda r3
    asl
    cmp #FLOAT_BIAS+25          ; from 2^25 on, every value is a whole number of turns
    bcc @reduce
    jsr float_zero
@reduce:
    jsr float_split
    lda r23
    clc
    adc r20
    sta r23
    lsr
    bcs @near_peak
    lda #<@sine
    sta r21
    lda #>@sine
    sta r22
    jsr float_odd_polynomial
    jmp @sign
@near_peak:
    lda #<@cosine
    sta r21
    lda #>@cosine
    sta r22
    jsr float_even_polynomial
@sign:
    lda r23
    and #2
    beq @done
    jmp float_negate
@done:
    rts
@sine:
    .byte $A0, $CD, $96, $BB    ; -0.00460214913
    .byte $62, $2F, $A3, $3D    ; 0.0796802193
    .byte $DD, $5D, $25, $BF    ; -0.64596349
    .byte $DB, $0F, $C9, $3F    ; 1.57079637
@cosine:
    .byte $81, $1C, $A8, $BC    ; -0.0205214042
    .byte $C7, $DC, $81, $3E    ; 0.253637522
    .byte $E3, $E9, $9D, $BF    ; -1.23370016
    .byte $00, $00, $80, $3F    ; 1

;;; routine float_tangent
; The angle is in right angles.
;;; in: r0 r1 r2 r3
;;; out: r0 r1 r2 r3
;;; pure
    jsr float_push
    jsr float_cosine
    jsr float_pull_second
    jsr float_push
    jsr float_exchange
    jsr float_sine
    jsr float_pull_second
    jmp float_divide

;;; routine float_exponential
;;; in: r0 r1 r2 r3
;;; out: r0 r1 r2 r3
;;; pure
    lda r2
    asl
    lda r3
    rol
    cmp #FLOAT_BIAS+7
    bcc @in_range
    lda #$FF                    ; 127.5 is as far out of range as anything beyond it
    sta r2
    lda r3
    and #$80
    ora #$42
    sta r3
@in_range:
    lda r3
    sta r21
    jsr float_push
    lda #<@constants
    ldx #>@constants
    jsr float_second_constant
    jsr float_multiply
    jsr float_second_next
    lda r3
    and #$80
    ora r7
    sta r7
    jsr float_add
    jsr float_to_long
    lda r0
    sta r23                     ; the nearest power of 2
    jsr float_pull_second
    jsr float_exchange
    jsr @take_multiple          ; of the logarithm of 2, in two parts so that the first is exact
    jsr @take_multiple
    lda r14
    ldx r15
    ldy #6
    jsr float_polynomial
    jmp float_scale_far
@take_multiple:
    jsr float_push
    ldx #0
    lda r23
    beq @whole
    bit r21
    bpl @whole
    dex
@whole:
    jsr float_from_integer
    jsr float_second_next
    jsr float_multiply
    jsr float_pull_second
    jmp float_add
@constants:
    .byte $3B, $AA, $B8, $3F    ; 1.44269502
    .byte $00, $00, $00, $3F    ; 0.5
    .byte $00, $80, $31, $BF    ; -0.693359375
    .byte $83, $80, $5E, $39    ; 0.000212194442
    .byte $A7, $A1, $B6, $3A    ; 0.00139336742
    .byte $DD, $1E, $09, $3C    ; 0.00836917479
    .byte $74, $AA, $2A, $3D    ; 0.041666463
    .byte $3E, $AA, $2A, $3E    ; 0.166665047
    .byte $00, $00, $00, $3F    ; 0.5
    .byte $00, $00, $80, $3F    ; 1
    .byte $00, $00, $80, $3F    ; 1

;;; routine float_logarithm
; The natural logarithm. That of 0 or less is the most negative value.
;;; in: r0 r1 r2 r3
;;; out: r0 r1 r2 r3
;;; pure
    bit r3
    bmi @undefined
    jsr float_unpack
    bne @positive
@undefined:
    lda #$80
    sta r3
    jmp float_largest
@positive:
    ldx #FLOAT_BIAS
    ldy r2
    cpy #$B5                    ; the square root of 2
    bcc @reduced
    dex
    adc #0
@reduced:
    sta r23
    stx r8
    jsr float_pack
    lda #<@constants            ; the series is in (x - 1) / (x + 1)
    ldx #>@constants
    jsr float_second_constant
    jsr float_push
    jsr float_add
    jsr float_pull_second
    jsr float_push
    jsr float_exchange
    jsr float_second_next
    jsr float_add
    jsr float_pull_second
    jsr float_divide
    lda r14
    sta r21
    lda r15
    sta r22
    jsr float_odd_polynomial
    jsr float_push
    ldx #0
    lda r23
    sec
    sbc #FLOAT_BIAS
    bcs @power
    dex
@power:
    jsr float_from_integer
    jsr float_second_next
    jsr float_multiply
    jsr float_pull_second
    jmp float_add
@constants:
    .byte $00, $00, $80, $3F    ; 1
    .byte $00, $00, $80, $BF    ; -1
    .byte $AB, $36, $99, $3E    ; 0.299245209
    .byte $D4, $AB, $CC, $3E    ; 0.399748445
    .byte $C4, $AA, $2A, $3F    ; 0.666668177
    .byte $00, $00, $00, $40    ; 2
    .byte $18, $72, $31, $3F    ; 0.693147182

;;; routine float_square_root
; That of a negative value is 0.
;;; in: r0 r1 r2 r3
;;; out: r0 r1 r2 r3
;;; pure
    bit r3
    bmi @zero
    jsr float_unpack
    bne @positive
@zero:
    jmp float_zero
@positive:
    clc
    adc #FLOAT_BIAS
    ror
    sta r8
    lda #0
    bcs @paired                 ; an odd power of two has two bits before the point
    lsr r2
    ror r1
    ror r0
    ror
@paired:
    sta r9                      ; what is left of the operand: r9 r0 r1 r2
    lda #0
    ldx #3
@clear:
    sta r4,x                    ; the root so far, times four
    sta r10,x                   ; the remainder
    dex
    bpl @clear
    lda #25
    sta r14
@bit:
    ldx #2
@pair:
    asl r9
    rol r0
    rol r1
    rol r2
    rol r10
    rol r11
    rol r12
    rol r13
    dex
    bne @pair
    lda r10
    clc                         ; takes one more than four times the root
    sbc r4
    sta r15
    lda r11
    sbc r5
    tax
    lda r12
    sbc r6
    tay
    lda r13
    sbc r7
    bcc @double
    sta r13
    sty r12
    stx r11
    lda r15
    sta r10
    inc r4
    inc r4
@double:
    asl r4
    rol r5
    rol r6
    rol r7
    dec r14
    bne @bit
    ldx #3
@place:
    lsr r7
    ror r6
    ror r5
    ror r4
    dex
    bne @place
    lda r4
    sta r0
    lda r5
    sta r1
    lda r6
    sta r2
    lda #$FF                    ; no root is a tie
    bcs @round
    txa
@round:
    jmp float_round

;;; routine float_power
; A whole exponent of up to 255 either way is worked out by multiplying, so its base may be
; negative. With any other, a base of 0 or less gives 0.
;;; in: r0 r1 r2 r3, r4 r5 r6 r7
;;; out: r0 r1 r2 r3
;;; pure
    ldx #r16
    jsr float_keep
    jsr float_exchange
    jsr float_push
    lda r3
    sta r22
    and #$7F
    sta r3
    jsr float_to_long
    lda r0
    sta r23
    lda r1
    ora r2
    ora r3
    ora r9
    bne @by_logarithm
    jsr float_pull_second
    jsr @one
    ldx #9
    lda r23
    beq @done
@leading_zero:
    dex
    asl a
    bcc @leading_zero
    sta r23
    stx r21
    bcs @one_bit
@bit:
    jsr float_square
    asl r23
    bcc @next
@one_bit:
    ldx #r16
    jsr float_second_from
    jsr float_multiply
@next:
    dec r21
    bne @bit
    bit r22
    bpl @done
    jsr float_exchange
    jsr @one
    jmp float_divide
@by_logarithm:
    ldx #r16
    jsr float_second_from
    jsr float_exchange
    lda r3
    bmi @zero
    ora r2
    beq @zero
    jsr float_logarithm
    jsr float_pull_second
    jsr float_multiply
    jmp float_exponential
@zero:
    jsr float_pull_second
    jmp float_zero
@one:
    jsr float_zero
    lda #$3F
    sta r3
    lda #$80
    sta r2
@done:
    rts
