; The raster interrupt that shows the parts of `msprites.s` on the eight hardware sprites.

;;; routine multiplexer
; Runs once the list has been used up, and early enough to make the next before the picture starts.
;;; owns the raster interrupt: VIC_RASTER VIC_IRQ_ENABLE
;;; owns the hardware sprites: VIC_SPRITE_ENABLE VIC_SPRITE_X_HIGH
    lda msprite_changed
    beq @listed
    cld
    jsr msprite_sort
    jsr msprite_build_list
    lda #0
    sta msprite_changed
@listed:
    lda VIC_RASTER
    bit VIC_CONTROL_1
    bmi @first_eight
    cmp #OUT_OF_SIGHT-1
    bcs @first_eight
    cmp #128
    bcc @first_eight
    ldy #OUT_OF_SIGHT+1
    lda #<@first_eight
    ldx #>@first_eight
    jmp raster_next
@first_eight:
    ldx shown_count
    cpx #8
    bcc @few
    ldx #8
@few:
    lda sprite_bits,x
    sec
    sbc #1
    sta VIC_SPRITE_ENABLE
    ldy #0
    beq @check
@raster:
    ldy shown_next
@load:
    tya
    and #7
    asl
    tax
    lda shown_y,y
    sta VIC_SPRITE_Y,x
    lda shown_x,y
    sta VIC_SPRITE_X,x
    lda shown_x_high,y
    sta VIC_SPRITE_X_HIGH
    txa
    lsr
    tax
    lda shown_block,y
;;; if TEXT_MODE
    sta text_screen+SPRITE_POINTERS,x
;;; endif
;;; if linked(bitmap_colours)
    sta bitmap_colours+SPRITE_POINTERS,x
;;; endif
    lda shown_colour,y
    sta VIC_SPRITE_COLOUR,x
    iny
@check:
    cpy shown_count
    bcs @finished
    cpy #8
    bcc @load
    lda shown_y-8,y
    clc
    adc shown_height                ; the last line of the sprite that is taken over
    sty shown_next
    tax
    cpy #8
    bne @in_picture
    lda VIC_RASTER                  ; the first eight are loaded below or above the picture
    bit VIC_CONTROL_1
    bmi @later
    cmp #OUT_OF_SIGHT-1
    bcs @later
@in_picture:
    txa
    sec
    sbc #3                          ; any nearer, and the interrupt could be missed
    cmp VIC_RASTER
    bcs @later
@soon:
    cpx VIC_RASTER
    bcs @soon
    bcc @load
@later:
    txa
    tay
    lda #<@raster
    ldx #>@raster
    jmp raster_next
@finished:
    lda #OUT_OF_SIGHT-8
    sbc msprite_count
    sbc msprite_count
    sbc msprite_count
    cpy #9
    tay
    bcc @schedule
    sbc #3
    cmp VIC_RASTER
    bcs @schedule
    jmp multiplexer
@schedule:
    lda #<multiplexer
    ldx #>multiplexer
    jmp raster_next
;;; hook startup 60
    ldx #31
@order:
    txa
    sta part_order,x
    dex
    bpl @order
    lda #<multiplexer
    sta r0
    lda #>multiplexer
    sta r1
    ldy #OUT_OF_SIGHT
    lda #0
    jsr raster_at

;;; routine msprite_sort
; An insertion sort by y, which is quick because the order changes little from frame to frame.
    ldx #0
@next:
    inx
    cpx msprite_count
    bcs @sorted
    ldy part_order,x
    lda part_line,y
    ldy part_order-1,x
    cmp part_line,y
    bcs @next
    stx sort_state
    sta sort_state+1
    lda part_order,x
    pha
@shift:
    tya
    sta part_order,x
    dex
    beq @insert
    ldy part_order-1,x
    lda sort_state+1
    cmp part_line,y
    bcc @shift
@insert:
    pla
    sta part_order,x
    ldx sort_state
    bpl @next
@sorted:
    rts

;;; routine msprite_build_list
; Lists the parts from the top down, leaving out any for which no hardware sprite is free in time.
    lda #21
    ldx VIC_SPRITE_EXPAND_Y
    beq @height
    asl
@height:
    sta shown_height
    ldy #0
    sty sort_state
@part:
    ldx sort_state
    cpx msprite_count
    bcs @done
    inc sort_state
    lda part_order,x
    tax
    lda part_line,x
    cmp #OUT_OF_SIGHT
    bcs @done
    sta shown_y,y
    cpy #8
    bcc @free
    sbc shown_y-8,y
    sbc #2
    bcc @part
    cmp shown_height
    bcc @part
@free:
    lda part_style,x
    sta shown_colour,y
    lda part_shape,x
    sta shown_block,y
    lda part_x,x
    asl
    sta shown_x,y
    tya
    and #7
    tax
    lda shown_x_high-1,y
    ora sprite_bits,x
    bcs @right
    eor sprite_bits,x
@right:
    sta shown_x_high,y
    iny
    bne @part
@done:
    sty shown_count
    rts
