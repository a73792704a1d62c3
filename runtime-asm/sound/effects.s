; Effects, laid out as `effect.rs` describes. The program only asks for one, and the interrupt does
; all the rest: so lengths are exact, and nothing holds up a raster split.

;;; equates
effect_time = effect_states         ; the fiftieths left of this step, or 0 for no effect
effect_rank = effect_states+1       ; one more than its priority, or 0
effect_next = effect_states+2       ; the address of what is to be read next
effect_slope = effect_states+4      ; what each fiftieth adds to the pitch
effect_is_new = effect_states+6
effect_pitch = effect_registers
effect_pulse = effect_registers+2
effect_control = effect_registers+4
effect_envelope = effect_registers+5
EFFECT_STEP_SIZE = 10

;;; setting EFFECT_CHIP_SIZE 21
;;; variable effect_registers EFFECT_CHIP_SIZE unguarded
; What the chip's registers hold for each effect, and zero for a voice without one.

;;; zeropage effect_cursor 2 unguarded
;;; variable effect_states 21 lasting

;;; routine effect_play
; Gives an effect the voice of the lowest rank among those in A, unless that is above its own.
;;; in: r0 r1, A
    ldx r1
    beq @done
    sta r2
    ldy #0
    lda (r0),y
    sta r3
    ldx #$FF
@voice:
    lsr r2
    bcc @next
    lda r3
    cmp effect_rank,y
    bcc @next
    lda effect_rank,y
    sta r3
    tya
    tax
@next:
    lda r2
    beq @chosen
    tya
    clc
    adc #VOICE_SIZE
    tay
    cpy #3*VOICE_SIZE
    bcc @voice
@chosen:
    txa
    bmi @done
    ldy #0
    tya
    sta effect_time,x               ; the interrupt keeps off until all is ready
    lda (r0),y
    sta effect_rank,x
    lda r0
    sta effect_next,x
    lda r1
    sta effect_next+1,x
    lda #1
    sta effect_is_new,x
    sta effect_time,x
@done:
    rts
;;; hook fiftieth 35
    lda effect_time
    beq @second
    ldx #0
    jsr effect_advance
@second:
    lda effect_time+VOICE_SIZE
    beq @third
    ldx #VOICE_SIZE
    jsr effect_advance
@third:
    lda effect_time+2*VOICE_SIZE
    beq @advanced
    ldx #2*VOICE_SIZE
    jsr effect_advance
@advanced:

;;; routine effect_advance
; One fiftieth of the effect on the voice at offset X.
    dec effect_time,x
    beq @read
    clc
    lda effect_pitch,x
    adc effect_slope,x
    sta effect_pitch,x
    sta SID_PITCH,x
    lda effect_pitch+1,x
    adc effect_slope+1,x
    sta effect_pitch+1,x
    sta SID_PITCH+1,x
    rts
@read:
    lda effect_next,x
    sta effect_cursor
    lda effect_next+1,x
    sta effect_cursor+1
    ldy #0
    lda effect_is_new,x
    beq @step
    jsr effect_borrow
    beq @begin
    lda #2                          ; from a slow rate, the envelope is stuck for up to 33 ms
    sta effect_time,x
    rts
@begin:
    jsr effect_begin
@step:
    lda (effect_cursor),y
    bne @more
    jmp effect_end
@more:
    sta effect_time,x
    tya
    clc
    adc #EFFECT_STEP_SIZE
    adc effect_cursor
    sta effect_next,x
    bcc @in_page
    inc effect_next+1,x
@in_page:
    iny
    lda (effect_cursor),y
    sta effect_control,x
    lda is_ntsc
    beq @standard
    iny
    iny
    iny
    iny
@standard:
    iny
    lda (effect_cursor),y
    sta effect_pitch,x
    sta SID_PITCH,x
    iny
    lda (effect_cursor),y
    sta effect_pitch+1,x
    sta SID_PITCH+1,x
    iny
    lda (effect_cursor),y
    sta effect_slope,x
    iny
    lda (effect_cursor),y
    sta effect_slope+1,x
    lda effect_control,x
    sta SID_CONTROL,x
    lda effect_envelope+1,x
    sta SID_SUSTAIN_RELEASE,x
    rts

;;; routine effect_borrow
; Takes the voice at offset X from whatever has it, and shuts its gate at the fastest release.
; Sets the zero flag if its envelope is known to have been at that rate already.
;;; if linked(sid_shadow)
    lda sid_owned,x
    and music_is_sid
    ora effect_envelope+1,x
;;; else
    lda effect_envelope+1,x
;;; endif
    and #15
    ora effect_envelope,x
;;; if linked(voice_envelopes)
    ora voice_level,x
;;; endif
    pha
    lda #$F0
    sta SID_SUSTAIN_RELEASE,x
    lda #0
    sta SID_CONTROL,x
    sta effect_control,x
    sta effect_envelope,x
    sta effect_envelope+1,x
;;; if linked(voice_envelopes)
    sta voice_level,x
    sta voice_due,x
    sta voice_floor,x
;;; endif
;;; if linked(sid_shadow)
    .repeat VOICE_SIZE, register
    sta sid_owned+register,x
    .endrepeat
    jsr sid_route
;;; endif
    lda #UNTIMED
    sta voice_time+1,x
    lda #1
    sta voice_control,x
    pla
    rts

;;; routine effect_begin
; Reads the header of the effect on the voice at offset X, and leaves Y past it.
    lda #0
    sta effect_is_new,x
    ldy #1
    lda (effect_cursor),y
    sta effect_pulse,x
    sta SID_PULSE,x
    iny
    lda (effect_cursor),y
    sta effect_pulse+1,x
    sta SID_PULSE+1,x
    iny
    lda (effect_cursor),y
    sta effect_envelope,x
    sta SID_ATTACK_DECAY,x
    iny
    lda (effect_cursor),y
    sta effect_envelope+1,x
    iny
    rts

;;; routine effect_cancel
; Ends the effect on the voice at offset X, if there is one.
;;; clobbers: A Y
    php
    sei
    lda effect_rank,x
    beq @done
    jsr effect_end
@done:
    plp
    rts

;;; routine effect_end
; Gives the voice at offset X back: to a SID tune as its player now has it, and otherwise silent.
;;; clobbers: A Y
    lda #0
    sta effect_time,x
    sta effect_rank,x
    sta voice_control,x
;;; if linked(sid_shadow)
    .repeat VOICE_SIZE, register
    sta effect_registers+register,x
    .endrepeat
    lda #$FF
    .repeat VOICE_SIZE, register
    sta sid_owned+register,x
    .endrepeat
    jsr sid_route
    .repeat 4, register
    lda sid_shadow+register,x
    sta SID+register,x
    .endrepeat
    lda sid_shadow+5,x
    sta SID_ATTACK_DECAY,x
    lda sid_shadow+4,x
    bit music_state
    bvc @gate
    and #$FE                        ; it is paused
@gate:
    sta SID_CONTROL,x
    lda sid_shadow+6,x
;;; else
    sta effect_envelope,x
    sta effect_envelope+1,x
    sta SID_PULSE,x
    sta SID_CONTROL,x
;;; endif
    sta SID_SUSTAIN_RELEASE,x
    rts
