; Printing more than a string at a time.

;;; routine print_buffer
; Prints any number of bytes, and obeys the control codes that take no operand. If A is not 0,
; letters are in ASCII.
;;; in: r21 r22, r23 r20, A
    pha
@next:
    lda r23
    bne @byte
    lda r20
    beq @done
    dec r20
@byte:
    jsr print_next_byte
    tax
    pla
    pha
    beq @print
    txa
    and #$DF
    cmp #$41
    bcc @print
    cmp #$5B
    bcs @print
    cpx #$60
    bcs @letter
    ora #$80
@letter:
    tax
@print:
    txa
    jsr print_character
    jmp @next
@done:
    pla
    rts

;;; buffer frame_characters 9 working

;;; routine print_rectangle
; Sets the pen to X, and fills a rectangle of the console with the character A.
;;; in: r12, r13, r14, r15, A, X
;;; resets pen_colour text_x text_y
    ldy #8
@character:
    sta frame_characters,y
    dey
    bpl @character
    bmi print_box               ; always
;;; falls into print_frame

;;; routine print_frame
; Sets the pen to X, and draws a box from the nine characters of a string. Any that are missing are
; spaces.
;;; in: r0 r1, r2, r12, r13, r14, r15, X
;;; resets pen_colour text_x text_y
    ldy #8
@character:
    lda #' '
    cpy r2
    bcs @store
    lda (r0),y
@store:
    sta frame_characters,y
    dey
    bpl @character
print_box:
    txa
    and #$0F
    sta pen_colour
    lda r14
    beq @done
    ldy #0                      ; the first of the row's three characters
    ldx r15
    beq @done
@row:
    sty r16
    lda r12
    ldx r13
    jsr cursor_locate
    lda text_y
    cmp console_bottom
    bcs @done
    lda r14
    sta r17
;;; if TEXT_MODE && (HIRES_MODE || MULTICOLOUR_MODE)
    bit screen_mode
    bmi @on_bitmap
;;; endif
;;; if TEXT_MODE
    jsr print_box_row
    jmp @next_row
;;; endif
;;; if !TEXT_MODE || HIRES_MODE || MULTICOLOUR_MODE
@on_bitmap:
    ldy r16
@cell:
    lda text_x
    cmp console_right
    bcs @next_row
    lda frame_characters,y
    jsr print_glyph
    ldy r16
    iny
    dec r17
    beq @next_row
    lda r17
    cmp #1
    bne @cell
    iny
    bne @cell                   ; always
;;; endif
@next_row:
    inc r13
    ldy #3
    dec r15
    beq @below
    lda r15
    cmp #1
    bne @row
    ldy #6
    bne @row                    ; always
@below:
    lda #1
    jsr cursor_move_down
    lda #0
    jmp cursor_to_column
@done:
    rts

;;; routine print_box_row
; Writes r17 cells of the text screen from the cursor, as far as the console goes, with the three of
; frame_characters from r16 on.
    lda console_right
    sec
    sbc text_x
    bcc @done
    beq @done
    cmp r17
    bcc @cut
    lda r17
@cut:
    sta r4
    lda text_y
    cmp #TEXT_ROWS
    bcs @done
    ldx text_x
    jsr text_cell
    ldy r16
    ldx frame_characters+1,y
    ldy r4
@middle:
    dey
    lda pen_colour
    sta (r2),y
    lda screen_codes,x
    sta (r0),y
    tya
    bne @middle
    ldx r16
    ldy r4
    cpy r17
    bne @first
    dey
    lda frame_characters+2,x
    jsr @write
@first:
    ldy #0
    ldx r16
    lda frame_characters,x
@write:
    tax
    lda screen_codes,x
    sta (r0),y
@done:
    rts
