; Flood filling.

;;; equates
; Scratch. The fill takes a cell at a time, and queues it with the pixels that it filled on each edge:
; the bits of the top and the bottom line, and one bit for each line at the sides.
paint_pair = r8 ; the area's colour in both halves
paint_from = r9
from_column = paint_from+2
from_edges = paint_from+3
from_line = paint_from+7
paint_field = r17 ; points at a page of the ring, if handlers have their own
paint_head = r19
paint_tail = r20
paint_seeds = r21
; In hires, a byte's pixels of the area's colour are `and paint_ones`, `eor paint_zeros`.
paint_ones = r22
paint_zeros = r23
paint_matches = paint_cell
paint_fills = paint_cell+8
to_edges = paint_cell+16
to_column = paint_cell+21
to_line = paint_cell+22
paint_entry = paint_cell+23 ; the line of the seeds, or a side
paint_back = paint_cell+24 ; the edge that they are on
paint_changed = paint_cell+25
paint_highs = paint_cell+26
paint_both = paint_cell+27
paint_ring = paint_cell+28
LEFT_SIDE = $80
RIGHT_SIDE = $81
paint_run_tops = paint_runs
paint_run_ends = paint_runs+40

;;; buffer paint_cell 29 working

;;; buffer paint_runs 80 working
; For each column, a run of whole cells that are filled, and need not be tried from above or below:
; its first line, or $FF if there is none, and the line after its last.

;;; buffer paint_queue 2048 page unguarded
; A ring of cells whose neighbours are still to be tried, with a page for each byte of `paint_from`.

;;; buffer paint_handler_queue 2048 page unguarded
; The ring is too large to save, so handlers have their own.

;;; buffer paint_window 40 working
; The bits of each column that are inside the clipping window.

;;; routine paint
; Fills the area of one colour around a pixel, unless that colour is the border.
;;; in: X A, Y r3, r9
    jsr clip_test
    bcc @nothing
    sty from_line
    lda r1
    jsr bitmap_locate
    sty paint_entry
    jsr point_located
    cmp r9
    beq @nothing
    cmp pen_colour
    bne @fill
@nothing:
    rts
@fill:
    sta paint_pair
    asl
    asl
    asl
    asl
    ora paint_pair
    sta paint_pair
    lda dot_mask
    sta paint_seeds
    lda from_line
    and #$F8
    sta to_line
    tay
    sec
    lda cell_pixels
    sbc bitmap_lines,y
    tax
    lda cell_pixels+1
    sbc bitmap_lines+256,y
    lsr
    txa
    ror
    lsr
    lsr
    sta to_column
;;; if linked(clip)
    lda cell_pixels
    pha
    lda cell_pixels+1
    pha
    jsr paint_find_window
    pla
    sta cell_pixels+1
    pla
    sta cell_pixels
;;; endif
    lda #$FF
    ldx #39
@no_run:
    sta paint_run_tops,x
    dex
    bpl @no_run
    lda #0
    sta paint_head
    sta paint_tail
;;; if shared(paint_queue)
    sta paint_field
    php
    pla
    and #4                  ; the flag that holds interrupts off
;;; if linked(tick_giving_way)
    ora tick_is_running
;;; endif
    beq @own_ring
    lda #>paint_handler_queue
    bne @ring
@own_ring:
    lda #>paint_queue
@ring:
    sta paint_ring
;;; endif
    ldx #4
    ldy paint_entry
    jsr paint_try
;;; falls into paint_neighbours

;;; routine paint_neighbours
    ldy paint_head
    cpy paint_tail
    bne @take
    rts
@take:
    inc paint_head
;;; if shared(paint_queue)
    lda paint_ring
    sta paint_field+1
    .repeat 8, field
    lda (paint_field),y
    sta paint_from+field
    inc paint_field+1
    .endrepeat
;;; else
    .repeat 8, field
    lda paint_queue+256*field,y
    sta paint_from+field
    .endrepeat
;;; endif
    ldx from_column
    stx to_column
    ldy from_edges
    beq @below
    sec                             ; A is from_line
    sbc #8
    bcc @below
    cmp paint_run_tops,x
    bcc @try_above
    cmp paint_run_ends,x
    bcc @below
@try_above:
    sta to_line
    sty paint_seeds
    sec
    lda paint_from
    sbc #<320
    sta cell_pixels
    lda paint_from+1
    sbc #>320
    sta cell_pixels+1
    ldx #1
    ldy #7
    jsr paint_try
    ldx from_column
@below:
    ldy from_edges+1
    beq @left
    lda from_line
    cmp #200-8
    bcs @left
    adc #8
    cmp paint_run_tops,x
    bcc @try_below
    cmp paint_run_ends,x
    bcc @left
@try_below:
    sta to_line
    sty paint_seeds
    clc
    lda paint_from
    adc #<320
    sta cell_pixels
    lda paint_from+1
    adc #>320
    sta cell_pixels+1
    ldx #0
    ldy #0
    jsr paint_try
@left:
    lda from_line
    sta to_line
    lda from_edges+2
    beq @right
    ldx from_column
    dex
    bmi @right
    sta paint_seeds
    stx to_column
    sec
    lda paint_from
    sbc #8
    sta cell_pixels
    lda paint_from+1
    sbc #0
    sta cell_pixels+1
    ldx #3
    ldy #RIGHT_SIDE
    jsr paint_try
@right:
    lda from_edges+3
    beq @next
    ldx from_column
    inx
    cpx #40
    bcs @next
    sta paint_seeds
    stx to_column
    lda paint_from
    adc #8
    sta cell_pixels
    lda paint_from+1
    adc #0
    sta cell_pixels+1
    ldx #2
    ldy #LEFT_SIDE
    jsr paint_try
@next:
    jmp paint_neighbours

;;; routine paint_try
; Fills what has the area's colour and joins `paint_seeds`, in the cell at cell_pixels. The seeds are
; on its line or side Y, and X is that edge.
    stx paint_back
    sty paint_entry
    jsr bitmap_find_pair
    lda (cell_pair),y
    eor paint_pair
    tax
;;; if HIRES_MODE && MULTICOLOUR_MODE
    bit screen_mode
    bvs @wide
;;; endif
;;; if HIRES_MODE || !MULTICOLOUR_MODE
    and #$0F
    bne @paper_known
    lda pen_colour              ; erasing what is already clear would never end
    cmp paper_colour
    beq @paper_known
    dey
@paper_known:
    sty paint_zeros
    tya
    cpx #$10
    bcs @ink_known
    eor #$FF
@ink_known:
    sta paint_ones
;;; endif
;;; if HIRES_MODE && MULTICOLOUR_MODE
    jmp @known
@wide:
;;; endif
;;; if MULTICOLOUR_MODE
    jsr paint_choose_slots
;;; endif
@known:
    ldy paint_entry
    bmi @side
    lda (cell_pixels),y
;;; if MULTICOLOUR_MODE
    jsr paint_match
;;; else
    and paint_ones
    eor paint_zeros
;;; endif
    and paint_seeds
    bne @side
@done:
    rts
@side:
    ldy #7
    lda (cell_pixels),y
    .repeat 7
    dey
    cmp (cell_pixels),y
    bne @mixed
    .endrepeat
;;; if MULTICOLOUR_MODE
    jsr paint_match
;;; else
    and paint_ones
    eor paint_zeros
;;; endif
    beq @done
;;; if linked(clip)
    ldx to_line
    cpx clip_window+2
    bcc @mixed
    ldx to_column
    and paint_window,x
    tax
    lda to_line
    ora #7
    cmp clip_window+6
    beq @inside
    bcs @mixed
@inside:
    txa
;;; endif
    cmp #$FF
    beq @whole
@mixed:
    jmp paint_mixed
@whole:
    .repeat 4, edge
    sta to_edges+edge
    .endrepeat
    ldx to_column
    lda to_line
    adc #8-1
    cmp paint_run_tops,x
    beq @run_top
    ldy paint_run_ends,x
    sta paint_run_ends,x
    cpy to_line
    beq @in_run
@run_top:
    lda to_line
    sta paint_run_tops,x
@in_run:
    ldy #0
    jsr bitmap_ink_cell
    .repeat 7
    sta (cell_pixels),y
    iny
    .endrepeat
    sta (cell_pixels),y
;;; falls into paint_queue_cell

;;; routine paint_queue_cell
    ldx paint_back
    lda paint_seeds
    eor #$FF
    and to_edges,x
    sta to_edges,x
    ldy paint_tail
    inc paint_tail
;;; if shared(paint_queue)
    lda paint_ring
    sta paint_field+1
    .repeat 2, field
    lda cell_pixels+field
    sta (paint_field),y
    inc paint_field+1
    .endrepeat
    lda to_column
    sta (paint_field),y
    .repeat 4, edge
    inc paint_field+1
    lda to_edges+edge
    sta (paint_field),y
    .endrepeat
    inc paint_field+1
    lda to_line
    sta (paint_field),y
;;; else
    .repeat 2, field
    lda cell_pixels+field
    sta paint_queue+256*field,y
    .endrepeat
    lda to_column
    sta paint_queue+256*2,y
    .repeat 4, edge
    lda to_edges+edge
    sta paint_queue+256*(3+edge),y
    .endrepeat
    lda to_line
    sta paint_queue+256*7,y
;;; endif
    rts

;;; routine paint_mixed
; For a cell of which only some may be filled. The fill spreads down and up it until it stops growing.
    lda paint_seeds
    sta r4
    lda #0
    sta paint_changed
    ldy #7
@line:
    lda (cell_pixels),y
;;; if MULTICOLOUR_MODE
    jsr paint_match
;;; else
    and paint_ones
    eor paint_zeros
;;; endif
;;; if linked(clip)
    ldx to_column
    and paint_window,x
    tax
    tya
    ora to_line
    cmp clip_window+2
    bcc @cut
    cmp clip_window+6
    bcc @inside
    beq @inside
@cut:
    ldx #0
@inside:
    txa
;;; endif
    sta paint_matches,y
    lda #0
    sta paint_fills,y
    dey
    bpl @line
    ldx paint_entry
    bmi @side
    lda r4
    and paint_matches,x
    beq @done
    jsr @spread
    bne @seeded
@side:
    txa
    lsr
    lda #$80
    bcc @edge
    lda #$01
@edge:
    sta r7
    ldx #7
@seed:
    lsr r4
    bcc @unseeded
    lda r7
    and paint_matches,x
    beq @unseeded
    jsr @spread
@unseeded:
    dex
    bpl @seed
    lsr paint_changed
    bcs @seeded
@done:
    rts
@spread:                        ; from the bits A along line X; a sum carries them to the left
    sta r6
    clc
    adc paint_matches,x
    eor paint_matches,x
    ora r6
    and paint_matches,x
    cmp paint_matches,x
    beq @spread_out
@right:
    sta r6
    lsr
    ora r6
    and paint_matches,x
    cmp r6
    bne @right
@spread_out:
    sta paint_fills,x
    ldy #1
    sty paint_changed
    rts
@seeded:
    ldx #1
    lda paint_fills
@down:
    and paint_matches,x
    ora paint_fills,x
    cmp paint_fills,x
    beq @same_below
    jsr @spread
@same_below:
    inx
    cpx #8
    bne @down
    lsr paint_changed
    ldx #6
@up:
    and paint_matches,x
    ora paint_fills,x
    cmp paint_fills,x
    beq @same_above
    jsr @spread
@same_above:
    dex
    bpl @up
    lsr paint_changed
    bcs @seeded
    jsr bitmap_ink_cell
    ldy #7
@write:
    lda paint_fills,y
    cmp #$80
    ror r6
    lsr
    ror r7
    lda dot_pattern
    eor (cell_pixels),y
    and paint_fills,y
    eor (cell_pixels),y
    sta (cell_pixels),y
    dey
    bpl @write
    lda paint_fills
    sta to_edges
    lda paint_fills+7
    sta to_edges+1
    lda r6
    sta to_edges+2
    lda r7
    sta to_edges+3
    jmp paint_queue_cell

;;; routine paint_choose_slots
; Sets the terms for `paint_match`. X is the cell's colour pair, less the area's, and Y is clear.
    lda cell_pair+1
    eor #PAIR_TO_THIRD
    sta cell_pair+1
    lda (cell_pair),y
    jsr @has_colour
    sta paint_both
    lda pen_colour              ; erasing what is already clear would never end
    eor paper_colour
    beq @background_known
    lda VIC_BACKGROUND
    jsr @has_colour
@background_known:
    sta paint_zeros
    txa
    jsr @is_clear
    eor paint_zeros
    sta paint_highs
    lda #0
    cpx #$10
    bcs @first_known
    lda #$FF
@first_known:
    tax
    eor paint_zeros
    sta paint_ones
    txa
    eor paint_highs
    eor paint_both
    sta paint_both
    rts
@has_colour:
    eor paint_pair
@is_clear:
    and #$0F
    cmp #1
    lda #0
    sbc #0
    rts

;;; routine paint_match
; Gives the bits of the byte A whose pixels have the area's colour, and sets Z by them. Keeps X and Y.
;;; if HIRES_MODE
    bit screen_mode
    bvs @wide
    and paint_ones
    eor paint_zeros
    rts
@wide:
;;; endif
    sta r6
    and paint_both
    eor paint_highs
    sta r7
    lda r6
    lsr
    and r7
    sta r7
    lda r6
    and paint_ones
    eor paint_zeros
    eor r7
    and #$55
    sta r6
    asl
    ora r6
    rts

;;; routine paint_find_window
; Fills paint_window by trying every pixel of the first line.
    lda #0
    ldx #39
@clear:
    sta paint_window,x
    dex
    bpl @clear
    lda clip_window
    sta paint_from
    lda clip_window+1
    sta paint_from+1
@pixel:
    ldx paint_from
    lda paint_from+1
    ldy #0
    jsr bitmap_locate
    jsr bitmap_find_pair
    ldx cell_pair
    lda dot_mask
    ora paint_window,x
    sta paint_window,x
    inc paint_from
    bne @compare
    inc paint_from+1
@compare:
    lda clip_window+4
    cmp paint_from
    lda clip_window+5
    sbc paint_from+1
    bcs @pixel
    rts
