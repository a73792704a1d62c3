; The clock, waits, and the timers of EVERY and AFTER.

;;; zeropage ticks 2 unguarded
;;; hook frame 10
    inc ticks
    bne @counted
    inc ticks+1
@counted:

;;; flag jiffy_clock
; The KERNAL's clock, high byte first, for programs that PEEK it.
;;; uses ticks
;;; hook startup
    lda #0
    sta $A0
    sta $A1
    sta $A2
;;; hook frame 10
    inc $A2
    bne @counted
    inc $A1
    bne @counted
    inc $A0
@counted:

;;; routine clock_read
;;; out: A X
;;; clobbers:
@again:
    ldx ticks+1
    lda ticks
    cpx ticks+1
    bne @again
    rts

;;; routine clock_write
;;; in: A X
;;; clobbers:
    php
    sei
    sta ticks
    stx ticks+1
;;; if linked(jiffy_clock)
    sta $A2
    stx $A1
;;; endif
    plp
    rts

;;; equates
; Of 256 ticks on NTSC, this many bring no new fiftieth of a second.
NTSC_SPARE_TICKS = 42

;;; variable fiftieth_phase 1 unguarded

;;; flag fiftieth_hooks
; For what must keep the same pace on every machine.
;;; hook frame 30
    lda is_ntsc
    beq @due
    lda fiftieth_phase
    clc
    adc #NTSC_SPARE_TICKS
    sta fiftieth_phase
    bcc @due
    jmp @done
@due:
;;; hooks fiftieth
@done:

;;; zeropage fiftieths 2 unguarded
;;; hook fiftieth 10
    inc fiftieths
    bne @counted
    inc fiftieths+1
@counted:

;;; routine fiftieths_read
;;; out: A X
;;; clobbers:
@again:
    ldx fiftieths+1
    lda fiftieths
    cpx fiftieths+1
    bne @again
    rts

;;; variable wait_phase 1 unguarded

;;; routine wait_fiftieth
; Waits for a tick, and on NTSC for another one time in five.
;;; clobbers: Y
@tick:
    jsr wait_tick
    ldy is_ntsc
    beq @done
    tay
    lda wait_phase
    clc
    adc #NTSC_SPARE_TICKS
    sta wait_phase
    tya
    bcs @tick
@done:
    rts

;;; routine wait_milliseconds
; Waits for the next fiftieth of a second, and then for one more for each whole one in the time.
;;; in: A X
;;; waits for ticks
@next:
    jsr wait_fiftieth
    sec
    sbc #20
    bcs @next
    dex
    cpx #$FF
    bne @next
    rts

;;; routine wait_ticks
; Waits for the next tick, and then for this many more.
;;; in: A X
;;; waits for ticks
@next:
    jsr wait_tick
    sec
    sbc #1
    bcs @next
    dex
    cpx #$FF
    bne @next
    rts

;;; routine wait_tick
; Counts frames instead where the clock is not running.
;;; clobbers: Y
;;; if linked(raster_interrupt) || linked(timers)
;;; uses ticks
;;; endif
;;; if linked(tick_giving_way)
    bit tick_is_running
    bpl @outside
    jmp wait_vertical_blank
@outside:
;;; endif
;;; if linked(ticks) && (handled(wait_tick) || linked(timers) || linked(interrupts_disable))
    tay
    php
    pla
    lsr
    lsr
    lsr                     ; the flag that holds interrupts off
    tya
    bcc @running
    jmp wait_vertical_blank
@running:
;;; endif
;;; if linked(ticks)
    ldy ticks
@same:
;;; hooks tick_idle
    cpy ticks
    beq @same
    rts
;;; else
    jmp wait_vertical_blank
;;; endif

;;; routine wait_vertical_blank
; Waits until the beam next leaves the picture, at line 256.
;;; clobbers:
;;; waits
;;; hooks frame_wait
@below:
    bit VIC_CONTROL_1
    bmi @below
;;; if linked(raster_interrupt) || linked(timers) || linked(sid_timer)
    pha                     ; an interrupt may cover all seven of NTSC's lines from there on
    lda VIC_RASTER
@above:
    bit VIC_CONTROL_1
    bmi @done
    cmp VIC_RASTER
    beq @above
    bcs @done               ; the beam is back at the top
    adc #1
    bcc @above
@done:
    pla
;;; else
@above:
    bit VIC_CONTROL_1
    bpl @above
;;; endif
    rts

;;; routine wait_raster_line
; Waits until the beam next reaches a line. An interrupt on that line does not make it miss.
;;; in: A
;;; clobbers: A
;;; waits
    sec
    sbc #1                  ; the last line that is too early
    bcs @past
    lda #0
@past:
;;; if linked(raster_interrupt) || linked(timers) || linked(sid_timer)
    cmp VIC_RASTER
    bit VIC_CONTROL_1
    bmi @below
    bcs @early
    jsr wait_vertical_blank
@below:
    bit VIC_CONTROL_1
    bmi @below
@early:
    sta r0
    lda #0                  ; follows the beam, to notice if it goes round during an interrupt
@before:
    sta r1
    bit VIC_CONTROL_1
    bmi @reached
    lda VIC_RASTER
    cmp r1
    bcc @reached
    cmp r0
    bcc @before
    beq @before
;;; else
    cmp VIC_RASTER
    bit VIC_CONTROL_1
    bmi @below
    bcc @past
@below:
    bit VIC_CONTROL_1
    bmi @below
@before:
    cmp VIC_RASTER
    bcc @reached
    bit VIC_CONTROL_1
    bpl @before
;;; endif
@reached:
    rts

;;; routine raster_line
;;; out: A X
;;; clobbers:
@again:
    ldx #0
    lda VIC_RASTER
    bit VIC_CONTROL_1
    bpl @check
    inx
@check:
    cmp VIC_RASTER
    bne @again
    rts

;;; routine wait_cycles
; Takes five cycles for each unit, as ugbc's loop does.
;;; in: X Y
;;; clobbers: X Y
;;; waits
;;; falls into spend_cycles

;;; routine spend_cycles
; The same for `--pace ugbc`, where it is no wait: the program is at work.
;;; in: X Y
;;; clobbers: X Y
    inx
    iny
@next:
    dex
    bne @next
    dey
    bne @next
    rts

;;; setting TIMER_SLOTS 8

;;; variable timers 7*TIMER_SLOTS unguarded
;;; hook frame 80
; A timer that is due is switched off and reloaded, and then its subroutine is called.
    ldx #0
@slot:
    lda timer_enabled,x
    beq @next
    lda timer_count_low,x
    bne @count_low
    lda timer_count_high,x
    bne @count_high
    sta timer_enabled,x
    lda timer_handler_high,x
    beq @next
    sta @call+2
    lda timer_handler_low,x
    sta @call+1
    lda timer_period_low,x
    ora timer_period_high,x
    beq @due
    lda timer_period_low,x
    sec
    sbc #1                  ; this tick counts towards the next period
    sta timer_count_low,x
    lda timer_period_high,x
    sbc #0
    sta timer_count_high,x
@due:
    txa
    pha
;;; if linked(tick_giving_way)
    lda #$C0                ; one handler must not interrupt another
    sta tick_is_running
;;; endif
@call:
    jsr 0
    pla
    tax
    bpl @next
@count_high:
    dec timer_count_high,x
@count_low:
    dec timer_count_low,x
@next:
    inx
    cpx #TIMER_SLOTS
    bne @slot

;;; equates
timer_enabled = timers
timer_count_low = timers+TIMER_SLOTS
timer_count_high = timers+2*TIMER_SLOTS
timer_period_low = timers+3*TIMER_SLOTS
timer_period_high = timers+4*TIMER_SLOTS
timer_handler_low = timers+5*TIMER_SLOTS
timer_handler_high = timers+6*TIMER_SLOTS

;;; routine timer_define
; Takes the slot, the period in ticks and the subroutine. Whether the timer is on does not change.
;;; in: X, r0 r1, A Y
;;; clobbers: A
    php
    sei
    sta timer_handler_low,x
    tya
    sta timer_handler_high,x
    lda r0
    sta timer_period_low,x
    sta timer_count_low,x
    lda r1
    sta timer_period_high,x
    sta timer_count_high,x
    plp
    rts
