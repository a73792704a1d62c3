; What debuggers and tests learn from a program: the message of the fault that stopped it.

;;; equates
; The SID has no such register. A message is written here, and then FAULT_SEAL and 0.
FAULT_PORT = $D7FE
FAULT_SEAL = $FF
FAULT_ROOM = 120

; It ends with a 0.
;;; variable fault_text 121 unguarded

;;; variable fault_length 1 unguarded

; The text of strings that a debugger sets.
;;; buffer debugger_text 256 unguarded

;;; routine fault_add_long
; Adds a number to the message.
;;; in: r0 r1 r2 r3
    ldy #0
    jsr format_long
    lda #<number_text
    ldx #>number_text
;;; falls into fault_add

;;; routine fault_add
; Adds a string to the message, as far as there is room.
;;; in: A X, Y
    sta r0
    stx r1
    sty r2
    ldx fault_length
    ldy #0
@next:
    cpy r2
    beq @done
    cpx #FAULT_ROOM
    beq @done
    lda (r0),y
    sta fault_text,x
    inx
    iny
    bne @next
@done:
    stx fault_length
    rts

;;; routine fault_send
; A debugger stops here.
    ldx #0
    stx FAULT_PORT
@next:
    lda fault_text,x
    beq @done
    sta FAULT_PORT
    inx
    bne @next
@done:
    ldx #FAULT_SEAL
    stx FAULT_PORT
    sta FAULT_PORT
    rts
