; Straight paths, walked a pixel at a time by Bresenham's rule.

;;; equates
; The parts of a path. Each pair of words is x and then y.
PATH_AT = 0                         ; and then the goal
PATH_SPAN = 8                       ; twice the distance
PATH_ERROR = 12
PATH_BACKWARDS = 14                 ; and 16
PATH_MAJOR = 15                     ; 0 or 2: the axis that moves at every step
PATH_SIZE = 17
path_address = r18
; One is made in r0 to r16.
new_path_at = r0
new_path_goal = r4
new_path_span = r8
new_path_error = r12
new_path_backwards = r14
new_path_major = r15

;;; routine path_create
;;; in: r0 r1, r2 r3, r4 r5, r6 r7, r18 r19
    ldx #2
@axis:
    lda new_path_goal,x
    sec
    sbc new_path_at,x
    sta new_path_span,x
    lda new_path_goal+1,x
    sbc new_path_at+1,x
    sta new_path_span+1,x
    sta new_path_backwards,x
    bpl @forwards
    lda #0
    sec
    sbc new_path_span,x
    sta new_path_span,x
    lda #0
    sbc new_path_span+1,x
    sta new_path_span+1,x
@forwards:
    dex
    dex
    bpl @axis
    inx
    inx
    ldy #2                          ; X is the major axis, and Y the other
    lda new_path_span+2
    cmp new_path_span
    lda new_path_span+3
    sbc new_path_span+1
    bcc @major
    ldx #2
    ldy #0
@major:
    stx new_path_major
    lda new_path_span,y
    asl
    sta new_path_error
    lda new_path_span+1,y
    rol
    tay
    lda new_path_error
    sec
    sbc new_path_span,x
    sta new_path_error
    tya
    sbc new_path_span+1,x
    sta new_path_error+1
    asl new_path_span
    rol new_path_span+1
    asl new_path_span+2
    rol new_path_span+3
    ldy #PATH_SIZE-1
@byte:
    lda r0,y
    sta (path_address),y
    dey
    bpl @byte
    rts

;;; routine path_travel
; Takes r17 steps. If r20 is not 0 it stops at the goal, and gives $FF if it was asked to pass it.
; Meanwhile X is the major axis, and r0 r1 the error.
;;; in: r18 r19, r17, r20
;;; out: A
    lda r17
    beq @return
    ldy #PATH_MAJOR
    lda (path_address),y
    tax
    ldy #PATH_ERROR
    lda (path_address),y
    sta r0
    iny
    lda (path_address),y
    sta r1
@step:
    lda r20
    bne @clamp
@move:
    ldy @spans,x
    lda (path_address),y
    beq @maybe_empty
@directed:
    ldy @directions,x
    lda (path_address),y
    ldy @places,x
    jsr @advance
    bit r1
    bmi @straight
    ldy @spans,x
    lda r0
    sec
    sbc (path_address),y
    sta r0
    iny
    lda r1
    sbc (path_address),y
    sta r1
    ldy @directions+2,x
    lda (path_address),y
    ldy @places+2,x
    jsr @advance
@straight:
    ldy @spans+2,x
    lda r0
    clc
    adc (path_address),y
    sta r0
    iny
    lda r1
    adc (path_address),y
    sta r1
    dec r17
    bne @step
@done:
    ldx #0
@store:
    ldy #PATH_ERROR
    lda r0
    sta (path_address),y
    iny
    lda r1
    sta (path_address),y
    txa
@return:
    rts
@maybe_empty:
    iny
    lda (path_address),y
    bne @directed
    beq @done                       ; a path of no length has no direction
@clamp:
    txa                             ; the low byte of the major axis differs most often
@compare:
    tay
    lda (path_address),y
    iny
    iny
    iny
    iny
    cmp (path_address),y
    bne @move
    iny
    tya
    and #3
    cmp @places,x
    bne @compare
    ldx #$FF
    bne @store
@advance:                           ; the word at Y, backwards if A is negative
    asl
    lda (path_address),y
    bcs @back
    adc #1
    sta (path_address),y
    bcs @carry
    rts
@back:
    sbc #1
    sta (path_address),y
    bcc @borrow
    rts
@borrow:
    lda #$FF
    bne @high
@carry:
    lda #0
@high:
    iny
    adc (path_address),y
    sta (path_address),y
    rts
@spans:                             ; each of these has an entry for x, for y and for x again
    .byte PATH_SPAN, 0, PATH_SPAN+2, 0, PATH_SPAN
@directions:
    .byte PATH_BACKWARDS
@places:
    .byte PATH_AT, PATH_BACKWARDS+2, PATH_AT+2, PATH_BACKWARDS, PATH_AT
