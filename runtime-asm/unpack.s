; COMPRESSED files. compiler/assets/zx0.rs has the format.

;;; flag packed_files
; Some file of the game is packed, so a stream may come from elsewhere than memory, and be cut short.

;;; zeropage unpack_from 2 working
;;; variable unpack_state 6 working

;;; equates
unpack_bits = unpack_state
unpack_distance = unpack_state+1
unpack_pages = unpack_state+3
unpack_left = unpack_state+4

;;; routine unpack_to
; Takes a stream in memory, and the address to unpack it to.
;;; in: A X, r20 r21
    sta unpack_from
    stx unpack_from+1
;;; if linked(packed_files)
    lda #$FF
    sta unpack_left
    sta unpack_left+1
    lda #<unpack_from_memory
    ldx #>unpack_from_memory
    jsr unpack_choose_source
;;; endif
;;; falls into unpack_stream

;;; routine unpack_stream
; Bits come in pairs, so only the first of a pair can find their byte used up.
    ldy #$FF
    sty unpack_distance     ; the offset, negated
    sty unpack_distance+1
    iny
    lda #$80
    sta unpack_bits
@literals:
    jsr @number
    jsr @begin_block
@literal:
    jsr unpack_byte
    sta (r20),y
    inc r20
    bne @stored
    inc r21
@stored:
    dex
    bne @literal
    dec unpack_pages
    bne @literal
    asl unpack_bits
    bcs @new_offset
    jsr @number
@match:
    jsr @begin_block
    clc
    lda r20
    adc unpack_distance
    sta r22
    lda r21
    adc unpack_distance+1
    sta r23
@byte:
    lda (r22),y
    sta (r20),y
    iny
    bne @copied
    inc r21
    inc r23
@copied:
    dex
    bne @byte
    dec unpack_pages
    bne @byte
    tya
    clc
    adc r20
    sta r20
    bcc @moved
    inc r21
@moved:
    ldy #0
    asl unpack_bits
    bcc @literals
@new_offset:
    jsr @number
    lda unpack_pages
    bne @done
    jsr unpack_byte
    sta r22
    dex
    txa
    lsr
    eor #$FF
    sta unpack_distance+1
    lda r22
    ror
    eor #$FF
    sta unpack_distance
    lda #1
    sty unpack_pages
    jsr @next_digit
    inx
    bne @match
    inc unpack_pages
    jmp @match

@number:                    ; gives it in X and unpack_pages
    lda #1
    sty unpack_pages
@pair:
    asl unpack_bits
    bne @next_digit
    tax
    jsr unpack_byte
    sec
    rol
    sta unpack_bits
    txa
@next_digit:
    bcc @counted
    asl unpack_bits
    rol
    rol unpack_pages
    jmp @pair
@counted:
    tax
@done:
    rts

@begin_block:
;;; if linked(packed_files)
    stx r22
    lda unpack_pages
    sta r23
    cpx unpack_left
    sbc unpack_left+1
    bcc @take
    ldx unpack_left
    stx r22
    lda unpack_left+1
    sta r23
    sta unpack_pages
@take:
    sec
    lda unpack_left
    sbc r22
    sta unpack_left
    lda unpack_left+1
    sbc r23
    sta unpack_left+1
    txa
    ora r23
    bne @wanted
    pla                     ; no more is, so this ends the unpacking
    pla
    rts
@wanted:
;;; endif
    txa
    beq @whole_pages
    inc unpack_pages
@whole_pages:
    rts

;;; routine unpack_byte
; Gives the next byte of the stream, and keeps X. Y is 0 before and after.
;;; if linked(packed_files)
    jmp unpack_source
;;; endif
unpack_from_memory:
    lda (unpack_from),y
    inc unpack_from
    bne @done
    inc unpack_from+1
@done:
    rts

;;; routine unpack_choose_source
;;; in: A X
;;; working unpack_source+1 2
    sta unpack_source+1
    stx unpack_source+2
    rts
unpack_source:
    jmp halt

;;; routine unpack_file
; Unpacks for DLOAD, from the routine in A and X. A packed file starts with its true size.
;;; in: A X
    jsr unpack_choose_source
    lda disk_address
    sta r20
    lda disk_address+1
    sta r21
    ldy #0
    jsr unpack_byte
    tax
    jsr unpack_byte
    sta unpack_left+1
    cpx disk_size
    sbc disk_size+1
    bcc @limited
    ldx disk_size
    lda disk_size+1
    sta unpack_left+1
@limited:
    stx unpack_left
    jmp unpack_stream
