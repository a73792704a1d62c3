;;; data single_bits
; The mask of each bit of a byte.
    .byte $01, $02, $04, $08, $10, $20, $40, $80

;;; routine move_memory
; Copies a block of memory, which may overlap its destination.
;;; in: r0 r1, r2 r3, r4 X
;;; clobbers: A X Y
;;; overwrites: 2
    lda r2
    cmp r0
    lda r3
    sbc r1
    bcs @downwards
    ldy #0
    txa
    beq @rest
@page:
    lda (r0),y
    sta (r2),y
    iny
    lda (r0),y
    sta (r2),y
    iny
    bne @page
    inc r1
    inc r3
    dex
    bne @page
@rest:
    ldx r4
    beq @done
@byte:
    lda (r0),y
    sta (r2),y
    iny
    dex
    bne @byte
@done:
    rts
@downwards:
    txa
    clc
    adc r1
    sta r1
    txa
    clc
    adc r3
    sta r3
    inx
    ldy r4
    beq @page_below
@byte_below:
    dey
    beq @first_of_page
@next_below:
    lda (r0),y
    sta (r2),y
    dey
    bne @next_below
@first_of_page:
    lda (r0),y
    sta (r2),y
@page_below:
    dec r1
    dec r3
    dex
    bne @byte_below
    rts

;;; routine fill_memory
; Sets every byte of a block, from the first on.
;;; in: r0 r1, r2 X, A
;;; overwrites: 1
    ldy #0
    cpx #0
    beq @rest
@page:
    .repeat 4
    sta (r0),y
    iny
    .endrepeat
    bne @page
    inc r1
    dex
    bne @page
@rest:
    ldx r2
    beq @done
@byte:
    sta (r0),y
    iny
    dex
    bne @byte
@done:
    rts
