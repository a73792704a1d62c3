; The turtle of DRAW strings, and ugBASIC's language of letters for it.

;;; buffer turtle_at 4 working
; The position, x and then y.

;;; equates
turtle_to = shape_x2

;;; buffer turtle_length 1 working
;;; zeropage turtle_text 2 working

;;; buffer turtle_lifted 1 working
; Bit 7 is set if the next move draws nothing, and bit 6 if it comes back.

;;; variable turtle_turn 1 style
; Eighths of a turn clockwise, added to every direction.

;;; data turtle_scale 1 style
; In quarters.
    .byte 4

;;; data turtle_step 1 style
    .byte 1

;;; routine turtle_read
; The next character without its case, or 0 with Z set at the end.
    lda turtle_length
    beq @done
    dec turtle_length
    ldy #0
    lda (turtle_text),y
    inc turtle_text
    bne @read
    inc turtle_text+1
@read:
    and #$7F
@done:
    rts

;;; routine turtle_walk
; Goes r0 pixels in the direction A, where 0 is up and 2 is right.
    clc
    adc turtle_turn
    pha
    clc
    adc #2
    ldx #0
    jsr @axis
    pla
    ldx #2
    jsr @axis
    jmp turtle_go
@axis:
    ; A is the direction, turned so that 3 to 5 go forward on this axis and 7 to 1 go back.
    and #7
    tay
    lda turtle_at,x
    sta turtle_to,x
    lda turtle_at+1,x
    sta turtle_to+1,x
    lda turtle_signs,y
    beq @moved
    bpl turtle_forward
    jmp turtle_back
@moved:
    rts
turtle_signs:
    .byte $FF, $FF, 0, 1, 1, 1, 0, $FF
;;; falls into turtle_forward

;;; routine turtle_forward
; Adds r0 to the axis X of turtle_to.
    clc
    lda turtle_to,x
    adc r0
    sta turtle_to,x
    lda turtle_to+1,x
    adc r1
    sta turtle_to+1,x
    rts

;;; routine turtle_back
    sec
    lda turtle_to,x
    sbc r0
    sta turtle_to,x
    lda turtle_to+1,x
    sbc r1
    sta turtle_to+1,x
    rts

;;; routine turtle_go
; Goes to turtle_to, as turtle_lifted says, and puts the pen down again.
    ldx #3
    bit turtle_lifted
@points:
    lda turtle_at,x
    sta shape_x1,x
    bvs @stays
    lda turtle_to,x
    sta turtle_at,x
@stays:
    dex
    bpl @points
    inx
    lda turtle_lifted
    stx turtle_lifted
    bmi @done
    jmp line
@done:
    rts

;;; routine draw_letters
; Follows a string of letters, most of which take a number. Anything else is skipped.
;;; in: turtle_text turtle_text+1, turtle_length
    lda #0
@lift:
    sta turtle_lifted
@command:
    jsr turtle_read
    bne @letter
    rts
@letter:
    ldx #$80
    cmp #'b'
    beq @prefix
    ldx #$40
    cmp #'n'
    bne @with_number
@prefix:
    txa
    ora turtle_lifted
    bne @lift
@with_number:
    cmp #'m'
    beq @move
    pha
    jsr turtle_number
    pla
    ldx r0
    cmp #'c'
    beq @colour
    cmp #'s'
    beq @scale
    cmp #'a'
    beq @angle
    ldx #7
@direction:
    cmp @directions,x
    beq @walk
    dex
    bpl @direction
    bmi @command
@walk:
    txa
    pha
    jsr turtle_apply_scale
    pla
    jsr turtle_walk
    jmp @command
@colour:
    txa
    and #$0F
    sta pen_colour
    bpl @command
@scale:
    stx turtle_scale
    beq @command
@angle:
    txa
    asl
    sta turtle_turn
    jmp @command
@move:
    ; With a sign before it, the point is taken from the present one.
    jsr turtle_sign
    sta r5
    ldx #0
    jsr @coordinate
    jsr turtle_read
    jsr turtle_sign
    ldx #2
    jsr @coordinate
    jsr turtle_go
    jmp @command
@coordinate:
    sta r4
    jsr turtle_number
    lda r5
    beq @absolute
    stx r6
    jsr turtle_apply_scale
    ldx r6
    lda turtle_at,x
    sta turtle_to,x
    lda turtle_at+1,x
    jmp @from
@absolute:
    sta turtle_to,x
@from:
    sta turtle_to+1,x
    lda r4
    cmp #'-'
    beq @minus
    jmp turtle_forward
@minus:
    jmp turtle_back
@directions:
    .byte "uerfdglh"

;;; routine turtle_sign
; Takes a plus or a minus if one is next, and returns it; otherwise returns 0.
    ldy #0
    lda turtle_length
    beq @done
    lda (turtle_text),y
    cmp #'+'
    beq @take
    cmp #'-'
    beq @take
    tya
@done:
    rts
@take:
    jmp turtle_read

;;; routine turtle_number
; Reads a decimal number into r0, which is 1 if there are no digits. Keeps X.
    ldy #0
    sty r1
    lda #1
    sta r0
@digit:
    cpy turtle_length
    bcs @end
    lda (turtle_text),y
    eor #'0'
    cmp #10
    bcs @end
    cpy #0
    beq @taken
    sta r2
    lda r1
    sta r3
    lda r0
    .repeat 2
    asl
    rol r3
    .endrepeat
    clc
    adc r0
    sta r0
    lda r3
    adc r1
    asl r0
    rol
    sta r1
    lda r2
    clc
    adc r0
    bcc @taken
    inc r1
@taken:
    sta r0
    iny
    bne @digit
@end:                               ; carry is set
    tya
    eor #$FF
    adc turtle_length
    sta turtle_length
    tya
    clc
    adc turtle_text
    sta turtle_text
    bcc @done
    inc turtle_text+1
@done:
    rts

;;; routine turtle_apply_scale
; Multiplies r0 by the scale.
    lda turtle_scale
    cmp #4
    bne @scaled
    lda r1                          ; as the product would, this loses the top two bits
    and #$3F
    sta r1
    rts
@scaled:
    sta r2
    ldx #0
    ldy #0
@bit:
    lsr r2
    bcc @double
    clc
    txa
    adc r0
    tax
    tya
    adc r1
    tay
@double:
    asl r0
    rol r1
    lda r2
    bne @bit
    stx r0
    sty r1
    .repeat 2
    lsr r1
    ror r0
    .endrepeat
    rts
