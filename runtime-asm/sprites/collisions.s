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
    jsr sprite_mask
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
    jsr sprite_mask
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
; Whether the boxes of two sprites overlap.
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
    jsr @turn
    beq @apart
@right:
    lda r0
    cmp #SPRITE_REACH_RIGHT
    bcs @apart
    lda #<(shape_left-FIRST_SHAPE)
    sta r2
    lda #>(shape_left-FIRST_SHAPE)
    sta r3
    lda #<(shape_right-FIRST_SHAPE)
    sta r4
    lda #>(shape_right-FIRST_SHAPE)
    sta r5
    lda #STYLE_WIDE
    jsr @axis
    bcc @apart
    lda part_line,x
    sbc part_line,y
    sta r0
    bcs @below
    jsr @turn
@below:
    lda part_line,x
    cmp #OUT_OF_SIGHT
    bcs @apart
    lda #<(shape_top-FIRST_SHAPE)
    sta r2
    lda #>(shape_top-FIRST_SHAPE)
    sta r3
    lda #<(shape_bottom-FIRST_SHAPE)
    sta r4
    lda #>(shape_bottom-FIRST_SHAPE)
    sta r5
    lda #STYLE_TALL
    jsr @axis
    bcc @apart
    lda #$FF
    rts
@turn:                              ; exchanges the two, so that X is r0 further on
    stx r1
    tya
    tax
    ldy r1
    lda #0
    sec
    sbc r0
    sta r0
    rts
@axis:                              ; sets the carry if they overlap along it
    sta r1
    stx r6
    sty r7
    jsr @edges
    clc
    adc r0
    bcs @clear
    sta r9
    lda r8
    adc r0
    bcc @end
    lda #$FF
@end:
    sta r10
    ldx r7
    jsr @edges
    cmp r10
    bcs @clear
    lda r9
    cmp r8
    bcs @clear
    ldx r6
    ldy r7
    sec
    rts
@clear:
    clc
    rts
@edges:                             ; of sprite X: its start in A, and its end in r8
    ldy part_shape,x
    lda (r4),y
    sta r8
    lda part_style,x
    and r1
    cmp #1
    lda (r2),y
    bcc @plain
    asl r8
    bcc @doubled
    ldy #$FF
    sty r8
@doubled:
    asl
    bcc @plain
    lda #$FF
@plain:
    rts
