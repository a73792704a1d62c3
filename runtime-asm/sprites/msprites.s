; MSPRITE: up to 32 parts, which `multiplexer.s` shows. A sprite is a chain of parts, and its handle
; is the number of the first. The multiplexer may look at any time, so a part moves all at once.

;;; setting MSPRITE_PARTS 32
;;; setting MSPRITE_ASYNC 0

;;; flag msprite_groups
; Some sprite has several parts, or a blank one.

;;; equates
ABOVE_SIGHT = 8                     ; the last y at which even a tall sprite is above the picture
OUT_OF_SIGHT = 250                  ; the first y below the picture
FIRST_PART = 1
LATER_PART = 2
; A record is a part's pixels, or the number of its first shape and its frames, and then its style
; and how far right (in pairs of pixels) and down it is. $FF down means that it is blank.
RECORD_SIZE = 66-61*SHAPES_RESIDENT

;;; variable part_x MSPRITE_PARTS lasting
;;; variable part_x_high MSPRITE_PARTS lasting
;;; variable part_y MSPRITE_PARTS lasting
;;; variable part_line MSPRITE_PARTS+1 lasting
; y, or $FF while the part is hidden.
;;; variable part_style MSPRITE_PARTS lasting
;;; variable part_chosen MSPRITE_PARTS lasting
; The bits of its style that the program has set, which outlast a change of frame.
;;; variable part_block MSPRITE_PARTS lasting
;;; variable part_hidden MSPRITE_PARTS lasting
;;; variable part_blank MSPRITE_PARTS lasting
;;; variable part_right MSPRITE_PARTS lasting
;;; variable part_down MSPRITE_PARTS lasting
;;; variable part_next MSPRITE_PARTS lasting
; $FF after the last.
;;; hook startup
    ldx #MSPRITE_PARTS-1
    lda #$FF
@part:
    sta part_next,x
    dex
    bpl @part
;;; variable part_use MSPRITE_PARTS lasting
; FIRST_PART or LATER_PART, or 0 while it is free.
;;; variable msprite_count 1 lasting
; The parts that have ever been used.
;;; variable msprite_latest 1 lasting
;;; variable msprites_ran_out 1 lasting
;;; variable msprites_are_still 1 unguarded
; Bit 7 is set while the multiplexer has nothing new to show.

;;; routine msprite_new
; Takes this many parts. When there are too few, the latest sprite is used again.
;;; in: A
;;; out: A
;;; uses multiplexer
    sta r2
    tay
    ldx #0
@search:
    lda part_use,x
    bne @used
    dey
    beq @found
@used:
    inx
    cpx #MSPRITE_PARTS
    bcc @search
;;; if linked(msprites_ran_out)
    stx msprites_ran_out
;;; endif
    lda msprite_latest
    rts
@found:
    cpx msprite_count
    bcc @counted
    inx
    stx msprite_count
    dex
@counted:
    lda #$FF
    sta r3
@take:
    lda part_use,x
    bne @taken
    lda r3
    sta part_next,x
    stx r3
    lda #LATER_PART
    sta part_use,x
    lda #0
    sta part_style,x
;;; if linked(part_chosen)
    sta part_chosen,x
;;; endif
;;; if linked(part_hidden)
    sta part_hidden,x
;;; endif
;;; if linked(part_hits)
    sta part_hits,x
;;; endif
;;; if linked(part_y)
    lda #$FF
    sta part_y,x
;;; endif
@taken:
    dex
    bpl @take
    ldx r3
    stx msprite_latest
    dec part_use,x
;;; hooks parts_taken
    lda msprite_latest
    rts

;;; routine msprite_free
;;; in: X
;;; clobbers: A X
@part:
    lda #0
    sta part_use,x
    lda #$FF
    sta part_hidden,x
    sta part_line,x
    lda part_next,x
    tax
    bpl @part
    jmp msprites_changed

;;; routine msprite_define
; Gives the parts of a handle the records at r0 r1. Parts that are left over are blank.
;;; in: X, r0 r1
;;; uses multiplexer
    stx r7
@part:
;;; if SHAPES_RESIDENT
    jsr part_take_frames
;;; else
    jsr part_own_block
    sta part_block,x
    jsr shape_copy
;;; endif
    sta r3
    and #$FF-STYLE_LAST
;;; if linked(part_chosen)
    pha
    lda part_chosen,x
    and #$F0
    sta part_chosen,x
    pla
    eor part_style,x
    ora part_chosen,x
    eor part_chosen,x
    eor part_style,x
;;; endif
    sta part_style,x
;;; if linked(msprite_groups)
    iny
    lda (r0),y
    sta part_right,x
    iny
    lda (r0),y
    sta part_down,x
    cmp #$FF
    beq @blank
    lda #0
@blank:
    sta part_blank,x
    lda r0
    clc
    adc #RECORD_SIZE
    sta r0
    bcc @next
    inc r1
@next:
    lda part_next,x
    bmi @done
    tax
    bit r3
    bpl @part
    lda #$FF
    sta part_blank,x
    bne @next
@done:
    ldx r7
    jmp msprite_arrange
;;; else
    jmp msprites_changed
;;; endif

;;; routine msprite_duplicate
; A new sprite that looks like the one given.
;;; in: X
;;; out: A
    stx r6
    ldy #0
@count:
    iny
    lda part_next,x
    tax
    bpl @count
    tya
    jsr msprite_new
    pha
@part:
    tax
    ldy r6
    lda part_style,y
    sta part_style,x
;;; if linked(part_chosen)
    lda part_chosen,y
    sta part_chosen,x
;;; endif
;;; if linked(msprite_groups)
    lda part_right,y
    sta part_right,x
    lda part_down,y
    sta part_down,x
    lda part_blank,y
    sta part_blank,x
;;; endif
;;; if SHAPES_RESIDENT
    lda part_first,y
    sta part_first,x
    lda part_frames,y
    sta part_frames,x
;;; if linked(part_record)
    lda part_record,y
    sta part_record,x
    lda part_record_high,y
    sta part_record_high,x
;;; endif
    lda part_shape,y
    jsr part_show
;;; else
    lda part_block,y
    jsr block_address
    jsr part_own_block
    sta part_block,x
    jsr shape_copy
;;; endif
    ldy r6
    lda part_next,y
    bmi @done
    sta r6
    lda part_next,x
    bpl @part
@done:
    pla
    rts

;;; routine msprite_at
;;; in: X, A Y, r0
    php
    sei
    sta part_x,x
    tya
    sta part_x_high,x
    lda r0
;;; if linked(part_y)
    sta part_y,x
;;; endif
;;; if linked(part_hidden)
    ora part_hidden,x
;;; endif
;;; if linked(msprite_groups)
    ora part_blank,x
;;; endif
    sta part_line,x
    plp
;;; if linked(msprite_groups)
    lda part_next,x
    bmi @alone
    jmp msprite_arrange
@alone:
;;; endif
;;; if !MSPRITE_ASYNC
    stx msprites_are_still
;;; endif
    rts

;;; routine msprite_arrange
; Works out where each part of a sprite shows, from the position of the first.
;;; in: X
    lda part_y,x
;;; if linked(msprite_groups)
    stx r1
@part:
;;; endif
;;; if linked(part_hidden)
    ora part_hidden,x
;;; endif
;;; if linked(msprite_groups)
    ora part_blank,x
;;; endif
    sta part_line,x
;;; if linked(msprite_groups)
    lda part_next,x
    bmi msprites_changed
    tax
    ldy r1
    lda #0
    sta r3
    lda part_right,x
    asl
    rol r3
    sta r2
    lda part_style,x
    and #STYLE_WIDE
    beq @narrow
    asl r2
    rol r3
@narrow:
    php
    sei
    lda part_x,y
    clc
    adc r2
    sta part_x,x
    lda part_x_high,y
    adc r3
    sta part_x_high,x
    plp
    lda part_style,x
    and #STYLE_TALL
    beq @short
    lda part_down,x
@short:
    clc
    adc part_down,x
    bcs @below
    adc part_y,y
    bcc @part
@below:
    lda #$FF
    bne @part
;;; endif
;;; falls into msprites_changed

;;; routine msprites_changed
;;; clobbers: A
;;; if !MSPRITE_ASYNC
    lda #0
    sta msprites_are_still
;;; endif
    rts

;;; routine msprite_hide
; A is $FF to disable, and 0 to enable.
;;; in: X, A
;;; if linked(msprite_groups)
    stx r1
    tay
@part:
    tya
    sta part_hidden,x
    lda part_next,x
    tax
    bpl @part
    ldx r1
    jmp msprite_arrange
;;; else
    sta part_hidden,x
    ora part_y,x
    sta part_line,x
;;; if !MSPRITE_ASYNC
    stx msprites_are_still
;;; endif
    rts
;;; endif

;;; routine msprite_colour
;;; in: X, Y
;;; clobbers: A X
@part:
    tya
    eor part_style,x
    and #$0F
    eor part_style,x
    sta part_style,x
;;; if FRAME_STYLES
    lda #$0F
    ora part_chosen,x
    sta part_chosen,x
;;; endif
;;; if !MSPRITE_ASYNC
    stx msprites_are_still
;;; endif
;;; if linked(msprite_groups)
    lda part_next,x
    tax
    bpl @part
;;; endif
    rts

;;; routine msprite_style
; Gives the bits A of each part's style their values in Y.
;;; in: X, A, Y
    sta r0
;;; if linked(msprite_groups)
    stx r1
@part:
    lda r0
;;; endif
    ora part_chosen,x
    sta part_chosen,x
    tya
    eor part_style,x
    and r0
    eor part_style,x
    sta part_style,x
;;; if linked(msprite_groups)
    lda part_next,x
    tax
    bpl @part
    ldx r1
    jmp msprite_arrange
;;; else
;;; if !MSPRITE_ASYNC
    stx msprites_are_still
;;; endif
    rts
;;; endif

;;; routine msprite_frame
; A frame that the sprite lacks changes nothing.
;;; in: X, A
;;; if linked(msprite_groups)
    sta r6
@part:
    lda r6
;;; endif
    cmp part_frames,x
    bcs @done
    adc part_first,x
;;; if linked(shapes_trade_places)
    bit shapes_are_in_sight
    bmi @in_sight
    jsr part_show
    lda part_shape,x
    bne @shown
@in_sight:
    sta part_block,x
;;; endif
    sta part_shape,x
@shown:
;;; if FRAME_STYLES
    tay
    lda shape_styles-FIRST_SHAPE,y
;;; if linked(part_chosen)
    eor part_style,x
    ora part_chosen,x
    eor part_chosen,x
    eor part_style,x
;;; endif
    sta part_style,x
;;; endif
;;; if !MSPRITE_ASYNC
    stx msprites_are_still
;;; endif
;;; if linked(msprite_groups)
    lda part_next,x
    tax
    bpl @part
;;; endif
@done:
    rts

;;; routine msprite_update
;;; clobbers: A
;;; uses multiplexer
;;; waits
    lda #0
    sta msprites_are_still
;;; if MSPRITE_ASYNC
    php
    pla
    and #4                          ; a handler does not wait
    ora tick_is_running
    bne @done
    bit msprites_are_still
    bmi @done
    jmp wait_vertical_blank
@done:
;;; endif
    rts
