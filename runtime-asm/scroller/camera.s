; SCROLL TILEMAP: which part of the map shows.
;
; The VIC moves the picture by up to seven pixels. For the eighth, it changes to another page, on
; which the characters are a cell further on. That page is drawn while the program waits for a frame,
; for the cell that the present speed leads to; if the program turns, or never waits, it is drawn at
; once. Pairs of words here are x and y, so that an index of 0 or 2 picks an axis.

;;; claim scroll_page $8000 1024
;;; claim idle_pattern $BFFF 1
; What the VIC shows on a line that is in no row.

;;; variable scroll_layout 64 unguarded
; As `scroller.rs` writes it.

;;; equates
map_limits = scroll_layout          ; the furthest position, in pixels
map_last_cells = scroll_layout+4
map_tile_sizes = scroll_layout+8    ; in characters
map_steps = scroll_layout+12        ; from one tile to the next
map_sizes = scroll_layout+16        ; in tiles
map_row_lows = scroll_layout+20     ; tables of the address of each row
map_row_highs = scroll_layout+22
map_cells = scroll_layout+24
map_colours_offset = scroll_layout+26 ; from a table of screen codes to that of their colours
window_top = scroll_layout+28
window_rows = scroll_layout+29
window_corner_y = scroll_layout+30  ; where a sprite is at its top
window_has_guard = scroll_layout+31 ; $FF if it moves up and down above a panel
map_code_lows = scroll_layout+32    ; a table for each cell of a tile, at 4 * row + column; the
map_code_highs = scroll_layout+48   ; first entry is for no tile
WINDOW_COLUMNS = 39
PAGE_DRAWN = $FF

;;; data window_end_y 1 unguarded
; The first y at which a sprite is wholly below the window.
    .byte $FF
;;; variable scroll_is_on 1 unguarded
;;; variable scroll_position 4 unguarded
;;; variable view_cell 4 unguarded
;;; variable view_page 1 unguarded
; The cell at the top left from the next frame on, and the page that has it.
;;; variable swap_is_due 1 unguarded
;;; variable goal_cell 4 unguarded
;;; variable goal_step 1 unguarded
; The cell that the other page is being drawn for, and how far that has got.
;;; variable resting_controls 2 unguarded

;;; routine scroll_start
; Shows the map with the layout at r4 r5, from a position.
;;; in: r4 r5, r0 r1, r2 r3
;;; uses raster_schedule scroll_split
;;; if !handled(scroll_to)
;;; uses scroll_idle
;;; endif
;;; waits for ticks
    jsr scroll_stop
    ldy #63
@layout:
    lda (r4),y
    sta scroll_layout,y
    dey
    bpl @layout
    iny
    sty idle_pattern
    lda VIC_CONTROL_1
    and #$0F
    sta resting_controls
    lda VIC_CONTROL_2
    and #$0F
    sta resting_controls+1
    lda #>text_screen
    sta view_page
    jsr scroll_aim
    jsr scroll_jump
;;; if !linked(scroll_colours)
    lda window_top
    tay
    clc
    adc window_rows
    sta r2
@row:
    lda page_row_lows,y
    sta r0
    lda page_row_highs,y
    ora #>COLOUR_RAM
    sta r1
    sty r3
    lda only_colour
    ldy #TEXT_COLUMNS-1
@cell:
    sta (r0),y
    dey
    bpl @cell
    ldy r3
    iny
    cpy r2
    bcc @row
;;; endif
    lsr wait_is_spent
    dec moved_in_frame              ; only a program that moves in every frame may trail
    jmp wait_vertical_blank
;;; hook text_coming 10
    jsr scroll_stop
;;; hook bitmap_coming 10
    jsr scroll_stop

;;; variable only_colour 1 unguarded

;;; routine scroll_one_colour
; The map that is about to start has only this colour. If all are so, no colours need move.
;;; in: A
;;; clobbers:
    sta only_colour
    rts

;;; routine scroll_stop
; Leaves the characters that are showing on the text screen.
;;; unguarded
;;; clobbers:
;;; waits for ticks
;;; entry scroll_abandon
; The same, before the program's last words.
;;; clobbers:
    bit scroll_is_on
    bpl @done
    pha
    txa
    pha
    tya
    pha
    lda #0
    sta wait_is_spent
    sta trailed_frames
    jsr wait_vertical_blank
    sta scroll_is_on
    sta swap_is_due
    lda resting_controls
    ldx resting_controls+1
    ldy #>text_screen
    jsr show_controls
    jsr show_columns
    lda window_rows
    sta copy_rows
    lda #0
@rows:
    pha
    ldx #0
    ldy #>text_screen
    jsr copy_view_rows
    pla
    clc
    adc #ROWS_A_COPY
    cmp window_rows
    bcc @rows
    ldx window_top
    ldy window_rows
@edge:                              ; the column that the border hid was never drawn
    lda page_row_lows,x
    sta @blank+1
    lda page_row_highs,x
    ora #>text_screen
    sta @blank+2
    txa
    pha
    ldx #WINDOW_COLUMNS
    lda #' '
@blank:
    sta $FFFF,x
    pla
    tax
    inx
    dey
    bne @edge
    pla
    tay
    pla
    tax
    pla
@done:
    rts

;;; variable scroll_was_on 1 unguarded

;;; routine scroll_pause
; For a time without interrupts, in which there can be no split.
    lda scroll_is_on
    sta scroll_was_on
    jmp scroll_stop

;;; routine scroll_restart
; Ends the pause, and keeps the scratch.
    bit scroll_was_on
    bmi @paused
    rts
@paused:
    jsr scroll_borrow_scratch
    ldx #3
@byte:
    lda scroll_position,x
    sta r0,x
    dex
    bpl @byte
    lda #>text_screen
    sta view_page
    jsr scroll_aim
    jsr scroll_jump
    jmp scroll_return_scratch

;;; routine scroll_aim
; Keeps the position in r0 to r3 on the map, and gives its cell in r4 to r7.
    ldx #2
@axis:
    lda r1,x
    bpl @positive
    lda #0
    sta r0,x
    sta r1,x
@positive:
    lda map_limits,x
    cmp r0,x
    lda map_limits+1,x
    sbc r1,x
    bcs @inside
    lda map_limits,x
    sta r0,x
    lda map_limits+1,x
    sta r1,x
@inside:
    lda r1,x
    sta r5,x
    lda r0,x
    .repeat 3
    lsr r5,x
    ror
    .endrepeat
    sta r4,x
    dex
    dex
    bpl @axis
    rts

;;; routine scroll_to
;;; in: r0 r1, r2 r3
;;; waits for ticks
    bit scroll_is_on
    bpl @done
    lda trailed_frames
    sta r14
    lda #0
    sta trailed_frames
    sta wait_is_spent
    jsr scroll_aim
    ldx #3
@same_cell:
    lda r4,x
    cmp view_cell,x
    bne @crosses
    dex
    bpl @same_cell
    jsr scroll_foresee
@stays:
    php
    sei
    jsr scroll_take_position
    plp
    jmp note_move
@done:
    rts
@crosses:
    bit swap_is_due
    bpl @settled
    jsr wait_vertical_blank
    lda #TRAILED_ENOUGH
    sta r14
@settled:
    lda swap_is_due
    ora copy_is_running
    bne @done                       ; only a handler finds this so
    ldx #2
@axis:
    lda r4,x
    sec
    sbc view_cell,x
    tay
    lda r5,x
    sbc view_cell+1,x
    iny
    bne @carried
    clc
    adc #1
@carried:
    cmp #0
    bne scroll_jump
    cpy #3
    bcs scroll_jump
    dex
    dex
    bpl @axis
    jsr scroll_set_goal
;;; if linked(scroll_idle)
    jsr trail_if_late
    bcs @stays
;;; endif
    lsr r12
    jmp scroll_cross
;;; falls into scroll_jump

;;; routine scroll_jump
; To a cell that is not next to the view's.
    jsr scroll_set_goal
    jsr fetch_all_rows
    lda #FIRST_COPY_STEP
    sta goal_step
    sec
    ror r12
;;; falls into scroll_cross

;;; routine scroll_cross
; Finishes the other page, and has it show from the next frame on. Bit 7 of r12 is set after a jump.
    lda #0
    bit goal_step
    bmi @drawn
@draw:
    jsr draw_step
    bit goal_step
    bpl @draw
    lda #1
@drawn:
    sta r13
;;; if linked(scroll_colours)
    jsr colours_need_time
    sta r14
    jsr time_left
    cmp r14
    bcs @in_time
    jsr wait_vertical_blank
@in_time:
;;; endif
    php
    sei
    ldx #3
@exchange:                          ; the page that is left is ready for a turn back
    lda view_cell,x
    sta goal_cell,x
    lda r4,x
    sta view_cell,x
    dex
    bpl @exchange
    stx swap_is_due
    lda r13
    ora scroller_intruded
    sta scroller_intruded
    bit r12
    bpl @near
    stx goal_cell+1                 ; no such cell
@near:
    stx scroll_is_on
    lda view_page
    eor #>(scroll_page^text_screen)
    sta view_page
    jsr scroll_take_position
;;; if linked(scroll_colours)
    lda #0
    sta coloured_rows
    sta rows_to_colour
    lda split_due
    cmp #NO_LINE
    bne @early
    jsr colour_head_start
    jsr scroll_catch_up
@early:
;;; endif
    plp
    jmp note_move

;;; routine scroll_take_position
    ldx #3
@byte:
    lda r0,x
    sta scroll_position,x
    dex
    bpl @byte
    rts

;;; routine scroll_set_goal
; The other page is for the cell in r4 to r7.
    ldx #3
@byte:
    lda r4,x
    cmp goal_cell,x
    beq @same
    sta goal_cell,x
    lda #0
    sta goal_step
@same:
    dex
    bpl @byte
    rts

;;; routine scroll_foresee
; Makes the goal the cell that a move from `scroll_position` to r0 to r3 leads to first.
    bit swap_is_due
    bmi @done
    ldx #2
@axis:                              ; r8 is the frames until it crosses, and r9 the way
    lda #$FF
    sta r8,x
    lda r0,x
    sec
    sbc scroll_position,x
    beq @next
    sta r9,x
    bmi @back
    tay
    lda r4,x
    cmp map_last_cells,x
    lda r5,x
    sbc map_last_cells+1,x
    bcs @next
    lda r0,x
    eor #7
    jmp @time
@back:
    eor #$FF
    tay
    iny
    lda r4,x
    ora r5,x
    beq @next
    lda r0,x
@time:
    and #7
    cpy #2
    bcc @timed
    lsr
@timed:
    sta r8,x
@next:
    dex
    dex
    bpl @axis
    lda r8
    cmp r10
    bcc @first
    lda r10
    bmi @done
@first:
    ldx #2
@step:
    cmp r8,x
    bne @stepped
    ldy r9,x
    bmi @down
    inc r4,x
    bne @stepped
    inc r5,x
    jmp @stepped
@down:
    ldy r4,x
    bne @low
    dec r5,x
@low:
    dec r4,x
@stepped:
    dex
    dex
    bpl @step
    jmp scroll_set_goal
@done:
    rts

;;; routine panels_clear
    lda window_top
    ldx #0
    jsr @rows
    jsr panel_below
    ldx r13
@rows:
    stx r13
    sta r15
    ldx #0
    stx r12
    ldx #TEXT_COLUMNS
    stx r14
    jmp area_cls

;;; routine panel_below
; Sets the area to the rows below the map, and gives how many they are.
    lda #0
    sta r12
    lda #TEXT_COLUMNS
    sta r14
    lda window_top
    clc
    adc window_rows
    sta r13
    lda #TEXT_ROWS
    sec
    sbc r13
    sta r15
    rts

;;; routine panel_scroll_up
    jsr panel_below
    jmp rectangle_scroll_up
