; Changing a variable where it lies in the pool.

;;; routine string_extend
; Adds a string to the end of the variable at an address, in place if its block has room.
;;; in: r4 r5, A X, Y
    sta r10
    sta r0
    stx r11
    stx r1
    sty r12
    sty r2
    jsr string_block
    ldy #2
    sec
    sbc (r4),y
    bcc @rebuild
    cmp r2
    bcc @rebuild
    lda (r4),y
    tax
    clc
    adc r2
    sta (r4),y
    txa
    adc r6
    sta r6
    bcc @copy
    inc r7
@copy:
    jmp string_copy
@rebuild:
    dec string_top+1            ; the string to add may be a freed temporary
    jsr string_open
    ldy #2
    lda (r4),y
    tay
    lda r6
    ldx r7
    jsr append_text
    lda r10
    ldx r11
    ldy r12
    jsr append_text
    jsr string_assign_built_r4
    inc string_top+1
    rts

;;; routine string_join
; Gives the variable at an address two strings, in place if its block has room. Neither is a temporary.
;;; in: r4 r5, r10 r11, r12, A X, Y
    sta r13
    stx r14
    sty r15
    jsr string_block
    sta r3
    sec
    sbc r12
    bcc @rebuild
    cmp r15
    bcc @rebuild
    lda r13                     ; the second must not be in that block
    sbc r6
    tax
    lda r14
    sbc r7
    bne @apart
    cpx r3
    bcc @rebuild
@apart:
    lda r12
    tax
    clc
    adc r15
    ldy #2
    sta (r4),y
    txa
    beq @second
    ldy #0
    lsr
    bcs @odd
@pair:
    lda (r10),y
    sta (r6),y
    iny
@odd:
    lda (r10),y
    sta (r6),y
    iny
    cpy r12
    bne @pair
    tya
    clc
    adc r6
    sta r6
    bcc @second
    inc r7
@second:
    ldy r15
    beq @done
    dey
    beq @first_byte
@byte:
    lda (r13),y
    sta (r6),y
    dey
    bne @byte
@first_byte:
    lda (r13),y
    sta (r6),y
@done:
    rts
@rebuild:
;;; if !linked(strings_enter_interrupt)
    lda r12
    clc
    adc r15
    bcs @cut_short
    sta r2
    jsr string_new_block
    jsr @apart
    jmp string_block_filled
@cut_short:
;;; endif
    jsr string_open
    lda r10
    ldx r11
    ldy r12
    jsr append_text
    lda r13
    ldx r14
    ldy r15
    jsr append_text
    jmp string_assign_built_r4

;;; routine string_own
; Gives the variable at an address a block of its own, so that its text can be changed.
;;; in: A X
    sta r4
    stx r5
    jsr string_block
    cmp #0
    bne @done
    ldy #2
    lda (r4),y
    tay
    lda r6
    ldx r7
    jmp string_assign
@done:
    rts

;;; routine string_overwrite
; Writes at most r14 characters of a string over those of the variable at r4 r5, from offset r13.
; A variable with fewer characters than are written is first padded with spaces to that many.
; The string must be a temporary, or outside the pool.
;;; in: r4 r5, r13, r14, A X, Y
    sta r10
    stx r11
    cpy r14
    bcs @counted
    sty r14
@counted:
    lda r4
    sta r15
    ldx r5
    stx r12
    jsr string_block
    ldy #2
    lda (r4),y
    cmp r14
    bcs @long_enough
    pha
    dec string_top+1            ; past the string to write
    jsr string_open
    pla
    tay
    lda r6
    ldx r7
    jsr append_text
    lda r14
    sec
    sbc string_length
    tax
    lda #' '
    jsr append_repeated
    jsr string_assign_built_r4
    inc string_top+1
@long_enough:
    lda r15
    ldx r12
    jsr string_own
    lda r15
    sta r4
    lda r12
    sta r5
    jsr string_block
    ldy #2
    lda (r4),y
    sec
    sbc r13
    bcc @done
    cmp r14
    bcc @cut
    lda r14
@cut:
    sta r2
    lda r10
    sta r0
    lda r11
    sta r1
    lda r13
    clc
    adc r6
    sta r6
    bcc @copy
    inc r7
@copy:
    jmp string_copy
@done:
    rts
