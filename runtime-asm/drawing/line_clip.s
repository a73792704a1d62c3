; Finds the part of a line that is in the window, as if it had been stepped along from its start.
; The names are those of `line.s`. An index of 0 or 2 picks an axis.

;;; buffer line_reach 8 working
; How far along each axis the line enters the window; then how far it may go.

;;; routine line_clip
; Moves the start, the error and the count on to the first pixel that shows. Clears carry if none does.
    ldx #2
@axis:
    lda line_leftward,x             ; complemented, a coordinate grows as the line goes
    sta r4
    eor shape_x1,x
    sta r2
    lda r4
    eor #$80
    sta r5
    eor shape_x1+1,x
    sta r3
    txa
    bit r4
    bpl @near_edge
    ora #4
@near_edge:
    tay
    jsr @distance
    bcs @enters
    lda #0
    sta r0
@enters:
    sta line_reach+1,x
    lda r0
    sta line_reach,x
    tya
    eor #4
    tay
    jsr @distance
    bcc @done
    sta line_reach+5,x
    lda r0
    sta line_reach+4,x
    dex
    dex
    bpl @axis
    bmi line_cut
@distance:
    lda clip_window,y
    eor r4
    sec
    sbc r2
    sta r0
    lda clip_window+1,y
    eor r5
    sbc r3
@done:
    rts
;;; falls into line_cut

;;; routine line_cut
; X becomes the longer axis, and Y the shorter. `line_reach` along X becomes the steps to leave out.
    lda line_axis
    tax
    eor #2
    tay
    lda line_reach+4,x
    sta r0
    lda line_reach+5,x
    sta r1
    jsr @shorten
    lda line_reach+4,y
    sta r0
    lda line_reach+5,y
    jsr @last_step_at
    bcs @stays
    jsr @shorten
@stays:
    lda line_reach,y
    ora line_reach+1,y
    beq @first_found
    lda line_reach,y
    sec
    sbc #1
    sta r0
    lda line_reach+1,y
    sbc #0
    jsr @last_step_at
    bcs @unseen
    lda r0
    cmp line_reach,x
    lda r1
    sbc line_reach+1,x
    bcc @first_found
    lda r0
    adc #0
    sta line_reach,x
    lda r1
    adc #0
    sta line_reach+1,x
@first_found:
    sec
    lda line_count
    sbc line_reach,x
    sta line_count
    lda line_count+1
    sbc line_reach+1,x
    sta line_count+1
    bcs @seen
@unseen:
    clc
    rts
@shorten:
    lda r0
    cmp line_count
    lda r1
    sbc line_count+1
    bcs @short
    lda r0
    sta line_count
    lda r1
    sta line_count+1
@short:
    rts
@last_step_at:                      ; at which it is only r0 and A aside; sets carry if it never goes further
    sta r1
    lda r0
    cmp line_width,y
    lda r1
    sbc line_width+1,y
    bcs @short
    lda line_error
    eor #$FF
    sta r2
    lda line_error+1
    eor #$FF
    sta r3
    jmp line_scale
@seen:
    lda line_reach,x
    sta r0
    lda line_reach+1,x
    sta r1
    ora r0
    beq @short
    jsr @move
    clc
    lda line_error
    adc line_width,x
    sta r2
    lda line_error+1
    adc line_width+1,x
    sta r3
    tya
    tax
    ldy line_axis
    jsr line_scale
    sec
    lda r2
    sbc line_width,y
    sta line_error
    lda r3
    sbc line_width+1,y
    sta line_error+1
@move:                              ; the start, by r0 r1 along X; sets carry
    lda line_leftward,x
    cmp #$80
    eor r0
    adc shape_x1,x
    sta shape_x1,x
    lda line_leftward,x
    eor r1
    adc shape_x1+1,x
    sta shape_x1+1,x
    sec
    rts

;;; routine line_scale
; Multiplies r0 r1 by the length along X, adds r2 r3, and divides by the length along Y. Leaves the
; remainder in r2 r3, and carry clear. Keeps X and Y.
    lda #16
    sta r4
    lsr r1
    ror r0
@multiply:
    bcc @shift
    clc
    lda r2
    adc line_width,x
    sta r2
    lda r3
    adc line_width+1,x
    sta r3
@shift:
    ror r3
    ror r2
    ror r1
    ror r0
    dec r4
    bne @multiply
    lda #16
    sta r4
@divide:
    asl r0
    rol r1
    rol r2
    rol r3
    ror r5
    sec
    lda r2
    sbc line_width,y
    sta r6
    lda r3
    sbc line_width+1,y
    bcs @subtract
    bit r5
    bpl @next
@subtract:
    sta r3
    lda r6
    sta r2
    inc r0
@next:
    dec r4
    bne @divide
    clc
    rts
