; The eight hardware sprites. A handle is the number of one; or, for a stack of them, it has the
; first in its low nibble and the one after the last in its high nibble.

;;; data sprite_bits
    .byte 1, 2, 4, 8, 16, 32, 64, 128, 0

;;; flag stacked_sprites

;;; routine sprite_range
; Gives the first hardware sprite of the handle in X, and leaves the one after the last in r2.
;;; in: X
;;; out: X
;;; clobbers: A
    txa
;;; if linked(stacked_sprites)
    lsr
    lsr
    lsr
    lsr
    sta r2
    txa
;;; endif
    and #7
    tax
;;; if linked(stacked_sprites)
    cpx r2
    bcc @stack
;;; endif
    stx r2
    inc r2
@stack:
    rts

;;; routine sprite_mask
; The bits of a handle in the VIC's registers. Also does what `sprite_range` does.
;;; in: X
;;; out: A
;;; clobbers: X
    jsr sprite_range
;;; if linked(stacked_sprites)
    txa
    pha
    ldx r2
    lda sprite_bits,x
    sta r3
    pla
    tax
    lda r3
    sec
    sbc sprite_bits,x
;;; else
    lda sprite_bits,x
;;; endif
    rts

;;; buffer sprite_masks 144 table
; The bits of each handle, for a program with stacks.
;;; hook startup
    ldy #144
@handle:
    dey
    tya
    tax
    jsr sprite_mask
    sta sprite_masks,y
    tya
    bne @handle

;;; routine sprite_set
; Sets the bits of a handle in the VIC's register number Y.
;;; in: X, Y
;;; clobbers: A X
;;; changes VIC_SPRITE_ENABLE VIC_SPRITE_PRIORITY VIC_SPRITE_MULTICOLOUR VIC_SPRITE_EXPAND_X VIC_SPRITE_EXPAND_Y
;;; if linked(stacked_sprites)
    lda sprite_masks,x
;;; else
    txa
    and #7
    tax
    lda sprite_bits,x
;;; endif
    ora VIC,y
    sta VIC,y
    rts

;;; routine sprite_clear
;;; in: X, Y
;;; clobbers: A X
;;; changes VIC_SPRITE_ENABLE VIC_SPRITE_PRIORITY VIC_SPRITE_MULTICOLOUR VIC_SPRITE_EXPAND_X VIC_SPRITE_EXPAND_Y
;;; if linked(stacked_sprites)
    lda sprite_masks,x
;;; else
    txa
    and #7
    tax
    lda sprite_bits,x
;;; endif
    eor #$FF
    and VIC,y
    sta VIC,y
    rts

;;; routine sprite_colour
;;; in: A, Y
;;; clobbers: A X
;;; if linked(stacked_sprites)
    tax
    jsr sprite_range
@part:
;;; else
    and #7
    tax
;;; endif
    tya
    sta VIC_SPRITE_COLOUR,x
;;; if FRAME_STYLES
    lda #$0F
    sta part_chosen,x
;;; endif
;;; if linked(stacked_sprites)
    inx
    cpx r2
    bcc @part
;;; endif
    rts

;;; routine sprite_at
; x is in half pixels.
;;; in: X, r0 r1, Y
;;; if linked(stacked_sprites)
    jsr sprite_mask
    asl r2
;;; else
    txa
    and #7
    tax
    lda sprite_bits,x
;;; endif
    lsr r1
    ror r0
    lsr r1
    bcs @right
    eor #$FF
    and VIC_SPRITE_X_HIGH
    bcc @high_bit
@right:
    ora VIC_SPRITE_X_HIGH
@high_bit:
    sta VIC_SPRITE_X_HIGH
    txa
    asl
    tax
@part:
    lda r0
    sta VIC_SPRITE_X,x
    tya
    sta VIC_SPRITE_Y,x
;;; if linked(stacked_sprites)
    inx
    inx
    cpx r2
    bcc @part
;;; endif
    rts

;;; routine sprite_define
; Gives a handle the shapes at r0 r1. Parts that are left over become blank.
;;; in: X, r0 r1
;;; changes VIC_SPRITE_MULTICOLOUR VIC_SPRITE_EXPAND_X VIC_SPRITE_EXPAND_Y
    jsr sprite_range
@part:
;;; if SHAPES_RESIDENT
;;; if FRAME_STYLES
    lda #0
    sta part_chosen,x
;;; endif
    jsr part_take_frames
;;; else
    txa
    jsr sprite_point
    jsr shape_copy
;;; endif
    sta VIC_SPRITE_COLOUR,x
    asl
    sta r3
    ldy #<VIC_SPRITE_EXPAND_Y
    jsr @style
    ldy #<VIC_SPRITE_EXPAND_X
    jsr @style
    ldy #<VIC_SPRITE_MULTICOLOUR
;;; if linked(stacked_sprites)
    jsr @style
    ldy #SHAPE_SIZE-1
    lda (r0),y
    bpl @more
    and #$F0
    sta blank_shape+SHAPE_SIZE-1
;;; if SHAPES_RESIDENT
    lda #BLANK_SHAPE
    sta blank_shape
;;; endif
    lda #<(blank_shape-SHAPE_SIZE)
    sta r0
    lda #>(blank_shape-SHAPE_SIZE)
    sta r1
@more:
    lda r0
    clc
    adc #SHAPE_SIZE
    sta r0
    bcc @same_page
    inc r1
@same_page:
    inx
    cpx r2
    bcc @part
    rts
;;; endif
@style:
    lda VIC,y
    ora sprite_bits,x
    asl r3
    bcs @set
    eor sprite_bits,x
@set:
    sta VIC,y
    rts

;;; variable blank_shape 64 working

;;; setting BLANK_SHAPE 0

;;; equates
SHAPE_SIZE = 64-61*SHAPES_RESIDENT  ; a record without a part's place

;;; routine sprite_frame
; A frame that the sprite lacks changes nothing.
;;; in: X, A
;;; changes VIC_SPRITE_MULTICOLOUR
    sta r6
    jsr sprite_range
@part:
    lda r6
    cmp part_frames,x
    bcs @next
    adc part_first,x
    jsr part_show
;;; if FRAME_STYLES
    ldy part_shape,x
    lda part_chosen,x
    bne @coloured
    lda shape_styles-FIRST_SHAPE,y
    sta VIC_SPRITE_COLOUR,x
@coloured:
;;; endif
;;; if FRAME_STYLES & STYLE_MULTICOLOUR
    lda shape_styles-FIRST_SHAPE,y
    and #STYLE_MULTICOLOUR
    cmp #1
    lda VIC_SPRITE_MULTICOLOUR
    ora sprite_bits,x
    bcs @styled
    eor sprite_bits,x
@styled:
    sta VIC_SPRITE_MULTICOLOUR
;;; endif
@next:
;;; if linked(stacked_sprites)
    inx
    cpx r2
    bcc @part
;;; endif
    rts

;;; routine sprite_as_part
; Gives the first hardware sprite of a handle a position as the multiplexer's parts have, and gives its number.
;;; in: A
;;; out: A
;;; clobbers: X Y
    and #7
    tax
    asl
    tay
    lda VIC_SPRITE_X,y
    sta part_x,x
    lda VIC_SPRITE_X_HIGH
    and sprite_bits,x
    beq @left
    lda #1
@left:
    sta part_x_high,x
    lda VIC_SPRITE_Y,y
    sta part_y,x
    txa
    rts
