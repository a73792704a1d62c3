; Tones, notes and effects on the three voices. `voices` is a mask with one bit for each, and a
; length is in milliseconds, where 0 means until further notice.

;;; equates
SID_PITCH = SID
SID_PULSE = SID+2
SID_CONTROL = SID+4
SID_ATTACK_DECAY = SID+5
SID_SUSTAIN_RELEASE = SID+6
SID_VOLUME = SID+24
VOICE_SIZE = 7
UNTIMED = $FF
voice_time = voice_states           ; the milliseconds left; the high byte may be UNTIMED
voice_control = voice_states+2      ; bit 0 is set while the program, not music, has the voice
voice_patch = voice_states+3        ; what INSTRUMENT, ENVELOPE and WAVE have chosen

;;; data voice_states 21 lasting
; Seven bytes a voice like the chip's registers, so that one index serves both.
    .byte 0, UNTIMED, 0, $40, $09, $A3, 8
    .byte 0, UNTIMED, 0, $40, $09, $A3, 8
    .byte 0, UNTIMED, 0, $40, $09, $A3, 8
;;; hook startup
    lda #15
    sta SID_VOLUME

;;; data sound_patches
; Waveform, attack and decay, sustain and release, and pulse width. `Patch` lists them in this order.
    .byte $10, $0A, $09, 0          ; bell
    .byte $80, $1B, $09, 0          ; explosion
    .byte $80, $06, $06, 0          ; shot
;;; if linked(sound_instrument) || linked(music_step)
    .byte $80, $04, $04, 0          ; drum
    .byte $40, $0A, $45, 6          ; piano
    .byte $40, $00, $B2, 8          ; organ
    .byte $20, $09, $25, 0          ; plucked
    .byte $40, $09, $83, 5          ; bass
    .byte $20, $68, $97, 0          ; strings
    .byte $10, $78, $C8, 0          ; choir
    .byte $20, $38, $94, 0          ; brass
    .byte $40, $36, $A3, 3          ; reed
    .byte $10, $45, $D4, 0          ; flute
    .byte $80, $88, $88, 0          ; wind
;;; endif

;;; routine note_pitch
; The chip's value for a note, where 57 is the A of 440 Hz. Notes too high for it drop by octaves.
;;; in: A
;;; out: A Y
;;; clobbers:
;;; unguarded
    php
    sei                             ; music calls this from the interrupt
    sec
@lower:
    sbc #12
    bcc @raise
    cmp #83
    bcs @lower
    clc
@raise:
    ldy #$FF
@octave:
    iny
    clc
    adc #12
    cmp #83
    bcc @octave
    sty @shifts
    ldy is_ntsc
    beq @index
    adc #12-1                       ; the carry is set
@index:
    tay
    lda @high-83,y
    sta @result
    lda @low-83,y
    ldy @shifts
    beq @done
@halve:
    lsr @result
    ror
    dey
    bne @halve
@done:
    ldy @result
    plp
    rts
@shifts:
    .byte 0
@result:
    .byte 0
@low:                               ; B6 to A#7 on PAL, and then on NTSC
    .byte $68, $39, $80, $45, $90, $68, $D6, $E3, $99, $00, $24, $10
    .byte $97, $1E, $18, $8B, $7F, $FB, $07, $AC, $F4, $E7, $8F, $F9
@high:
    .byte $83, $8B, $93, $9C, $A5, $AF, $B9, $C4, $D0, $DD, $EA, $F8
    .byte $7E, $86, $8E, $96, $9F, $A8, $B3, $BD, $C8, $D4, $E1, $EE

;;; routine hertz_pitch
; Leaves the chip's value for a frequency in r0 r1: 16 times it, and then 132/128 or 52/128 more.
;;; in: A X
;;; clobbers: A X
    cpx #>3840
    bcc @audible
    lda #<3839
    ldx #>3839
@audible:
    stx r1
    asl
    rol r1
    sta r0
    lda #132
    ldx is_ntsc
    beq @standard
    lda #52
@standard:
    sta r6
    lda #0
    sta r5
    ldx #8
@bit:
    lsr r6
    bcc @shift
    pha
    clc
    lda r5
    adc r0
    sta r5
    pla
    adc r1
@shift:
    lsr
    ror r5
    dex
    bne @bit
    sta r6
    lda r0
    ldx #3
@double:
    asl
    rol r1
    dex
    bne @double
    adc r5
    sta r0
    lda r1
    adc r6
    sta r1
    rts

;;; routine sound_tone
; Plays a frequency in hertz and waits for its length. A voice that is sounding glides to it.
;;; in: A X, r2 r3, Y
    jsr hertz_pitch
    lda #$C0
    jsr sound_start
    jmp sound_wait

;;; routine sound_note
;;; in: A, r2 r3, X
    ldy #$80
;;; falls into sound_patched_note

;;; routine sound_patched_note
; Y is the offset of a patch, or $80 for each voice's own.
;;; in: A, r2 r3, X, Y
    sty r4
    jsr note_pitch
    sta r0
    sty r1
    txa
    tay
    lda r4
;;; falls into sound_start

;;; routine sound_start
; Starts the pitch in r0 r1 for the length in r2 r3 on the voices in Y. A is the offset of a patch,
; or has bit 7 set for each voice's own, and bit 6 as well to leave the envelope running.
;;; uses sound_timers
    sta r4
    sty r5
    php
    sei
    ldx #0
@voice:
    lsr r5
    bcc @next
    lda r0
    sta SID_PITCH,x
    lda r1
    sta SID_PITCH+1,x
    ldy r3
    lda r2
    sta voice_time,x
    ora r3
    bne @timed
    ldy #UNTIMED
@timed:
    tya
    sta voice_time+1,x
    bit r4
    bvs @glide
    jsr voice_release
@glide:
    lda r4
    bpl @patch
    txa
    clc
    adc #voice_patch-voice_states
    tay
    lda voice_states+1,y
    sta SID_ATTACK_DECAY,x
    lda voice_states+2,y
    sta SID_SUSTAIN_RELEASE,x
    lda voice_states+3,y
    sta SID_PULSE+1,x
    lda voice_states,y
    ora #1
    sta SID_CONTROL,x
;;; if linked(sound_patches)
    bne @started
@patch:
    tay
    jsr voice_strike
@started:
;;; else
@patch:
;;; endif
    sta voice_control,x
@next:
    jsr next_voice
    bcc @voice
    plp
    rts

;;; routine voice_strike
; Starts the patch at offset Y on the voice at offset X, and gives its control byte.
;;; clobbers: A
    lda sound_patches+1,y
    sta SID_ATTACK_DECAY,x
    lda sound_patches+2,y
    sta SID_SUSTAIN_RELEASE,x
    lda sound_patches+3,y
    sta SID_PULSE+1,x
    lda sound_patches,y
    ora #1
    sta SID_CONTROL,x
    rts

;;; routine voice_release
; Lets the note of the voice at offset X die away.
;;; clobbers: A
    lda voice_control,x
    and #$FE
    sta voice_control,x
    sta SID_CONTROL,x
    rts

;;; routine next_voice
; Moves X on to the next voice, and sets the carry after the last.
;;; clobbers: A X
    txa
    clc
    adc #VOICE_SIZE
    tax
    cpx #3*VOICE_SIZE
    rts

;;; data tick_milliseconds
    .byte 20
;;; hook startup
    lda is_ntsc
    beq @pal
    lda #17
    sta tick_milliseconds
@pal:

;;; flag sound_timers
;;; hook frame 30
    ldx #0
@voice:
    ldy voice_time+1,x
    iny
    beq @next
    lda voice_time,x
    sec
    sbc tick_milliseconds
    sta voice_time,x
    bcs @next
    dec voice_time+1,x
    dey
    bne @next
    jsr voice_release               ; the count has just become UNTIMED
@next:
    jsr next_voice
    bcc @voice

;;; routine sound_effect
; Plays a note with a patch.
;;; in: A, r2 r3, X, Y
;;; uses sound_patches
    jmp sound_patched_note

;;; routine sound_effect_waited
; The same, and waits for it.
;;; in: A, r2 r3, X, Y
    jsr sound_effect
    jmp sound_wait

;;; routine sound_wait
; Waits for the whole ticks in the length in r2 r3. The note lasts one more, so the next one joins it.
;;; uses ticks
    lda r2
    ldx r3
@tick:
    sec
    sbc tick_milliseconds
    bcs @wait
    dex
    cpx #$FF
    beq @done
@wait:
    jsr wait_tick
    jmp @tick
@done:
    rts

;;; routine sound_off
;;; in: Y
    sty r5
    ldx #0
@voice:
    lsr r5
    bcc @next
    lda #UNTIMED
    sta voice_time+1,x
    jsr voice_release
    lda #0
    sta SID_PITCH,x
    sta SID_PITCH+1,x
@next:
    jsr next_voice
    bcc @voice
    rts

;;; routine sound_instrument
; Gives the voices in A the patch at offset Y.
;;; in: Y, A
    sta r5
    ldx #0
@voice:
    lsr r5
    bcc @next
    lda sound_patches,y
    sta voice_patch,x
    lda sound_patches+1,y
    sta voice_patch+1,x
    lda sound_patches+2,y
    sta voice_patch+2,x
    lda sound_patches+3,y
    sta voice_patch+3,x
@next:
    jsr next_voice
    bcc @voice
    rts

;;; routine sound_envelope
;;; in: A, r0, r1
    sta r5
    ldx #0
@voice:
    lsr r5
    bcc @next
    lda r0
    sta voice_patch+1,x
    sta SID_ATTACK_DECAY,x
    lda r1
    sta voice_patch+2,x
    sta SID_SUSTAIN_RELEASE,x
@next:
    jsr next_voice
    bcc @voice
    rts

;;; routine sound_wave
; Y is the chip's control byte. A note that is sounding goes on with the new waveform.
;;; in: A, Y
    sta r5
    ldx #0
@voice:
    lsr r5
    bcc @next
    tya
    sta voice_patch,x
    lda voice_control,x
    and #1
    ora voice_patch,x
    sta voice_control,x
    sta SID_CONTROL,x
@next:
    jsr next_voice
    bcc @voice
    rts

;;; routine sound_pulse
;;; in: A, r0 r1
    sta r5
    ldx #0
@voice:
    lsr r5
    bcc @next
    lda r0
    sta SID_PULSE,x
    lda r1
    sta voice_patch+3,x
    sta SID_PULSE+1,x
@next:
    jsr next_voice
    bcc @voice
    rts
