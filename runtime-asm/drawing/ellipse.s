; Ellipses, by Kennedy's integer method.

;;; equates
; The 32-bit numbers of ellipse_terms, for an arc with the radii a across and b down, now at x, y.
ELLIPSE_ERROR = 0
ELLIPSE_AA = 4
ELLIPSE_BB = 8
ELLIPSE_DX = 12 ; bb(2x - 1)
ELLIPSE_DY = 16 ; aa(2y + 1)
ELLIPSE_SUM = 20

;;; buffer ellipse_terms 24 working
;;; buffer ellipse_radii 4 working
;;; buffer ellipse_axis 1 working

;;; routine ellipse
; Draws an ellipse from its centre and two radii, as two arcs. A is ROUND_FILLED or 0.
;;; in: r16 r17, r18 r19, r20 r21, r22 r23, A
    jsr round_start
    lda round_x+1
    ora round_y+1
    bmi @done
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
    ldx #ELLIPSE_DY
    ldy #ELLIPSE_AA
    jsr ellipse_add
    ldx #ELLIPSE_SUM
    ldy #ELLIPSE_BB
    jsr ellipse_copy
    ldx #ELLIPSE_DX
    ldy #ELLIPSE_BB
    jsr ellipse_subtract
    ldx #ELLIPSE_SUM
    ldy #ELLIPSE_SUM
    jsr ellipse_add
    ldx ellipse_axis
    ldy #ELLIPSE_DX
    jsr ellipse_multiply
    lda #0
    sta round_y
    sta round_y+1
@step:
    lda ellipse_axis
    tax
    eor #2
    tay
    jsr round_points
    inc round_y
    bne @stepped
    inc round_y+1
@stepped:
    ldx #ELLIPSE_ERROR
    ldy #ELLIPSE_DY
    jsr ellipse_add
    ldx #ELLIPSE_DY
    ldy #ELLIPSE_AA
    jsr ellipse_add
    jsr ellipse_add
    ; Step inward if twice the error is more than dx.
    ldx #ELLIPSE_SUM
    ldy #ELLIPSE_DX
    jsr ellipse_copy
    ldy #ELLIPSE_ERROR
    jsr ellipse_subtract
    jsr ellipse_subtract
    bpl @slope
    lda round_x
    bne @inward
    dec round_x+1
    bmi @done
@inward:
    dec round_x
    ldx #ELLIPSE_ERROR
    ldy #ELLIPSE_DX
    jsr ellipse_subtract
    ldx #ELLIPSE_DX
    ldy #ELLIPSE_BB
    jsr ellipse_subtract
    jsr ellipse_subtract
@slope:
    ; Go on while bb x is at least aa y, and y has not passed its radius.
    ldx #ELLIPSE_SUM
    ldy #ELLIPSE_DX
    jsr ellipse_copy
    ldy #ELLIPSE_DY
    jsr ellipse_subtract
    ldy #ELLIPSE_AA
    jsr ellipse_add
    ldy #ELLIPSE_BB
    jsr ellipse_add
    bmi @done
    lda ellipse_axis
    eor #2
    tax
    lda ellipse_radii,x
    cmp round_y
    lda ellipse_radii+1,x
    sbc round_y+1
    bcs @step
@done:
    rts

;;; routine ellipse_square
; Adds the square of the radius X to the term Y.
    lda ellipse_radii,x
    sta ellipse_terms+ELLIPSE_SUM
    lda ellipse_radii+1,x
    sta ellipse_terms+ELLIPSE_SUM+1
    lda #0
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
    ldx #ELLIPSE_SUM
    jsr ellipse_add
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
