; The interrupt handler. CIA 1 makes a tick once a frame, which leaves the VIC's raster
; interrupt to the program.

;;; routine interrupt
;;; owns the interrupt vector: IRQ_VECTOR
    pha
    txa
    pha
    tya
    pha
;;; if linked(raster_next)
    lda VIC_IRQ_STATUS
    bpl @tick
    sta VIC_IRQ_STATUS
    jsr raster_dispatch
    jmp @restore            ; a tick that is due as well interrupts again at once
@tick:
;;; endif
;;; if linked(tick_interrupt)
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
    sta CIA1_TIMER_A
    stx CIA1_TIMER_A_HIGH
    lda #$11                ; reload and run
    sta CIA1_CONTROL_A
    lda CIA1_INTERRUPTS
    lda #$81
    sta CIA1_INTERRUPTS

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

;;; routine raster_at
; Has the subroutine at r0 called whenever the beam reaches a line, from 0 to 311.
;;; in: r0 r1, Y A
;;; clobbers: A X
;;; owns the raster interrupt
    php
    sei
    lsr
    lda r0
    ldx r1
    jsr raster_set
    lda #1
    sta VIC_IRQ_STATUS
    sta VIC_IRQ_ENABLE
    plp
    rts

;;; routine raster_next
; From inside a raster subroutine: chooses the next one and its line, which is above line 256.
;;; in: A X, Y
;;; clobbers: A
;;; uses interrupt
;;; unguarded
    clc
raster_set:                 ; the carry is bit 8 of the line
    sta raster_dispatch+1
    stx raster_dispatch+2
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
    rts
raster_dispatch:
    jmp 0

;;; variable raster_high_bit 1 lasting
; Bit 8 of the interrupt's line, where VIC_CONTROL_1 has it. Reading that gives the beam's instead.
