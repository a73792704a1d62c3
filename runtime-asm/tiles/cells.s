; Characters at a column and row of the text screen. What falls outside it is left out.

;;; routine cell_find
; Points r0 r1 at the start of row Y, and r2 r3 at its colours. Sets the carry if there is no such
; row or no column X.
;;; clobbers: A
    cpy #25
    bcs @outside
    cpx #40
    bcs @outside
    sty r0
    tya
    asl
    asl
    adc r0
    asl
    sta r0
    lda #0
    asl r0
    rol
    asl r0
    rol
    sta r1
    ora #>COLOUR_RAM
    sta r3
    lda r1
;;; if TEXT_MOVES
    ora text_page
;;; else
    ora #>text_screen
;;; endif
    sta r1
    lda r0
    sta r2
@outside:
    rts

;;; routine tile_at
;;; in: X, Y
;;; out: A
    jsr cell_find
    lda #' '
    bcs @outside
    txa
    tay
    lda (r0),y
@outside:
    rts

;;; routine put_tile
; In the colour of the pen.
;;; in: A, X, Y
;;; clobbers: A
    sta r4
    jsr cell_find
    bcs @outside
    sty r6
    txa
    tay
    lda r4
    sta (r0),y
    lda pen_colour
    sta (r2),y
    ldy r6
@outside:
    rts

;;; routine put_tile_run
; Writes the code r4 in the pen's colour from column X of row Y, across to before column r7 if r6 is
; 1, or down to before row r7 if it is 40.
;;; in: r4, X, Y, r7, r6
    jsr cell_find
    bcs @done
    lda r6
    lsr
    stx r5
    lda #40
    bcs @limit
    sty r5
    lda #25
@limit:
    cmp r7
    bcc @count
    lda r7
@count:
    sec
    sbc r5
    bcc @done
    beq @done
    stx r5
    tax
    ldy r5
@cell:
    lda r4
    sta (r0),y
    lda pen_colour
    sta (r2),y
    tya
    clc
    adc r6
    tay
    bcc @next
    inc r1
    inc r3
@next:
    dex
    bne @cell
@done:
    rts

;;; routine cell_find_row
; Points at the start of row Y as cell_find does. Gives in r5 the columns that there are, up to A.
    cmp #40
    bcc @limit
    lda #40
@limit:
    sta r5
    ldx #0
    jsr cell_find
    bcc @done
    stx r5
@done:
    rts

;;; routine put_tiles
; A block of consecutive codes from r8 on, r9 wide and r10 high, but only before column r12 and row r13.
;;; in: r8, r9, r10, r11, r14, r12, r13
@row:
    lda #0
    ldy r14
    cpy r13
    bcs @find
    lda r12
@find:
    jsr cell_find_row
    ldy r11
    ldx r9
@cell:
    cpy r5
    bcs @next
    lda r8
    sta (r0),y
    lda pen_colour
    sta (r2),y
@next:
    inc r8
    iny
    dex
    bne @cell
    inc r14
    dec r10
    bne @row
    rts

;;; routine put_text_picture
; The picture is its width and height, and then for each row its codes and its colours. Its corner is
; in the signed column r11 and row r13. If bit 7 of r12 is set, blank cells are left out.
;;; in: r8 r9, r11, r13, r12
    ldy #1
    lda (r8),y
    sta r10
    dey
    lda (r8),y
    sta r14
    ldx r11
    cpx #40
    bcc @cut_right
    clc
    adc r11
    bcc @done
    beq @done
    pha
    tya
    tax
    sbc r11
    tay
    pla
@cut_right:                         ; A cells from the picture's column Y are in the screen's from X
    sta r5
    txa
    eor #$FF
    sec
    adc #40
    cmp r5
    bcs @first_cell
    sta r5
@first_cell:
    dec r5
    iny
    tya
    sec
    adc r8
    ldy r9
@row:
    bcc @codes
    iny
@codes:
    sta r8
    sty r9
    clc
    adc r14
    bcc @colours
    iny
@colours:
    sta r6
    sty r7
    ldy r13
    cpy #25
    bcs @next_row
    cpx #40                         ; after the first row that shows, X is the way to the next
    beq @along
    jsr cell_find
@along:
    txa
    ldx #40
    clc
    adc r0
    sta r0
    sta r2
    bcc @cells
    inc r1
    inc r3
@cells:
    ldy r5
@cell:
    lda (r8),y
    cmp #' '
    beq @blank
@draw:
    sta (r0),y
    lda (r6),y
    sta (r2),y
@next:
    dey
    bpl @cell
@next_row:
    inc r13
    lda r6
    ldy r7
    clc
    adc r14
    dec r10
    bne @row
@done:
    rts
@blank:
    bit r12
    bpl @draw
    bmi @next
