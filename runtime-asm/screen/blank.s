; Blank screens, for a program that shows one without clearing it first.

;;; flag blank_text
;;; hook startup 30
    lda #' '
    ldx #250
@cells:
    dex
    .repeat 4, part
    sta text_screen + 250*part,x
    .endrepeat
    bne @cells

;;; flag blank_bitmap
;;; hook startup 30
    lda #0                      ; the bitmap starts a page
    sta r0
    ldx #>(bitmap+8000)
    stx r1
    ldy #<8000
@byte:
    dey
    sta (r0),y
    bne @byte
    dec r1
    dex
    cpx #>bitmap
    bcs @byte

;;; flag blank_bitmap_colours
;;; hook startup 30
    lda #0
    ldx #250
@cells:
    dex
    .repeat 4, part
    sta bitmap_colours + 250*part,x
    .endrepeat
    bne @cells
