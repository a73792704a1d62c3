; Appending to the temporary being built. What would make it longer than 255 characters is dropped.

;;; routine append_character
; Keeps A and X.
;;; in: A
;;; clobbers: Y
    ldy string_length
    cpy #255
    beq @full
    sta (string_top),y
    inc string_length
@full:
    rts

;;; routine append_number
; Appends the first Y characters of number_text.
;;; in: Y
    lda #<number_text
    ldx #>number_text
;;; falls into append_text

;;; routine append_text
; Uses only r0 to r3.
;;; in: A X, Y
    sta r0
    stx r1
    ldx string_top+1
    stx r3
    tya
    ldx string_length
    stx r2
    clc
    adc r2
    bcc @fits
    txa
    eor #255
    tay
    lda #255
@fits:
    sta string_length
    tya
    beq @done
    dey
    beq @first
@byte:
    lda (r0),y
    sta (r2),y
    dey
    bne @byte
@first:
    lda (r0),y
    sta (r2),y
@done:
    rts

;;; routine append_repeated
;;; in: A, X
;;; clobbers: X Y
    cpx #0
    beq @done
    ldy string_length
@again:
    cpy #255
    beq @full
    sta (string_top),y
    iny
    dex
    bne @again
@full:
    sty string_length
@done:
    rts

;;; routine append_copies
; Appends a string a number of times.
;;; in: r4 r5, r6, A
    sta r7
    tax
    beq @done
@again:
    lda r4
    ldx r5
    ldy r6
    jsr append_text
    dec r7
    bne @again
@done:
    rts

;;; routine append_room
; Makes the temporary longer by A characters, or by as many as fit, and gives that number in Y and Z.
; Points r4 r5 at the first of them. Keeps X.
    ldy string_top+1
    sty r5
    ldy string_length
    sty r4
    clc
    adc r4
    bcc @fits
    lda #255
@fits:
    sta string_length
    sec
    sbc r4
    tay
    rts

;;; routine append_reversed
;;; in: r0 r1, X
    txa
    jsr append_room
    beq @done
    sty r2
    txa
    tay
    sbc r2                      ; the carry is set
    sta r2                      ; the characters that have no room
    ldx #0
@character:
    dey
    lda (r0),y
    sta (r4,x)
    inc r4
    cpy r2
    bne @character
@done:
    rts

;;; routine append_in_case
; Appends a string with bit 7 of its letters set to that of r3: $80 for capitals, else 0.
;;; in: r0 r1, A, r3
    jsr append_room
    beq @done
@character:
    dey
    lda (r0),y
    tax
    and #$7F
    cmp #'a'
    bcc @other
    cmp #'z'+1
    ora r3
    bcc @append
@other:
    txa
@append:
    sta (r4),y
    tya
    bne @character
@done:
    rts

;;; routine append_without
; Appends a string, leaving out each occurrence of a second one.
;;; in: r8 r9, r10, r4 r5, r6
    lda r6
    beq @rest
@search:
    lda r8
    sta r0
    lda r9
    sta r1
    lda r10
    sta r2
    lda #1
    jsr string_search
    tay
    beq @rest
    dey
    sty r11
    lda r8
    ldx r9
    jsr append_text
    lda r11
    clc
    adc r6
    sta r11
    adc r8
    sta r8
    bcc @same_page
    inc r9
@same_page:
    lda r10
    sec
    sbc r11
    sta r10
    bcs @search                 ; always
@rest:
    lda r8
    ldx r9
    ldy r10
    jmp append_text

;;; routine append_overlaid
; Appends the second string, with the first written over it after A characters.
;;; in: r4 r5, r6, r8 r9, r10, A
    jsr append_head
    lda r10
    sec
    sbc r11
    cmp r6
    bcs @fits
    sta r6
@fits:
    lda r11
    clc
    adc r6
    sta r11
    jmp append_part_and_rest

;;; routine append_inserted
; Appends the second string, with the first put in after A characters.
;;; in: r4 r5, r6, r8 r9, r10, A
    jsr append_head
;;; falls into append_part_and_rest

;;; routine append_part_and_rest
; Appends the string in r4 to r6, and then that in r8 to r10 but for its first r11 characters.
    lda r4
    ldx r5
    ldy r6
    jsr append_text
    lda r10
    sec
    sbc r11
    tay
    lda r8
    ldx r9
    clc
    adc r11
    bcc @same_page
    inx
@same_page:
    jmp append_text

;;; routine append_head
; Appends at most A characters of the string in r8 to r10, and leaves their number in r11.
    cmp r10
    bcc @fits
    lda r10
@fits:
    sta r11
    tay
    lda r8
    ldx r9
    jmp append_text

;;; routine append_hex
; Appends the two digits of a byte.
;;; in: A
;;; clobbers: A Y
    pha
    lsr
    lsr
    lsr
    lsr
    jsr append_hex_digit
    pla
    and #$0F
append_hex_digit:
    cmp #10
    bcc @decimal
    adc #'a'-'0'-10-1           ; the carry is set
@decimal:
    adc #'0'
    jmp append_character

;;; routine append_binary
; Appends the low X bits of a value, as the characters r7 for 0 and r6 for 1.
;;; in: r0 r1 r2 r3, X, r7, r6
    txa
    jsr append_room
    sty r9
@cut:                           ; drops the digits that have no room
    cpx r9
    beq @fits
    lsr r3
    ror r2
    ror r1
    ror r0
    dex
    jmp @cut
@fits:
    jmp write_binary
