; Lets effects borrow voices from the player of a SID file, whose stores `sid/detours.rs` leads here.

;;; variable sid_shadow 32 unguarded
; The registers as the player believes them to be. Zero while no SID tune plays.

;;; data sid_owned 32 unguarded
; The bits of each register that are the player's. The others come from `effect_registers`.
    .repeat 32
    .byte $FF
    .endrepeat

;;; routine sid_detour
; Rewrites instructions of a player, from a list of addresses with three bytes after each.
;;; in: r0 r1
@entry:
    ldy #1
    lda (r0),y
    beq @done
    sta r3
    dey
    lda (r0),y
    sec
    sbc #2
    sta r2
    bcs @aimed
    dec r3
@aimed:
    ldy #4
@byte:
    lda (r0),y
    sta (r2),y
    dey
    cpy #2
    bcs @byte
    lda r0
    adc #5
    sta r0
    bcc @entry
    inc r1
    bcs @entry
@done:
    rts

;;; routine sid_flush
; Passes on the pitch and pulse width of each voice that the program is not using.
;;; clobbers: A
    lda voice_control
    lsr
    bcs @second
    .repeat 4, register
    lda sid_shadow+register
    sta SID+register
    .endrepeat
@second:
    lda voice_control+VOICE_SIZE
    lsr
    bcs @third
    .repeat 4, register
    lda sid_shadow+VOICE_SIZE+register
    sta SID+VOICE_SIZE+register
    .endrepeat
@third:
    lda voice_control+2*VOICE_SIZE
    lsr
    bcs @done
    .repeat 4, register
    lda sid_shadow+2*VOICE_SIZE+register
    sta SID+2*VOICE_SIZE+register
    .endrepeat
@done:
    rts

;;; routine sid_route
; Keeps borrowed voices out of the filter, and the third from being switched off.
;;; clobbers: A Y
    lda sid_owned+2*VOICE_SIZE
    ora #$7F
    sta sid_owned+24
    lda #$FF
    .repeat 3, voice
    ldy sid_owned+(2-voice)*VOICE_SIZE
    cpy #1
    rol
    .endrepeat
    sta sid_owned+23
    and sid_shadow+23
    sta SID_FILTER+2
    lda sid_shadow+24
    bpl @done
    and sid_owned+24
    sta SID_VOLUME
@done:
    rts
