; From the shadow to the two pages and to colour RAM.

;;; equates
ROWS_A_COPY = 5
FIRST_COPY_STEP = 2
FEW_SPRITES = 12                    ; with more, the colours need a longer start

;;; data page_row_lows
    .repeat 25, row
    .byte <(40*row)
    .endrepeat
;;; data page_row_highs
    .repeat 25, row
    .byte >(40*row)
    .endrepeat

;;; routine draw_step
; Goes on with the other page: step 0 fetches the new column, 1 the new row, and the rest copy.
    lda goal_step
    bmi @done
    cmp #FIRST_COPY_STEP
    bcs @copy
    inc goal_step
    asl
    tax
    lda goal_cell,x
    sec
    sbc view_cell,x
    beq draw_step
    bpl @far_edge
    lda #0
    dex
    bmi @column
    jmp fetch_row
@far_edge:
    lda #WINDOW_COLUMNS-1
    dex
    bmi @column
    ldx window_rows
    dex
    txa
    jmp fetch_row
@column:
    jmp fetch_column
@copy:
    sbc #FIRST_COPY_STEP
    pha
    lda window_rows
    clc
    adc window_has_guard            ; the guard row stays blank until the page shows
    sta copy_rows
    lda goal_cell
    sta copy_offset
    lda goal_cell+1
    sta copy_offset+1
    lda view_page
    eor #>(scroll_page^text_screen)
    sta copy_page
    pla
    pha
    ldx goal_cell+2
    jsr copy_from_shadow
    pla
    clc
    adc #ROWS_A_COPY
    cmp copy_rows
    bcc @more
    lda #PAGE_DRAWN-FIRST_COPY_STEP-1
@more:
    adc #FIRST_COPY_STEP
    sta goal_step
@done:
    rts

;;; variable copy_rows 1 unguarded
;;; variable copy_offset 2 unguarded
;;; variable copy_page 1 unguarded
;;; variable copy_first 1 unguarded
;;; variable copy_is_running 1 unguarded

;;; routine copy_view_rows
; Five rows of the view from row A, to page Y. X is 0 for characters, and SHADOW_PAGES for colours.
    pha
    sty copy_page
    lda view_cell
    sta copy_offset
    txa
    clc
    adc view_cell+1
    sta copy_offset+1
    pla
    ldx view_cell+2
;;; falls into copy_from_shadow

;;; routine copy_from_shadow
; Five rows from row A, or the last five of `copy_rows`, of a window whose top is at map row X.
;;; unguarded
    clc
    adc #ROWS_A_COPY
    cmp copy_rows
    bcc @inside
    lda copy_rows
@inside:
    sec
    sbc #ROWS_A_COPY
    sta copy_first
    clc
    adc window_top
    tay
    txa
    adc copy_first
    and #31
    tax
    clc
    .repeat ROWS_A_COPY, row
    lda shadow_row_lows+row,x
    adc copy_offset
    sta @cells+6*row+1
    lda shadow_row_highs+row,x
    adc copy_offset+1
    sta @cells+6*row+2
    lda page_row_lows+row,y
    sta @cells+6*row+4
    lda page_row_highs+row,y
    ora copy_page
    sta @cells+6*row+5
    .endrepeat
    ldx #WINDOW_COLUMNS-1
@cells:
    .repeat ROWS_A_COPY
    lda $FFFF,x
    sta $FFFF,x
    .endrepeat
    dex
    bpl @cells
    rts

;;; variable coloured_rows 1 unguarded
;;; variable rows_to_colour 1 unguarded
;;; variable work_is_owed 1 unguarded
;;; variable guard_is_owed 1 unguarded

;;; routine colour_behind_beam
; Colour RAM has no second page. A row's colours move once the beam has shown it for the last time.
    php
    sei
    lda coloured_rows
    cmp window_rows
    bcs @done
    adc #ROWS_A_COPY
    cmp window_rows
    bcc @inside
    lda window_rows
@inside:
    tax
    clc
    adc window_top
    asl
    asl
    asl
    adc #55-1
    cmp VIC_RASTER
    bcs @done
    bit VIC_CONTROL_1
    bmi @done
    stx rows_to_colour
    jsr scroll_catch_up
@done:
    plp
    rts

;;; routine colour_head_start
; What is left for the next frame must keep ahead of the beam, which on NTSC is back sooner.
    lda #ROWS_A_COPY
    ldx is_ntsc
;;; if linked(multiplexer)
    bne @double
    ldx shown_count
    cpx #FEW_SPRITES+1
    bcs @chosen
    rts
@double:
;;; else
    beq @done
;;; endif
    asl
    cmp window_rows
    bcc @chosen
    lda window_rows
@chosen:
    cmp rows_to_colour
    bcc @done
    sta rows_to_colour
    sta work_is_owed
@done:
    rts

;;; routine scroll_catch_up
; Does what cannot wait for the program. Interrupts are held before and after, but not meanwhile.
    lda copy_is_running
    bne @done
    lda #1
    sta copy_is_running
    sta scroller_intruded
@more:
;;; if linked(scroll_colours)
    lda coloured_rows
    cmp rows_to_colour
    bcs @coloured
    cli
    ldx window_rows
    stx copy_rows
    ldx #SHADOW_PAGES
    ldy #>COLOUR_RAM
    jsr copy_view_rows
    sei
    lda coloured_rows
    clc
    adc #ROWS_A_COPY
    sta coloured_rows
    bne @more
@coloured:
;;; endif
    lda guard_is_owed
    beq @caught_up
    lda #0
    sta guard_is_owed
    cli
    jsr guard_row_swap
    sei
    jmp @more
@caught_up:
    sta work_is_owed
    sta copy_is_running
@done:
    rts

;;; routine guard_row_swap
; Draws the last row of the page that now shows, and blanks that of the other.
;;; unguarded
    ldy window_rows
    dey
    tya
    clc
    adc view_cell+2
    and #31
    tax
    lda shadow_row_lows,x
    clc
    adc view_cell
    sta @cell+1
    lda shadow_row_highs,x
    adc view_cell+1
    sta @cell+2
    lda page_row_lows,y
    sta @shown+1
    sta @guard+1
    lda page_row_highs,y
    ora view_page
    sta @shown+2
    eor #>(scroll_page^text_screen)
    sta @guard+2
    ldx #TEXT_COLUMNS-1
@cell:
    lda $FFFF,x
@shown:
    sta $FFFF,x
    lda #' '
@guard:
    sta $FFFF,x
    dex
    bpl @cell
    rts

;;; routine scroll_show_tile
; Draws a tile whose top left cell is at r0 to r3, wherever it shows or is about to.
;;; in: r0 r1, r2 r3, A
    bit scroll_is_on
    bpl @done
    sta r4
    inc r4
    ldy map_tile_sizes+2
@row:
    dey
    sty r6
    ldx map_tile_sizes
@column:
    dex
    stx r5
    jsr scroll_show_cell
    ldx r5
    bne @column
    ldy r6
    bne @row
@done:
    rts

;;; routine scroll_show_cell
; The cell at column r5 and row r6 of that tile. r8 and r10 become its place in the window, plus 1.
    ldx #2
    lda r6
    jsr @offset
    bne @outside
    ldx window_rows
    inx
    cpx r10
    bcc @outside
    ldx #0
    lda r5
    jsr @offset
    bne @outside
    lda #WINDOW_COLUMNS+1
    cmp r8
    bcs @near
@outside:
    rts
@offset:
    sec
    adc r0,x
    tay
    lda r1,x
    adc #0
    pha
    tya
    sec
    sbc view_cell,x
    sta r8,x
    pla
    sbc view_cell+1,x
    rts
@near:
    lda r6
    asl
    asl
    ora r5
    tax
    lda map_code_lows,x
    sta r12
    lda map_code_highs,x
    sta r13
    ldy r4
    lda (r12),y
    sta r7
;;; if linked(scroll_colours)
    lda r12
    adc map_colours_offset
    sta r12
    lda r13
    adc map_colours_offset+1
    sta r13
    lda (r12),y
    sta r9
;;; endif
    lda r2
    clc
    adc r6
    and #31
    tax
    lda shadow_row_lows,x
    clc
    adc r0
    sta r12
    lda shadow_row_highs,x
    adc r1
    sta r13
    ldy r5
    lda r7
    sta (r12),y
;;; if linked(scroll_colours)
    lda r13
    adc #SHADOW_PAGES
    sta r13
    lda r9
    sta (r12),y
;;; endif
    dec r8
    dec r10
    bit swap_is_due
    bpl @other_page
    lda #$FF                        ; the other page is still showing, and will not be kept
    sta goal_cell+1
    sta goal_step
    bne @view
@other_page:
    lda r8
    clc
    adc view_cell
    sec
    sbc goal_cell
    tay
    lda r10
    clc
    adc view_cell+2
    sec
    sbc goal_cell+2
    tax
    lda view_page
    eor #>(scroll_page^text_screen)
    sta r13
    bit goal_cell+1
    bmi @view
    lda window_has_guard
    jsr @put_code
@view:
    lda view_page
    sta r13
    ldx r10
    ldy r8
    lda window_has_guard
    and swap_is_due
    jsr @put_code
;;; if linked(scroll_colours)
    ldx r10
    cpx coloured_rows
    bcs @put
    lda #>COLOUR_RAM
    sta r13
    lda r9
    sta r7
    lda #0
;;; else
    rts
;;; endif
@put_code:                          ; r7 at column Y and row X of page r13; A is $FF to spare the last row
    clc
    adc window_rows
    sta r11
    cpx r11
    bcs @put
    cpy #WINDOW_COLUMNS
    bcs @put
    txa
    adc window_top
    tax
    lda page_row_lows,x
    sta r12
    lda page_row_highs,x
    ora r13
    sta r13
    lda r7
    sta (r12),y
@put:
    rts
