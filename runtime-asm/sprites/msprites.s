; MSPRITE: up to 32 parts share the eight hardware sprites, which a raster interrupt uses again
; further down the screen. A handle is the number of a sprite's first part.

;;; equates
MSPRITE_RECORD = 66                 ; a shape, and how far right and down it is
OUT_OF_SIGHT = 250                  ; the first y below the picture
part_x = msprite_parts              ; in pairs of pixels
part_y = msprite_parts+32
part_right = msprite_parts+64
part_down = msprite_parts+96
part_style = msprite_parts+128
part_line = msprite_parts+160       ; y, or $FF while the part is hidden
part_disabled = msprite_parts+192
part_shape = msprite_parts+224
shown_x = msprite_list
shown_y = msprite_list+32
shown_colour = msprite_list+64
shown_block = msprite_list+96
shown_x_high = msprite_list+128     ; the whole register, once this entry is loaded
part_order = msprite_list+160

;;; variable msprite_parts 256 lasting
;;; variable msprite_list 192 unguarded
;;; variable msprite_count 1 lasting
;;; variable msprite_changed 1 unguarded
;;; variable shown_count 1 unguarded
;;; variable shown_next 1 unguarded
;;; variable shown_height 1 unguarded
;;; variable sort_state 2 unguarded

;;; setting MSPRITE_ASYNC 0

; Parts 16 to 31 have their shapes wherever the VIC has room.
;;; claim shapes_after_text $8800 1024
;;; sparse
;;; claim shapes_after_font $BC00 1024
;;; sparse

;;; routine part_block
; Gives the VIC's block for the shape of part X, and notes it.
;;; clobbers: A
;;; uses sprite_shapes
    txa
    cmp #16
    bcc @found
;;; if !linked(text_font)
;;; uses shapes_after_text
    adc #$20-16-1
;;; elseif !linked(bitmap)
;;; uses shapes_after_font
    adc #$F0-16-1
;;; endif
@found:
    sta part_shape,x
    rts

;;; variable msprites_ran_out 1 lasting

;;; routine msprite_new
; Takes this many parts. When they run out, the last ones are used again.
;;; in: A
;;; out: A
;;; clobbers: X
    sta r2
    clc
    adc msprite_count
;;; if linked(text_font) && linked(bitmap)
    cmp #16+1
    bcc @room
    lda #16
;;; else
    cmp #32+1
    bcc @room
    lda #32
;;; endif
;;; if linked(msprites_ran_out)
    sta msprites_ran_out
;;; endif
@room:
    sta msprite_count
    tax
    lda #0
@part:
    sta part_style-1,x
    dex
    dec r2
    bne @part
    txa
    pha
    ldx msprite_count
    lda #$80
    sta part_style-1,x
    pla
    rts

;;; routine msprite_define
; Gives the parts of a handle the records at r0 r1. Parts that are left over are hidden.
;;; in: X, r0 r1
;;; uses multiplexer
    jsr msprite_first
@part:
    jsr part_block
    jsr shape_copy
    sta r3
    eor part_style,x
    and #$7F
    eor part_style,x
    sta part_style,x
    iny
    lda (r0),y
    sta part_right,x
    iny
    lda (r0),y
    sta part_down,x
    lda r0
    clc
    adc #MSPRITE_RECORD
    sta r0
    bcc @same_page
    inc r1
@same_page:
    jsr part_changed
    bcs @done
    bit r3
    bpl @part
@spare:
    lda #$FF
    sta part_down,x
    jsr part_changed
    bcc @spare
@done:
    jmp msprite_touch

;;; routine msprite_duplicate
; A new sprite that looks like the one given.
;;; in: X
;;; out: A
    jsr msprite_first
    stx r6
    ldy #0
@count:
    iny
    jsr msprite_next
    bcc @count
    tya
    jsr msprite_new
    sta r7
    pha
@part:
    ldx r6
    jsr part_block
    ldy #0
    sty r0
    lsr
    ror r0
    lsr
    ror r0
    ora #>sprite_shapes
    sta r1
    ldx r7
    jsr part_block
    jsr shape_copy
    ldy r6
    lda part_right,y
    sta part_right,x
    lda part_down,y
    sta part_down,x
    lda part_style,y
    sta part_style,x
    inc r6
    jsr part_changed
    stx r7
    bcc @part
    pla
    rts

;;; routine msprite_first
;;; clobbers: A X
    txa
    and #31
    tax
    rts

;;; routine part_changed
; Works out the line of part X, and moves on as `msprite_next` does.
;;; clobbers: A X
    lda part_down,x
    cmp #$FF
    beq @known
    lda part_y,x
    ora part_disabled,x
    bne @known
    lda #$FF                        ; it has never been placed
@known:
    sta part_line,x
;;; falls into msprite_next

;;; routine msprite_next
; Moves X to the next part, and sets the carry if there is no other in this sprite.
;;; clobbers: A X
    lda part_style,x
    inx
    asl
    bcs @last
    cpx msprite_count
@last:
    rts

;;; routine msprite_at
;;; in: X, r0 r1, Y
    jsr msprite_first
    lsr r1
    ror r0
@part:
    lda r0
    clc
    adc part_right,x
    sta part_x,x
    tya
    clc
    adc part_down,x
    bcc @placed
    lda #$FF
@placed:
    sta part_y,x
    jsr part_changed
    bcc @part
;;; falls into msprite_touch

;;; routine msprite_touch
;;; clobbers: A
;;; if !MSPRITE_ASYNC
    lda #1
    sta msprite_changed
;;; endif
    rts

;;; routine msprite_hide
; Y is $FF to disable, and 0 to enable.
;;; in: X, Y
    jsr msprite_first
@part:
    tya
    sta part_disabled,x
    jsr part_changed
    bcc @part
    jmp msprite_touch

;;; routine msprite_colour
;;; in: X, Y
    jsr msprite_first
@part:
    tya
    eor part_style,x
    and #$0F
    eor part_style,x
    sta part_style,x
    jsr msprite_next
    bcc @part
    jmp msprite_touch

;;; routine msprite_update
;;; clobbers: A
;;; uses multiplexer
;;; waits
    lda #1
    sta msprite_changed
;;; if MSPRITE_ASYNC
    php
    pla
    and #4                          ; nothing would end the wait while interrupts are held off
    bne @done
@wait:
    lda msprite_changed
    bne @wait
@done:
;;; endif
    rts

;;; routine msprite_collision
; Whether the box of any visible part overlaps that of a part of another sprite.
;;; in: X
;;; out: A
    jsr msprite_first
    stx r0
@end:
    jsr msprite_next
    bcc @end
    stx r1
    ldx r0
@own:
    lda part_line,x
    cmp #OUT_OF_SIGHT
    bcs @next_own
    sta r2
    lda part_x,x
    sta r3
    stx r4
    ldx msprite_count
@other:
    dex
    bmi @others_done
    cpx r0
    bcc @foreign
    cpx r1
    bcc @other
@foreign:
    lda part_line,x
    cmp #OUT_OF_SIGHT
    bcs @other
    adc #20
    sec
    sbc r2
    cmp #2*21-1
    bcs @other
    lda part_x,x
    adc #11
    sec
    sbc r3
    cmp #2*12-1
    bcs @other
    lda #$FF
    rts
@others_done:
    ldx r4
@next_own:
    inx
    cpx r1
    bcc @own
    lda #0
    rts
