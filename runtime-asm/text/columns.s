; Code that moves column X of the whole text screen, and its colours, with no loop. It would be
; large in the file, so it is written at start-up, each from the code for its first row.

;;; equates
ROW_CODE_SIZE = 12
OPCODE_RTS = $60

;;; routine column_unroll
; Writes X rows of code at r0 r1, from the row at r2 r3, whose addresses move on by A Y each time.
    sta r4
    sty r5
@row:
    ldy #0
@instruction:
    lda (r2),y
    sta (r0),y
    iny
    lda (r2),y
    sta (r0),y
    clc
    adc r4
    sta (r2),y
    iny
    lda (r2),y
    sta (r0),y
    adc r5
    sta (r2),y
    iny
    cpy #ROW_CODE_SIZE
    bne @instruction
    lda #OPCODE_RTS
    sta (r0),y
    tya
    clc
    adc r0
    sta r0
    bcc @same_page
    inc r1
@same_page:
    dex
    bne @row
    rts

;;; data column_up_row
    lda text_screen+TEXT_COLUMNS,x
    sta text_screen,x
    lda COLOUR_RAM+TEXT_COLUMNS,x
    sta COLOUR_RAM,x

;;; buffer column_up 289 table
;;; hook startup
    lda #<column_up
    sta r0
    lda #>column_up
    sta r1
    lda #<column_up_row
    sta r2
    lda #>column_up_row
    sta r3
    ldx #TEXT_ROWS-1
    lda #TEXT_COLUMNS
    ldy #0
    jsr column_unroll

;;; data column_down_row
    lda text_screen+TEXT_LAST_ROW-TEXT_COLUMNS,x
    sta text_screen+TEXT_LAST_ROW,x
    lda COLOUR_RAM+TEXT_LAST_ROW-TEXT_COLUMNS,x
    sta COLOUR_RAM+TEXT_LAST_ROW,x

;;; buffer column_down 289 table
;;; hook startup
    lda #<column_down
    sta r0
    lda #>column_down
    sta r1
    lda #<column_down_row
    sta r2
    lda #>column_down_row
    sta r3
    ldx #TEXT_ROWS-1
    lda #256-TEXT_COLUMNS
    ldy #$FF
    jsr column_unroll

;;; data column_left_row
    lda text_screen+1,x
    sta text_screen,x
    lda COLOUR_RAM+1,x
    sta COLOUR_RAM,x

;;; buffer column_left 301 table
;;; hook startup
    lda #<column_left
    sta r0
    lda #>column_left
    sta r1
    lda #<column_left_row
    sta r2
    lda #>column_left_row
    sta r3
    ldx #TEXT_ROWS
    lda #TEXT_COLUMNS
    ldy #0
    jsr column_unroll

;;; data column_right_row
    lda text_screen,x
    sta text_screen+1,x
    lda COLOUR_RAM,x
    sta COLOUR_RAM+1,x

;;; buffer column_right 301 table
;;; hook startup
    lda #<column_right
    sta r0
    lda #>column_right
    sta r1
    lda #<column_right_row
    sta r2
    lda #>column_right_row
    sta r3
    ldx #TEXT_ROWS
    lda #TEXT_COLUMNS
    ldy #0
    jsr column_unroll

;;; routine column_clear
; Blanks column X, five rows at a time.
    ldy #5
@rows:
    lda empty_tile
    .repeat 5, part
    sta text_screen+200*part,x
    .endrepeat
    lda pen_colour
    .repeat 5, part
    sta COLOUR_RAM+200*part,x
    .endrepeat
    txa
    clc
    adc #TEXT_COLUMNS
    tax
    dey
    bne @rows
    rts
