; Coordinates under RESOLUTION.

;;; routine scale_coordinate
; The low word of a value times a positive size, over a resolution, rounded toward zero.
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
    lda #0                          ; the product grows in A and r6, and is shifted into r1 and r0
    sta r6
    ldx #16
    lsr r1
    ror r0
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
    ror r1
    ror r0
    dex
    bne @product_bit
    sta r7
    ldy r6
    cpy r4
    sbc r5
    bcc @low_word
    lda r0                          ; the quotient has a high word, of which only the remainder matters
    pha
    lda r1
    pha
    sty r0
    lda r7
    sta r1
    stx r6
    stx r7
    jsr @divide
    pla
    sta r1
    pla
    sta r0
@low_word:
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
@divide:
    ldx #16
@quotient_bit:
    asl r0
    rol r1
    rol r6
    rol r7
    lda r6
    sec
    sbc r4
    tay
    lda r7
    sbc r5
    bcc @next
    sta r7
    sty r6
    inc r0
@next:
    dex
    bne @quotient_bit
    rts
