; What every program starts and ends with.

;;; routine startup
; The line `0 SYS2061`, so that RUN works.
;;; uses text_screen scratch
;;; if named($A0) || named($A1) || named($A2)
;;; uses jiffy_clock
;;; endif
;;; if named($0314)
;;; uses tick_interrupt
;;; endif
    .word @basic_end, 0
    .byte $9E, "2061", 0
@basic_end:
    .word 0
program_entry:
    sei
    ldx #$FF
    txs
    lda #$7F
    sta CIA1_INTERRUPTS     ; the KERNAL's timer must not interrupt once its ROM is out
    lda CIA1_INTERRUPTS
    lda #<ignore_interrupt
    sta NMI_VECTOR          ; RESTORE does nothing
    lda #>ignore_interrupt
    sta NMI_VECTOR+1
    lda #BANKS_IO
    sta CPU_PORT
    jsr prepare_memory      ; written by the linker; leaves A = 0
    sta VIC_BORDER
    sta VIC_BACKGROUND
    lda #$97-(text_screen>>14) ; the VIC sees the screen's 16 KB, and the serial bus is idle
    sta CIA2_PORT_A
    lda #$17                ; screen at $0400 in those, mixed-case ROM font
    sta VIC_MEMORY
;;; hooks startup
    jsr main
;;; falls into halt

;;; routine halt
; Stops the program, with the screen showing and interrupts running.
;;; clobbers:
    jmp halt
ignore_interrupt:
    rti

;;; zeropage scratch 24 unguarded

;;; equates
r0 = scratch+0
r1 = scratch+1
r2 = scratch+2
r3 = scratch+3
r4 = scratch+4
r5 = scratch+5
r6 = scratch+6
r7 = scratch+7
r8 = scratch+8
r9 = scratch+9
r10 = scratch+10
r11 = scratch+11
r12 = scratch+12
r13 = scratch+13
r14 = scratch+14
r15 = scratch+15
r16 = scratch+16
r17 = scratch+17
r18 = scratch+18
r19 = scratch+19
r20 = scratch+20
r21 = scratch+21
r22 = scratch+22
r23 = scratch+23
