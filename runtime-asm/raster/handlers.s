; The program's own raster code: RASTER AT and copper lists. One subroutine is due at a time. It has
; the VIC's interrupt to itself, unless the program has the scheduler.

;;; flag raster_interrupt
;;; uses interrupt

;;; routine raster_at
; Has the subroutine at r0 called whenever the beam reaches a line, from 0 to 311.
;;; in: r0 r1, Y A
;;; clobbers: A X
    php
    sei
    lsr
    lda r0
    ldx r1
    jsr raster_set
;;; if !linked(raster_schedule)
    lda #1
    sta VIC_IRQ_STATUS
    sta VIC_IRQ_ENABLE
;;; endif
;;; hooks raster_started
    plp
    rts

;;; routine raster_next
; From inside a raster subroutine: chooses the next one and its line, which is above line 256.
;;; in: A X, Y
;;; clobbers: A
;;; uses raster_interrupt
;;; unguarded
    clc
raster_set:                 ; the carry is bit 8 of the line
    sta raster_dispatch+1
    stx raster_dispatch+2
;;; if linked(raster_schedule)
    sty handler_line
    lda #0
    bcs @below
    tya
    sec
    sbc #HANDLER_LEAD
    bcs @led
    lda #0
@led:
    sec
    bcs @ordered
@below:
    clc
@ordered:
    sta handler_call_line
    lda #0
    rol
    sta handler_line+1
;;; else
    sty VIC_RASTER
    php
    lda VIC_CONTROL_1
    asl
    plp
    ror
    sta VIC_CONTROL_1
;;; if linked(raster_high_bit)
    and #$80
    sta raster_high_bit
;;; endif
;;; endif
    rts
raster_dispatch:
    jmp 0

;;; variable raster_high_bit 1 lasting
; Bit 8 of the interrupt's line, where VIC_CONTROL_1 has it. Reading that gives the beam's instead.

;;; routine raster_off
;;; clobbers: A
    lda #0
;;; if linked(raster_schedule)
    sta handler_is_on
    lda #NO_LINE
    sta handler_due
;;; else
    sta VIC_IRQ_ENABLE
;;; endif
    rts

;;; equates
HANDLER_LEAD = 8                    ; lines, in which the scheduler finishes what it is doing
SLIDE_CYCLES = 32

;;; variable handler_line 2 unguarded
; The scheduler's frame starts at line 256, so the high byte is 0 from there on and 1 above it.
;;; variable handler_call_line 1 unguarded
;;; variable handler_due 1 unguarded
; `handler_call_line` while the subroutine has yet to run in this frame, and otherwise NO_LINE.
;;; variable handler_is_on 1 unguarded
;;; variable handler_is_running 1 unguarded
;;; variable handler_since 2 unguarded

;;; routine cycles_above
; The low byte of the cycles in X lines. Sets the carry.
;;; clobbers: A Y
;;; unguarded
    txa
    ldy is_ntsc
    bne @longer
    eor #$FF                        ; 64 less 1 a line, or plus 1; a constant does not matter
@longer:
    sta @rest+1
    txa
    lsr
    ror
    ror
    and #$C0
    clc
@rest:
    adc #0
    sec
    rts

;;; variable timer_at_top 1 table
; The most that the timer reads as a line begins, less the cycles above that line.
;;; uses tick_interrupt
;;; hook startup 97
    jsr detect_standard
    ldx #2
@line:
    jsr cycles_above
    sta r0
@early:
    cpx VIC_RASTER
    bcs @early
    lda r0
    adc CIA1_TIMER_A
    cpx #2
    beq @earliest
    cmp timer_at_top
    bmi @next
@earliest:
    sta timer_at_top
@next:
    inx
    inx
    cpx #46
    bcc @line
    lda timer_at_top
    adc #3-1                        ; `handler_run` reads it sooner
    sta timer_at_top

;;; routine raster_settle
; The scheduler calls a subroutine early. This returns so that a first POKE falls in the border before
; its line. Sprites stop the processor there, so the time is taken from the tick's timer in the line above.
;;; unguarded
;;; waits
    lda handler_since+1
    beq @done
    ldx handler_since
    cpx #2
    bcc @done
    dex
    cpx VIC_RASTER
    bcc @done
    bit VIC_CONTROL_1
    bmi @done
    ldy #SLIDE_CYCLES-1
    txa
    eor VIC_CONTROL_1
    and #7
    bne @timed
    tay                             ; the VIC fetches a row then, and leaves no time to spend
@timed:
    sty @limit+1
    dex
    jsr cycles_above
    eor #$FF
    adc timer_at_top
    sta @expected+1
@early:
    cpx VIC_RASTER
    bcs @early
@expected:
    lda #0
    sbc CIA1_TIMER_A
@limit:
    cmp #0
    bcs @done
    sta @slide+1
@slide:
    bcc @done
    .repeat SLIDE_CYCLES/2-1        ; each byte that is skipped is a cycle less
    cmp #$C9
    .endrepeat
    cmp $EA
@done:
    rts

;;; routine handler_run
    lda #NO_LINE
    sta handler_due
    sta handler_is_running
    lda handler_line+1
    sta handler_since+1
    lda handler_line
    sta handler_since
    jsr raster_dispatch
    sei
    lda #0
    sta handler_is_running
;;; falls into handler_arm

;;; routine handler_arm
; Makes the subroutine due in this frame, if its line comes after `handler_since`.
    lda #NO_LINE
    sta handler_due
    lda handler_is_on
    beq @done
    lda handler_since
    cmp handler_line
    lda handler_since+1
    sbc handler_line+1
    bcs @done
    lda handler_call_line
    sta handler_due
@done:
    rts
;;; hook startup 59
    lda #NO_LINE
    sta handler_due
;;; hook frame_end 90
    lda handler_is_on
    beq @off
    lda handler_call_line
    sta handler_due
@off:
;;; hook raster_started
    lda #1
    sta handler_is_on
    lda handler_is_running
    bne @later
    jsr raster_line
    sta handler_since
    txa
    eor #1
    sta handler_since+1
    jsr handler_arm
    jsr raster_reschedule
@later:
