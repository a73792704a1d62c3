; Shows the parts of `msprites.s` on the eight hardware sprites. At the end of a frame it lists them
; from the top down, and each entry then takes the hardware sprite of the entry eight before it.

;;; equates
; An entry is loaded this many lines early, with all that can be by then. The longer lead is for a
; crowd, since eight take a dozen lines, and for programs in which a split may come between.
SHORT_LEAD = 11
LONG_LEAD = 22
GIVE_WAY_LINES = 3
END_OF_LIST = $FF

;;; setting MSPRITE_OWN_FLAGS 0
; The flags of a style that differ between sprites, and those that all of them have.
;;; setting MSPRITE_COMMON_FLAGS 0

;;; variable part_order MSPRITE_PARTS+1 unguarded
;;; variable shown_x MSPRITE_PARTS unguarded
;;; variable shown_x_high MSPRITE_PARTS unguarded
;;; variable shown_y MSPRITE_PARTS+3 unguarded
;;; variable shown_style MSPRITE_PARTS unguarded
;;; variable shown_block MSPRITE_PARTS unguarded
;;; variable shown_part MSPRITE_PARTS unguarded
;;; variable shown_from MSPRITE_PARTS+9 unguarded
; The line from which an entry's hardware sprite is free.
;;; variable shown_count 1 unguarded
;;; variable shown_next 1 unguarded
;;; variable multiplexer_due 1 unguarded
;;; variable multiplexer_limit 1 unguarded
; The line from which it gives way to what is more urgent.
;;; variable held_styles 8 unguarded
;;; variable sort_state 3 unguarded

;;; routine multiplexer
; Loads the entries whose hardware sprites are free.
;;; uses raster_schedule
;;; owns the hardware sprites: VIC_SPRITE_ENABLE VIC_SPRITE_X_HIGH
;;; unguarded
    ldy shown_next
    tya
    and #7
    tax
    lda @entries_low,x
    sta @enter+1
    lda @entries_high,x
    sta @enter+2
    ldx shown_from,y
    dex
@busy:
    cpx VIC_RASTER
    bcc @enter
    bit VIC_CONTROL_1
    bpl @busy
@enter:
    jsr @load
multiplexer_plan:
    sty shown_next
    lda shown_from,y
    cmp #END_OF_LIST
    beq @due
;;; if linked(scroll_split) || linked(raster_next)
    lda shown_y,y
    sbc #LONG_LEAD-2-1
;;; else
    lda shown_y+3,y
    sbc #LONG_LEAD-SHORT_LEAD-1
    cmp shown_y,y
    bcc @led
    lda shown_y,y
    clc
@led:
    sbc #SHORT_LEAD-2-1
;;; endif
    cmp shown_from,y
    bcs @free
    lda shown_from,y
    sec
@free:
    sbc #2                          ; the interrupt takes two lines to get here
@due:
    sta multiplexer_due
    rts
multiplexer_load:
@load:
    .repeat 8, sprite
    lda shown_y,y
    sta VIC_SPRITE_Y+2*sprite
    lda shown_x,y
    sta VIC_SPRITE_X+2*sprite
    lda shown_x_high,y
    lsr
    lda VIC_SPRITE_X_HIGH
    and #255-(1<<sprite)
    bcc :+
    ora #1<<sprite
:   sta VIC_SPRITE_X_HIGH
    lda shown_block,y
;;; if linked(sprite_pointers_follow)
    ldx #sprite
    jsr sprite_point
;;; else
;;; if TEXT_MODE
    sta text_screen+SPRITE_POINTERS+sprite
;;; endif
;;; if linked(scroll_page)
    sta scroll_page+SPRITE_POINTERS+sprite
;;; endif
;;; if linked(bitmap_colours)
    sta bitmap_colours+SPRITE_POINTERS+sprite
;;; endif
;;; endif
    lda shown_style,y
    sta VIC_SPRITE_COLOUR+sprite
;;; if MSPRITE_OWN_FLAGS
    eor held_styles+sprite
    and #MSPRITE_OWN_FLAGS
    beq :+
    ldx #sprite
    jsr multiplexer_restyle
:
;;; endif
;;; if linked(msprite_hit)
    ldx #sprite
    jsr multiplexer_hand_over
;;; endif
    iny
    lda VIC_RASTER
    cmp shown_from,y
;;; if linked(scroll_split) || linked(raster_next)
    bcc :+
    cmp multiplexer_limit
    bcc :++
:
;;; else
    bcs :+
;;; endif
    rts
:
    .endrepeat
@loaded:
    cpy #8                          ; the first eight are loaded before the picture
    beq @first_eight
    jmp @load
@first_eight:
    rts
@entries_low:
    .repeat 8, sprite
    .byte <(@load+(@loaded-@load)/8*sprite)
    .endrepeat
@entries_high:
    .repeat 8, sprite
    .byte >(@load+(@loaded-@load)/8*sprite)
    .endrepeat
;;; hook startup 55
    ldx #MSPRITE_PARTS
@part:
    txa
    sta part_order,x
    lda #$FF
    sta part_line,x
    dex
    bpl @part
    sta msprites_are_still
    sta multiplexer_due
;;; if MSPRITE_COMMON_FLAGS & STYLE_MULTICOLOUR
    sta VIC_SPRITE_MULTICOLOUR
;;; endif
;;; if MSPRITE_COMMON_FLAGS & STYLE_WIDE
    sta VIC_SPRITE_EXPAND_X
;;; endif
;;; if MSPRITE_COMMON_FLAGS & STYLE_TALL
    sta VIC_SPRITE_EXPAND_Y
;;; endif
;;; hook frame_end
;;; if linked(msprite_hit)
    ldx #7
@hit:
    jsr multiplexer_note_hit
    dex
    bpl @hit
;;; endif
;;; if linked(scroll_split) || linked(raster_next)
    lda #NO_LINE
    sta multiplexer_limit
;;; endif
    bit msprites_are_still
    bmi @still
    jsr multiplexer_sort
    jsr multiplexer_list
    lda #$FF
    sta msprites_are_still
    ldy #8
    cpy shown_count
    beq @begun
    bcc @begun
@still:
    ldy shown_count
    jsr multiplexer_begin
@begun:
    jsr multiplexer_plan

;;; routine multiplexer_begin
; Loads the first eight of Y entries, and leaves in Y the number of the next.
    lda #0
    .repeat 8, entry
    sta shown_from+entry
    .endrepeat
    cpy #8
    bcs @all
    lda #END_OF_LIST
    sta shown_from,y
    lda sprite_bits,y
@all:
    tax
    dex
    stx VIC_SPRITE_ENABLE
    tya
    beq @none
    ldy #0
    jmp multiplexer_load
@none:
    rts

;;; routine multiplexer_restyle
; Turns over the flags A of hardware sprite X.
;;; clobbers: A
    sta sort_state
    eor held_styles,x
    sta held_styles,x
    lda VIC_SPRITE_PRIORITY
    jsr @flag
    sta VIC_SPRITE_PRIORITY
    lda VIC_SPRITE_EXPAND_Y
    jsr @flag
    sta VIC_SPRITE_EXPAND_Y
    lda VIC_SPRITE_EXPAND_X
    asl sort_state
    bcc @wide
    eor sprite_bits,x
    sta VIC_SPRITE_EXPAND_X
@wide:
    lda VIC_SPRITE_MULTICOLOUR
    asl sort_state
    bcc @same
    eor sprite_bits,x
    sta VIC_SPRITE_MULTICOLOUR
    rts
@flag:
    asl sort_state
    bcc @same
    eor sprite_bits,x
@same:
    rts

;;; routine multiplexer_sort
; An insertion sort by line, which is quick because the order changes little from frame to frame.
; The parts that were never used come last, so they end each search.
    ldx msprite_count
@placed:
    ldy part_order,x
@next:
    lda part_line,y
    dex
    bmi @sorted
    ldy part_order,x
    cmp part_line,y
    bcs @next
    stx sort_state
    dex
    bmi @down
    sty sort_state+1
    ldy part_order,x
    cmp part_line,y
    ldy sort_state+1
    bcc @up
@down:
    inx
    sty sort_state+1
    lda part_line,y
    sta sort_state+2
    ldy part_order+1,x
@shift:
    tya
    sta part_order,x
    inx
    ldy part_order+1,x
    lda part_line,y
    cmp sort_state+2
    bcc @shift
    lda sort_state+1
    sta part_order,x
    ldx sort_state
    bpl @placed
@sorted:
    rts
@up:                                ; a part that has appeared may have far to go
    sta sort_state+2
    inx
    lda part_order+1,x
    sta sort_state+1
@make_room:
    tya
    sta part_order+1,x
    dex
    bmi @arrived
    ldy part_order,x
    lda sort_state+2
    cmp part_line,y
    bcc @make_room
@arrived:
    inx
    lda sort_state+1
    sta part_order,x
    ldx sort_state
    inx
    inx
    bpl @placed

;;; routine multiplexer_list
; Leaves out the parts that are off the screen, and those for which no hardware sprite is free.
;;; unguarded
    ldy #0
    lda #<part_order
    sta @part+1
    lda #>part_order
    sta @part+2
    lda #ABOVE_SIGHT
    .repeat 8, entry
    sta shown_from+entry
    .endrepeat
    bne @part
@done:
    sty shown_count
    lda #END_OF_LIST
    sta shown_from,y
    .repeat 3, entry
    sta shown_y+entry,y
    .endrepeat
    rts
@lowest:
    lda #END_OF_LIST
    bne @free
@part:
    ldx part_order,y
    lda part_line,x
    cmp #OUT_OF_SIGHT
    bcs @done
    cmp shown_from,y
    bcc @leave_out
    beq @leave_out
    sta shown_y,y
;;; if MSPRITE_OWN_FLAGS & STYLE_TALL
    lda part_style,x
    and #STYLE_TALL
    beq @height
    lda #21
@height:
    adc #22-1
    adc shown_y,y
;;; elseif MSPRITE_COMMON_FLAGS & STYLE_TALL
    adc #43-1
;;; else
    adc #22-1
;;; endif
    bcs @lowest
@free:
    sta shown_from+8,y
    lda part_x,x
    sta shown_x,y
    lda part_x_high,x
;;; if linked(scroll_start) || (MSPRITE_OWN_FLAGS | MSPRITE_COMMON_FLAGS) & STYLE_WIDE
    bne @right
@placed:
;;; endif
    sta shown_x_high,y
    lda part_style,x
    sta shown_style,y
;;; if SHAPES_RESIDENT && !linked(shapes_trade_places)
    lda part_shape,x
;;; else
    lda part_block,x
;;; endif
    sta shown_block,y
;;; if linked(msprite_hit)
    txa
    sta shown_part,y
;;; endif
    iny
    cpy #8
    bne @part
    jsr multiplexer_begin           ; on NTSC, the picture may start before the list is whole
    jmp @part
;;; if linked(scroll_start) || (MSPRITE_OWN_FLAGS | MSPRITE_COMMON_FLAGS) & STYLE_WIDE
@right:
    cmp #$FF
    beq @left
;;; if linked(scroll_start)
    cmp #1
    bne @leave_out
    lda part_x,x
    cmp #<344
    bcs @leave_out
    lda #1
;;; endif
    bne @placed
@left:
    lda part_x,x
;;; if linked(scroll_start)
    cmp #256-24
    bcc @leave_out
;;; endif
    lda is_ntsc
    bne @placed
    lda part_x,x
    sec
    sbc #512-504                    ; a PAL line is that much shorter
    sta shown_x,y
    lda #1
    bne @placed
;;; endif
@leave_out:
    inc @part+1
    bne @again
    inc @part+2
@again:
    jmp @part

;;; variable held_parts 8 unguarded
;;; variable background_hits 1 unguarded
;;; variable part_hits MSPRITE_PARTS unguarded

;;; routine multiplexer_hand_over
; Hardware sprite X passes to entry Y.
;;; clobbers: A
    jsr multiplexer_note_hit
    lda shown_part,y
    sta held_parts,x
    rts

;;; routine multiplexer_note_hit
; If hardware sprite X has touched the background, it was the part that has had it until now.
;;; clobbers: A
    lda VIC_SPRITE_HITS_BACKGROUND
    ora background_hits
    sta background_hits
    and sprite_bits,x
    beq @done
    eor background_hits
    sta background_hits
    tya
    pha
    ldy held_parts,x
    lda #$FF
    sta part_hits,y
    pla
    tay
@done:
    rts
