; What sprites touch.

;;; variable sprite_hits 1 lasting
; Reading the VIC's register clears it, so the bits are kept here until each is asked for.
;;; hook startup
    lda VIC_SPRITE_HITS_SPRITE      ; forgets what came before the program

;;; routine sprite_collision
;;; in: X
;;; out: A
;;; clobbers: X
    lda VIC_SPRITE_HITS_SPRITE
    ora sprite_hits
    sta sprite_hits
;;; if linked(stacked_sprites)
    lda sprite_masks,x
;;; else
    txa
    and #7
    tax
    lda sprite_bits,x
;;; endif
    and sprite_hits
    beq @clear
    eor sprite_hits
    sta sprite_hits
    lda #$FF
@clear:
    rts

;;; variable sprite_background_hits 1 lasting
;;; hook startup
    lda VIC_SPRITE_HITS_BACKGROUND

;;; routine sprite_hit
;;; in: X
;;; out: A
;;; clobbers: X
    lda VIC_SPRITE_HITS_BACKGROUND
    ora sprite_background_hits
    sta sprite_background_hits
;;; if linked(stacked_sprites)
    lda sprite_masks,x
;;; else
    txa
    and #7
    tax
    lda sprite_bits,x
;;; endif
    and sprite_background_hits
    beq @clear
    eor sprite_background_hits
    sta sprite_background_hits
    lda #$FF
@clear:
    rts

;;; routine msprite_hit
;;; in: X
;;; out: A
;;; uses multiplexer
    ldy #0
@part:
    lda part_hits,x
    beq @next
    tay
    lda #0
    sta part_hits,x
@next:
    lda part_next,x
    tax
    bpl @part
    tya
    rts
;;; hook startup
    lda VIC_SPRITE_HITS_BACKGROUND

;;; routine msprite_collision
; Whether the 24x21 box of any visible part overlaps that of a part of another sprite.
;;; in: X
;;; out: A
    stx r1
@own:
    lda part_line,x
    beq @next_own
    cmp #OUT_OF_SIGHT
    bcs @next_own
    ldy msprite_count
@other:
    dey
    bmi @next_own
    lda part_line,y
    beq @other
    cmp #OUT_OF_SIGHT
    bcs @other
    sec
    sbc part_line,x
    bcs @lower
    eor #$FF
    adc #1
@lower:
    cmp #21
    bcs @other
    lda part_x,y
    sec
    sbc part_x,x
    sta r0
    lda part_x_high,y
    sbc part_x_high,x
    lsr
    lda r0
    bcc @right
    beq @other
    eor #$FF
    adc #0
@right:
    cmp #24
    bcs @other
    stx r2
    sty r3
    lda r1
@member:
    tax
    cpx r3
    beq @same_sprite
    lda part_next,x
    bpl @member
    lda #$FF
    rts
@same_sprite:
    ldx r2
    bpl @other
@next_own:
    lda part_next,x
    tax
    bpl @own
    lda #0
    rts

; The box round the pixels of a whole sprite, by the shape of its first part. Right and bottom are past them.
;;; buffer shape_left SHAPE_COUNT table
;;; buffer shape_right SHAPE_COUNT table
;;; buffer shape_top SHAPE_COUNT table
;;; buffer shape_bottom SHAPE_COUNT table

; No sprite reaches further from its corner.
;;; setting SPRITE_REACH_RIGHT 24
;;; setting SPRITE_REACH_DOWN 21

;;; routine sprites_touch
; Whether the boxes of two hardware sprites overlap. Takes twice their numbers.
;;; in: X, Y
;;; out: A
    lda VIC_SPRITE_Y,x
    sec
    sbc VIC_SPRITE_Y,y
    bcs @lower
    eor #$FF
@lower:
    cmp #SPRITE_REACH_DOWN
    bcc @level
@apart:
    lda #0
    rts
@level:
    lda @bits,x
    ora @bits,y
    sta r1
    and VIC_SPRITE_ENABLE
    cmp r1
    bne @apart
    and VIC_SPRITE_X_HIGH
    beq @same_half
    cmp r1
    beq @same_half
    and @bits,x
    bne @across
    jsr sprites_exchange
@across:
    lda VIC_SPRITE_X,x
    sec
    sbc VIC_SPRITE_X,y
    bcc @ordered
    bcs @apart
@turn:
    jsr sprites_exchange
@same_half:
    lda VIC_SPRITE_X,x
    sec
    sbc VIC_SPRITE_X,y
    bcc @turn
@ordered:
    cmp #SPRITE_REACH_RIGHT
    bcs @apart
    sta r0
    lda VIC_SPRITE_Y,x
    sta r2
    lda VIC_SPRITE_Y,y
    sta r3
    lda @bits,x
    sta r4
    lda @bits,y
    sta r5
    lda @numbers,y
    ldy @numbers,x
    ldx part_shape,y
    tay
    lda part_shape,y
    tay
    jmp shapes_touch
@bits:
    .byte 1
@numbers:
    .byte 0, 2, 1, 4, 2, 8, 3, 16, 4, 32, 5, 64, 6, 128, 7

;;; routine msprites_touch
; Whether the boxes of two multiplexed sprites overlap.
;;; in: X, Y
;;; out: A
    lda part_line,x
    sec
    sbc part_line,y
    bcs @lower
    eor #$FF
@lower:
    cmp #SPRITE_REACH_DOWN
    bcs @apart
    lda part_x,x
    sec
    sbc part_x,y
    sta r0
    lda part_x_high,x
    sbc part_x_high,y
    beq @right
    cmp #$FF
    beq @left
@apart:
    lda #0
    rts
@left:
    jsr sprites_exchange
    lda #0
    sbc r0                          ; the carry is set
    beq @apart
    sta r0
@right:
    lda r0
    cmp #SPRITE_REACH_RIGHT
    bcs @apart
    lda part_line,x
    sta r2
    lda part_line,y
    sta r3
;;; if (MSPRITE_OWN_FLAGS | MSPRITE_COMMON_FLAGS) & (STYLE_WIDE | STYLE_TALL)
    lda part_style,x
    sta r4
    lda part_style,y
    sta r5
;;; endif
    lda part_shape,y
    tay
    lda part_shape,x
    tax
;;; falls into shapes_touch

;;; routine shapes_touch
; Whether the box of shape X, at line r2, overlaps that of shape Y, at line r3 and r0 pixels further left.
; r4 and r5 are their styles, or their bits in the VIC's registers.
    lda shape_left-FIRST_SHAPE,x
    sta r6
    lda shape_right-FIRST_SHAPE,x
    sta r7
    lda shape_left-FIRST_SHAPE,y
    sta r8
    lda shape_right-FIRST_SHAPE,y
    sta r9
;;; if linked(msprites_touch)
    lda #STYLE_WIDE
;;; else
    lda VIC_SPRITE_EXPAND_X
;;; endif
    jsr @axis
    bcc @apart
    lda r2
    sbc r3
    bcs @below
    eor #$FF
    adc #1
    sta r0
    jsr sprites_exchange
    lda r4
    pha
    lda r5
    sta r4
    pla
    sta r5
    lda r3
    bcc @ordered                    ; always
@below:
    sta r0
    lda r2
@ordered:
    cmp #OUT_OF_SIGHT
    bcs @apart
    lda shape_top-FIRST_SHAPE,x
    sta r6
    lda shape_bottom-FIRST_SHAPE,x
    sta r7
    lda shape_top-FIRST_SHAPE,y
    sta r8
    lda shape_bottom-FIRST_SHAPE,y
    sta r9
;;; if linked(msprites_touch)
    lda #STYLE_TALL
;;; else
    lda VIC_SPRITE_EXPAND_Y
;;; endif
    jsr @axis
    lda #$FF
    bcs @done
@apart:
    lda #0
@done:
    rts
@axis:                              ; sets the carry if r6 to r7, moved on by r0, overlaps r8 to r9
;;; if !linked(msprites_touch) || (MSPRITE_OWN_FLAGS | MSPRITE_COMMON_FLAGS) & (STYLE_WIDE | STYLE_TALL)
    bit r4
    beq @first_sized
    stx r1
    ldx #r6
    jsr @expand
@first_sized:
    bit r5
    beq @sized
    stx r1
    ldx #r8
    jsr @expand
@sized:
;;; endif
    lda r6
    clc
    adc r0
    bcs @clear
    cmp r9
    bcs @clear
    lda r7
    adc r0
    bcc @end
    lda #$FF
    clc
@end:
    sbc r8
    rts
@clear:
    clc
    rts
;;; if !linked(msprites_touch) || (MSPRITE_OWN_FLAGS | MSPRITE_COMMON_FLAGS) & (STYLE_WIDE | STYLE_TALL)
@expand:                            ; doubles the two edges at X, up to 255
    pha
    lda #$FF
    asl 0,x
    bcc @start_fits
    sta 0,x
@start_fits:
    asl 1,x
    bcc @end_fits
    sta 1,x
@end_fits:
    pla
    ldx r1
    rts
;;; endif

;;; routine sprites_exchange
; Exchanges X and Y. Keeps the carry.
    stx r1
    tya
    tax
    ldy r1
    rts
