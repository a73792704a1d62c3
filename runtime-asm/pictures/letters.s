; GPRINT: text in the frames of an atlas.

;;; equates
; Scratch: the columns from this letter to the right edge, its visible rows, the bytes of a frame, the
; next character, and the colour pair of this letter's first cell.
letter_room = r17
letter_rows = r18
letter_size = r19
letter_text = r20
letter_pair = r22

;;; buffer picture_text 9 working
; The arguments of print_in_pictures, in order.

;;; routine print_in_pictures
; Draws a string with the frames of an atlas as its letters.
;;; in: picture_text picture_text+1, picture_text+2, picture_text+3 picture_text+4, picture_text+5 picture_text+6, picture_text+7 picture_text+8
@letter:
    lda picture_text+2
    bne @more
    rts
@more:
    dec picture_text+2
    ldx #1
@pointers:
    lda picture_text,x
    sta r0,x
    lda picture_text+3,x
    sta r4,x
    dex
    bpl @pointers
    inc picture_text
    bne @frame
    inc picture_text+1
@frame:
    ldx #0
    lda (r0,x)
    jsr picture_frame
    lda picture_text+6
    sta r1
    lda picture_text+8
    sta r3
    ldx picture_text+5
    ldy picture_text+7
    lda r5
    jsr picture_window
    beq @drawn
    lda frame_columns
    eor frame_width
    ora picture_text+8
    ora frame_row_size+1
    bne @alone                      ; it is cut at the top or a side, or is packed or large
    lda picture_text+3
    sta letter_text
    lda picture_text+4
    sta letter_text+1
    ldy #frame_rows-frame_width
    lda (letter_text),y
    tay
    lda #FRAME_HEADER
    clc
@row:
    adc frame_row_size
    bcs @alone
    dey
    bne @row
    jmp print_small_letters
@alone:
    lda frame_rows
    jsr put_image_rows
@drawn:
    lda #8
;;; if HIRES_MODE && MULTICOLOUR_MODE
    bit screen_mode
    bvc @step
;;; endif
;;; if MULTICOLOUR_MODE
    lsr
;;; endif
@step:
    tax
@advance:
    clc
    lda picture_text+5
    adc frame_width
    sta picture_text+5
    bcc @advanced
    inc picture_text+6
@advanced:
    dex
    bne @advance
    jmp @letter

;;; routine print_small_letters
; Draws the letter that picture_window has lined up, whose frame has A bytes, and the rest of the text.
; They share its rows, so only their addresses need working out.
    sta letter_size
    lda frame_rows
    sta letter_rows
    ldx #1
@pointers:
    lda picture_text,x
    sta letter_text,x
    lda cell_pair,x
    sta letter_pair,x
    dex
    bpl @pointers
    clc
    lda picture_text+3
    adc #FRAME_HEADER
    sta picture_text+3
    bcc @column
    inc picture_text+4
@column:
    lda picture_text+6
    lsr
    lda picture_text+5
    ror
    lsr
;;; if HIRES_MODE && MULTICOLOUR_MODE
    bit screen_mode
    bvs @room
;;; endif
;;; if HIRES_MODE || !MULTICOLOUR_MODE
    lsr
;;; endif
@room:
    eor #$FF
    sec
    adc #40
    sta letter_room
@draw:
    lda letter_rows
    sta frame_rows
    jsr put_image_rows
    lda picture_text+2
    beq @done
    dec picture_text+2
    lda letter_room
    sec
    sbc frame_width
    beq @done
    bcs @visible
@done:
    rts
@visible:
    sta letter_room
    cmp frame_width
    bcs @whole
    sta frame_columns
@whole:
    clc
    lda letter_pair
    adc frame_width
    sta letter_pair
    sta cell_pair
    sta cell_pixels
;;; if MULTICOLOUR_MODE
    sta cell_third
;;; endif
    lda letter_pair+1
    adc #0
    sta letter_pair+1
    sta cell_pair+1
;;; if MULTICOLOUR_MODE
    eor #PAIR_TO_THIRD
    sta cell_third+1
    lda cell_pair+1
;;; endif
    eor #PAIR_TO_EIGHTH
    .repeat 3
    asl cell_pixels
    rol
    .endrepeat
    sta cell_pixels+1
    ldy #0
    lda (letter_text),y
    inc letter_text
    bne @read
    inc letter_text+1
@read:
    lsr
    sta frame_pairs
    tya
    ldx #8
@product_bit:
    bcc @shift
    clc
    adc letter_size
@shift:
    ror
    ror frame_pairs
    dex
    bne @product_bit
    tay
    clc
    lda frame_pairs
    adc picture_text+3
    sta frame_pairs
    tax
    tya
    adc picture_text+4
    sta frame_pairs+1
    tay
    txa
;;; if HIRES_MODE && MULTICOLOUR_MODE
    bit screen_mode
    bvc @pixels
;;; endif
;;; if MULTICOLOUR_MODE
    clc
    adc frame_width
    bcc @thirds
    iny
@thirds:
    sta frame_thirds
    sty frame_thirds+1
;;; endif
@pixels:
    clc
    adc frame_width
    bcc @found
    iny
@found:
    sta frame_pixels
    sty frame_pixels+1
    jmp @draw
