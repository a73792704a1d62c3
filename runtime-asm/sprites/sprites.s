; The eight hardware sprites. A handle is the number of one; or, for a stack of them, it has the
; first in its low nibble and the one after the last in its high nibble.

;;; equates
SPRITE_POINTERS = $3F8              ; within a screen
SHAPE_STYLE = 63                    ; the spare byte of a shape; `sprite.rs` describes it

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

;;; routine sprite_set
; Sets the bits of a handle in the VIC's register number Y.
;;; in: X, Y
;;; clobbers: A X
;;; changes VIC_SPRITE_ENABLE VIC_SPRITE_PRIORITY VIC_SPRITE_MULTICOLOUR VIC_SPRITE_EXPAND_X VIC_SPRITE_EXPAND_Y
    jsr sprite_mask
    ora VIC,y
    sta VIC,y
    rts

;;; routine sprite_clear
;;; in: X, Y
;;; clobbers: A X
;;; changes VIC_SPRITE_ENABLE VIC_SPRITE_PRIORITY VIC_SPRITE_MULTICOLOUR VIC_SPRITE_EXPAND_X VIC_SPRITE_EXPAND_Y
    jsr sprite_mask
    eor #$FF
    and VIC,y
    sta VIC,y
    rts

;;; routine sprite_colour
;;; in: X, Y
;;; clobbers: A X
    jsr sprite_range
    tya
@part:
    sta VIC_SPRITE_COLOUR,x
    inx
    cpx r2
    bcc @part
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
;;; uses sprite_shapes
;;; changes VIC_SPRITE_MULTICOLOUR VIC_SPRITE_EXPAND_X VIC_SPRITE_EXPAND_Y
    jsr sprite_range
@part:
    txa
    sta text_screen+SPRITE_POINTERS,x
;;; if linked(bitmap_colours)
    sta bitmap_colours+SPRITE_POINTERS,x
;;; endif
    jsr shape_copy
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
    ldy #SHAPE_STYLE
    lda (r0),y
    bpl @more
    and #$F0
    sta blank_shape+SHAPE_STYLE
    lda #<(blank_shape-64)
    sta r0
    lda #>(blank_shape-64)
    sta r1
@more:
    lda r0
    clc
    adc #64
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

;;; routine shape_copy
; Copies the shape at r0 r1 to the VIC's block number A, and gives its style.
;;; in: A, r0 r1
;;; out: A
;;; clobbers: Y
    ldy #0
    sty r4
    lsr
    ror r4
    lsr
    ror r4
    ora #>sprite_shapes
    sta r5
    ldy #62
@row:
    .repeat 3
    lda (r0),y
    sta (r4),y
    dey
    .endrepeat
    bpl @row
    ldy #SHAPE_STYLE
    lda (r0),y
    rts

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
