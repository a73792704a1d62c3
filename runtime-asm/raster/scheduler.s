; Shares the raster interrupt between the scroller's splits, the program's raster code and the
; multiplexer, in that order of urgency. Each says at which line it is next due; whatever is due
; runs, so nothing is missed however late. At line 256 the frame ends, and what the program has set
; for the next one is taken over.
;
; None of this uses zero page or scratch, since it may interrupt a SID tune's player.

;;; equates
NO_LINE = 255                       ; also the line at which the end of the frame is due

;;; variable raster_asked 1 unguarded
;;; variable raster_seen 1 unguarded
; The latest line that the beam is known to have reached; 0 from the frame's end to the next picture.
;;; variable raster_frames 1 unguarded
;;; variable waited_frame 1 unguarded
;;; variable split_due 1 unguarded
;;; variable raster_urgent 1 unguarded
; The line at which a split or the program's code is next due.

;;; routine raster_serve
    lda raster_asked
    sta raster_seen
;;; falls into raster_schedule

;;; routine raster_schedule
; Runs what is due, and asks for an interrupt at the next such line. Interrupts must be held.
;;; uses raster_interrupt
;;; owns the raster interrupt: VIC_RASTER VIC_IRQ_ENABLE
    cld
@look:
    lda split_due
;;; if linked(raster_next)
    bit tick_is_running
    bvs @ranked
    cmp handler_due
    bcc @ranked
    lda handler_due
@ranked:
;;; endif
    sta raster_urgent
    bit VIC_CONTROL_1
    bmi @below
    lda VIC_RASTER
    bit VIC_CONTROL_1
    bmi @below
    cmp raster_seen
    bcc @frame_end                  ; something has kept the interrupt until the next frame
    sta raster_seen
    cmp raster_urgent
    bcs @urgent
;;; if linked(multiplexer)
    cmp multiplexer_due
    bcc @ask
;;; if linked(scroll_split) || linked(raster_next)
    lda raster_urgent
    sbc #GIVE_WAY_LINES
    sta multiplexer_limit
    cmp raster_seen
    beq @look
    bcc @look
;;; endif
    jsr multiplexer
;;; else
    bcc @ask
;;; endif
    jmp @look
@urgent:
    lda raster_urgent
;;; if linked(raster_next)
    cmp split_due
    beq @split
@handler:
    jsr handler_run
    jmp @look
@split:
;;; endif
;;; if linked(scroll_split)
    cmp #NO_LINE
    beq @frame_end
    jsr scroll_split
    jmp @look
;;; endif
@frame_end:
    jsr raster_end_frame
    jmp @look
@below:
    lda raster_seen
    bne @frame_end
;;; if linked(raster_next)
    lda raster_urgent
    ora handler_line+1
    bne @ask
    ldx handler_line
    stx VIC_RASTER
    sta raster_asked
    lda #$80
    jsr @high_bit
    lda #1
    sta VIC_IRQ_STATUS
    cpx VIC_RASTER
    bcc @handler
    beq @handler
    bit VIC_CONTROL_1
    bmi @asked
    bpl @handler
;;; endif
@ask:
;;; if linked(raster_next) || named($D011)
    lda #0
    jsr @high_bit
;;; endif
    ldx raster_urgent
;;; if linked(multiplexer)
    cpx multiplexer_due
    bcc @first
    ldx multiplexer_due
@first:
;;; endif
    txa
    bne @chosen
    inx
@chosen:
    stx VIC_RASTER
    stx raster_asked
    lda #1
    sta VIC_IRQ_STATUS
    lda VIC_RASTER
    bit VIC_CONTROL_1
    bpl @above
    lda raster_seen
    beq @asked
@again:
    jmp @look
@above:
    cmp raster_asked
    bcs @again
@asked:
;;; hooks raster_served
    rts
;;; if linked(raster_next) || named($D011)
@high_bit:
    sta raster_high_bit
    lda VIC_CONTROL_1
    and #$7F
    ora raster_high_bit
    sta VIC_CONTROL_1
    rts
;;; endif
;;; hook startup 60
    lda VIC_CONTROL_1
    and #$7F
    sta VIC_CONTROL_1
    lda #NO_LINE
    sta split_due
    sta raster_asked
    sta VIC_RASTER
    lda #1
    sta VIC_IRQ_STATUS
    sta VIC_IRQ_ENABLE
;;; hook frame_wait 5
    pha
    lda raster_frames
    sta waited_frame
    pla
;;; hook frame_wait
; The beam may be anywhere by the time that the end of a frame has been dealt with.
    pha
    php
    pla
    and #4                          ; the flag that holds interrupts off
    bne @held
    lda VIC_IRQ_ENABLE
    lsr
    bcc @held
;;; if named($D011)
    jsr raster_reschedule           ; the program may have set bit 8 of the line
;;; endif
    lda waited_frame
@same_frame:
;;; hooks frame_idle
    cmp raster_frames
    beq @same_frame
;;; hooks frame_waited
    pla
    rts
@held:
    pla

;;; routine raster_end_frame
    lda #NO_LINE
@last_line:
    cmp VIC_RASTER
    beq @last_line
    sta split_due
    sta raster_urgent
    lda #0
    sta raster_seen
    inc raster_frames
;;; hooks frame_end
    rts

;;; routine raster_reschedule
; For the program, once it has changed what is due.
;;; clobbers: A
    txa
    pha
    tya
    pha
    php
    sei
    jsr raster_schedule
    plp
    pla
    tay
    pla
    tax
    rts
