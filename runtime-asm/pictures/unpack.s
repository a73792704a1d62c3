; COMPRESSED pictures, which are unpacked a row at a time as they are drawn.

;;; setting PICTURE_ROW_SIZE 10
; The longest row of a packed frame.

;;; buffer picture_row PICTURE_ROW_SIZE working
;;; zeropage picture_packed 2 working

;;; routine picture_start_unpacking
; Unpacks the first row of the frame at frame_pairs, and points that a header's length before it.
    clc
    lda frame_pairs
    adc #FRAME_HEADER+2
    sta picture_packed
    lda frame_pairs+1
    adc #0
    sta picture_packed+1
    lda #<(picture_row-FRAME_HEADER)
    sta frame_pairs
    lda #>(picture_row-FRAME_HEADER)
    sta frame_pairs+1
;;; falls into picture_unpack_row

;;; routine picture_unpack_row
; Unpacks the next row into picture_row; compiler/assets/packing.rs has the format. Uses r20 to r23.
    lda #<picture_row
    sta r20
    lda #>picture_row
    sta r21
@command:
    jsr @read
    tax
    beq @done
    bmi @repeat
    lda picture_packed
    ldy picture_packed+1
    jsr @copy
    adc picture_packed
    sta picture_packed
    bcc @command
    inc picture_packed+1
    bcs @command
@repeat:
    and #$7F
    tax
    jsr @read
    eor #$FF
    sec
    adc r20
    ldy r21
    bcs @earlier
    dey
@earlier:
    jsr @copy
    bcc @command
@copy:
    ; Copies X bytes from A and Y. Returns their number in A, with carry clear.
    sta r22
    sty r23
    ldy #0
@byte:
    lda (r22),y
    sta (r20),y
    iny
    dex
    bne @byte
    tya
    clc
    adc r20
    sta r20
    bcc @copied
    inc r21
    clc
@copied:
    tya
    rts
@read:
    ldy #0
    lda (picture_packed),y
    inc picture_packed
    bne @done
    inc picture_packed+1
@done:
    rts
