; Ellipses, by Kennedy's integer method.

;;; equates
; The 32-bit numbers of ellipse_terms, for an arc with the radii a across and b down, now at x, y.
ELLIPSE_ERROR = 0 ; bb(2x - 1) less twice the error: negative when the arc steps inward
ELLIPSE_SLOPE = 4 ; 2(bb x - aa y): negative past 45 degrees
; For each kind of step, what it adds to the error, to that number itself, and to the slope.
ELLIPSE_ALONG = 8
ELLIPSE_INWARD = 20
ELLIPSE_AA = 32
ELLIPSE_BB = 36
ELLIPSE_SUM = 40

;;; buffer ellipse_terms 44 working
;;; buffer ellipse_error_sign 1 working
;;; buffer ellipse_radii 4 working
;;; buffer ellipse_axis 1 working
;;; buffer ellipse_is_large 1 working
; 0 if both radii are below 128. The terms then fit in three bytes, and are kept in the upper three.

;;; routine ellipse
; Draws an ellipse from its centre and two radii, as two arcs. A is ROUND_FILLED or 0.
;;; in: r16 r17, r18 r19, r20 r21, r22 r23, A
    jsr round_start
    lda round_x+1
    ora round_y+1
    bmi @done
    sta ellipse_is_large
    lda round_x
    ora round_y
    asl
    rol ellipse_is_large
    ldx #3
@keep:
    lda round_x,x
    sta ellipse_radii,x
    dex
    bpl @keep
    ldx #0
    jsr ellipse_arc
    ldx #2
    jmp ellipse_arc
@done:
    rts

;;; routine ellipse_arc
; Draws the arcs that start on the axis X (0 across, 2 down), as far as their slope is 45 degrees.
    stx ellipse_axis
    lda #0
    ldy #ELLIPSE_SUM-1
@clear:
    sta ellipse_terms,y
    dey
    bpl @clear
    lda ellipse_radii,x
    sta round_x
    lda ellipse_radii+1,x
    sta round_x+1
    ldy #ELLIPSE_AA
    jsr ellipse_square
    lda ellipse_axis
    eor #2
    tax
    ldy #ELLIPSE_BB
    jsr ellipse_square
    ldx #ELLIPSE_SUM
    ldy #ELLIPSE_BB
    jsr ellipse_copy
    jsr ellipse_add
    ldx ellipse_axis
    ldy #ELLIPSE_SLOPE
    jsr ellipse_multiply
    ldx #ELLIPSE_ERROR
    ldy #ELLIPSE_SLOPE
    jsr ellipse_add
    ldy #ELLIPSE_BB
    jsr ellipse_subtract
    ldx #ELLIPSE_INWARD
    ldy #ELLIPSE_ERROR
    jsr ellipse_add
    jsr ellipse_add
    ldy #ELLIPSE_BB
    jsr @prepare_steps
    ldx #ELLIPSE_ALONG
    ldy #ELLIPSE_AA
    jsr @prepare_steps
    lda #0
    sta round_y
    sta round_y+1
@step:
    ldx #ELLIPSE_ALONG
    jsr ellipse_step
    lda ellipse_terms+ELLIPSE_ERROR+3
    sta ellipse_error_sign
    bpl @slope
    lda round_x
    ora round_x+1
    beq @draw
    ldx #ELLIPSE_INWARD
    jsr ellipse_step
@slope:
    bit ellipse_terms+ELLIPSE_SLOPE+3
    bmi @draw
    lda ellipse_axis
    eor #2
    tax
    lda round_y
    cmp ellipse_radii,x
    lda round_y+1
    sbc ellipse_radii+1,x
    bcs @draw
;;; if linked(round_fills)
    txa                             ; the next step may have a wider span on the same lines
    bne @points
    bit ellipse_error_sign
    bmi @points
    bit round_style
    bvs @along
@points:
;;; endif
    jsr @draw
    bit ellipse_error_sign
    bpl @along
    lda round_x
    bne @inward
    dec round_x+1
@inward:
    dec round_x
@along:
    inc round_y
    bne @step
    inc round_y+1
    bne @step                       ; always
@draw:
    lda ellipse_axis
    tax
    eor #2
    tay
    jmp round_points
@prepare_steps:                     ; takes the term Y from the three at X: twice, four times and twice
    jsr @twice
    jsr @twice_from_next
    jsr @twice
@twice_from_next:
    inx
    inx
    inx
    inx
@twice:
    jsr ellipse_subtract
    jmp ellipse_subtract

;;; routine ellipse_step
; Takes the kind of step X.
    clc
    lda ellipse_is_large
    bne @large
    .repeat 3, part
    lda ellipse_terms+ELLIPSE_ERROR+1+part
    adc ellipse_terms+1+part,x
    sta ellipse_terms+ELLIPSE_ERROR+1+part
    .endrepeat
    clc
    .repeat 3, part
    lda ellipse_terms+1+part,x
    adc ellipse_terms+5+part,x
    sta ellipse_terms+1+part,x
    .endrepeat
    clc
    .repeat 3, part
    lda ellipse_terms+ELLIPSE_SLOPE+1+part
    adc ellipse_terms+9+part,x
    sta ellipse_terms+ELLIPSE_SLOPE+1+part
    .endrepeat
    rts
@large:
    .repeat 4, part
    lda ellipse_terms+ELLIPSE_ERROR+part
    adc ellipse_terms+part,x
    sta ellipse_terms+ELLIPSE_ERROR+part
    .endrepeat
    clc
    .repeat 4, part
    lda ellipse_terms+part,x
    adc ellipse_terms+4+part,x
    sta ellipse_terms+part,x
    .endrepeat
    clc
    .repeat 4, part
    lda ellipse_terms+ELLIPSE_SLOPE+part
    adc ellipse_terms+8+part,x
    sta ellipse_terms+ELLIPSE_SLOPE+part
    .endrepeat
    rts

;;; routine ellipse_square
; Adds the square of the radius X to the term Y.
    lda ellipse_radii,x
    sta ellipse_terms+ELLIPSE_SUM
    sta ellipse_terms+ELLIPSE_SUM+1
    lda ellipse_is_large
    beq @small
    lda ellipse_radii+1,x
    sta ellipse_terms+ELLIPSE_SUM+1
    lda #0
    beq @upper
@small:
    sta ellipse_terms+ELLIPSE_SUM
@upper:
    sta ellipse_terms+ELLIPSE_SUM+2
    sta ellipse_terms+ELLIPSE_SUM+3
;;; falls into ellipse_multiply

;;; routine ellipse_multiply
; Adds the radius X times ELLIPSE_SUM to the term Y.
    sty r4
    lda ellipse_radii,x
    sta r2
    lda ellipse_radii+1,x
    sta r3
    ldy #ELLIPSE_SUM
@bit:
    lsr r3
    ror r2
    bcc @double
    ldx r4
    jsr ellipse_add
@double:
    asl ellipse_terms+ELLIPSE_SUM
    .repeat 3, part
    rol ellipse_terms+ELLIPSE_SUM+1+part
    .endrepeat
    lda r2
    ora r3
    bne @bit
    rts

;;; routine ellipse_copy
; Sets the term X to the term Y. These three keep X and Y, and leave the result's sign in N.
    lda #0
    .repeat 4, part
    sta ellipse_terms+part,x
    .endrepeat
;;; falls into ellipse_add

;;; routine ellipse_add
    clc
    .repeat 4, part
    lda ellipse_terms+part,x
    adc ellipse_terms+part,y
    sta ellipse_terms+part,x
    .endrepeat
    rts

;;; routine ellipse_subtract
    sec
    .repeat 4, part
    lda ellipse_terms+part,x
    sbc ellipse_terms+part,y
    sta ellipse_terms+part,x
    .endrepeat
    rts
