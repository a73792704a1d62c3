; Integers as decimal text. Each `format` routine writes at number_text+Y and moves Y on. There is
; one for each width, so that a program carries only the widths that it prints.

;;; buffer number_text 18 working

;;; routine print_number
; Prints the first Y characters of number_text.
;;; in: Y
    lda #<number_text
    ldx #>number_text
    jmp print_text

;;; routine print_byte
;;; in: A
    ldy #0
    jsr format_byte
    jmp print_number

;;; routine print_signed_byte
;;; in: A
    ldy #0
    jsr format_signed_byte
    jmp print_number

;;; routine print_word
;;; in: A X
    ldy #0
    jsr format_word
    jmp print_number

;;; routine print_integer
;;; in: A X
    ldy #0
    jsr format_integer
    jmp print_number

;;; routine print_dword
;;; in: r0 r1 r2 r3
    ldy #0
    jsr format_dword
    jmp print_number

;;; routine print_long
;;; in: r0 r1 r2 r3
    ldy #0
    jsr format_long
    jmp print_number

;;; routine print_float
;;; in: r0 r1 r2 r3
    ldy #0
    jsr format_float
    jmp print_number

;;; routine format_minus
; Keeps A and X.
    pha
    lda #'-'
    sta number_text,y
    iny
    pla
    rts

;;; routine format_signed_byte
;;; in: A, Y
;;; out: Y
    tax
    bpl format_byte
    jsr format_minus
    eor #$FF
    clc
    adc #1
;;; falls into format_byte

;;; routine format_byte
;;; in: A, Y
;;; out: Y
    cmp #10
    bcc @units
    cmp #100
    bcc @tens
    ldx #100
    jsr @digit
@tens:
    ldx #10
    jsr @digit
@units:
    ora #'0'
    sta number_text,y
    iny
    rts
@digit:
    stx r0
    ldx #'0'-1
    sec
@subtract:
    inx
    sbc r0
    bcs @subtract
    adc r0
    pha
    txa
    sta number_text,y
    iny
    pla
    rts

;;; routine format_integer
;;; in: A X, Y
;;; out: Y
    cpx #$80
    bcc format_word
    eor #$FF
    adc #0                      ; the carry is set
    pha
    txa
    eor #$FF
    adc #0
    tax
    pla
    jsr format_minus
;;; falls into format_word

;;; routine format_word
;;; in: A X, Y
;;; out: Y
    sta r0
    stx r1
;;; if linked(little_text) && !linked(format_dword)
    lda #0                      ; marks where the digits end on the stack
@digit:
    pha
    lda #0
    ldx #16
@bit:
    asl r0
    rol r1
    rol
    cmp #10
    bcc @next
    sbc #10
    inc r0
@next:
    dex
    bne @bit
    ora #'0'
    ldx r0
    bne @digit
    ldx r1
    bne @digit
@write:
    sta number_text,y
    iny
    pla
    bne @write
    rts
;;; else
    lda #'0'
    sta r5                      ; the digit to leave out: none, once one is written
    ldx #3
format_word_digits:
    lda #'0'
    sta r4
@subtract:
    lda r0
    cmp @low,x
    lda r1
    sbc @high,x
    bcc @counted
    sta r1
    lda r0
    sbc @low,x
    sta r0
    inc r4
    bne @subtract               ; always
@counted:
    jsr format_digit
    dex
    bpl format_word_digits
    lda r0
    ora #'0'
    sta number_text,y
    iny
    rts
@low:
    .byte <10, <100, <1000, <10000
@high:
    .byte >10, >100, >1000, >10000
;;; endif

;;; routine format_digit
; Writes the digit in r4, unless it is the leading zero that r5 holds.
    lda r4
    cmp r5
    beq @done
    sta number_text,y
    iny
    dec r5
@done:
    rts

;;; routine format_long
;;; in: r0 r1 r2 r3, Y
;;; out: Y
    bit r3
    bpl format_dword
    jsr format_minus
    jsr long_negate
;;; falls into format_dword

;;; routine format_dword
;;; in: r0 r1 r2 r3, Y
;;; out: Y
    lda #'0'
    sta r5
    ldx #5
@digit:
    lda #'0'
    sta r4
@subtract:
    lda r0
    cmp @byte_0,x
    lda r1
    sbc @byte_1,x
    sta r6
    lda r2
    sbc @byte_2,x
    sta r7
    lda r3
    sbc @byte_3,x
    bcc @counted
    sta r3
    lda r7
    sta r2
    lda r6
    sta r1
    lda r0
    sbc @byte_0,x
    sta r0
    inc r4
    bne @subtract               ; always
@counted:
    jsr format_digit
    dex
    bpl @digit
    ldx #2
    jmp format_word_digits
; Ten to the powers 4 to 9, a byte to a row.
@byte_0:
    .byte $10, $A0, $40, $80, $00, $00
@byte_1:
    .byte $27, $86, $42, $96, $E1, $CA
@byte_2:
    .byte $00, $01, $0F, $98, $F5, $9A
@byte_3:
    .byte $00, $00, $00, $00, $05, $3B

;;; routine long_negate
; Negates r0 to r3. Keeps Y.
    ldx #$FC
    sec
@byte:
    lda #0
    sbc r4,x                    ; wraps round the zero page to r0 and on
    sta r4,x
    inx
    bne @byte
    rts
