; Rectangles of character cells. An area is r12 (left), r13 (top), r14 (width) and r15 (height); it
; lies on the screen and is not empty. These routines use r0 to r19.

;;; routine area_of_console
    lda console_left
    sta r12
    lda console_top
    sta r13
    jsr console_columns
    sta r14
    jsr console_rows
    sta r15
    rts

;;; routine area_confine
; Cuts any rectangle in r12 to r15 to the screen. Sets the carry if nothing is left.
    jsr screen_columns
    ldx #0
    jsr @axis
    bcs @done
    lda #TEXT_ROWS
    inx
@axis:
    sec
    sbc r12,x
    bcc @empty
    cmp r14,x
    bcs @fits
    sta r14,x
@fits:
    lda #0
    cmp r14,x
@done:
    rts
@empty:
    sec
    rts

;;; routine area_cls
; Clears any rectangle.
;;; in: r12, r13, r14, r15
    jsr area_confine
    bcs @done
    jmp area_clear
@done:
    rts

;;; routine area_clear
;;; if TEXT_MODE && (HIRES_MODE || MULTICOLOUR_MODE)
    bit screen_mode
    bmi @on_bitmap
;;; endif
;;; if TEXT_MODE
    lda r13
    ldx r12
    jsr text_cell
    ldx r15
@row:
    ldy r14
    dey
@cell:
    lda empty_tile
    sta (r0),y
    lda pen_colour
    sta (r2),y
    dey
    bpl @cell
    jsr area_next_row
    dex
    bne @row
    rts
;;; endif
;;; if HIRES_MODE || MULTICOLOUR_MODE
@on_bitmap:
    lda r12
    sta r17
    lda r14
    sta r16
@bitmap_cell:
    lda r17
    ldy r13
    jsr bitmap_character_cell
    lda #32
    sta glyph
    jsr bitmap_glyph
    inc r17
    dec r16
    bne @bitmap_cell
    inc r13
    dec r15
    bne @on_bitmap
    rts
;;; endif

;;; routine area_next_row
; Moves the pointers of text_cell down a row. Keeps X and Y.
    lda r0
    clc
    adc #TEXT_COLUMNS
    sta r0
    sta r2
    bcc @done
    inc r1
    inc r3
@done:
    rts

;;; routine area_remember_row
; Copies the pointers of text_cell to r4 r5 and r6 r7. Keeps X and Y.
    lda r0
    sta r4
    sta r6
    lda r1
    sta r5
    lda r3
    sta r7
    rts

;;; routine area_scroll_up
; Each of the four scrolls moves the area by one cell, and blanks the edge that comes free.
    jsr area_shift_up
    jmp area_clear

;;; routine area_shift_up
; Each of the four shifts moves the area by one cell, and then narrows it to the edge that comes
; free.
;;; if TEXT_MODE && (HIRES_MODE || MULTICOLOUR_MODE)
    bit screen_mode
    bmi @on_bitmap
;;; endif
;;; if TEXT_MODE
    lda r13
    ldx r12
    jsr text_cell
    ldx r15
    bne @next                   ; always
@row:
    jsr area_remember_row
    jsr area_next_row
    ldy r14
    dey
    jsr area_copy_row
@next:
    dex
    bne @row
    beq @edge
;;; endif
;;; if HIRES_MODE || MULTICOLOUR_MODE
@on_bitmap:
    ldx #1
    jsr area_shift_bitmap_back
;;; endif
@edge:
    ldx #1
;;; falls into area_far_edge

;;; routine area_far_edge
; Narrows the area to its last column if X is 0, or its last row if X is 1.
    lda r12,x
    clc
    adc r14,x
    sta r12,x
    dec r12,x
;;; falls into area_near_edge

;;; routine area_near_edge
; Narrows the area to its first column if X is 0, or its first row if X is 1.
    lda #1
    sta r14,x
    rts

;;; routine area_copy_row
; Copies cells Y down to 0 from the pointers of text_cell to the remembered ones. Keeps X.
@cell:
    lda (r0),y
    sta (r4),y
    lda (r2),y
    sta (r6),y
    dey
    bpl @cell
    rts

;;; routine area_shift_down
;;; if TEXT_MODE && (HIRES_MODE || MULTICOLOUR_MODE)
    bit screen_mode
    bmi @on_bitmap
;;; endif
;;; if TEXT_MODE
    ldx r15
    dex
    txa
    clc
    adc r13
    ldx r12
    jsr text_cell
    ldx r15
    bne @next                   ; always
@row:
    jsr area_remember_row
    lda r0
    sec
    sbc #TEXT_COLUMNS
    sta r0
    sta r2
    bcs @same_page
    dec r1
    dec r3
@same_page:
    ldy r14
    dey
    jsr area_copy_row
@next:
    dex
    bne @row
    beq @edge
;;; endif
;;; if HIRES_MODE || MULTICOLOUR_MODE
@on_bitmap:
    ldx #1
    jsr area_shift_bitmap_on
;;; endif
@edge:
    ldx #1
    jmp area_near_edge

;;; routine area_remember_next_cell
; Points r4 r5 and r6 r7 one cell to the right of the pointers of text_cell. Keeps X and Y.
    jsr area_remember_row
    inc r4
    inc r6
    bne @done
    inc r5
    inc r7
@done:
    rts

;;; routine area_shift_left
    ldy r14
    dey
    beq @edge
;;; if TEXT_MODE && (HIRES_MODE || MULTICOLOUR_MODE)
    bit screen_mode
    bmi @on_bitmap
;;; endif
;;; if TEXT_MODE
    sty r8
    lda r13
    ldx r12
    jsr text_cell
    ldx r15
@row:
    jsr area_remember_next_cell
    ldy #0
@cell:
    lda (r4),y
    sta (r0),y
    lda (r6),y
    sta (r2),y
    iny
    cpy r8
    bne @cell
    jsr area_next_row
    dex
    bne @row
    beq @edge
;;; endif
;;; if HIRES_MODE || MULTICOLOUR_MODE
@on_bitmap:
    ldx #0
    jsr area_shift_bitmap_back
;;; endif
@edge:
    ldx #0
    jmp area_far_edge

;;; routine area_shift_right
    ldy r14
    dey
    beq @edge
;;; if TEXT_MODE && (HIRES_MODE || MULTICOLOUR_MODE)
    bit screen_mode
    bmi @on_bitmap
;;; endif
;;; if TEXT_MODE
    dey
    sty r8
    lda r13
    ldx r12
    jsr text_cell
    ldx r15
@row:
    jsr area_remember_next_cell
    ldy r8
    jsr area_copy_row
    jsr area_next_row
    dex
    bne @row
    beq @edge
;;; endif
;;; if HIRES_MODE || MULTICOLOUR_MODE
@on_bitmap:
    ldx #0
    jsr area_shift_bitmap_on
;;; endif
@edge:
    ldx #0
    jmp area_near_edge

;;; routine area_shift_bitmap_back
; Shifts an area of the bitmap left if X is 0, or up if X is 1.
    lda r12,x
    ldy #1
    bne area_shift_bitmap       ; always
;;; falls into area_shift_bitmap_on

;;; routine area_shift_bitmap_on
; Shifts an area of the bitmap right if X is 0, or down if X is 1.
    lda r12,x
    clc
    adc r14,x
    tay
    dey
    tya
    ldy #$FF
area_shift_bitmap:
    sta r16,x                   ; r16 r17: the cell to fill
    sty r18                     ; where its contents come from: 1 or -1 along the axis
    stx r19
    lda r14,x
    bne @next_line              ; always
@line:
    pha
    lda r19
    eor #1
    tax
    lda r12,x
    sta r16,x
    lda r14,x
@cell:
    pha
    lda r16
    sta r0
    sta r2
    lda r17
    sta r1
    sta r3
    ldx r19
    lda r0,x
    clc
    adc r18
    sta r0,x
    jsr bitmap_copy_character
    lda r19
    eor #1
    tax
    inc r16,x
    pla
    sec
    sbc #1
    bne @cell
    ldx r19
    lda r16,x
    clc
    adc r18
    sta r16,x
    pla
@next_line:
    sec
    sbc #1
    bne @line
    rts

;;; buffer area_edge 80 working
; The characters, then the colours, of the edge that a rotation carries round.

;;; routine area_take_edge
; Stores the cells of an area that is one cell wide or high.
    lda #0
    beq area_swap_edge          ; always
;;; falls into area_put_edge

;;; routine area_put_edge
; Puts back the cells that area_take_edge stored.
    lda #$80
area_swap_edge:
;;; if TEXT_MODE && (HIRES_MODE || MULTICOLOUR_MODE)
    bit screen_mode
    bmi @on_bitmap
;;; endif
;;; if TEXT_MODE
    sta r8
    lda r13
    ldx r12
    jsr text_cell
    ldx #0
@row:
    ldy r14
    dey
@cell:
    bit r8
    bmi @put
    lda (r0),y
    sta area_edge,x
    lda (r2),y
    sta area_edge+TEXT_COLUMNS,x
@put:
    lda area_edge,x
    sta (r0),y
    lda area_edge+TEXT_COLUMNS,x
    sta (r2),y
    inx
    dey
    bpl @cell
    jsr area_next_row
    dec r15
    bne @row
    rts
;;; endif
;;; if HIRES_MODE || MULTICOLOUR_MODE
@on_bitmap:
    jmp area_clear              ; a bitmap has no characters to carry round
;;; endif

;;; routine area_keep_edge
; Stores an edge of the area and leaves the area as it was. X is the axis; the carry is set for
; the far edge.
    ldy #3
@save:
    lda r12,y
    pha
    dey
    bpl @save
    bcs @far
    jsr area_near_edge
    bcc @take                   ; always
@far:
    jsr area_far_edge
@take:
    jsr area_take_edge
    ldx #0
@restore:
    pla
    sta r12,x
    inx
    cpx #4
    bne @restore
    rts
