; Coordinates under RESOLUTION.

;;; routine scale_coordinate
; The low word of a value times a size below 512, over a resolution, rounded toward zero.
;;; in: r2 r3, r0 r1, r4 r5
;;; out: r0 r1
;;; pure
    lda r3
    eor r5
    sta r8
    ldx #r2
    jsr @magnitude
    ldx #r4
    jsr @magnitude
    lda #0                          ; the product grows in A and r6, and is shifted into r0
    sta r6
    ldx #8
    lsr r0
@product_bit:
    bcc @shift
    tay
    clc
    lda r6
    adc r2
    sta r6
    tya
    adc r3
@shift:
    ror
    ror r6
    ror r0
    dex
    bne @product_bit
    lsr r1
    bcc @multiplied
    tay
    clc
    lda r6
    adc r2
    sta r6
    tya
    adc r3
@multiplied:
    tax
    ldy r6
    cpy r4
    sbc r5
    txa
    bcc @low_byte
    ldx r0
    stx r9
    sty r7
    sta r6
    sta r0
    cmp r4
    lda #0
    sbc r5
    lda #0
    bcc @high_byte
    sta r6                          ; the quotient has a third byte, of which only the remainder matters
    jsr @divide
@high_byte:
    ldx r7
    stx r0
    jsr @divide
    ldx r0
    stx r1
    ldx r9
    stx r0
@low_byte:
    jsr @divide
    lda r8
    bpl @done
    ldx #r0
@negate:
    sec
    lda #0
    sbc 0,x
    sta 0,x
    lda #0
    sbc 1,x
    sta 1,x
@done:
    rts
@magnitude:
    lda 1,x
    bmi @negate
    rts
@divide:                            ; brings r0 down to the remainder r6 A, and leaves a byte of the quotient there
    ldx #8
    asl r0
@quotient_bit:
    rol r6
    rol
    cmp r5
    bcc @next
    bne @subtract
    ldy r6
    cpy r4
    bcc @next
@subtract:
    tay
    lda r6
    sbc r4
    sta r6
    tya
    sbc r5
@next:
    rol r0
    dex
    bne @quotient_bit
    rts
