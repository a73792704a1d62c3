; Where the VIC finds the shapes. Usually each sprite or part has a block of its own, and a shape is
; copied to it. In a program with SHAPES_RESIDENT all of them stay from $A000 up, and a shape's number
; is that of its block. If there is a bitmap too, they trade places with it while text shows.

;;; setting SHAPES_RESIDENT 0
;;; setting SHAPE_COUNT 1
;;; setting FRAME_STYLES 0
; The bits of a style that differ between the frames of some atlas.

; The bits of a style, above its colour. In a record the top bit marks a sprite's last part.
;;; setting STYLE_MULTICOLOUR $10
;;; setting STYLE_WIDE $20
;;; setting STYLE_TALL $40

;;; equates
STYLE_LAST = $80
SPRITE_POINTERS = $3F8              ; within a screen
SHAPE_STYLE = 63                    ; the spare byte of a shape
FIRST_SHAPE = $80
RESIDENT_SHAPES = $A000

;;; buffer shape_styles SHAPE_COUNT table
;;; variable part_shape MSPRITE_PARTS lasting
;;; variable part_first MSPRITE_PARTS lasting
;;; variable part_frames MSPRITE_PARTS lasting
;;; variable part_record MSPRITE_PARTS lasting
; Where its frames came from, so that an animation can tell that they are its own.
;;; variable part_record_high MSPRITE_PARTS lasting

; Parts 16 to 31 have their blocks wherever the VIC has room.
;;; claim shapes_after_text $8800 1024
;;; sparse
;;; claim shapes_after_font $BC00 1024
;;; sparse
; The block of part 15 if a scroller has its usual one.
;;; claim shape_after_bitmap $BF40 64

;;; routine part_own_block
; Gives the number of the block of part X.
;;; clobbers: A
;;; uses sprite_shapes
    txa
;;; if linked(scroll_page)
;;; uses shape_after_bitmap
    cmp #15                         ; its end is the scroller's sprite pointers
    bne @usual
    lda #$FD
    rts
@usual:
;;; endif
    cmp #16
    bcc @found
;;; if SHAPES_RESIDENT || !linked(text_font)
;;; uses shapes_after_text
    adc #$20-16-1
;;; elseif !linked(bitmap)
;;; uses shapes_after_font
    adc #$F0-16-1
;;; else
    adc #$20-16-1
    bit upper_blocks_are_high
    bpl @found
    adc #$F0-$20
;;; endif
@found:
    rts

;;; routine block_address
; Sets r0 r1 to the address of the VIC's block number A.
;;; clobbers: A
    lsr
    sta r1
    lda #0
    ror
    lsr r1
    ror
    sta r0
    lda r1
    ora #$80
    sta r1
    rts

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

;;; routine part_take_frames
; Gives part X the frames of the record at r0 r1. Leaves its style in A, and the style's offset in Y.
;;; clobbers: A Y
;;; if linked(part_record)
    lda r0
    sta part_record,x
    lda r1
    sta part_record_high,x
;;; endif
    ldy #1
    lda (r0),y
    sta part_frames,x
    dey
    lda (r0),y
    sta part_first,x
    jsr part_show
    ldy #2
    lda (r0),y
    rts

;;; routine part_show
; Has part or hardware sprite X show shape A.
;;; clobbers: A Y
    sta part_shape,x
;;; if linked(shapes_trade_places)
    bit shapes_are_in_sight
    bmi @in_sight
    lda r0
    pha
    lda r1
    pha
    lda part_shape,x
    jsr block_address
    lda r0
    clc
    adc shape_store
    sta r0
    lda r1
    adc shape_store+1
    sec
    sbc #>RESIDENT_SHAPES
    sta r1
    jsr part_own_block
    jsr shape_copy
    pla
    sta r1
    pla
    sta r0
    jsr part_own_block
@in_sight:
;;; if linked(multiplexer)
    sta part_block,x
;;; endif
;;; endif
;;; if linked(multiplexer)
    rts
;;; endif
;;; falls into sprite_point

;;; routine sprite_point
; Gives hardware sprite X the block A, on every screen that may show.
;;; clobbers:
;;; unguarded
    sta text_screen+SPRITE_POINTERS,x
;;; if linked(bitmap_colours)
    sta bitmap_colours+SPRITE_POINTERS,x
;;; endif
;;; if linked(scroll_page)
    sta scroll_page+SPRITE_POINTERS,x
;;; endif
;;; if linked(sprite_pointers_follow)
moved_pointers:
    sta text_screen+SPRITE_POINTERS,x
;;; endif
    rts

;;; routine sprite_pointers_follow
; The screen at page A is about to show.
;;; in: A
;;; clobbers: A X
    ora #>SPRITE_POINTERS
    sta moved_pointers+2
    ldx #7
@sprite:
    lda text_screen+SPRITE_POINTERS,x
    jsr sprite_point
    dex
    bpl @sprite
    rts

;;; variable shape_store 2 lasting
;;; variable shapes_are_in_sight 1 lasting

;;; routine shapes_start
; For a program with a bitmap, which has its shapes at r0 r1.
;;; in: r0 r1
    lda r0
    sta shape_store
    lda r1
    sta shape_store+1
;;; if TEXT_MODE
    lda #$FF
    jmp shapes_trade_places
;;; else
;;; uses shapes_trade_places
    rts
;;; endif
;;; hook text_coming
    pha
    lda #$FF
    jsr shapes_follow_mode
    pla
;;; hook bitmap_coming
    pha
    lda #0
    jsr shapes_follow_mode
    pla

;;; routine shapes_follow_mode
; A is $FF for text. The screen is blank meanwhile.
;;; clobbers: A Y
    cmp shapes_are_in_sight
    beq @done
    tay
    txa
    pha
    lda VIC_CONTROL_1
    and #$10
    pha
    lda #0
    jsr @display
    jsr wait_vertical_blank
    tya
    jsr shapes_trade_places
    ldx #MSPRITE_PARTS-1
@part:
    lda part_shape,x
    beq @unused
    jsr part_show
@unused:
    dex
    bpl @part
;;; if linked(multiplexer)
    jsr msprites_changed
;;; endif
    pla
    jsr @display
    pla
    tax
@done:
    rts
@display:
    php
    sei
    eor VIC_CONTROL_1
    and #$10
    eor VIC_CONTROL_1
    and #$7F
;;; if linked(raster_high_bit)
    ora raster_high_bit
;;; endif
    sta VIC_CONTROL_1
    plp
    rts

;;; routine shapes_trade_places
; Brings the shapes into the VIC's sight if A is $FF, and the bitmap if it is 0.
    cmp shapes_are_in_sight
    beq @done
    sta shapes_are_in_sight
    lda shape_store
    sta r0
    lda shape_store+1
    sta r1
    lda #>RESIDENT_SHAPES
    ldx #SHAPE_COUNT
    jmp blocks_exchange
@done:
    rts

;;; routine blocks_exchange
; Exchanges X blocks at r0 r1 with those from page A on.
    sta r3
    ldy #0
    sty r2
@byte:
    lda (r0),y
    pha
    lda (r2),y
    sta (r0),y
    pla
    sta (r2),y
    iny
    bne @same_page
    inc r1
    inc r3
@same_page:
    tya
    and #63
    bne @byte
    dex
    bne @byte
    rts

;;; buffer bitmap_end 1024 lasting
;;; variable upper_blocks_are_high 1 lasting

;;; routine upper_blocks_move
; With both a font and a bitmap, the blocks of parts 16 to 31 borrow memory from the one that is not
; showing. A is $FF for text.
;;; if linked(text_font)
;;; uses shapes_after_font
    ldx msprite_count
    cpx #16+1
    bcc @done
    cmp upper_blocks_are_high
    beq @done
    sta upper_blocks_are_high
    tay
    beq @to_font
    jsr @with_font
    jsr @with_bitmap
    bit screen_mode
    bmi @renumber                   ; the change of mode brings the font back
    jsr font_show
    jmp @renumber
@to_font:
    jsr @with_bitmap
    jsr @with_font
@renumber:
    ldx #MSPRITE_PARTS-1
@part:
    jsr part_own_block
    sta part_block,x
    dex
    bpl @part
    jmp msprites_changed
@with_font:
    lda #>text_font
    bne @exchange
@with_bitmap:
    lda #>shapes_after_font
@exchange:
    ldx #<bitmap_end
    stx r0
    ldx #>bitmap_end
    stx r1
    ldx #16
    jmp blocks_exchange
@done:
    rts
;;; endif
;;; hook parts_taken
;;; if linked(text_font)
    lda screen_mode
    bmi @on_bitmap
    lda #$FF
    jsr upper_blocks_move
@on_bitmap:
;;; endif
;;; hook text_coming
;;; if linked(text_font)
    pha
    txa
    pha
    lda #$FF
    jsr upper_blocks_move
    pla
    tax
    pla
;;; endif
;;; hook bitmap_coming
;;; if linked(text_font)
    pha
    txa
    pha
    lda #0
    jsr upper_blocks_move
    pla
    tax
    pla
;;; endif
