; Music in the background, at 50 steps a second on every machine. A tune's first byte says whether
; it is a score, as `midi.rs` describes it, or the player of a SID file, as `sid.rs` does.

;;; zeropage music_cursor 2 unguarded
;;; variable music_tune 2 unguarded
;;; variable music_loops 1 unguarded
;;; variable music_delay 1 unguarded
;;; variable music_phase 1 unguarded

;;; variable music_state 1 lasting
; Bit 7 is set while there is a tune, and bit 6 while it is paused.

;;; routine music_start
;;; in: A X, Y
;;; uses music_clock voice_states
    php
    sei
    sta music_tune
    stx music_tune+1
    sty music_loops
    lda #15
    sta SID_VOLUME
    jsr music_rewind
    plp
    rts

;;; routine music_rewind
    jsr music_hush
    lda #$80
    sta music_state
    lda music_tune
    sta music_cursor
    lda music_tune+1
    sta music_cursor+1
    lda #0
    sta music_delay
    jsr music_byte
;;; if linked(sid_start)
    sta music_is_sid
    cmp #0
    beq @score
    jmp sid_start
@score:
;;; endif
    rts

;;; routine music_byte
;;; out: A
;;; clobbers: Y
    ldy #0
    lda (music_cursor),y
    inc music_cursor
    bne @read
    inc music_cursor+1
@read:
    rts

;;; flag music_clock
;;; hook frame 40
    bit music_state
    bpl @idle
    bvs @idle
    lda is_ntsc
    beq @step
    dec music_phase
    bpl @step
    lda #5                          ; NTSC leaves out every sixth tick
    sta music_phase
    bne @idle
@step:
    jsr music_advance
@idle:

;;; routine music_advance
;;; if linked(sid_start)
    lda music_is_sid
    beq @score
    jmp sid_play
@score:
;;; endif
;;; if linked(music_step)
    jmp music_step
;;; else
    rts
;;; endif

;;; variable music_patches 15 unguarded
; The offset of the patch of each voice, at the offset of the voice.

;;; routine music_step
; A voice that the program is using is left alone.
    lda music_delay
    beq @event
    dec music_delay
    bne @done
@event:
    jsr music_byte
    tay
    beq @end
    and #$3F
    sta music_delay
    tya
    ldx #0
    asl
    bcs @upper
    bpl @timed
    bmi @voice
@upper:
    ldx #VOICE_SIZE
    asl
    bcc @voice
    ldx #2*VOICE_SIZE
@voice:
    jsr music_byte
    cmp #$80
    bcc @note
    and #$7F
    sta music_patches,x
    bcs @timed
@note:
    tay
    lda voice_control,x
    lsr
    bcs @timed
    jsr voice_release
    tya
    beq @timed
    jsr note_pitch
    sta SID_PITCH,x
    tya
    sta SID_PITCH+1,x
    ldy music_patches,x
    jsr voice_strike
    and #$FE
    sta voice_control,x
@timed:
    lda music_delay
    beq @event
@done:
    rts
@end:
    lda music_loops
    beq music_stop
    jmp music_rewind
;;; falls into music_stop

;;; routine music_stop
    lda #0
    sta music_state
;;; falls into music_hush

;;; routine music_hush
; Releases the voices that the program is not using.
    ldx #0
@voice:
    lda voice_control,x
    lsr
    bcs @next
    jsr voice_release
@next:
    jsr next_voice
    bcc @voice
    rts

;;; routine music_pause
    php
    sei
    lda music_state
    ora #$40
    sta music_state
    plp
    jmp music_hush

;;; routine music_resume
    php
    sei
    lda music_state
    and #$80
    sta music_state
    plp
    rts

;;; routine music_seek
; Runs through this many steps from the start of the tune, at once.
;;; in: r0 r1
    lda music_tune+1
    beq @done
    lda #$C0
    sta music_state
    php
    sei
    jsr music_rewind
@step:
    lda r0
    bne @more
    lda r1
    beq @arrived
    dec r1
@more:
    dec r0
    jsr music_advance
    bit music_state
    bmi @step
@arrived:
    plp
@done:
    rts

;;; variable music_is_sid 1 unguarded
;;; setting SID_CELLS 1

;;; buffer sid_header 6+SID_CELLS unguarded
; Where it starts and plays, the song, and how many and which cells of zero page it uses.

;;; variable sid_cells SID_CELLS unguarded
; The player's zero page while the program runs, and the program's while the player does.

;;; routine sid_start
;;; unguarded
    ldy #6+SID_CELLS-1
@copy:
    lda (music_cursor),y
    sta sid_header,y
    dey
    bpl @copy
    ldx #0
    beq sid_call
sid_play:
    ldx #2
sid_call:
    lda sid_header,x
    sta @call+1
    lda sid_header+1,x
    sta @call+2
    jsr @swap
    lda sid_header+4
@call:
    jsr 0
    lda #BANKS_IO
    sta CPU_PORT
@swap:
    ldy sid_header+5
    beq @swapped
@cell:
    ldx sid_header+5,y
    lda 0,x
    pha
    lda sid_cells-1,y
    sta 0,x
    pla
    sta sid_cells-1,y
    dey
    bne @cell
@swapped:
    rts
