; Looking at strings without copying them.

;;; buffer character_table 256 page table
; Holds each code at its own offset, so that any one character is a string that never changes.
;;; hook startup
    ldx #0
@code:
    txa
    sta character_table,x
    inx
    bne @code

;;; routine string_slice
; The part of a string after its first r3 characters, cut to a length of r2. The result is an
; address and a length; its fourth byte means nothing.
;;; in: A X, Y, r3, r2
;;; out: A X Y r3
;;; pure
    cpy r3
    bcs @inside
    sty r3
@inside:
    clc
    adc r3
    bcc @same_page
    inx
@same_page:
    sta r0
    tya
    sec
    sbc r3
    cmp r2
    bcc @fits
    lda r2
@fits:
    tay
    lda r0
    rts

;;; routine string_tail
; The last r2 characters of a string, in the form that string_slice gives.
;;; in: A X, Y, r2
;;; out: A X Y r3
;;; pure
    sta r0
    tya
    sec
    sbc r2
    bcs @shorter
    lda #0
@shorter:
    sta r3
    lda r0
    jmp string_slice

;;; routine string_differs
; Gives 0 if two strings are equal.
;;; in: r0 r1, r2, A X, Y
;;; out: A
;;; clobbers: A Y
    cpy r2
    bne @different
    sta r4
    stx r5
@character:
    tya
    beq @done
    dey
    lda (r0),y
    cmp (r4),y
    beq @character
@different:
    lda #1
@done:
    rts

;;; routine string_compare
; Gives -1, 0 or 1 as the first string comes before, equals or follows the second.
;;; in: r0 r1, r2, A X, Y
;;; out: A
;;; clobbers: A Y
    sta r4
    stx r5
    sty r6
    ldy #0
@character:
    cpy r2
    beq @lengths
    cpy r6
    beq @lengths
    lda (r0),y
    cmp (r4),y
    bne @ordered
    iny
    bne @character              ; always
@lengths:
    lda r2
    sec
    sbc r6
    beq @done
@ordered:
    lda #1
    bcs @done
    lda #$FF
@done:
    rts

;;; routine string_search
; The first position, from A on and counting from 1, where the second string is in the first. It
; is 0 if there is none; an empty string is found at any character. Keeps r4 to r6, and r8 and up.
;;; in: r0 r1, r2, r4 r5, r6, A
;;; out: A
    tay
    beq @start
    dey
@start:
    ldx r6
    bne @search
    cpy r2
    bcc @found_here
    bcs @absent
@search:
    lda r2
    sec
    sbc r6
    bcc @absent
    sta r2
    inc r2                      ; the number of places where a match could start
    lda r0
    sta r7
@resume:
    ldx #0
    lda (r4,x)
@scan:
    cpy r2
    bcs @absent
    cmp (r0),y
    beq @candidate
    iny
    bne @scan                   ; always
@candidate:
    sty r3
    lda r1
    pha
    tya
    clc
    adc r0
    sta r0
    bcc @same_page
    inc r1
@same_page:
    ldy r6
@match:
    dey
    beq @matched
    lda (r0),y
    cmp (r4),y
    beq @match
@matched:
    pla
    sta r1
    lda r7
    sta r0
    tya
    beq @found
    ldy r3
    iny
    bne @resume                 ; always
@found:
    ldy r3
@found_here:
    iny
    tya
    rts
@absent:
    lda #0
    rts

;;; routine number_start
; Starts to read a number from the string in A X, Y: skips spaces and a sign. The text is then at
; r16 r17, its length in r18, the next offset in r19, and r20 is $FF after a minus, else 0.
    sta r16
    stx r17
    sty r18
    lda #0
    sta r19
@space:
    jsr number_next
    cmp #' '
    beq @space
    dec r19
number_sign:
    jsr number_next
    ldx #$FF
    cmp #'-'
    beq @signed
    inx
    cmp #'+'
    beq @signed
    dec r19
@signed:
    stx r20
    rts

;;; routine number_next
; Takes the next character into A, or 0 at the end.
    ldy r19
    inc r19
    lda #0
    cpy r18
    bcs @done
    lda (r16),y
@done:
    rts

;;; routine number_next_digit
; Takes the next character, and clears the carry if it is a digit, whose value is then in A.
    jsr number_next
    eor #'0'
    cmp #10
    rts

;;; routine string_to_integer
; The number that a string starts with, or 0.
;;; in: A X, Y
;;; out: r0 r1
;;; if linked(string_to_long)
    jmp string_to_long
;;; else
    jsr number_start
    lda #0
    sta r0
    sta r1
@digit:
    jsr number_next_digit
    bcs @sign
    tay
    ldx r1
    lda r0
    asl
    rol r1
    asl
    rol r1
    clc
    adc r0
    sta r0
    txa
    adc r1
    asl r0
    rol
    sta r1
    tya
    clc
    adc r0
    sta r0
    bcc @digit
    inc r1
    bcs @digit                  ; always
@sign:
    asl r20
    bcc @done
    lda #0
    sbc r0
    sta r0
    lda #0
    sbc r1
    sta r1
@done:
    rts
;;; endif

;;; routine string_to_long
;;; in: A X, Y
;;; out: r0 r1 r2 r3
    jsr number_start
    jsr long_clear
@digit:
    jsr number_next_digit
    bcs @sign
    jsr long_add_digit
    jmp @digit
@sign:
    bit r20
    bpl @done
    jmp long_negate
@done:
    rts

;;; routine long_clear
    lda #0
    sta r0
    sta r1
    sta r2
    sta r3
    rts

;;; routine long_add_digit
; Multiplies r0 to r3 by ten and adds A.
    ldx #$FC
@byte:
    sta r4                      ; what is carried into this byte
    lda #0
    sta r5
    lda r4,x                    ; wraps round the zero page to r0 and on
    asl
    rol r5
    asl
    rol r5
    adc r4,x
    bcc @times_five
    inc r5
@times_five:
    asl
    rol r5
    adc r4
    sta r4,x
    lda r5
    adc #0
    inx
    bne @byte
    rts
