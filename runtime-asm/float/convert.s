; FLOAT to and from integers and text.

;;; routine float_from_integer
;;; in: A X
;;; out: r0 r1 r2 r3
;;; pure
    stx r3
    cpx #$80
    bcc float_from_size
    eor #$FF
    adc #0                      ; the carry is set
    tay
    txa
    eor #$FF
    adc #0
    tax
    tya
    bcc float_from_size         ; always
;;; falls into float_from_word

;;; routine float_from_word
;;; in: A X
;;; out: r0 r1 r2 r3
;;; pure
    lsr r3
float_from_size:
    sta r1
    stx r2
    lda #FLOAT_BIAS+15
    sta r8
    lda #0
    sta r0
    jmp float_normalise

;;; routine float_from_long
;;; in: r0 r1 r2 r3
;;; out: r0 r1 r2 r3
;;; pure
    ldy r3
    bpl @size
    jsr long_negate
@size:
    jmp float_from_long_size

;;; routine float_from_dword
;;; in: r0 r1 r2 r3
;;; out: r0 r1 r2 r3
;;; pure
    ldy #0
float_from_long_size:           ; the sign is in Y
    lda #FLOAT_BIAS+31
    sta r8
    lda r0
    ldx r1
    stx r0
    ldx r2
    stx r1
    ldx r3
    stx r2
    sty r3
    jmp float_normalise

;;; routine float_to_long
; Cuts off the fraction, and leaves r9 not 0 if there was one. Like any integer, a result that does
; not fit loses its high bits.
;;; in: r0 r1 r2 r3
;;; out: r0 r1 r2 r3
;;; pure
    jsr float_unpack
    ldx r3
    stx r10
    ldx #0
    stx r3
    stx r9
    cmp #FLOAT_BIAS
    bcs @at_least_one
    sta r9
    jmp float_zero
@at_least_one:
    sbc #FLOAT_BIAS+23
    tax
    bcs @left
@by_bytes:
    cpx #256-7
    bcs @by_bits
    lda r0
    ora r9
    sta r9
    lda r1
    sta r0
    lda r2
    sta r1
    lda r3
    sta r2
    txa
    adc #8
    tax
    bne @by_bytes
    beq @sign
@by_bits:
    lsr r2
    ror r1
    ror r0
    bcc @nothing_lost
    stx r9
@nothing_lost:
    inx
    bne @by_bits
@sign:
    bit r10
    bpl @done
    jmp long_negate
@double:
    asl r0
    rol r1
    rol r2
    rol r3
    dex
@left:
    bne @double
    beq @sign
@done:
    rts

;;; routine float_floor
; The largest whole number that is not above the value.
;;; in: r0 r1 r2 r3
;;; out: r0 r1 r2 r3
;;; pure
    ldy r3
    jsr float_to_long
    tya
    bpl @done
    lda r9
    beq @done
    ldx #$FC
    clc
@byte:
    lda r4,x                    ; wraps round the zero page to r0 and on
    sbc #0
    sta r4,x
    inx
    bne @byte
@done:
    rts

;;; routine format_float
; Writes six significant digits without the zeros at their end, or every digit of a whole part of
; seven to nine. Beyond that, and below 0.000001, there is an exponent.
;;; in: r0 r1 r2 r3, Y
;;; out: Y
    asl r3
    bcc @size
    jsr format_minus
@size:
    lsr r3
    bne @not_zero
    lda r2
    bne @not_zero
@whole:
    sty r11
    jsr float_to_long
    ldy r11
    jmp format_dword
@not_zero:
    lda r1                      ; 1000000 is $49742400
    cmp #$24
    lda r2
    sbc #$74
    lda r3
    sbc #$49
    bcc @scale
    lda r0                      ; 1000000000 is $4E6E6B28
    cmp #$28
    lda r1
    sbc #$6B
    lda r2
    sbc #$6E
    lda r3
    sbc #$4E
    bcc @whole
@scale:
    sty r11
    jsr float_digits
    ldy r11
    lda r9
    clc
    adc #6
    cmp #6+9
    bcc @plain
    lda r9
    pha
    lda #0
    sta r9
    jsr @plain
    lda #'E'
    jsr @put
    pla
    bmi @exponent
    pha
    lda #'+'
    jsr @put
    pla
@exponent:
    jmp format_signed_byte
@plain:
    ldx r9                      ; X counts from the first significant digit, so may start below 0
    bmi @digit
    ldx #0
@digit:
    lda #'0'
    cpx #FLOAT_SHOWN_DIGITS
    bcs @padding
    ora r12,x
@padding:
    jsr @put
    cpx r9
    bne @next
    lda #'.'
    jsr @put
@next:
    inx
    bmi @digit
    cpx #FLOAT_SHOWN_DIGITS+3
    bcs @trim
    cpx #FLOAT_SHOWN_DIGITS
    bcc @digit
    bit r9
    bpl @digit
@trim:
    dey
    lda number_text,y
    cmp #'0'
    beq @trim
    cmp #'.'
    beq @done
@put:
    sta number_text,y
    iny
@done:
    rts

;;; equates
FLOAT_SHOWN_DIGITS = 6
; Half of the last digit, with 28 bits after the point, and a little for the bits lost in scaling.
FLOAT_ROUNDING = 1346

;;; routine float_digits
; Rounds a positive value to the six digits r12 to r17, the first of which is worth ten to the
; power r9. It works on a mantissa of 32 bits in r0 to r3, whose exponent is r8.
    jsr float_unpack
    ldx #3
@widen:
    lda r0-1,x
    sta r0,x
    dex
    bne @widen
    stx r0
    stx r9
@too_small:
    lda r8
    cmp #FLOAT_BIAS
    bcs @too_large
    adc #3
    sta r8
    dec r9
    jsr @add_quarter
    bcc @too_small
    jsr @halve
    bne @too_small              ; always
@too_large:
    lda r3
    cmp #$A0
    lda r8
    sbc #FLOAT_BIAS+3
    bcc @fix_point
    inc r9
    ldx #33
    lda #0
@quotient_bit:                  ; divides by five, and goes on until the mantissa is full again
    dex
    bne @step
    inx
    dec r8
    bit r3
    bmi @too_large
@step:
    asl r0
    rol r1
    rol r2
    rol r3
    rol
    cmp #5
    bcc @quotient_bit
    sbc #5
    inc r0
    bcs @quotient_bit           ; always
@one_more:
    clc
    jsr @halve
@fix_point:                     ; four bits before the point
    lda r8
    cmp #FLOAT_BIAS+3
    bne @one_more
    lda r0
    adc #<FLOAT_ROUNDING-1      ; the carry is set
    sta r0
    lda r1
    adc #>FLOAT_ROUNDING
    sta r1
    bcc @rounded
    inc r2
    bne @rounded
    inc r3
@rounded:
    ldy #0
    lda r3
    cmp #$A0
    bcc @digit
    inc r9
    jsr long_clear
    lda #$10
    sta r3
@digit:
    lda r3
    lsr
    lsr
    lsr
    lsr
    sta r12,y
    lda r3
    and #$0F
    sta r3
    lda #0
    jsr long_add_digit
    iny
    cpy #FLOAT_SHOWN_DIGITS
    bne @digit
    rts
@halve:
    ror r3
    ror r2
    ror r1
    ror r0
    inc r8
    rts
@add_quarter:
    ldx #r4
    jsr float_keep
    ldx #2
@shift:
    lsr r7
    ror r6
    ror r5
    ror r4
    dex
    bne @shift
    ldx #$FC
@add:
    lda r4,x                    ; wraps round the zero page to r0 and on
    adc r8,x
    sta r4,x
    inx
    bne @add
    rts

;;; routine string_to_float
; The number that a string starts with, which may have a point and an exponent, or 0.
;;; in: A X, Y
;;; out: r0 r1 r2 r3
    jsr number_start
    jsr long_clear
    sta r21                     ; the power of ten to apply
    sta r22                     ; $FF after the point
@character:
    jsr number_next_digit
    bcs @not_digit
    ldx r3
    cpx #$19                    ; one more digit might not fit
    bcc @significant
    ldx r21
    cpx #100
    beq @character
    inc r21
    jmp @place
@significant:
    jsr long_add_digit
@place:
    lda r21
    cmp #256-100
    beq @character
    clc
    adc r22
    sta r21
    jmp @character
@not_digit:
    cmp #'.'^'0'
    bne @mantissa_read
    dec r22
    ldx r22
    inx
    beq @character
@mantissa_read:
    and #$7F
    pha
    ldy r20
    jsr float_from_long_size
    pla
    cmp #'e'^'0'
    bne @scale
    jsr number_sign
    lda #0
@exponent_digit:
    sta r22
    jsr number_next_digit
    bcs @exponent_read
    sta r23
    lda r22
    cmp #10
    lda #99
    bcs @exponent_digit
    lda r22
    asl
    asl
    adc r22
    asl
    adc r23
    bcc @exponent_digit         ; always
@exponent_read:
    lda r22
    eor r20
    sec
    sbc r20
    clc
    adc r21
    bvc @power_known
    lda r21
@power_known:
    sta r21
@scale:                         ; by up to ten powers at a time, which are exact
    ldx r21
    stx r22
    beq @done
    jsr float_push
    lda #1
    ldx #0
    jsr float_from_word
    lda #10
    sta r23
@times_ten:
    lda #<@ten
    ldx #>@ten
    jsr float_second_constant
    jsr float_multiply
    bit r22
    bmi @negative
    dec r21
    jmp @counted
@negative:
    inc r21
@counted:
    beq @apply
    dec r23
    bne @times_ten
@apply:
    jsr float_pull_second
    bit r22
    bmi @divide
    jsr float_multiply
    jmp @scale
@divide:
    jsr float_exchange
    jsr float_divide
    jmp @scale
@done:
    rts
@ten:
    .byte $00, $00, $20, $41
