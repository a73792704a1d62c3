; Calls into the KERNAL. While its ROM is in, it has the interrupts, so the clock stands still.

;;; variable kernal_saved 2 unguarded

;;; routine kernal_enter
; Brings the KERNAL's ROM in. Keeps the flags, except that interrupts are allowed.
;;; clobbers:
;;; uses kernal_workspace
    php
    pha
    php
    sei
    pla
    sta kernal_saved
    lda VIC_IRQ_ENABLE
    sta kernal_saved+1
    lda #0
    sta VIC_IRQ_ENABLE      ; the KERNAL would never acknowledge a raster interrupt
    lda #BANKS_KERNAL
    sta CPU_PORT
    lda #$81
    sta CIA1_INTERRUPTS
    pla
    plp
    cli
    rts

;;; routine kernal_leave
; Undoes `kernal_enter`, and keeps the flags that the KERNAL returned.
;;; clobbers:
    sei
    php
    pha
    lda #BANKS_IO
    sta CPU_PORT
;;; if !linked(tick_interrupt)
    lda #$7F
    sta CIA1_INTERRUPTS
    lda CIA1_INTERRUPTS
;;; endif
    lda kernal_saved+1
    sta VIC_IRQ_ENABLE
    lda kernal_saved
    and #4                  ; the flag that held interrupts off
    beq @allow
    pla
    plp
    rts
@allow:
    pla
    plp
    cli
    rts
