; Whether the clock is stirred in, so that the moment of each key press changes what follows.
;;; setting RANDOM_NOISE 1

;;; zeropage random_state 4 lasting

;;; routine random_seed
;;; in: A X Y r0
;;; clobbers: A X Y
    sta random_state
    stx random_state+1
    sty random_state+2
    lda r0
    sta random_state+3
    ldx #12                 ; until near seeds have drifted apart
@stir:
    jsr random_byte
    dex
    bne @stir
    rts

;;; routine random_byte
; Three bytes feed one another, and a counter keeps them out of short cycles. Numbers that repeat from
; run to run come from the "small fast counting" generator of Chris Doty-Humphrey at 8 bits. With the
; clock stirred in, chained sums will do.
;;; out: A
;;; clobbers: A
    inc random_state
    lda random_state
;;; if RANDOM_NOISE
;;; if linked(ticks)
    eor ticks
;;; else
    eor $DC04               ; the low byte of the first CIA's timer
;;; endif
    clc
    adc random_state+3
    adc random_state+2
    adc random_state+1
    sta random_state+1
    adc random_state+2
    sta random_state+2
    adc random_state+3
    sta random_state+3
    adc random_state+1
;;; else
    clc
    adc random_state+1
    clc
    adc random_state+2
    sta r4
    lda random_state+2
    lsr a
    lsr a
    eor random_state+2
    sta random_state+1
    lda random_state+3
    asl a
    clc
    adc random_state+3
    sta random_state+2
    lda random_state+3      ; turned left by three bits
    asl a
    adc #$80
    rol a
    asl a
    adc #0
    adc r4
    sta random_state+3
    lda r4
;;; endif
    rts

;;; routine random_below_byte
; Draws just enough bits until the number is below the limit, so that all are equally likely.
;;; in: A
;;; out: A
;;; clobbers: A
    sta r0
    cmp #0
    beq @done
    jsr random_mask
;;; entry random_below_masked_byte
; The same for a limit that is not 0, with the mask that random_mask gives.
;;; in: r0, r1
;;; out: A
;;; clobbers: A
@draw:
    jsr random_byte
    and r1
    cmp r0
    bcs @draw
@done:
    rts

;;; routine random_mask
; Sets r1 to the least run of low bits that is at least r0.
;;; clobbers: A
    lda #0
@widen:
    sec
    rol a
    cmp r0
    bcc @widen
    sta r1
    rts

;;; routine random_below_word
;;; in: A X
;;; out: A X
;;; clobbers: A X
    cpx #0
    bne @wide
    jmp random_below_byte
@wide:
    sta r2
    stx r0
    jsr random_mask
;;; entry random_below_masked_word
; The same for a limit above 255, with the mask of its high byte.
;;; in: r2 r0, r1
;;; out: A X
;;; clobbers: A X
@draw:
    jsr random_byte
    and r1
    tax
    jsr random_byte
    sta r3
    cmp r2
    txa
    sbc r0
    bcs @draw
    lda r3
    rts

;;; routine random_below_long
; Draws just enough bits until the number is below the limit.
;;; in: r12 r13 r14 r15
;;; out: r8 r9 r10 r11
    lda #0
    sta r8
    sta r9
    sta r10
    sta r11
    ldx #3
@top:
    lda r12,x
    bne @limited
    dex
    bpl @top
    rts
@limited:
    sta r0
    stx r2
    jsr random_mask
@draw:
    ldx r2
    jsr random_byte
    and r1
    cmp r0
    beq @store
    bcs @draw
    bcc @store
@byte:
    jsr random_byte
@store:
    sta r8,x
    dex
    bpl @byte
    cmp r12
    lda r9
    sbc r13
    lda r10
    sbc r14
    lda r11
    sbc r15
    bcs @draw
    rts
