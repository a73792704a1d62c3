;;; routine end_program
;;; clobbers:
;;; if linked(scroll_start)
    jsr scroll_stop
;;; endif
    sei
    jmp halt

;;; routine reset_computer
;;; clobbers: A
    sei
    lda #0
    sta VIC_IRQ_ENABLE
    lda #$37                ; all ROMs in
    sta CPU_PORT
    jmp ($FFFC)

; A, X, Y and the flags, before and after a call of machine code.
;;; variable machine_registers 4 working

;;; routine call_machine_code
; Calls an address with `machine_registers`, and saves the registers there afterwards.
;;; in: A X
    jsr machine_prepare
    jsr machine_jump
;;; falls into machine_save

;;; routine machine_save
;;; clobbers: A
    php
    sta machine_registers
    stx machine_registers+1
    sty machine_registers+2
    pla
    sta machine_registers+3
    rts

;;; routine machine_prepare
; Aims `machine_jump` at the address in A and X, and loads the registers, the carry and the zero flag.
;;; working machine_jump+1 2
    sta machine_jump+1
    stx machine_jump+2
    php
    pla
    and #%11111100
    ora machine_registers+3
    pha
    lda machine_registers
    ldx machine_registers+1
    ldy machine_registers+2
    plp
    rts
machine_jump:
    jmp halt

;;; routine call_kernal
;;; in: A X
    pha
    txa
    pha
    jsr kernal_lend_screen
    pla
    tax
    pla
    jsr machine_prepare
    jsr kernal_enter
    jsr machine_jump
    jsr kernal_leave
    jsr machine_save
    jmp kernal_take_cursor

;;; variable machine_stack 18 working

;;; routine call_with_stack
; Pushes some bytes of `machine_stack` before the call, and pulls some into it afterwards.
;;; in: r0 r1, r2, A
    sta machine_stack+16
    tsx
    stx machine_stack+17
    ldx #0
    beq @test
@push:
    lda machine_stack,x
    pha
    inx
@test:
    cpx r2
    bne @push
    lda r0
    ldx r1
    jsr machine_prepare
    jsr machine_jump
    jsr machine_save
    ldx machine_stack+16
    beq @done
@pull:
    pla
    sta machine_stack-1,x
    dex
    bne @pull
@done:
    ldx machine_stack+17
    txs
    rts

;;; routine stack_room
;;; out: X
;;; clobbers: X
    tsx
    rts
