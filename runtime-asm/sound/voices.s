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
ALL_VOICES = 7
UNTIMED = $FF
voice_time = voice_states           ; the milliseconds left; the high byte may be UNTIMED
voice_control = voice_states+2      ; bit 0 is set while the program, not music, has the voice
voice_patch = voice_states+3        ; what INSTRUMENT, ENVELOPE and WAVE have chosen
voice_level = voice_envelopes       ; what the sustain and release register holds
voice_floor = voice_envelopes+1     ; what that falls to; 0 once the note is released
voice_pace = voice_envelopes+2      ; the fiftieths between two steps down
voice_due = voice_envelopes+3       ; the fiftieths until the next, or 0 for never

;;; data voice_states 21 lasting
; Seven bytes a voice like the chip's registers, so that one index serves both.
    .byte 0, UNTIMED, 0, $40, $00, $A3, $18
    .byte 0, UNTIMED, 0, $40, $00, $A3, $18
    .byte 0, UNTIMED, 0, $40, $00, $A3, $18
;;; hook startup
    lda #15
    sta SID_VOLUME

;;; variable voice_envelopes 18 lasting
; The chip starts a note 33 ms late unless its envelope is at the fastest rate. So an instrument's
; decay is made of steps of the sustain level, and a release that is over gives way to that rate.
;;; hook fiftieth 20
    lda voice_due
    ora voice_due+VOICE_SIZE
    ora voice_due+2*VOICE_SIZE
    beq @idle
    ldx #0
@voice:
    lda voice_due,x
    beq @next
    dec voice_due,x
    bne @next
    lda voice_floor,x
    beq @step
    lda voice_level,x
    cmp voice_floor,x
    beq @next
    sbc #$10
    ldy voice_pace,x
    pha
    tya
    sta voice_due,x
    pla
@step:
    sta voice_level,x
    sta SID_SUSTAIN_RELEASE,x
@next:
    jsr next_voice
    bcc @voice
@idle:

;;; data first_voice
; For each mask from 1 on, the offset of its first voice, and the mask without that.
    .byte 0, VOICE_SIZE, 0, 2*VOICE_SIZE, 0, VOICE_SIZE, 0
other_voices:
    .byte 0, 0, 2, 0, 4, 4, 6

;;; data sound_patches
; Waveform, attack and decay, sustain and release, and pulse width, whose top four bits are the pace
; of a decay in steps. `Patch` lists them in this order.
    .byte $10, $0A, $09, 0          ; bell
    .byte $80, $1B, $09, 0          ; explosion
    .byte $80, $06, $06, 0          ; shot
;;; if linked(sound_instrument) || linked(music_step)
    .byte $80, $04, $04, 0          ; drum
    .byte $40, $00, $45, $26        ; piano
    .byte $40, $00, $B2, 8          ; organ
    .byte $20, $00, $25, $10        ; plucked
    .byte $40, $00, $83, $15        ; bass
    .byte $20, $68, $97, 0          ; strings
    .byte $10, $78, $C8, 0          ; choir
    .byte $20, $38, $94, 0          ; brass
    .byte $40, $36, $A3, 3          ; reed
    .byte $10, $45, $D4, 0          ; flute
    .byte $80, $88, $88, 0          ; wind
;;; endif

;;; equates
NOTE_COUNT = 95                     ; up to A#7
TOP_OCTAVE = NOTE_COUNT-12

;;; data top_pitches
; The chip's values from B6 on: the low bytes on PAL and on NTSC, and then the high bytes.
    .byte $68, $39, $80, $45, $90, $68, $D6, $E3, $99, $00, $24, $10
    .byte $97, $1E, $18, $8B, $7F, $FB, $07, $AC, $F4, $E7, $8F, $F9
    .byte $83, $8B, $93, $9C, $A5, $AF, $B9, $C4, $D0, $DD, $EA, $F8
    .byte $7E, $86, $8E, $96, $9F, $A8, $B3, $BD, $C8, $D4, $E1, $EE

;;; buffer note_pitches 190 table
; The low byte for each note, and then the high bytes.
;;; hook startup 25
    ldy #11
    lda is_ntsc
    beq @standard
    ldy #12+11
@standard:
    ldx #NOTE_COUNT-1
@note:
    cpx #TOP_OCTAVE
    bcc @halve
    lda top_pitches+24,y
    sta note_pitches+NOTE_COUNT,x
    lda top_pitches,y
    dey
    bcs @low                        ; always
@halve:
    lda note_pitches+NOTE_COUNT+12,x
    lsr
    sta note_pitches+NOTE_COUNT,x
    lda note_pitches+12,x
    ror
@low:
    sta note_pitches,x
    dex
    bpl @note

;;; routine note_pitch
; The chip's value for a note, where 57 is the A of 440 Hz. Notes too high for it drop by octaves.
;;; in: A
;;; out: A Y
;;; clobbers:
@try:
    cmp #NOTE_COUNT
    bcs @lower
    tay
    lda note_pitches,y
    pha
    lda note_pitches+NOTE_COUNT,y
    tay
    pla
    rts
@lower:
    sbc #12
    jmp @try

;;; routine hertz_pitch
; Leaves the chip's value for a frequency in r0 r1: 16 times it, and then 33/32 or 13/32 more.
;;; in: A X
;;; clobbers: A X
    cpx #>3840
    bcc @audible
    lda #<3839
    ldx #>3839
@audible:
    sta r0
    stx r1
    stx r6
    .repeat 4
    asl
    rol r6
    .endrepeat
    sta r5
    ldx is_ntsc
    beq @pal
    ldx r1
    lda r0
    asl
    rol r1
    adc r0                          ; the carry is clear
    sta r0
    txa
    adc r1
    sta r1
    lda r5                          ; 16 times, less those three
    sec
    sbc r0
    tax
    lda r6
    sbc r1
    sta r1
    txa
    bcs @fraction                   ; always
@pal:
    adc r0                          ; the carry is clear
    sta r5
    lda r6
    adc r1
    sta r6
    lda r0
@fraction:
    ldx #5
@halve:
    lsr r1
    ror
    dex
    bne @halve
    clc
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
    php
    sei
    tya
    and #ALL_VOICES
    beq @done
@voice:
    sta r5
    tax
    lda first_voice-1,x
    tax
;;; if linked(effect_play)
    jsr effect_cancel
;;; endif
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
    lda r4
;;; if linked(sound_patches)
    bmi @own
    tay
    jsr voice_strike
    jmp @started
@own:
;;; endif
    asl
    bpl @strike
    lda voice_control,x
    lsr
    bcs @glide
@strike:
    lda voice_patch+1,x
    sta voice_next+1
    lda voice_patch+2,x
    sta voice_next+2
    lda voice_patch+3,x
    sta voice_next+3
    lda voice_patch,x
    jsr voice_attack
    jmp @started
@glide:
    lda voice_patch,x
    ora #1
    sta SID_CONTROL,x
@started:
    sta voice_control,x
    ldx r5
    lda other_voices-1,x
    bne @voice
@done:
    plp
    rts

;;; variable voice_next 4 unguarded
; The patch that is about to start; interrupts are held meanwhile.

;;; routine voice_strike
; Starts the patch at offset Y on the voice at offset X, and gives its control byte.
;;; clobbers: A Y
    lda sound_patches+1,y
    sta voice_next+1
    lda sound_patches+2,y
    sta voice_next+2
    lda sound_patches+3,y
    sta voice_next+3
    lda sound_patches,y
;;; falls into voice_attack

;;; routine voice_attack
; Starts `voice_next` with the waveform in A on the voice at offset X, and gives its control byte.
;;; clobbers: A Y
    ora #1
    tay
    lda #$F0
    sta SID_SUSTAIN_RELEASE,x       ; the fastest release, for the moment that the gate is shut
    lda voice_control,x
    and #$FE
    sta SID_CONTROL,x
    lda voice_next+1
    sta SID_ATTACK_DECAY,x
    lda voice_next+3
    sta SID_PULSE+1,x
    lsr
    lsr
    lsr
    lsr
    sta voice_pace,x
    sta voice_due,x
    cmp #1
    lda voice_next+2
    sta voice_floor,x
    bcc @level
    ora #$F0
@level:
    sta voice_level,x
    tya
    sta SID_CONTROL,x
    lda voice_level,x
    sta SID_SUSTAIN_RELEASE,x
    tya
    rts

;;; routine voice_release
; Lets the note of the voice at offset X die away.
;;; clobbers: A
    php
    sei
    lda voice_control,x
    and #$FE
    sta voice_control,x
    sta SID_CONTROL,x
    lda voice_floor,x
    beq @done
    tya
    pha
    lda voice_level,x
    and #15
    tay
    lda @fiftieths,y
    sta voice_due,x
    lda #0
    sta voice_floor,x
    pla
    tay
@done:
    plp
    rts
@fiftieths:                         ; how long each release lasts; the last three are too long to count
    .byte 2, 3, 4, 5, 7, 10, 12, 14, 17, 39, 77, 122, 152, 0, 0, 0

;;; routine next_voice
; Moves X on to the next voice, and sets the carry after the last.
;;; clobbers: A X
    txa
    clc
    adc #VOICE_SIZE
    tax
    cpx #3*VOICE_SIZE
    rts

;;; flag sound_timers
;;; hook fiftieth 30
    ldx #0
@voice:
    ldy voice_time+1,x
    iny
    beq @next
    lda voice_time,x
    sec
    sbc #20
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

;;; variable sound_remainder 1 unguarded
; The milliseconds, under 20, that earlier notes have not waited for.

;;; routine sound_wait
; Waits for the whole fiftieths in a length. The note lasts one more, so the next one joins it.
;;; in: r2 r3
;;; uses ticks
    ldx r3
    lda r2
    ora r3
    beq @done
    lda r2
    clc
    adc sound_remainder
    bcc @fiftieth
    inx
    bne @fiftieth
    dex
@fiftieth:
    sec
    sbc #20
    bcs @wait
    dex
    cpx #$FF
    beq @waited
@wait:
    jsr wait_fiftieth
    jmp @fiftieth
@waited:
    adc #20-1                       ; the carry is set
    sta sound_remainder
@done:
    rts

;;; routine sound_off
;;; in: A
    and #ALL_VOICES
    beq @done
@voice:
    sta r5
    tax
    lda first_voice-1,x
    tax
;;; if linked(effect_play)
    jsr effect_cancel
;;; endif
    lda #UNTIMED
    sta voice_time+1,x
    jsr voice_release
    lda #0
    sta SID_PITCH,x
    sta SID_PITCH+1,x
    ldx r5
    lda other_voices-1,x
    bne @voice
@done:
    rts

;;; routine sound_instrument
; Gives the voices in A the patch at offset Y.
;;; in: Y, A
    and #ALL_VOICES
    beq @done
@voice:
    sta r5
    tax
    lda first_voice-1,x
    tax
    lda sound_patches,y
    sta voice_patch,x
    lda sound_patches+1,y
    sta voice_patch+1,x
    lda sound_patches+2,y
    sta voice_patch+2,x
    lda sound_patches+3,y
    sta voice_patch+3,x
    ldx r5
    lda other_voices-1,x
    bne @voice
@done:
    rts

;;; routine sound_envelope
;;; in: A, r0, r1
    and #ALL_VOICES
    beq @done
@voice:
    sta r5
    tax
    lda first_voice-1,x
    tax
    lda r0
    sta voice_patch+1,x
    sta SID_ATTACK_DECAY,x
    lda r1
    sta voice_patch+2,x
    sta SID_SUSTAIN_RELEASE,x
    sta voice_level,x
    lda voice_patch+3,x
    and #$0F
    sta voice_patch+3,x
    lda #0
    sta voice_due,x
    ldx r5
    lda other_voices-1,x
    bne @voice
@done:
    rts

;;; routine sound_wave
; Y is the chip's control byte. A note that is sounding goes on with the new waveform.
;;; in: A, Y
    and #ALL_VOICES
    beq @done
@voice:
    sta r5
    tax
    lda first_voice-1,x
    tax
    tya
    sta voice_patch,x
    lda voice_control,x
    and #1
    ora voice_patch,x
    sta voice_control,x
    sta SID_CONTROL,x
    ldx r5
    lda other_voices-1,x
    bne @voice
@done:
    rts

;;; routine sound_pulse
;;; in: A, r0 r1
    and #ALL_VOICES
    beq @done
@voice:
    sta r5
    tax
    lda first_voice-1,x
    tax
    lda r0
    sta SID_PULSE,x
    lda r1
    sta SID_PULSE+1,x
    eor voice_patch+3,x
    and #$0F
    eor voice_patch+3,x
    sta voice_patch+3,x
    ldx r5
    lda other_voices-1,x
    bne @voice
@done:
    rts
