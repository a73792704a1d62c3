; The interrupt handler. CIA 1 makes a tick once a frame, which leaves the VIC's raster
; interrupt to the program.

;;; routine interrupt
;;; owns the interrupt vector: IRQ_VECTOR
    pha
    txa
    pha
    tya
    pha
;;; if linked(raster_interrupt)
    lda VIC_IRQ_STATUS
    bpl @tick
    sta VIC_IRQ_STATUS
;;; if linked(raster_schedule)
    jsr raster_serve
;;; else
    jsr raster_dispatch
;;; endif
    jmp @restore            ; a tick that is due as well interrupts again at once
@tick:
;;; endif
;;; if linked(tick_interrupt) && linked(raster_schedule)
    jsr tick_giving_way
;;; elseif linked(tick_interrupt)
    lda CIA1_INTERRUPTS
;;; if linked(sid_timer)
    pha
    and #2
    beq @stepped
    jsr sid_timer
@stepped:
    pla
    lsr
    bcc @restore
;;; endif
    jsr tick_interrupt
;;; endif
@restore:
    pla
    tay
    pla
    tax
    pla
;;; if named($0314)
    jmp ($0314)             ; the program's own handler, which ends with RTI
;;; else
    rti
;;; endif
;;; hook startup 10
    lda #<interrupt
    sta IRQ_VECTOR
    lda #>interrupt
    sta IRQ_VECTOR+1
;;; if named($0314)
    lda #<ignore_interrupt
    sta $0314
    lda #>ignore_interrupt
    sta $0315
;;; endif
;;; hook startup 99
    cli

;;; routine tick_interrupt
;;; uses interrupt
;;; owns timer A of CIA 1: CIA1_TIMER_A CIA1_TIMER_A_HIGH
    cld
;;; hooks frame
    rts
;;; hook startup 95
; The timer starts at the top of a frame and keeps in step, so ticks never disturb the picture.
    jsr detect_standard
    lda #<(312*63-1)
    ldx #>(312*63-1)
    bcs @period
    lda #<(263*65-1)
    ldx #>(263*65-1)
@period:
;;; if linked(raster_schedule)
@picture:                   ; or else at its end, so that every WAIT VBL ends after a tick
    bit VIC_CONTROL_1
    bpl @picture
;;; endif
    sta CIA1_TIMER_A
    stx CIA1_TIMER_A_HIGH
    lda #$11                ; reload and run
    sta CIA1_CONTROL_A
    lda CIA1_INTERRUPTS
    lda #$81
    sta CIA1_INTERRUPTS

;;; variable tick_is_running 1 unguarded
; Bit 7 says so. Bit 6 is set while the program's raster code has to wait.
;;; variable timers_due 1 unguarded

;;; routine tick_giving_way
; A tick that lets the scheduler in, so that music and timers cannot delay a split or a sprite.
    lda CIA1_INTERRUPTS
    ora timers_due
    sta timers_due
    bit tick_is_running
    bmi @done
@due:
    lda timers_due
    and #3
    beq @done
    ldx #0
    stx timers_due
;;; if handled(voice_control) || handled(music_state) || handled(joystick_read) || handled(timers) || handled(clock_read) || handled(clock_write)
    ldx #$C0
;;; else
    ldx #$80
;;; endif
    stx tick_is_running
    cli
;;; if linked(sid_timer)
    pha
    and #2
    beq @stepped
    jsr sid_timer
@stepped:
    pla
    lsr
    bcc @ticked
;;; endif
    jsr tick_interrupt
@ticked:
    sei
    lda #0
    sta tick_is_running
;;; if linked(raster_next)
    jsr raster_schedule     ; the program's raster code has had to wait
;;; endif
    jmp @due
@done:
    rts

;;; routine detect_standard
; Returns at the top of a frame, with the carry set if the frame had PAL's 312 lines.
;;; clobbers: A
@top:
    bit VIC_CONTROL_1
    bpl @top
@bottom:
    lda VIC_RASTER
    cmp #16                 ; NTSC ends at line 256+6
    bit VIC_CONTROL_1
    bcs @long
    bmi @bottom
    rts
@long:
    bit VIC_CONTROL_1
    bmi @long
    rts

;;; variable is_ntsc 1 table
; 1 on a machine with 60 frames a second, and 0 on one with 50.
;;; hook startup 20
    jsr detect_standard
    bcs @pal
    inc is_ntsc
@pal:

;;; routine interrupts_disable
;;; clobbers:
    sei
    rts

;;; routine interrupts_enable
;;; clobbers:
;;; if linked(tick_giving_way)
    pha
    lda #0
    sta tick_is_running
    pla
;;; endif
    cli
    rts

;;; routine interrupts_hold
; The compiler puts this pair around what a handler must not come between.
;;; clobbers:
;;; inline
    php
    sei

;;; routine interrupts_release
;;; clobbers:
;;; inline
    plp
