; Spends the time that ugbc's code would, for `--pace ugbc`. These are not waits: the program is at work.

;;; routine pace_clock
; Reads a clock that counts down once in 32 cycles.
;;; out: A X
;;; clobbers:
;;; owns the timers of CIA 2: CIA2_TIMER_A CIA2_TIMER_B CIA2_CONTROL_A CIA2_CONTROL_B
@again:
    ldx CIA2_TIMER_B+1
    lda CIA2_TIMER_B
    cpx CIA2_TIMER_B+1
    bne @again
    rts
;;; hook startup
    lda #32-1
    sta CIA2_TIMER_A
    ldx #0
    stx CIA2_TIMER_A+1
    dex
    stx CIA2_TIMER_B
    stx CIA2_TIMER_B+1
    lda #$11                ; reload and run
    sta CIA2_CONTROL_A
    lda #$51                ; the same, counting timer A's rounds
    sta CIA2_CONTROL_B

;;; routine pace_stretch
; For each count of the clock since a reading, spends 8 cycles and 10 more for each unit of r2.
;;; in: r0 r1, r2
    jsr pace_clock
    eor #$FF
    sec
    adc r0
    tay
    txa
    eor #$FF
    adc r1
    sta r1
    inc r1
    iny
    clv
    bvc @count
@spend:
    ldx r2
@unit:
    nop
    cmp r2
    dex
    bne @unit
@count:
    dey
    bne @spend
    dec r1
    bne @spend
    rts

;;; routine pace_dots
; Spends what ugbc takes over this many dots of a shape, 480 cycles each.
;;; in: A Y
    tax
    inx
    iny
    bne @count
@dot:
    lda #68
    sec
@unit:
    sbc #1
    nop
    bne @unit
@count:
    dex
    bne @dot
    dey
    bne @dot
    rts
