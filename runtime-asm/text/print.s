; Writing text at the cursor. While a string is printed, r21 r22 point at what is left of it and
; r23 is its length; everything called from here keeps those three.

;;; flag little_text
; For programs that print only a few times: routines that are smaller, and slower.

;;; routine screen_code
; Turns PETSCII into a screen code. Each run of 32 codes moves as a whole.
;;; in: A
;;; out: A
;;; clobbers: A Y
;;; pure
    pha
    lsr
    lsr
    lsr
    lsr
    lsr
    tay
    pla
    eor @moves,y
    rts
@moves:
    .byte $80, $00, $40, $C0, $40, $C0, $80, $00

;;; routine petscii_code
; Turns a screen code into the PETSCII that shows it, without its reverse video.
;;; in: A
;;; out: A
;;; clobbers: A Y
;;; pure
    and #$7F
    pha
    lsr
    lsr
    lsr
    lsr
    lsr
    tay
    pla
    eor @moves,y
    rts
@moves:
    .byte $40, $00, $80, $C0

;;; buffer screen_codes 256 page table
;;; hook startup
    ldx #0
@code:
    txa
    jsr screen_code
    sta screen_codes,x
    inx
    bne @code

;;; routine text_cell
; Points r0 r1 at the text screen and r2 r3 at colour RAM, for row A and column X. Keeps X.
    sta r0
    asl
    asl
    adc r0
    ldy #0
    sty r1
    asl
    asl
    rol r1
    asl
    rol r1
    stx r0
    adc r0
    sta r0
    sta r2
    lda r1
    adc #>COLOUR_RAM
    sta r3
;;; if TEXT_MOVES
    and #3
    adc text_page
;;; else
    eor #>(COLOUR_RAM^text_screen)
;;; endif
    sta r1
    rts

;;; routine print_centred_line
;;; in: A X, Y
;;; resets text_x
    pha
    jsr cursor_centre
    pla
;;; falls into print_line

;;; routine print_line
; Prints a string without control codes, and starts a new line.
;;; in: A X, Y
    jsr print_text
;;; falls into print_newline

;;; routine print_newline
;;; if linked(console_set)
    lda console_left
;;; else
    lda #0
;;; endif
    sta text_x
    ldx text_y
    inx
    beq @scroll
    cpx console_bottom
    bcs @scroll
    stx text_y
    rts
@scroll:
    ldx console_bottom
    dex
    stx text_y
    jmp console_scroll_up

;;; routine print_text
; Prints a string, and shows control codes as characters.
;;; in: A X, Y
    sta r21
    stx r22
    sty r23
    tya
    beq @done
;;; if TEXT_MODE && !linked(little_text)
;;; if HIRES_MODE || MULTICOLOUR_MODE
    bit screen_mode
    bmi @by_glyph
;;; endif
@row:
    lda console_right
    sec
    sbc text_x
    beq @wrap
    bcs @room
@wrap:
    jsr print_newline
    jmp @row
@room:
    ldx text_x
    cmp r23
    bcc @cut
    lda r23
@cut:
    sta r4                      ; the characters that go on this row
    lda text_y
    cmp #TEXT_ROWS
    bcs @written
    jsr text_cell
    ldy r4
    dey
@character:
    lda (r21),y
    tax
    lda screen_codes,x
    sta (r0),y
    lda pen_colour
    sta (r2),y
    dey
    bpl @character
@written:
    lda r4
    clc
    adc text_x
    sta text_x
    lda r23
    sec
    sbc r4
    beq @done
    sta r23
    lda r4
    clc
    adc r21
    sta r21
    bcc @row
    inc r22
    bcs @row                    ; always
;;; endif
;;; if !TEXT_MODE || HIRES_MODE || MULTICOLOUR_MODE || linked(little_text)
@by_glyph:
    jsr print_next_byte
    jsr print_glyph
    lda r23
    bne @by_glyph
;;; endif
@done:
    rts

;;; routine print_next_byte
; Takes a byte from the string being printed into A.
    ldy #0
    lda (r21),y
    dec r23
    inc r21
    bne @done
    inc r22
@done:
    rts

;;; routine print_glyph
; Prints one character, and shows a control code as a character.
;;; in: A
    ldx text_x
    cpx console_right
    bcc @room
    pha
    jsr print_newline
    pla
@room:
    ldx text_y
    cpx #TEXT_ROWS
    bcs @written
;;; if TEXT_MODE && !linked(little_text)
    tax
    lda screen_codes,x
;;; else
    jsr screen_code
;;; endif
    jsr text_put
@written:
    inc text_x
    rts

;;; routine text_put
; Draws screen code A at the cursor, which must be on the screen.
;;; if TEXT_MODE && (HIRES_MODE || MULTICOLOUR_MODE)
    bit screen_mode
    bmi @on_bitmap
;;; endif
;;; if TEXT_MODE
    pha
    lda text_y
    ldx text_x
    jsr text_cell
    pla
    sta (r0),y
    lda pen_colour
    sta (r2),y
    rts
;;; endif
;;; if HIRES_MODE || MULTICOLOUR_MODE
@on_bitmap:
    jmp bitmap_character
;;; endif

;;; routine text_peek
; The screen code at a column and a row of the text screen, or 0 outside it.
;;; in: X, A
;;; out: A
    cmp #TEXT_ROWS
    bcs @outside
    cpx #TEXT_COLUMNS
    bcs @outside
    jsr text_cell
    lda (r0),y
    rts
@outside:
    lda #0
    rts

;;; data tab_width 1 style
    .byte 4

;;; routine print_tab
; Moves to the next tab stop, without erasing what it passes.
    lda text_x
    cmp console_right
    bcc @room
    jsr print_newline
@room:
    lda tab_width
    beq @done
    lda #0
@stop:
    clc
    adc tab_width
    bcs @off_the_row
    cmp text_x
    beq @stop
    bcc @stop
    sta text_x
    cmp console_right
    bcc @done
@off_the_row:
    jmp print_newline
@done:
    rts

;;; equates
CONTROL_PEN = 1
CONTROL_PAPER = 2
CONTROL_MOVE = 3
CONTROL_LOCATE = 4
CONTROL_CLEAR = 5
CONTROL_TAB = 9
CONTROL_LINE_FEED = 10
CONTROL_RETURN = 13
FIRST_GLYPH = 31

;;; routine print_character
; Prints one character, or obeys a control code that takes no operand.
;;; in: A
    cmp #FIRST_GLYPH
    bcc @control
    jmp print_glyph
@control:
    cmp #CONTROL_TAB
    bne @not_tab
    jmp print_tab
@not_tab:
    cmp #CONTROL_CLEAR
    bne @not_clear
    jmp screen_clear
@not_clear:
    cmp #CONTROL_RETURN
    beq @new_line
    cmp #CONTROL_LINE_FEED
    beq @new_line
    rts
@new_line:
    jmp print_newline

;;; routine print_controlled
; Prints a string and obeys the control codes in it.
;;; in: A X, Y
    sta r21
    stx r22
    sty r23
@run:
    ldy #0
@scan:
    cpy r23
    beq @plain
    lda (r21),y
    cmp #FIRST_GLYPH
    bcc @plain
    iny
    bne @scan
@plain:
    sty r20
    lda r23
    sec
    sbc r20
    pha
    tya
    clc
    adc r21
    pha
    lda r22
    tax
    adc #0
    pha
    lda r21
    jsr print_text
    pla
    sta r22
    pla
    sta r21
    pla
    sta r23
    beq @done
    jsr print_next_byte
    tax
    beq @run
    cmp #CONTROL_CLEAR
    bcc @with_operands
    jsr print_character
    jmp @run
@with_operands:
    ldy r23
    beq @done
    jsr print_next_byte
    cpx #CONTROL_PAPER
    beq @paper
    bcs @cursor
    cmp #$FF                    ; stands for black
    bne @pen
    lda #0
@pen:
    and #$0F
    sta pen_colour
    jmp @run
@paper:
    jsr text_set_paper_and_border
    jmp @run
@cursor:
    ldy r23
    beq @done
    cpx #CONTROL_MOVE
    beq @move
    jsr cursor_to_column
    jsr print_next_byte
    jsr cursor_to_row
    jmp @run
@move:
    jsr cursor_move_across
    jsr print_next_byte
    jsr cursor_move_down
    jmp @run
@done:
    rts

;;; routine print_repeated
; Prints a character a number of times, and shows a control code as a character.
;;; in: r21, A
    sta r23
    tax
    beq @done
@again:
    lda r21
    jsr print_glyph
    dec r23
    bne @again
@done:
    rts
