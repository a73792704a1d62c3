; The scrolling statements, each for the console or for any rectangle. A scroll blanks the edge that
; comes free, and a rotation fills it with what left by the opposite edge.

;;; routine console_scroll_down
    jsr area_of_console
;;; if TEXT_MODE && !TEXT_MOVES && !HIRES_MODE && !MULTICOLOUR_MODE && !linked(console_set)
    ldx #TEXT_COLUMNS-1
@column:
    jsr column_down
    dex
    bpl @column
    ldx #1
    jsr area_near_edge
;;; else
    jsr area_shift_down
;;; endif
    jmp area_clear

;;; routine console_scroll_left
;;; if TEXT_MODE && !TEXT_MOVES && !HIRES_MODE && !MULTICOLOUR_MODE && !linked(console_set)
    ldx #0
@column:
    jsr column_left
    inx
    cpx #TEXT_COLUMNS-1
    bne @column
    jmp column_clear
;;; else
    jsr area_of_console
    jsr area_shift_left
    jmp area_clear
;;; endif

;;; routine console_scroll_right
;;; if TEXT_MODE && !TEXT_MOVES && !HIRES_MODE && !MULTICOLOUR_MODE && !linked(console_set)
    ldx #TEXT_COLUMNS-2
@column:
    jsr column_right
    dex
    bpl @column
    inx
    jmp column_clear
;;; else
    jsr area_of_console
    jsr area_shift_right
    jmp area_clear
;;; endif

;;; routine line_scroll_left
    jsr area_of_line
    jmp rectangle_scroll_left

;;; routine line_scroll_right
    jsr area_of_line
    jmp rectangle_scroll_right

;;; routine area_of_line
; The cursor's row of the console.
    jsr area_of_console
    lda text_y
    sta r13
    ldx #1
    jmp area_near_edge

;;; routine rectangle_scroll_up
;;; in: r13, r12, r14, r15
    jsr area_confine
    bcs @done
    jsr area_shift_up
    jmp area_clear
@done:
    rts

;;; routine rectangle_rotate_up
;;; in: r13, r12, r14, r15
    jsr area_confine
    bcs @done
    ldx #1
    clc
    jsr area_keep_edge
    jsr area_shift_up
    jmp area_put_edge
@done:
    rts

;;; routine rectangle_scroll_down
;;; in: r13, r12, r14, r15
    jsr area_confine
    bcs @done
    jsr area_shift_down
    jmp area_clear
@done:
    rts

;;; routine rectangle_rotate_down
;;; in: r13, r12, r14, r15
    jsr area_confine
    bcs @done
    ldx #1
    sec
    jsr area_keep_edge
    jsr area_shift_down
    jmp area_put_edge
@done:
    rts

;;; routine rectangle_scroll_left
;;; in: r13, r12, r14, r15
    jsr area_confine
    bcs @done
    jsr area_shift_left
    jmp area_clear
@done:
    rts

;;; routine rectangle_rotate_left
;;; in: r13, r12, r14, r15
    jsr area_confine
    bcs @done
    ldx #0
    clc
    jsr area_keep_edge
    jsr area_shift_left
    jmp area_put_edge
@done:
    rts

;;; routine rectangle_scroll_right
;;; in: r13, r12, r14, r15
    jsr area_confine
    bcs @done
    jsr area_shift_right
    jmp area_clear
@done:
    rts

;;; routine rectangle_rotate_right
;;; in: r13, r12, r14, r15
    jsr area_confine
    bcs @done
    ldx #0
    sec
    jsr area_keep_edge
    jsr area_shift_right
    jmp area_put_edge
@done:
    rts

;;; variable scroll_overran 1 unguarded

;;; routine scroll_note_overrun
; Moving all the characters takes a frame, so one that starts in the border ends in the next.
;;; clobbers: A
    jsr beam_is_in_border
    ror scroll_overran
    rts
;;; hook frame_wait 10
; The frame that was to be waited for has ended, and the next is not yet showing.
    bit scroll_overran
    bpl @wait
    pha
    lda #0
    sta scroll_overran
    jsr beam_is_in_border
    pla
    bcc @wait
    rts
@wait:

;;; routine beam_is_in_border
; Sets the carry between the end of one picture and the start of the next.
;;; clobbers: A
    lda VIC_CONTROL_1
    asl
    bcs @known
    lda #50
    cmp VIC_RASTER
@known:
    rts
