; From the map to the shadow.
;
; Tiles are unpacked into it one edge at a time. It holds 32 rows, used in turn, that
; are 41 bytes apart and slide along it with x; so nothing in it ever has to move, and it has room for
; a cell on each side of the view. The colours are SHADOW_PAGES further on.

;;; setting SHADOW_PAGES 6
;;; setting SHADOWS 1
;;; flag scroll_colours
; The cells of some map differ in colour.

;;; buffer scroll_shadow 256*SHADOW_PAGES*SHADOWS unguarded
; Its first 32 bytes take a column on its way to the rows.

;;; data shadow_row_lows
    .repeat 32+25, row
    .byte <(scroll_shadow+32+41*(row&31))
    .endrepeat
;;; data shadow_row_highs
    .repeat 32+25, row
    .byte >(scroll_shadow+32+41*(row&31))
    .endrepeat

;;; zeropage map_cell 4 working
; A cell of the map, until `map_locate` makes it a tile.
;;; zeropage map_inset 4 working
;;; zeropage map_pointer 2 working
;;; variable fetch_state 6 unguarded

;;; equates
fetch_count = fetch_state
fetch_pass = fetch_state+1
fetch_axis = fetch_state+2
fetch_row_number = fetch_state+3
fetch_x = fetch_state+4

;;; routine map_locate
; Gives the tile that `map_cell` is in, and in `map_inset` the place within it.
    ldx #2
@axis:
    ldy map_tile_sizes,x
    cpy #3
    beq @thirds
    dey
    tya
    and map_cell,x
    sta map_inset,x
    tya
@halve:
    lsr
    bcc @next
    lsr map_cell+1,x
    ror map_cell,x
    jmp @halve
@thirds:
    lda #0
    ldy #16
@bit:
    asl map_cell,x
    rol map_cell+1,x
    rol
    cmp #3
    bcc @smaller
    sbc #3
    inc map_cell,x
@smaller:
    dey
    bne @bit
    sta map_inset,x
@next:
    dex
    dex
    bpl @axis
    rts

;;; routine map_point
; Sets `map_pointer` to the tile that `map_locate` has found.
    ldy map_cell+2
    lda map_row_lows
    sta map_pointer
    lda map_row_lows+1
    sta map_pointer+1
    lda (map_pointer),y
    clc
    adc map_cell
    tax
    lda map_row_highs
    sta map_pointer
    lda map_row_highs+1
    sta map_pointer+1
    lda (map_pointer),y
    adc map_cell+1
    sta map_pointer+1
    stx map_pointer
    rts

;;; routine map_tile_at
; The tile at a pixel of the map, or 255 beyond it.
;;; in: map_cell map_cell+1, map_cell+2 map_cell+3
;;; out: A
    bit scroll_is_on
    bpl @none
    .repeat 2, axis
    lda map_cell+2*axis
    .repeat 3
    lsr map_cell+2*axis+1
    ror
    .endrepeat
    sta map_cell+2*axis
    .endrepeat
    jsr map_locate
    .repeat 2, axis
    lda map_cell+2*axis
    cmp map_sizes+2*axis
    lda map_cell+2*axis+1
    sbc map_sizes+2*axis+1
    bcs @none
    .endrepeat
    jsr map_point
    ldy #0
    lda (map_pointer),y
    rts
@none:
    lda #$FF
    rts

;;; routine fetch
; Unpacks `fetch_count` cells from `map_cell` on, along the axis X, to the address A Y. It takes one
; pass for each cell across a tile.
;;; unguarded
    stx fetch_axis
    sta @code+1
    sty @code+2
;;; if linked(scroll_colours)
    sta @colour+1
    tya
    clc
    adc #SHADOW_PAGES
    sta @colour+2
;;; endif
    lda map_tile_sizes,x
    sta @size+1
    lda map_steps,x
    sta @step_low+1
    lda map_steps+1,x
    sta @step_high+1
    jsr map_locate
    jsr map_point
    lda #0
    sta fetch_pass
@pass:
    lda map_pointer
    sta @tile+1
    lda map_pointer+1
    sta @tile+2
    lda map_inset+2
    asl
    asl
    ora map_inset
    tax
    lda map_code_lows,x
    sta @codes+1
;;; if linked(scroll_colours)
    adc map_colours_offset
    sta @colours+1
;;; endif
    lda map_code_highs,x
    sta @codes+2
;;; if linked(scroll_colours)
    adc map_colours_offset+1
    sta @colours+2
;;; endif
    ldx fetch_pass
    clc
@tile:
    ldy $FFFF
    iny
@codes:
    lda $FFFF,y
@code:
    sta $FFFF,x
;;; if linked(scroll_colours)
@colours:
    lda $FFFF,y
@colour:
    sta $FFFF,x
;;; endif
    lda @tile+1
@step_low:
    adc #0
    sta @tile+1
    lda @tile+2
@step_high:
    adc #0
    sta @tile+2
    txa
@size:
    adc #0
    tax
    cpx fetch_count
    bcc @tile
    ldx fetch_axis
    inc map_inset,x
    lda map_inset,x
    cmp map_tile_sizes,x
    bcc @same_tile
    lda #0
    sta map_inset,x
    lda map_pointer
    clc
    adc map_steps,x
    sta map_pointer
    lda map_pointer+1
    adc map_steps+1,x
    sta map_pointer+1
@same_tile:
    inc fetch_pass
    lda fetch_pass
    cmp map_tile_sizes,x
    bcs @done
    jmp @pass
@done:
    rts

;;; routine goal_edge
; Sets `map_cell` to the goal, moved A cells along the axis X.
    pha
    ldy #3
@byte:
    lda goal_cell,y
    sta map_cell,y
    dey
    bpl @byte
    pla
    clc
    adc map_cell,x
    sta map_cell,x
    bcc @done
    inc map_cell+1,x
@done:
    rts

;;; routine fetch_all_rows
    ldx window_rows
@row:
    dex
    stx fetch_row_number
    txa
    jsr fetch_row
    ldx fetch_row_number
    bne @row
    rts

;;; routine fetch_row
; Row A of the goal's window.
    ldx #2
    jsr goal_edge
    lda #WINDOW_COLUMNS
    sta fetch_count
    lda map_cell+2
    and #31
    tax
    lda shadow_row_lows,x
    clc
    adc map_cell
    pha
    lda shadow_row_highs,x
    adc map_cell+1
    tay
    pla
    ldx #0
    jmp fetch

;;; routine fetch_column
; Column A of the goal's window.
;;; unguarded
    ldx #0
    jsr goal_edge
    lda map_cell
    sta fetch_x
    lda map_cell+1
    sta fetch_x+1
    lda window_rows
    sta fetch_count
    lda #<scroll_shadow
    ldy #>scroll_shadow
    ldx #2
    jsr fetch
    lda goal_cell+2
    and #31
    tax
    ldy #0
    clc
@row:
    lda shadow_row_lows,x
    adc fetch_x
    sta @code+1
;;; if linked(scroll_colours)
    sta @colour+1
;;; endif
    lda shadow_row_highs,x
    adc fetch_x+1
    sta @code+2
;;; if linked(scroll_colours)
    adc #SHADOW_PAGES
    sta @colour+2
    lda scroll_shadow+256*SHADOW_PAGES,y
@colour:
    sta $FFFF
;;; endif
    lda scroll_shadow,y
@code:
    sta $FFFF
    inx
    iny
    cpy window_rows
    bcc @row
    rts
