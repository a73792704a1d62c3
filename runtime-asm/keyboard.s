; The keyboard, scanned once a tick. A scan code is 8 * row + column.

;;; equates
KEY_NONE = $FF
KEY_ROW_7_ONLY = $7F        ; how the KERNAL leaves the rows
;;; if KEY_LATENCY+KEY_RELEASE < 256
KEY_FIRST_REPEAT_TICKS = KEY_LATENCY+KEY_RELEASE
;;; else
KEY_FIRST_REPEAT_TICKS = 255
;;; endif
;;; if KEY_DELAY+KEY_RELEASE < 256
KEY_REPEAT_TICKS = KEY_DELAY+KEY_RELEASE
;;; else
KEY_REPEAT_TICKS = 255
;;; endif

;;; setting KEY_LATENCY 35
;;; setting KEY_DELAY 7
;;; setting KEY_RELEASE 7

;;; variable key_matrix 8 unguarded
; One bit for each key that is down.
;;; hook frame 20
    jsr key_scan

;;; data key_scancode 1 unguarded
; The key that is down, other than SHIFT and CTRL.
;;; uses key_matrix
    .byte KEY_NONE

;;; routine key_scan
;;; unguarded
    ldx #0
    stx CIA1_PORT_A
    lda CIA1_PORT_B
    tay
@last_columns = *+1
    and #$FF
    sty @last_columns
    cmp #$FF
    beq @done               ; nothing is down, and nothing was
    dex
    stx CIA1_PORT_A
    lda CIA1_PORT_B         ; with no row chosen, only a joystick pulls a column low
    eor #$FF
    sta @joystick
    ldy #KEY_NONE
    ldx #7
    lda #KEY_ROW_7_ONLY
@row:
    sta CIA1_PORT_A
    pha
    lda CIA1_PORT_B
@joystick = *+1
    ora #0
    eor #$FF
    sta key_matrix,x
;;; if linked(key_scancode)
    and key_unmodifying,x
    beq @next
    cpy #KEY_NONE
    bne @next
    pha
    txa
    asl
    asl
    asl
    tay
    pla
    dey
@column:
    iny
    lsr
    bcc @column
@next:
;;; endif
    pla
    sec
    ror
    dex
    bpl @row
;;; if linked(key_read)
    cpy key_scancode
    bne @pressed
    dec @until_repeat
@until_repeat = *+1
    lda #0
    bne @held
    lda #KEY_REPEAT_TICKS
    bne @report
@pressed:
    lda #KEY_FIRST_REPEAT_TICKS
@report:
    sta @until_repeat
    jsr key_translate
    sta key_unread          ; letting go clears it, so there is no type-ahead
@held:
;;; endif
;;; if linked(key_scancode)
    sty key_scancode
;;; endif
@done:
    lda #KEY_ROW_7_ONLY
    sta CIA1_PORT_A
    rts

;;; data key_unmodifying
; For each row, the keys other than the two SHIFTs and CTRL.
    .byte $FF, $7F, $FF, $FF, $FF, $FF, $EF, $FB

;;; routine key_character
; The character of the key that is down, or 0.
;;; out: A
;;; clobbers: Y
    ldy key_scancode
;;; falls into key_translate

;;; routine key_translate
;;; in: Y
;;; out: A
;;; clobbers:
    tya
    bmi @none
    lda key_matrix+6
    and #$10
    bne @shifted
    bit key_matrix+1
    bmi @shifted
    lda @plain_characters,y
    rts
@shifted:
    lda @shifted_characters,y
    rts
@none:
    lda #0
    rts
@plain_characters:
    .byte 8, 13, 29, 136, 133, 134, 135, 17
    .byte "3wa4zse", 0, "5rd6cftx7yg8bhuv9ij0mkon+pl-.:@,"
    .byte 92, "*;", 19, 0, "=", 94, "/1", 95, 0, "2 ", 0, "q", 3
@shifted_characters:
    .byte 148, 13, 157, 140, 137, 138, 139, 145
    .byte "#WA$ZSE", 0, "%RD&CFTX'YG(BHUV)IJ0MKON+PL->[@<"
    .byte 92, "*]", 147, 0, "=", 94, "?!", 95, 0, 34, " ", 0, "Q", 3

;;; zeropage key_unread 1 lasting
;;; hook startup
    jsr key_scan            ; the RETURN after RUN may still be down, and is not a new press
    lda #0
    sta key_unread

;;; routine key_read
; The character of a new or repeated press, or 0.
;;; out: A
;;; clobbers: X
;;; uses key_scancode
;;; if linked(key_put)
    ldx key_queue_first
    cpx key_queue_after
    beq @typed
    inx
    txa
    and #KEY_QUEUE_SIZE-1
    sta key_queue_first
    lda key_queue-1,x
    rts
@typed:
;;; endif
    lda key_unread
    beq @done
    ldx #0
    stx key_unread
@done:
    rts

;;; routine wait_key_code
; Waits for a character.
;;; out: A
;;; clobbers: X
;;; waits for keys
@again:
    jsr key_read
    tax
    beq @again
    rts

;;; routine key_clear
;;; clobbers: A
    lda #0
    sta key_unread
;;; if linked(key_put)
    sta key_queue_first
    sta key_queue_after
;;; endif
    rts

;;; setting KEY_QUEUE_SIZE 64
;;; buffer key_queue KEY_QUEUE_SIZE lasting
;;; variable key_queue_first 1 lasting
;;; variable key_queue_after 1 lasting

;;; routine key_put
; Queues as much of a string as there is room for.
;;; in: r0 r1, r2
    ldy #0
@next:
    cpy r2
    beq @done
    ldx key_queue_after
    lda (r0),y
    sta key_queue,x
    inx
    txa
    and #KEY_QUEUE_SIZE-1
    cmp key_queue_first
    beq @done
    sta key_queue_after
    iny
    bne @next
@done:
    rts

;;; routine key_state
; $FF if the key with this scan code is down, or else 0.
;;; in: A
;;; out: A
;;; clobbers: X Y
    cmp #64
    bcs @up
    tay
    and #7
    tax
    tya
    lsr
    lsr
    lsr
    tay
    lda key_matrix,y
@column:
    lsr
    dex
    bpl @column
    txa
    bcs @done
@up:
    lda #0
@done:
    rts

;;; routine key_modifiers
; 1 for the left SHIFT, 2 for the right, and 8 for CTRL.
;;; out: A
;;; clobbers:
    lda key_matrix+7
    and #$04
    lsr
    sta r0
    lda key_matrix+6
    and #$10
    cmp #$10
    rol r0
    lda key_matrix+1
    asl
    lda r0
    rol
    rts

;;; routine wait_key
; Waits for a new press.
;;; clobbers:
;;; waits for keys
    jsr wait_keys_up
@up:
    bit key_scancode
    bmi @up
    rts

;;; routine wait_keys_up
;;; clobbers:
;;; waits for keys
@down:
    bit key_scancode
    bpl @down
    rts

;;; routine joystick_read
; Takes 0 for port 1 and 1 for port 2. As on any C64, SPACE, 1, 2, CTRL and the left arrow also
; work port 1.
;;; in: X
;;; out: A
;;; clobbers:
    lda #KEY_ROW_7_ONLY
    sta CIA1_PORT_A
    lda CIA1_PORT_B
    cpx #0
    beq @switches
    lda CIA1_PORT_A
@switches:
    and #$1F
    eor #$1F
    rts

;;; routine joystick_read_alone
; As joystick_read, but with no row of keys chosen, so that SPACE is not taken for fire.
;;; in: X
;;; out: A
;;; clobbers: Y
    php
    sei
    lda #$FF
    sta CIA1_PORT_A
    lda CIA1_PORT_B
    cpx #0
    beq @switches
    lda CIA1_PORT_A
@switches:
    ldy #KEY_ROW_7_ONLY
    sty CIA1_PORT_A
    plp
    and #$1F
    eor #$1F
    rts

;;; variable joystick_fired 2 lasting
; For each port, whether fire has been down since the program last asked.
;;; hook frame 30
    ldx #1
@port:
    jsr joystick_read
    and #$10
    ora joystick_fired,x
    sta joystick_fired,x
    dex
    bpl @port
