; Clearing and scrolling the console. The whole screen has loops of its own, which are faster and
; smaller than the general ones in area.s.

;;; equates
TEXT_LAST_ROW = 960

;;; routine console_is_whole
; Sets Z if the console covers the screen.
    jsr screen_columns
    eor console_right
    sta r0
    lda console_bottom
    eor #TEXT_ROWS
    ora r0
    ora console_left
    ora console_top
    rts

;;; routine console_cls
; Clears the console and homes the cursor.
    jsr cursor_home
;;; if linked(scroll_start)
    jsr console_is_whole
    bne @part
    jmp screen_clear
@part:
;;; endif
    jsr area_of_console
    jmp area_clear

;;; routine screen_cls
; Clears the whole screen, and homes the cursor in the console.
    jsr cursor_home
;;; falls into screen_clear

;;; routine screen_clear
;;; if linked(scroll_start)
    bit scroll_is_on
    bpl @still
    jmp panels_clear
@still:
;;; endif
;;; if TEXT_MODE && (HIRES_MODE || MULTICOLOUR_MODE)
    bit screen_mode
    bmi @on_bitmap
;;; endif
;;; if TEXT_MODE && TEXT_MOVES
    lda #0
    sta r12
    sta r13
    lda #TEXT_COLUMNS
    sta r14
    lda #TEXT_ROWS
    sta r15
    jmp area_clear
;;; elseif TEXT_MODE
;;; if linked(few_clears)
@PARTS = 4
;;; else
@PARTS = 5
;;; endif
    ldy empty_tile
    ldx #1000/@PARTS
@cells:
    tya
    .repeat @PARTS, part
    sta text_screen-1 + 1000/@PARTS*part,x
    .endrepeat
    lda pen_colour
    .repeat @PARTS, part
    sta COLOUR_RAM-1 + 1000/@PARTS*part,x
    .endrepeat
    dex
    bne @cells
    rts
;;; endif
;;; if HIRES_MODE || MULTICOLOUR_MODE
@on_bitmap:
    jmp bitmap_clear
;;; endif

;;; routine console_scroll_up
;;; if linked(scroll_start)
    bit scroll_is_on
    bpl @still
    jmp panel_scroll_up
@still:
;;; endif
;;; if linked(console_set)
    jsr console_is_whole
    beq @whole
    jsr area_of_console
    jmp area_scroll_up
@whole:
;;; endif
;;; if TEXT_MODE && (HIRES_MODE || MULTICOLOUR_MODE)
    bit screen_mode
    bmi @on_bitmap
;;; endif
;;; if TEXT_MODE && TEXT_MOVES
    jsr area_of_console
    jmp area_scroll_up
;;; elseif TEXT_MODE && linked(little_text)
    ldx #7
@pointer:
    lda @starts,x
    sta r0,x
    dex
    bpl @pointer
    ldx #4
    ldy #@SHORT
@cell:
    lda (r4),y
    sta (r0),y
    lda (r6),y
    sta (r2),y
    iny
    bne @cell
    inc r1
    inc r3
    inc r5
    inc r7
    dex
    bne @cell
    ldy #TEXT_COLUMNS-1
@blank:
    lda empty_tile
    sta (r0),y
    lda pen_colour
    sta (r2),y
    dey
    bpl @blank
    rts
; The first page is short by this much, so that the fourth ends at the last row.
@SHORT = 1024-TEXT_LAST_ROW
@starts:
    .word text_screen-@SHORT, COLOUR_RAM-@SHORT
    .word text_screen+TEXT_COLUMNS-@SHORT, COLOUR_RAM+TEXT_COLUMNS-@SHORT
;;; elseif TEXT_MODE
    ldx #TEXT_COLUMNS-1
@column:
    jsr column_up
    lda empty_tile
    sta text_screen+TEXT_LAST_ROW,x
    lda pen_colour
    sta COLOUR_RAM+TEXT_LAST_ROW,x
    dex
    bpl @column
    rts
;;; endif
;;; if HIRES_MODE || MULTICOLOUR_MODE
@on_bitmap:
    jmp bitmap_scroll_up
;;; endif

;;; routine console_clear_characters
; Blanks a number of characters from the cursor on, from row to row; 0 means all of its row.
;;; in: A
    ldy text_x
    tax
    bne @counted
    jsr console_columns
    ldy console_left
@counted:
    ldx text_y
@row:
    stx r13
    sty r12
    sta r14
    tax
    lda console_right
    sec
    sbc r12
    bcc @done
    cmp r14
    bcs @fits
    sta r14
@fits:
    txa
    sec
    sbc r14
    pha
    lda r13
    pha
    lda #1
    sta r15
    jsr area_cls
    pla
    tax
    inx
    ldy console_left
    pla
    beq @done
    cpx console_bottom
    bcc @row
@done:
    rts
