; Music in the background, at the same pace on every machine. A tune's first byte says whether
; it is a score, as `midi.rs` describes it, or the player of a SID file, as `sid/mod.rs` does.

;;; zeropage music_cursor 2 unguarded
;;; variable music_tune 2 unguarded
;;; variable music_loops 1 unguarded
;;; variable music_delay 1 unguarded

;;; variable music_state 1 lasting
; Bit 7 is set while there is a tune, and bit 6 while it is paused.

;;; variable music_song 1 unguarded
; From 1, or 0 for the tune's default.

;;; routine music_start_song
;;; in: A X, Y, r0
;;; uses music_song
    jmp music_begin

;;; routine music_start
;;; in: A X, Y
;;; uses music_clock voice_states
;;; if linked(music_song)
    pha
    lda #0
    sta r0
    pla
;;; endif
music_begin:
    php
    sei
    sta music_tune
    stx music_tune+1
    sty music_loops
;;; if linked(music_song)
    lda r0
    sta music_song
;;; endif
    lda #15
    sta SID_VOLUME
;;; if linked(sid_start)
    jsr sid_stop
;;; endif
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
;;; if linked(music_song)
    lda music_song
    cmp #2
    bcc @found
    jmp music_lacks_song
@found:
;;; endif
    rts

;;; routine music_lacks_song
    lda #0
    sta music_tune+1
    jmp music_stop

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
;;; hook fiftieth 40
    bit music_state
    bpl @idle
    bvs @idle
;;; if linked(sid_timer)
    lda sid_period+1
    bne @idle
;;; endif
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
    tya
    bne @struck
    jsr voice_release
    jmp @timed
@struck:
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
;;; if linked(sid_start)
    jsr sid_stop
;;; endif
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
; Runs through this many fiftieths of a second from the start of the tune, at once.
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
;;; if linked(sid_timer)
    lda sid_period+1
    beq @once
    lda sid_seek_phase
    clc
    adc sid_header+SID_RATE
@several:
    sta sid_seek_phase
    cmp #16
    bcc @step
    jsr music_advance
    lda sid_seek_phase
    sec
    sbc #16
    bcs @several
@once:
;;; endif
    jsr music_advance
    bit music_state
    bmi @step
@arrived:
    plp
@done:
    rts

;;; variable music_is_sid 1 unguarded
;;; setting SID_CELLS 1

;;; equates
SID_FILTER = SID+21
; The offsets in a song's record, after where it starts and where it plays.
SID_SONG = 4
SID_PERIODS = 5                     ; the cycles a step on PAL and on NTSC; 0 for 50 steps a second
SID_RATE = 9                        ; the steps in 16 fiftieths
SID_RECORD_SIZE = 10
; After the first record: how many cells of zero page the player uses as it starts, and in a step.
SID_CELL_COUNTS = 10

;;; buffer sid_header 12 unguarded
;;; buffer sid_cell_addresses SID_CELLS unguarded
;;; variable sid_cell_count 1 unguarded
;;; variable sid_period 2 unguarded
;;; variable sid_seek_phase 1 unguarded

;;; routine sid_timer
; Timer B of CIA 1 calls this, for a tune that has a pace of its own.
;;; owns timer B of CIA 1: CIA1_TIMER_B
    bit music_state
    bpl @idle
    bvs @idle
    cld
    jmp sid_play
@idle:
    rts

;;; routine sid_timer_start
;;; clobbers: A
    lda sid_period
    sta CIA1_TIMER_B
    lda sid_period+1
    sta CIA1_TIMER_B+1
    beq @control
    lda #$82
    sta CIA1_INTERRUPTS
    lda #$11                        ; reload and run
@control:
    sta CIA1_CONTROL_B
    rts

;;; routine sid_stop
; Takes the voices out of the tune's filter, which would silence later sounds.
    lda music_is_sid
    beq @done
    lda #0
    sta music_is_sid
    sta SID_FILTER
    sta SID_FILTER+1
    sta SID_FILTER+2
;;; if linked(sid_shadow)
    ldx #24
@register:
    sta sid_shadow,x
    dex
    bpl @register
;;; endif
;;; if linked(sid_timer)
    sta sid_period+1
    sta CIA1_CONTROL_B
;;; endif
    ldx #0
@voice:
    lda voice_control,x
    lsr
    bcs @next
    lda #0
    sta SID_SUSTAIN_RELEASE,x
    sta SID_PULSE,x
@next:
    jsr next_voice
    bcc @voice
    lda #15
    sta SID_VOLUME
@done:
    rts

;;; variable sid_cells SID_CELLS unguarded
; The player's zero page while the program runs, and the program's while the player does.

;;; flag sid_holds_interrupts
; A player switches banks, or uses zero page that an interrupt may need.

;;; flag sid_covers_vectors
; A player copies itself to the very end of memory as it starts.

;;; routine sid_start
;;; unguarded
    ldx #0
@header:
    jsr music_byte
    sta sid_header,x
    inx
    cpx #SID_CELL_COUNTS+2
    bcc @header
    ldx #0
@address:
    cpx sid_header+SID_CELL_COUNTS
    beq @listed
    jsr music_byte
    sta sid_cell_addresses,x
    inx
    bne @address
@listed:
    stx sid_cell_count
;;; if linked(music_song)
@song:
    ldx music_song
    beq @found
    dex
    cpx sid_header+SID_SONG
    beq @found
    ldx #0
@record:
    jsr music_byte
    sta sid_header,x
    inx
    cpx #SID_RECORD_SIZE
    bcc @record
    lda sid_header+1
    bne @song
    jmp music_lacks_song
@found:
;;; endif
;;; if linked(sid_timer)
    lda is_ntsc
    asl
    tay
    lda sid_header+SID_PERIODS,y
    sta sid_period
    lda sid_header+SID_PERIODS+1,y
    sta sid_period+1
    jsr sid_timer_start
;;; endif
    ldx #0
    stx voice_due
    stx voice_due+VOICE_SIZE
    stx voice_due+2*VOICE_SIZE
;;; if linked(sid_covers_vectors)
    ldy #5
@save:
    lda NMI_VECTOR,y
    pha
    dey
    bpl @save
;;; endif
    jsr sid_call
;;; if linked(sid_covers_vectors)
    ldy #0
@restore:
    pla
    sta NMI_VECTOR,y
    iny
    cpy #6
    bcc @restore
;;; endif
    lda sid_header+SID_CELL_COUNTS+1
    sta sid_cell_count
    rts
sid_play:
    ldx #2
;;; if linked(sid_holds_interrupts)
    php
    sei
    jsr sid_call
    plp
    rts
;;; endif
sid_call:
    lda sid_header,x
    sta @call+1
    lda sid_header+1,x
    sta @call+2
    jsr @swap
    lda sid_header+SID_SONG
    ldx #0                  ; as Y is; some players count on it
@call:
    jsr 0
    lda #BANKS_IO
    sta CPU_PORT
    cld
;;; if linked(sid_shadow)
    jsr sid_flush
;;; endif
@swap:
    ldy sid_cell_count
    beq @swapped
@cell:
    ldx sid_cell_addresses-1,y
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
