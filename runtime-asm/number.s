; NUMBER: signed integers of many bytes, low byte first. Sums and comparisons are made where the
; numbers lie. Any other operation works on the two registers below, and leaves its result in the first.

;;; setting NUMBER_SIZE 4

;;; buffer number_first NUMBER_SIZE working

;;; buffer number_second NUMBER_SIZE working

;;; buffer number_work NUMBER_SIZE working

;;; routine number_load
; Loads the first register with a number of Y bytes.
;;; in: r0 r1, Y
    sty r2
    ldy #0
@byte:
    lda (r0),y
    sta number_first,y
    iny
    cpy r2
    bne @byte
number_extend:                  ; fills the bytes from Y on with bit 7 of A
    asl
    lda #0
    adc #$FF
    eor #$FF
@fill:
    cpy #NUMBER_SIZE
    beq @done
    sta number_first,y
    iny
    bne @fill                   ; always
@done:
    rts

;;; routine number_from_long
; Loads the first register with four bytes, which are signed if A is $80 and not if it is 0.
;;; in: r0 r1 r2 r3, A
    ldy #0
@byte:
    ldx r0,y
    pha
    txa
    sta number_first,y
    pla
    iny
    cpy #4
    bne @byte
    and r3
    jmp number_extend

;;; routine number_store
; Stores the low Y bytes of the first register.
;;; in: r0 r1, Y
;;; overwrites: 1
    dey
@byte:
    lda number_first,y
    sta (r0),y
    dey
    bpl @byte
    rts

;;; routine number_make_second
; Exchanges the two registers.
    ldx #NUMBER_SIZE-1
@byte:
    ldy number_first,x
    lda number_second,x
    sta number_first,x
    tya
    sta number_second,x
    dex
    bpl @byte
    rts

;;; routine number_add
    ldx #0
    ldy #NUMBER_SIZE
    clc
@byte:
    lda number_first,x
    adc number_second,x
    sta number_first,x
    inx
    dey
    bne @byte
    rts

;;; routine number_subtract
    ldx #0
    ldy #NUMBER_SIZE
    sec
@byte:
    lda number_first,x
    sbc number_second,x
    sta number_first,x
    inx
    dey
    bne @byte
    rts

;;; routine number_fill_high
; Gives A to all but the low four of the Y bytes at an address. The caller then writes those four.
;;; in: r4 r5, A, Y
;;; overwrites: 1
;;; clobbers: Y
@byte:
    dey
    sta (r4),y
    cpy #5
    bcs @byte
    rts

;;; routine number_sum
; Adds the numbers at two addresses into a third. Each has X bytes.
;;; in: r0 r1, r2 r3, r4 r5, X
;;; overwrites: 3
    ldy #0
    clc
@byte:
    lda (r0),y
    adc (r2),y
    sta (r4),y
    iny
    dex
    bne @byte
    rts

;;; routine number_difference
;;; in: r0 r1, r2 r3, r4 r5, X
;;; overwrites: 3
    ldy #0
    sec
@byte:
    lda (r0),y
    sbc (r2),y
    sta (r4),y
    iny
    dex
    bne @byte
    rts

;;; routine number_compare
; Gives -1, 0 or 1 as the number at the first address is less than, equal to or greater than that at
; the second. Each has Y bytes.
;;; in: r0 r1, r2 r3, Y
;;; out: A
;;; clobbers: Y
    dey
    lda (r0),y
    eor (r2),y
    bmi @by_sign
@byte:
    lda (r0),y
    cmp (r2),y
    bne @ordered
    dey
    bpl @byte
    lda #0
    rts
@by_sign:
    lda (r2),y
    asl
@ordered:
    lda #1
    bcs @done
    lda #$FF
@done:
    rts

;;; routine number_test
; Gives 0 in A, and sets Z, if the first register is 0.
    lda #0
    ldx #NUMBER_SIZE
@byte:
    ora number_first-1,x
    dex
    bne @byte
    tax
    rts

;;; routine number_negate
    ldx #0
    ldy #NUMBER_SIZE
    sec
@byte:
    lda #0
    sbc number_first,x
    sta number_first,x
    inx
    dey
    bne @byte
    rts

;;; routine number_absolute
; Drops the sign of the first register, and flips bit 7 of r4 if it had one.
    lda number_first_end-1
    bpl @done
    eor r4
    sta r4
    jmp number_negate
@done:
    rts

;;; routine number_start_bits
; Moves the first register to number_work, clears it, and counts its bits in r2 r3.
    ldx #NUMBER_SIZE-1
@byte:
    lda number_first,x
    sta number_work,x
    lda #0
    sta number_first,x
    dex
    bpl @byte
    lda #8
    sta r2
    lda #NUMBER_SIZE
    sta r3
    rts

;;; routine number_skip_zeros
; Shifts out and counts the bytes of zero at the top of number_work, but for the last.
@byte:
    lda number_work_end-1
    bne @done
    dec r3
    beq @last
    ldx #NUMBER_SIZE-1
@move:
    lda number_work-1,x
    sta number_work,x
    dex
    bne @move
    stx number_work
    beq @byte                   ; always
@last:
    inc r3
@done:
    rts

;;; routine number_next_bit
; Counts a bit, and sets Z after the last.
    dec r2
    bne @done
    lda #8
    sta r2
    dec r3
@done:
    rts

;;; routine number_shift_work
; Doubles number_work, and leaves its top bit in the carry.
    ldx #0
    ldy #NUMBER_SIZE
    clc
@byte:
    rol number_work,x
    inx
    dey
    bne @byte
    rts

;;; routine number_shift_first
; Doubles the first register and adds the carry.
    ldx #0
    ldy #NUMBER_SIZE
@byte:
    rol number_first,x
    inx
    dey
    bne @byte
    rts

;;; routine number_multiply
    jsr number_start_bits
    jsr number_skip_zeros
@bit:
    clc
    jsr number_shift_first
    jsr number_shift_work
    bcc @next
    jsr number_add
@next:
    jsr number_next_bit
    bne @bit
    rts

;;; routine number_remainder
; Ignores both signs, as MOD does. Leaves the quotient in number_work, and its sign in bit 7 of r4.
    lda #0
    sta r4
    jsr number_make_second
    jsr number_absolute
    jsr number_test
    pha
    jsr number_make_second
    jsr number_absolute
    jsr number_start_bits
    pla
    beq @bit                    ; division by zero sets every bit
    jsr number_skip_zeros
@bit:
    jsr number_shift_work
    jsr number_shift_first
    ldx #NUMBER_SIZE-1
@compare:
    lda number_first,x
    cmp number_second,x
    bcc @next
    bne @fits
    dex
    bpl @compare
@fits:
    jsr number_subtract
    inc number_work
@next:
    jsr number_next_bit
    bne @bit
    rts

;;; routine number_divide
; Rounds toward zero.
    jsr number_remainder
    ldx #NUMBER_SIZE-1
@byte:
    lda number_work,x
    sta number_first,x
    dex
    bpl @byte
    bit r4
    bpl @done
    jmp number_negate
@done:
    rts

;;; routine append_big_number
; Appends the decimal digits of a number of Y bytes to the string being built.
;;; in: r0 r1, Y
    jsr number_load
    bit number_first_end-1
    bpl @size
    lda #'-'
    jsr append_character
    jsr number_negate
@size:
    lda string_length
    sta r2
@digit:
    lda #0
    ldx #NUMBER_SIZE
@zero:
    dex
    beq @byte
    ldy number_first,x
    beq @zero
@byte:
    ldy #8
@bit:
    asl number_first,x
    rol
    cmp #10
    bcc @next_bit
    sbc #10
    inc number_first,x
@next_bit:
    dey
    bne @bit
    dex
    bpl @byte
    ora #'0'
    jsr append_character
    jsr number_test
    bne @digit
    lda string_length           ; the digits came out last first
    sta r3
@turn:
    ldy r3
    dey
    sty r3
    cpy r2
    beq @done
    bcc @done
    lda (string_top),y
    tax
    ldy r2
    lda (string_top),y
    pha
    txa
    sta (string_top),y
    pla
    ldy r3
    sta (string_top),y
    inc r2
    bne @turn                   ; always
@done:
    rts
