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
; The picture is its width and height, and then a code and a colour for each cell. If r12 is not 0,
; blank cells are left out.
;;; in: r8 r9, r11, r13, r12
    ldy #0
    lda (r8),y
    sta r14
    iny
    lda (r8),y
    sta r10
@row:
    ldy r13
    lda #40
    jsr cell_find_row
    lda r11
    sta r6
    ldx r14
@cell:
    lda r8
    clc
    adc #2
    sta r8
    bcc @read
    inc r9
@read:
    ldy #1
    lda (r8),y
    sta r4
    dey
    lda (r8),y
    cmp #' '
    bne @draw
    ldy r12
    bne @next
@draw:
    ldy r6
    cpy r5
    bcs @next
    sta (r0),y
    lda r4
    sta (r2),y
@next:
    inc r6
    dex
    bne @cell
    inc r13
    dec r10
    bne @row
    rts
