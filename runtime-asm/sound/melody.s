; PLAY with a string. The octave, tempo and length carry over from one string to the next.

;;; data melody_state 4 lasting
melody_octave:
    .byte 4
melody_tempo:
    .byte 2
melody_beats:                       ; the length of a note; a beat is 255/tempo milliseconds
    .byte 2
melody_volume:
    .byte 31

;;; routine play_melody
; r8 r9 is the text, r10 its length and r11 the position in it.
;;; in: r8 r9, r10
    lda #0
    sta r11
@command:
    ldy r11
    cpy r10
    bcc @more
    rts
@more:
    jsr @peek
    cmp #'1'
    bcc @letter
    cmp #'9'+1
    bcc @numbered
@letter:
    inc r11
    cmp #'n'
    beq @numbered
    cmp #'a'
    bcc @command
    cmp #'g'+1
    bcs @setting
    tax
    lda @semitones-'a',x
    tax
    jsr @peek
    cmp #'#'
    beq @sharp
    cmp #'+'
    beq @sharp
    cmp #'-'
    bne @natural
    dex
    dex
@sharp:
    inx
    inc r11
@natural:
    txa
    jmp @note
@numbered:
    jsr @number
@note:
    ldx melody_octave
    inx
    sec
    sbc #12
@octave:
    clc
    adc #12
    dex
    bne @octave
    pha
    lda melody_beats
    jsr @length
    pla
    ldx r2
    bne @sounds
    ldx r3
    beq @command                    ; a length of 0 would never end
@sounds:
    ldx #7
    jsr sound_note
@wait:
    jsr sound_wait
    jmp @command

@setting:
    cmp #'p'
    bne @not_pause
    lda #4
    jsr @number
    ldx #255
    jsr @divide
    jsr @length
    jmp @wait
@not_pause:
    cmp #'o'
    bne @not_octave
    lda melody_octave
    jsr @number
    sta melody_octave
    jmp @command
@not_octave:
    cmp #'t'
    bne @not_tempo
    lda melody_tempo
    jsr @number
    sta melody_tempo
    jmp @command
@not_tempo:
    cmp #'v'
    bne @not_volume
    lda melody_volume
    jsr @number
    sta melody_volume
    lsr
    and #15
    sta SID_VOLUME
    jmp @command
@not_volume:
    cmp #'l'
    bne @done
    jsr @beat
    pha
    lda #4
    jsr @number
    tay
    pla
    tax
    tya
    jsr @divide
@dotted:
    sta melody_beats
    jsr @peek
    cmp #'.'
    bne @done
    inc r11
    lda melody_beats
    lsr
    clc
    adc melody_beats
    jmp @dotted
@done:
    jmp @command

@peek:                              ; the next character in lower case, or 0 at the end
    lda #0
    ldy r11
    cpy r10
    bcs @peeked
    lda (r8),y
    and #$7F
@peeked:
    rts

@number:                            ; reads digits, or changes A by one of + - > <
    sta r12
    jsr @peek
    inc r11
    cmp #'+'
    bne @not_more
    inc r12
    bcs @changed
@not_more:
    cmp #'-'
    bne @not_less
    dec r12
    bcs @changed
@not_less:
    cmp #'>'
    bne @not_double
    asl r12
    jmp @changed
@not_double:
    cmp #'<'
    bne @digits
    lsr r12
    jmp @changed
@digits:
    dec r11
    ldx #0
@digit:
    jsr @peek
    eor #'0'
    cmp #10
    bcs @changed
    inc r11
    ldy #10
    stx r12
@times_ten:
    clc
    adc r12
    dey
    bne @times_ten
    sta r12
    tax
    jmp @digit
@changed:
    lda r12
    rts

@beat:
    lda melody_tempo
    ldx #255
@divide:                            ; X / A, where dividing by 0 gives X
    sta r12
    txa
    ldx r12
    beq @divided
    ldx #$FF
    sec
@subtract:
    inx
    sbc r12
    bcs @subtract
    txa
@divided:
    rts

@length:                            ; the milliseconds of A beats, in r2 r3
    sta r2
    jsr @beat
    sta r12
    lda #0
    ldx #8
    lsr r2
@multiply:
    bcc @shift
    clc
    adc r12
@shift:
    ror
    ror r2
    dex
    bne @multiply
    sta r3
    rts

@semitones:
    .byte 9, 11, 0, 2, 4, 5, 7
