; Square roots of integers, rounded down, found one bit at a time. Each step brings down two bits
; and tries to take away one more than four times the root so far.

;;; flag fast_square_root
; For programs that take roots in hot code: a search of a table.

;;; buffer byte_squares 512 page table
; The low bytes, and then the high bytes.
;;; hook startup
    ldx #0
    txa
    tay
@square:
    sta byte_squares,x
    sta r0
    tya
    sta byte_squares+256,x
    txa
    asl
    bcc @small
    iny
@small:
    sec
    adc r0
    bcc @next
    iny
@next:
    inx
    bne @square

;;; routine word_square_root
;;; in: r0 r1
;;; out: A
;;; pure
;;; if linked(fast_square_root)
    ldx #0
    ldy r0
    .repeat 8, bit
    tya
    cmp byte_squares+(128>>bit),x
    lda r1
    sbc byte_squares+256+(128>>bit),x
    bcc :+
    txa
    ora #128>>bit
    tax
:
    .endrepeat
    txa
    rts
;;; else
    lda #0
    sta r2                      ; the root so far
    sta r3                      ; the remainder, whose low bits are the top two of r1
    ldx #8
@bit:
    lda r1
    cmp #$40
    lda r3
    sbc r2
    bcc @record
    sta r3
    lda r1
    sbc #$40
    sta r1
    sec
@record:
    rol r2
    asl r0
    rol r1
    rol r3
    asl r0
    rol r1
    rol r3
    dex
    beq @done
    bcc @bit
    lda r2                      ; only the last remainder can outgrow its byte, and then it is enough
    rol
    rts
@done:
    lda r2
    rts
;;; endif

;;; routine dword_square_root
;;; in: r0 r1 r2 r3
;;; out: r4 r5
;;; pure
    lda r2
    ora r3
    bne @wide
    sta r5
    jsr word_square_root
    sta r4
    rts
@wide:
    lda #0
    sta r4                      ; the root so far
    sta r5
    sta r6                      ; the remainder, whose low bits are the top two of r3
    sta r7
    ldx #16
@bit:
    lda r3
    cmp #$40
    lda r6
    sbc r4
    tay
    lda r7
    sbc r5
    bcc @record
    sta r7
    sty r6
    lda r3
    sbc #$40
    sta r3
    sec
@record:
    rol r4
    rol r5
    dex
    beq @done
    ldy #2
@bring_down:
    asl r0
    rol r1
    rol r2
    rol r3
    rol r6
    rol r7
    dey
    bne @bring_down
    bcc @bit
    bcs @record                 ; only the last remainder can outgrow its bytes, and then it is enough
@done:
    rts
