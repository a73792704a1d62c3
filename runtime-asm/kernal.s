; Calls into the KERNAL. While its ROM is in, it has the interrupts, so the clock stands still.

;;; variable kernal_saved 2 unguarded

;;; routine kernal_enter
; Brings the KERNAL's ROM in. Keeps the flags, except that interrupts are allowed.
;;; clobbers:
;;; uses kernal_workspace
    php
    pha
    php
    sei
    pla
    sta kernal_saved
    lda VIC_IRQ_ENABLE
    sta kernal_saved+1
    lda #0
    sta VIC_IRQ_ENABLE      ; the KERNAL would never acknowledge a raster interrupt
    lda #BANKS_KERNAL
    sta CPU_PORT
    lda #$81
    sta CIA1_INTERRUPTS
    pla
    plp
    cli
    rts

;;; routine kernal_leave
; Undoes `kernal_enter`, and keeps the flags that the KERNAL returned.
;;; clobbers:
    sei
    php
    pha
    lda #BANKS_IO
    sta CPU_PORT
;;; if linked(sid_timer)
    lda CIA1_CONTROL_B
    and #8                  ; the serial bus has used the timer for one count
    beq @timed
    jsr sid_timer_start
@timed:
;;; endif
;;; if !linked(tick_interrupt)
    lda #$7F
    sta CIA1_INTERRUPTS
    lda CIA1_INTERRUPTS
;;; endif
    lda kernal_saved+1
    sta VIC_IRQ_ENABLE
    lda kernal_saved
    and #4                  ; the flag that held interrupts off
    beq @allow
    pla
    plp
    rts
@allow:
    pla
    plp
    cli
    rts

;;; equates
KERNAL_COLUMN = $D3
KERNAL_ROW = $D6
KERNAL_PEN = $0286
KERNAL_SCREEN_PAGE = $0288
KERNAL_PLOT = $FFF0

;;; data kernal_cursor 3 unguarded
; The column, row and pen that the program and the KERNAL last agreed on.
    .byte $FF, $FF, $FF

;;; routine kernal_lend_screen
; Has the KERNAL print on our screen. It gets our cursor and pen only when they have changed, so
; that a program may also set the KERNAL's own.
;;; if !named($DD00) && !named($0288)
;;; if TEXT_MOVES
    lda text_page
;;; else
    lda #>text_screen
;;; endif
    cmp KERNAL_SCREEN_PAGE
    sta KERNAL_SCREEN_PAGE
    bne @move
    ldx text_y
    ldy text_x
    cpy kernal_cursor
    bne @move
    cpx kernal_cursor+1
    beq @moved
@move:
    ldx text_y
    ldy text_x
    sty kernal_cursor
    stx kernal_cursor+1
    cpy #TEXT_COLUMNS
    bcc @plot
    ldy #0                  ; our cursor rests past a full line
    inx
@plot:
    cpx #TEXT_ROWS
    bcc @row
    ldx #TEXT_ROWS-1
@row:
    jsr kernal_enter
    clc
    jsr KERNAL_PLOT
    jsr kernal_leave
@moved:
;;; if !named($0286)
    lda pen_colour
    cmp kernal_cursor+2
    beq @coloured
    sta kernal_cursor+2
    sta KERNAL_PEN
@coloured:
;;; endif
;;; endif
    lda KERNAL_COLUMN
    sta kernal_before
    lda KERNAL_ROW
    sta kernal_before+1
    rts

;;; variable kernal_before 2 unguarded

;;; routine kernal_take_cursor
; Follows the KERNAL's cursor, if the call has moved it.
;;; if !named($DD00) && !named($0288)
    lda KERNAL_COLUMN
    ldx KERNAL_ROW
    cmp kernal_before
    bne @moved
    cpx kernal_before+1
    beq @done
@moved:
    cmp #TEXT_COLUMNS
    bcc @column
    sbc #TEXT_COLUMNS       ; its lines are two rows long
@column:
    cpx #TEXT_ROWS
    bcs @done
    sta text_x
    sta kernal_cursor
    stx text_y
    stx kernal_cursor+1
@done:
;;; endif
    rts
