; The part of the bitmap that can be drawn on.

;;; data clip_window 8 style
; Left, top, right and bottom, all included.
;;; if MULTICOLOUR_MODE && !HIRES_MODE
    .word 0, 0, 159, 199
;;; else
    .word 0, 0, 319, 199
;;; endif

;;; routine clip_off
; Makes the window the whole screen.
;;; sets clip_window
    ldx #7
@byte:
    lda @screen,x
    sta clip_window,x
    dex
    bpl @byte
;;; if HIRES_MODE && MULTICOLOUR_MODE
    bit screen_mode
    bvc @done
;;; endif
;;; if MULTICOLOUR_MODE
    lsr clip_window+5
    ror clip_window+4
;;; endif
@done:
    rts
@screen:
    .word 0, 0, 319, 199

;;; routine clip
; Makes the window the part of a rectangle that is on the screen.
;;; in: r8 r9, r10 r11, r12 r13, r14 r15
;;; sets clip_window
    lda shape_y1+1                  ; most are in order and on the screen already
    ora shape_y2+1
    bne @cut
    ldx shape_y2
    cpx #200
    bcs @cut
    cpx shape_y1
    bcc @cut
    ldx shape_x2
    cpx shape_x1
    lda shape_x2+1
    sbc shape_x1+1
    bcc @cut
;;; if MULTICOLOUR_MODE
    cpx #160
    lda shape_x2+1
    sbc #0
    bcc @keep
;;; endif
;;; if HIRES_MODE && MULTICOLOUR_MODE
    bit screen_mode
    bvs @cut
;;; endif
;;; if HIRES_MODE || !MULTICOLOUR_MODE
    cpx #<320
    lda shape_x2+1
    sbc #>320
    bcc @keep
;;; endif
@cut:
    jsr clip_off
    jsr clip_rectangle
    bcc @empty
@keep:
    ldx #7
@byte:
    lda shape_x1,x
    sta clip_window,x
    dex
    bpl @byte
    rts
@empty:
    lda #200
    sta clip_window+2
    rts

;;; routine clip_test_point
; The same as clip_test, for the point at shape_x1 + X.
    ldy shape_y1,x
    lda shape_y1+1,x
    sta r3
    lda shape_x1,x
    sta r0
    lda shape_x1+1,x
    ldx r0
;;; falls into clip_test

;;; routine clip_test
; Sets carry if the point with x in X and A, and y in Y and r3, is in the window. Keeps X and Y, and
; leaves A in r1.
    stx r0
    sta r1
    cpx clip_window
    sbc clip_window+1
    bcc @done
    lda clip_window+4
    cmp r0
    lda clip_window+5
    sbc r1
    bcc @done
    cpy clip_window+2
    bcc @done
    sty r2
    lda clip_window+6
    cmp r2
    lda #0
    sbc r3
@done:
    rts

;;; routine clip_rectangle
; Orders the corners shape_x1 to shape_y2 and cuts them to the window. Clears carry if nothing is left.
    ldx #2
    jsr @axis
    bcc @done
    ldx #0
@axis:
;;; entry clip_axis
; The same for the axis X alone.
    jsr shape_order
    clc
    lda shape_x2+1,x
    bmi @done
    lda shape_x1+1,x
    bmi @raise
    lda shape_x1,x
    cmp clip_window,x
    lda shape_x1+1,x
    sbc clip_window+1,x
    bcs @low_end_cut
@raise:
    lda clip_window,x
    sta shape_x1,x
    lda clip_window+1,x
    sta shape_x1+1,x
@low_end_cut:
    lda clip_window+4,x
    cmp shape_x2,x
    lda clip_window+5,x
    sbc shape_x2+1,x
    bcs @high_end_cut
    lda clip_window+4,x
    sta shape_x2,x
    lda clip_window+5,x
    sta shape_x2+1,x
@high_end_cut:
    lda shape_x2,x
    cmp shape_x1,x
    lda shape_x2+1,x
    sbc shape_x1+1,x
@done:
    rts

;;; routine shape_order
; Puts the lesser of the words at shape_x1 + X and shape_x2 + X first. Keeps X.
    lda shape_x2,x
    cmp shape_x1,x
    lda shape_x2+1,x
    sbc shape_x1+1,x
    bvc @signed
    eor #$80
@signed:
    bpl @ordered
    jsr @swap
    inx
    jsr @swap
    dex
@ordered:
    rts
@swap:
    lda shape_x1,x
    ldy shape_x2,x
    sta shape_x2,x
    sty shape_x1,x
    rts
