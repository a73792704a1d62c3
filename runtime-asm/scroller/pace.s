; Keeps the program at its pace. The scroller works while the program waits. When a page cannot be
; ready in time, the picture stays at the edge of its cell for up to three frames, and the program goes on.
; Times here are in pairs of raster lines.

;;; equates
TRAILED_ENOUGH = %11100000
TIME_A_ROW = 4
TIME_AN_EDGE = 28
TIME_WORTH_KEEPING = 64

;;; routine scroll_idle
; Does a piece of the work that is coming, for a program that has nothing to do.
;;; clobbers:
    bit scroll_is_on
    bpl @done
    bit tick_is_running
    bmi @done
    bit swap_is_due
    bmi @work
    bit goal_step
    bpl @work
    bit trailed_frames
    bpl @done
@work:
    pha
    txa
    pha
    tya
    pha
    lda raster_frames
    pha
    bit swap_is_due
    bmi @colours
    jsr draw_step
    jsr trail_end
;;; if linked(scroll_colours)
    jmp @worked
@colours:
    jsr colour_behind_beam
;;; else
@colours:
;;; endif
@worked:
    pla
    cmp raster_frames
    beq @in_time
    lda #1                          ; the piece has run on into the program's next frame
    sta scroller_intruded
@in_time:
    pla
    tay
    pla
    tax
    pla
@done:
    rts
;;; hook frame_idle
    jsr scroll_idle
;;; hook tick_idle
    jsr scroll_idle

;;; variable scroller_intruded 1 unguarded
; 1 if it has taken some of the program's time in this frame.
;;; variable wait_is_spent 1 unguarded
; 1 if the scroller's work has kept the program from waiting for the frame that has just ended.
;;; hook frame_end 5
    lda scroller_intruded
    sta wait_is_spent
    lda copy_is_running
    sta scroller_intruded
;;; hook frame_wait 20
    lsr wait_is_spent
    bcc @wait
    pha
    jsr time_left
    cmp #TIME_WORTH_KEEPING
    pla
    bcc @wait
    rts
@wait:
;;; hook frame_waited
    lsr wait_is_spent

;;; variable trailed_frames 1 unguarded
; One bit for each, from the top.
;;; variable wanted_position 4 unguarded
;;; variable moved_in_frame 1 unguarded
;;; variable time_after_move 1 unguarded
;;; variable program_time 1 unguarded
; What the program took from its last SCROLL TO to its wait.
;;; hook frame_wait 15
    pha
    lda moved_in_frame
    cmp raster_frames
    bne @measured
    jsr time_left
    eor #$FF
    sec
    adc time_after_move
    bcc @measured
    sta program_time
@measured:
    pla

;;; routine time_left
; Until the end of the frame.
;;; clobbers: A
    lda VIC_RASTER
    eor #$FF
    lsr
    bit VIC_CONTROL_1
    bpl @done
    pha
    lda is_ntsc
    lsr
    pla
    bcs @done
    adc #(312-256)/2
@done:
    rts

;;; routine note_move
    lda raster_frames
    sta moved_in_frame
    jsr time_left
    sta time_after_move
    rts

;;; routine trail_if_late
; Sets the carry if the picture is to trail behind the position in r0 to r3, whose cell is in r4 to r7.
; r14 is `trailed_frames`.
;;; uses program_time
    lda r14
    cmp #TRAILED_ENOUGH
    bcs @cross
    ldx moved_in_frame
    inx
    cpx raster_frames
    bne @cross
    lda #0
    ldx goal_step
    bmi @drawn
    lda window_rows
    sec
    sbc goal_step
    clc
    adc #FIRST_COPY_STEP
    asl
    asl
    cpx #FIRST_COPY_STEP
    bcs @fetched
    adc #TIME_AN_EDGE-TIME_A_ROW*FIRST_COPY_STEP
    ldx r4
    cpx view_cell
    beq @one_edge
    ldx r6
    cpx view_cell+2
    beq @one_edge
    adc #TIME_AN_EDGE-8
@one_edge:
    clc
@fetched:
;;; if linked(multiplexer)
    adc shown_count
;;; endif
    adc program_time
    bcs @trail
@drawn:
;;; if linked(scroll_colours)
    sta r13
    jsr colours_need_time
    clc
    adc r13
    bcs @trail
;;; endif
    sta r13
    jsr time_left
    cmp r13
    bcc @trail
@cross:
    clc
    rts
@trail:
    lda r14
    sec
    ror
    sta trailed_frames
    ldx #2
@axis:
    lda r1,x
    sta wanted_position+1,x
    lda r0,x
    sta wanted_position,x
    lda r4,x
    sec
    sbc view_cell,x
    beq @next
    asl
    lda scroll_position,x
    ora #7
    bcc @held
    eor #7
@held:
    sta r0,x
    lda scroll_position+1,x
    sta r1,x
@next:
    dex
    dex
    bpl @axis
    sec
    rts

;;; buffer borrowed_scratch 15 unguarded

;;; routine scroll_borrow_scratch
    ldx #borrowed_scratch_end-borrowed_scratch-1
@byte:
    lda r0,x
    sta borrowed_scratch,x
    dex
    bpl @byte
    rts

;;; routine scroll_return_scratch
    ldx #borrowed_scratch_end-borrowed_scratch-1
@byte:
    lda borrowed_scratch,x
    sta r0,x
    dex
    bpl @byte
    rts

;;; routine trail_end
; Catches up for a program that has stopped moving. The routine that is waiting keeps its scratch.
    lda trailed_frames
    and goal_step
    bpl @done
    lda raster_frames
    sec
    sbc moved_in_frame
    cmp #2
    bcc @done
    jsr scroll_borrow_scratch
    ldx #3
@byte:
    lda wanted_position,x
    sta r0,x
    dex
    bpl @byte
    jsr scroll_to
    jmp scroll_return_scratch
@done:
    rts

;;; routine colours_need_time
; How long before the end of the frame a change of page must be settled, for the colours to keep ahead
; of the next picture.
;;; clobbers: A X
    lda is_ntsc
    beq @done
    lda #20
;;; if linked(multiplexer)
    ldx shown_count
    cpx #FEW_SPRITES+1
    bcc @done
    lda #60
;;; endif
@done:
    rts
