; Reading pixels, and flood filling.

;;; routine point
; The colour of a pixel, or 0 outside the window.
;;; in: X A, Y r3
;;; out: A
;;; if linked(plot_moved)
    jsr plot_move
;;; endif
    jsr clip_test
    lda #0
    bcs @inside
    rts
@inside:
    lda r1
    jsr bitmap_locate
;;; entry point_located
; The same for the pixel that bitmap_locate found.
    lda (cell_pixels),y
    and dot_mask
    tax
    jsr bitmap_find_pair
;;; if HIRES_MODE && MULTICOLOUR_MODE
    bit screen_mode
    bvs @wide
;;; endif
;;; if HIRES_MODE || !MULTICOLOUR_MODE
    txa
    beq @low
;;; endif
;;; if HIRES_MODE && MULTICOLOUR_MODE
    bne @high
@wide:
;;; endif
;;; if MULTICOLOUR_MODE
    txa
    beq @background
    and #$55
    beq @low
    txa
    and #$AA
    bne @third
;;; endif
@high:
    lda (cell_pair),y
    lsr
    lsr
    lsr
    lsr
    rts
;;; if MULTICOLOUR_MODE
@background:
    lda VIC_BACKGROUND
    jmp @nibble
@third:
    lda cell_pair+1
    eor #PAIR_TO_THIRD
    sta cell_pair+1
;;; endif
@low:
    lda (cell_pair),y
@nibble:
    and #$0F
    rts

;;; equates
; Scratch. The fill works on whole bytes: a column of cells, a line, and some of its eight bits.
paint_pair = r8 ; the area's colour in both halves
paint_column = r9
paint_line = r10
paint_bits = r11
paint_head = r12
paint_tail = r14
paint_seeds = r16
paint_matches = r17
paint_byte = r19
paint_at_column = r20
paint_at_line = r21
; The first page of the ring in use, and the one after its last.
paint_ring = r22
paint_ring_end = r23
PAINT_QUEUE_PAGES = 8

;;; buffer paint_queue 2048 page unguarded
; A ring of bytes whose neighbours are still to be tried: column, line, bits, and one to spare.

;;; buffer paint_handler_queue 2048 page unguarded
; The ring is too large to save, so handlers have their own.

;;; buffer paint_window 40 working
; The bits of each column that are inside the clipping window.

;;; routine paint
; Fills the area of one colour around a pixel, unless that colour is the border.
;;; in: X A, Y r3, r9
    jsr clip_test
    bcc @done
    sty paint_line
    lda r1
    jsr bitmap_locate
    jsr point_located
    cmp r9
    beq @done
    cmp pen_colour
    beq @done
    sta paint_pair
    asl
    asl
    asl
    asl
    ora paint_pair
    sta paint_pair
    ldy paint_line
    sec
    lda cell_pixels
    ora #7
    sbc bitmap_lines,y
    sta r0
    lda cell_pixels+1
    sbc bitmap_lines+256,y
    lsr
    lda r0
    ror
    lsr
    lsr
    sta paint_column
    lda dot_mask
    sta paint_bits
;;; if linked(clip)
    jsr paint_find_window
;;; endif
    lda #0
    sta paint_head
    sta paint_tail
;;; if shared(paint_queue)
    php
    pla
    and #4                  ; the flag that holds interrupts off
    beq @own_ring
    lda #>paint_handler_queue
    bne @ring
@own_ring:
    lda #>paint_queue
@ring:
    tax
    clc
    adc #PAINT_QUEUE_PAGES
    sta paint_ring_end
    txa
    sta paint_ring
;;; else
    lda #>paint_queue
;;; endif
    sta paint_head+1
    sta paint_tail+1
    ldx paint_column
    ldy paint_line
    lda paint_bits
    jsr paint_try
@next:
    lda paint_head
    cmp paint_tail
    bne @take
    lda paint_head+1
    cmp paint_tail+1
    bne @take
@done:
    rts
@take:
    ldy #2
@field:
    lda (paint_head),y
    sta paint_column,y
    dey
    bpl @field
    ldx #paint_head-r0
    jsr paint_advance
    ldx paint_column
    ldy paint_line
    dey
    lda paint_bits
    jsr paint_try
    ldx paint_column
    ldy paint_line
    iny
    lda paint_bits
    jsr paint_try
    lda paint_bits
    bpl @right
    ldx paint_column
    dex
    ldy paint_line
    lda #$01
    jsr paint_try
@right:
    lsr paint_bits
    bcc @next
    ldx paint_column
    inx
    ldy paint_line
    lda #$80
    jsr paint_try
    jmp @next

;;; routine paint_try
; Fills the pixels A of column X and line Y, and all that join them in that byte, if they have the
; area's colour; then queues them.
    cpx #40
    bcs @done
;;; if linked(clip)
    cpy clip_window+2
    bcc @done
    cpy clip_window+6
    beq @visible
;;; else
    cpy #200
;;; endif
    bcc @visible
@done:
    rts
@visible:
    sta paint_seeds
    stx paint_at_column
    sty paint_at_line
    lda #0
    sta paint_matches
    sta cell_pixels+1
    txa
    asl
    asl
    asl
    rol cell_pixels+1
    jsr bitmap_locate_cell
    lda (cell_pixels),y
    sta paint_byte
    jsr bitmap_find_pair
    jsr paint_match
;;; if linked(clip)
    ldx paint_at_column
    and paint_window,x
    sta paint_matches
;;; endif
    and paint_seeds
    beq @done
@spread:
    sta dot_mask
    asl
    ora dot_mask
    sta r6
    lda dot_mask
    lsr
    ora r6
    and paint_matches
    cmp dot_mask
    bne @spread
    lda paint_at_line
    and #7
    tay
    jsr bitmap_ink_cell
    eor paint_byte
    and dot_mask
    bne @change
    ; Erasing what is already clear changes nothing, and would never end.
    ldx dot_pattern
    beq @done
@change:
    eor paint_byte
    sta (cell_pixels),y
    ldy #0
    lda paint_at_column
    sta (paint_tail),y
    iny
    lda paint_at_line
    sta (paint_tail),y
    iny
    lda dot_mask
    sta (paint_tail),y
    ldx #paint_tail-r0
;;; falls into paint_advance

;;; routine paint_advance
; Moves the pointer at r0 + X to the next place in the ring.
    lda r0,x
    clc
    adc #4
    sta r0,x
    bcc @done
    ldy r1,x
    iny
;;; if shared(paint_queue)
    cpy paint_ring_end
    bne @page
    ldy paint_ring
;;; else
    cpy #>paint_queue + PAINT_QUEUE_PAGES
    bne @page
    ldy #>paint_queue
;;; endif
@page:
    sty r1,x
@done:
    rts

;;; routine paint_match
; Returns, also in paint_matches, the bits of paint_byte whose pixels have the area's colour.
; cell_pair is the cell's, and Y is clear.
    lda (cell_pair),y
    eor paint_pair
    tax
;;; if HIRES_MODE && MULTICOLOUR_MODE
    bit screen_mode
    bvs @wide
;;; endif
;;; if HIRES_MODE || !MULTICOLOUR_MODE
    cpx #$10
    bcs @paper
    ldy paint_byte
    sty paint_matches
@paper:
    and #$0F
    bne @done
    lda paint_byte
    eor #$FF
    ora paint_matches
    sta paint_matches
;;; endif
;;; if HIRES_MODE && MULTICOLOUR_MODE
    jmp @done
@wide:
;;; endif
;;; if MULTICOLOUR_MODE
    and #$0F
    bne @first
    lda #$AA
    jsr @add_slot
@first:
    cpx #$10
    bcs @third
    lda #$55
    jsr @add_slot
@third:
    lda cell_pair+1
    eor #PAIR_TO_THIRD
    sta cell_pair+1
    lda (cell_pair),y
    eor paint_pair
    and #$0F
    bne @background
    lda #$FF
    jsr @add_slot
@background:
    lda VIC_BACKGROUND
    eor paint_pair
    and #$0F
    bne @done
@add_slot:
    eor paint_byte
    sta r6
    lsr
    ora r6
    and #$55
    sta r6
    asl
    ora r6
    eor #$FF
    ora paint_matches
    sta paint_matches
;;; endif
@done:
    lda paint_matches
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
    sta r20
    lda clip_window+1
    sta r21
@pixel:
    ldx r20
    lda r21
    ldy #0
    jsr bitmap_locate
    jsr bitmap_find_pair
    ldx cell_pair
    lda dot_mask
    ora paint_window,x
    sta paint_window,x
    inc r20
    bne @compare
    inc r21
@compare:
    lda clip_window+4
    cmp r20
    lda clip_window+5
    sbc r21
    bcs @pixel
    rts
