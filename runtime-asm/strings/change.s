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

;;; routine string_resize
; Gives the variable at an address a length, and gives the address of its text, which must then be written.
;;; in: r4 r5, A
;;; out: A X
;;; overwrites: 1
    sta r2
    jsr string_block
    cmp r2
    bcc @move
    lda r2
    ldy #2
    sta (r4),y
@found:
    lda r6
    ldx r7
    rts
@move:
    lda r4
    pha
    lda r5
    pha
    lda #<string_pool           ; any text will do
    ldx #>string_pool
    ldy r2
    jsr string_assign
    pla
    sta r5
    pla
    sta r4
    jsr string_block
    jmp @found

;;; routine string_exchange
; Exchanges the variables at two addresses. Their blocks stay where they are, and change owners.
;;; in: r4 r5, r6 r7
;;; if linked(strings_enter_interrupt)
    php
    sei
    jsr @exchange
    jsr string_raise_floor
    plp
    rts
@exchange:
;;; endif
    ldy #2
    lda (r4),y
    tax
    lda (r6),y
    sta (r4),y
    txa
    sta (r6),y
    dey
    lda (r4),y
    tax
    lda (r6),y
    sta (r4),y
    sta r1
    txa
    sta (r6),y
    dey
    lda (r4),y
    sta r2
    lda (r6),y
    sta (r4),y
    sta r0
    lda r2
    sta (r6),y
    ldy #256-STRING_HEADER
    cpx #>string_pool
    bcc @first
    cpx #>string_pool_end
    bcs @first
    dex
    stx r3
    lda r6
    sta (r2),y
    iny
    lda r7
    sta (r2),y
    dey
@first:
    ldx r1
    cpx #>string_pool
    bcc @done
    cpx #>string_pool_end
    bcs @done
    dec r1
    lda r4
    sta (r0),y
    iny
    lda r5
    sta (r0),y
@done:
    rts

;;; routine string_overwrite_character
; As string_overwrite, for one character.
;;; in: r4 r5, r13, X
    ldy #1
    lda (r4),y
    cmp #>string_pool
    bcc @general
    cmp #>string_pool_end
    bcs @general
    sta r7
    dey
    lda (r4),y
    sta r6
    ldy #2
    lda r13
    cmp (r4),y
    bcs @general
    tay
    txa
    sta (r6),y
    rts
@general:
    stx r15
    lda #r15
    sta r10
    ldx #0
    stx r11
    lda #1
    sta r14
    jmp string_overwrite

;;; routine string_overwrite
; Writes at most r14 characters of a string over those of the variable at r4 r5, from offset r13.
; A variable with fewer characters than are written is first padded with spaces to that many.
;;; in: r4 r5, r13, r14, r10 r11, A
    cmp r14
    bcs @counted
    sta r14
@counted:
    ldy #2
    lda (r4),y
    cmp r14
    bcc @rebuild
    tax
    dey
    lda (r4),y
    cmp #>string_pool
    bcc @rebuild
    cmp #>string_pool_end
    bcs @rebuild
    sta r7
    dey
    lda (r4),y
@write:                         ; over the X characters at A r7
    clc
    adc r13
    sta r6
    bcc @same_page
    inc r7
@same_page:
    txa
    sec
    sbc r13
    bcc @done
    cmp r14
    bcc @cut
    lda r14
@cut:
    tax
    beq @done
    lda r10                     ; the string may be part of the same text
    cmp r6
    lda r11
    sbc r7
    bcc @last_first
    ldy #0
@forwards:
    lda (r10),y
    sta (r6),y
    iny
    dex
    bne @forwards
@done:
    rts
@last_first:
    txa
    tay
@backwards:
    dey
    lda (r10),y
    sta (r6),y
    tya
    bne @backwards
    rts
@rebuild:                       ; in a temporary, since a new block may move the string
    dec string_top+1            ; which may be a freed temporary itself
    jsr string_open
    jsr string_block
    ldy #2
    lda (r4),y
    tay
    lda r6
    ldx r7
    jsr append_text
    lda r14
    sec
    sbc string_length
    bcc @padded
    tax
    lda #' '
    jsr append_repeated
@padded:
    lda string_top+1
    sta r7
    lda #0
    ldx string_length
    jsr @write
    jsr string_assign_built_r4
    inc string_top+1
    rts
