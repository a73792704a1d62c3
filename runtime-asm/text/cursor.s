; The text cursor, and the console that confines it.

;;; equates
TEXT_COLUMNS = 40
TEXT_ROWS = 25

;;; zeropage text_x 1 cursor
; Counts from the edge of the screen. After a character in the last column it rests on
; console_right, so that a full line and its new line take one row.

;;; zeropage text_y 1 cursor

;;; zeropage pen_colour 1 style
;;; hook startup
    lda #1
    sta pen_colour

;;; zeropage paper_colour 1 style

;;; routine text_set_paper_and_border
;;; in: A
;;; clobbers: A
    sta VIC_BORDER
;;; falls into text_set_paper

;;; routine text_set_paper
;;; in: A
;;; clobbers: A
;;; if linked(paper_colour)
    and #$0F
    sta paper_colour
;;; endif
    sta VIC_BACKGROUND
    rts

;;; data empty_tile 1 style
    .byte 32

;;; data console 4 style
; Right and bottom are the first column and row outside.
console_left:
    .byte 0
console_top:
    .byte 0
console_right:
    .byte TEXT_COLUMNS
console_bottom:
    .byte TEXT_ROWS

;;; routine text_mode_changed
; Opens the console to the whole screen and homes the cursor.
;;; clobbers: A
;;; sets console
;;; if linked(console_set)
    lda #0
    sta console_left
    sta console_top
    lda #TEXT_ROWS
    sta console_bottom
;;; endif
;;; if linked(console) && (MULTICOLOUR_MODE || linked(console_set))
    jsr screen_columns
    sta console_right
;;; endif
;;; if linked(text_x)
    jmp cursor_home
;;; else
    rts
;;; endif

;;; routine screen_columns
; The width of the whole screen in characters.
;;; out: A
;;; clobbers: A
;;; if MULTICOLOUR_MODE && (TEXT_MODE || HIRES_MODE)
    lda #TEXT_COLUMNS
    bit screen_mode
    bvc @done
    lsr
@done:
;;; elseif MULTICOLOUR_MODE
    lda #TEXT_COLUMNS/2
;;; else
    lda #TEXT_COLUMNS
;;; endif
    rts

;;; routine cursor_home
;;; clobbers: A
;;; if linked(console_set)
    lda console_left
    sta text_x
    lda console_top
;;; else
    lda #0
    sta text_x
;;; endif
    sta text_y
    rts

;;; routine cursor_locate
; Moves to a column and a row of the console.
;;; in: A, X
;;; clobbers: A
;;; if linked(console_set)
    jsr cursor_to_column
    txa
    jmp cursor_to_row
;;; else
    sta text_x
    stx text_y
    rts
;;; endif

;;; routine cursor_to_column
;;; in: A
;;; clobbers: A
;;; if linked(console_set)
    clc
    adc console_left
;;; endif
    sta text_x
    rts

;;; routine cursor_to_row
;;; in: A
;;; clobbers: A
;;; if linked(console_set)
    clc
    adc console_top
;;; endif
    sta text_y
    rts

;;; routine cursor_to_cell
; Moves to a cell, counting row after row.
;;; in: r0 r1
    jsr screen_columns
    sta r2
    ldx #$FF
    lda r0
    sec
@row:
    inx
    sbc r2
    bcs @row
    dec r1
    sec
    bpl @row
    clc
    adc r2
    jmp cursor_locate

;;; routine cursor_skip
; Moves right by an unsigned number of columns, and stops at the edge of the console.
;;; in: A
;;; clobbers: A X
    cmp #TEXT_COLUMNS
    bcc cursor_move_across
    lda #TEXT_COLUMNS
;;; falls into cursor_move_across

;;; routine cursor_move_across
; Moves by a signed number of columns, and stops at the edge of the console.
;;; in: A
;;; clobbers: A X
    ldx #0
    clc
    adc text_x
    jsr cursor_confine
    sta text_x
    rts

;;; routine cursor_move_down
; Moves by a signed number of rows, and stops at the edge of the console.
;;; in: A
;;; clobbers: A X
    ldx #1
    clc
    adc text_y
    jsr cursor_confine
    sta text_y
    rts

;;; routine cursor_confine
; Brings the signed sum in A and the flags into the console; X is 0 for a column and 1 for a row.
    bvs @far
    bmi @near
    cmp console_left,x
    bcc @near
    cmp console_right,x
    bcc @done
@far:
    lda console_right,x
    sec
    sbc #1
@done:
    rts
@near:
    lda console_left,x
    rts

;;; routine cursor_centre
; Moves to the column where text of this length is in the middle of the console.
;;; in: Y
;;; clobbers: A
    jsr console_columns
;;; entry cursor_centre_within
; Likewise, for the middle of the first A columns.
;;; in: Y, A
;;; clobbers: A
    sty r0
    sec
    sbc r0
    bcs @fits
    lda #0
@fits:
    lsr
    jmp cursor_to_column

;;; routine console_columns
;;; out: A
;;; clobbers: A
    lda console_right
;;; if linked(console_set)
    sec
    sbc console_left
;;; endif
    rts

;;; routine console_rows
;;; out: A
;;; clobbers: A
    lda console_bottom
;;; if linked(console_set)
    sec
    sbc console_top
;;; endif
    rts

;;; routine console_set
; Confines text to the rectangle with these corners, cut to the screen, and homes the cursor.
;;; in: r0, r1, r2, r3
;;; sets console
    jsr screen_columns
    ldx #0
    jsr @axis
    lda #TEXT_ROWS
    inx
    jsr @axis
    jmp cursor_home
@axis:
    tay
    lda r2,x
    cmp r0,x
    bcc @far_known              ; an end before the start means the edge of the screen
    sty r4
    cmp r4
    bcs @far_known
    tay
    iny
@far_known:
    tya
    sta console_right,x
    cmp r0,x
    beq @last
    bcs @near
@last:
    dey
    sty r0,x
@near:
    lda r0,x
    sta console_left,x
    rts

;;; equates
CONSOLE_SLOT_COUNT = 4

;;; data console_slots 24 lasting
; For each saved console: left, top, right, bottom, and the cursor's column and row.
    .byte 0, 0, TEXT_COLUMNS, TEXT_ROWS, 0, 0
    .byte 0, 0, TEXT_COLUMNS, TEXT_ROWS, 0, 0
    .byte 0, 0, TEXT_COLUMNS, TEXT_ROWS, 0, 0
    .byte 0, 0, TEXT_COLUMNS, TEXT_ROWS, 0, 0

;;; variable console_number 1 style

;;; routine console_slot
; Makes console A the current one, and gives its offset in console_slots in X.
    and #CONSOLE_SLOT_COUNT-1
    sta console_number
    asl
    adc console_number
    asl
    tax
    rts

;;; routine console_save
;;; in: A
    jsr console_slot
    ldy #0
@edge:
    lda console,y
    sta console_slots,x
    inx
    iny
    cpy #4
    bne @edge
;;; falls into console_save_cursor

;;; routine console_save_cursor
    lda console_number
    jsr console_slot
    lda text_x
    sta console_slots+4,x
    lda text_y
    sta console_slots+5,x
    rts

;;; routine console_restore
; Goes back to a saved console, at the place where its cursor was left.
;;; in: A
;;; uses console_set
    pha
    jsr console_save_cursor
    pla
    jsr console_slot
    ldy #0
@edge:
    lda console_slots,x
    sta console,y
    inx
    iny
    cpy #4
    bne @edge
    lda console_slots,x
    sta text_x
    lda console_slots+1,x
    sta text_y
    rts

;;; variable cursor_marks 8 lasting
; A column and a row for each console.

;;; routine cursor_mark_index
    lda console_number
    asl
    tax
    rts

;;; routine cursor_memorize
;;; clobbers: A X
    jsr cursor_mark_index
    lda text_x
    sta cursor_marks,x
    lda text_y
    sta cursor_marks+1,x
    rts

;;; routine cursor_remember
;;; clobbers: A X
    jsr cursor_mark_index
    lda cursor_marks,x
    sta text_x
    lda cursor_marks+1,x
    sta text_y
    rts
