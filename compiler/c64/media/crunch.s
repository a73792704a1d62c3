; Unpacks a program from its last byte down, over the stream itself; assets/zx0.rs has the format.
; crunch.rs gives the names in capitals, and puts each part in its place.
;
; Between blocks Y is 0, and A holds the bits that are left, then a 1. Those come in pairs, so only
; the first of a pair can find the byte used up. Both pointers name the next byte to be used.

;;; part entry
    sei
.if BANKS
    lda #BANKS
    sta $01
.endif
    jmp install

;;; part install
install:
.if HAS_LONG_BLOCKS
    ldx #$FF                ; the helpers then reach far up the stack
    txs
.endif
    lda #$0B                ; a blank screen takes no cycles
    sta $D011
    ldx #<blocks_size
@byte:
    lda helpers_image+helpers_size-1,x
    sta z:literals-1,x
    lda helpers_image-1,x
    sta a:refill-1,x
.if HAS_LONG_BLOCKS
    lda helpers_image+helpers_size-blocks_size-1,x
    sta a:helpers_end-blocks_size-1,x
.endif
    dex
    bne @byte
    lda #$80
    ldy #0
    jmp literals
helpers_image:
helpers_size = helpers_end-refill
blocks_size = blocks_end-literals

;;; part blocks
; In zero page, where the operands of the copies serve as pointers.
literals:
    asl
    bne :+
    jsr refill
:   iny
    bcc literals_counted
literals_call:
    jsr number
literals_counted:
    tax
    tya
    eor #$FF
    sec
    adc z:target
    sta z:target
    bcs :+
    dec z:target+1
    sec
:   tya
    eor #$FF
    adc z:source
    sta z:source
    bcs literal_byte
    dec z:source+1
literal_byte:
    lda a:LAST_PACKED,y
    sta (target),y
    dey
    bne literal_byte
literals_copied:
    txa
    asl
    bcs new_offset
    asl
    bne :+
    jsr refill
:   iny
    bcc match
    jsr number
match:
    tax
match_counted:
    tya
    eor #$FF
    sec
    adc z:target
    sta z:target
    bcs offset_low
    dec z:target+1
    sec
offset_low:
    adc #0                  ; the offset is kept less one
    sta z:earlier
    lda z:target+1
offset_high:
    adc #0
    sta z:earlier+1
match_byte:
    lda a:0,y
match_store:
    sta a:LAST_UNPACKED,y
    dey
    bne match_byte
match_copied:
    txa
    asl
    bcc literals
new_offset:
    asl
    bne :+
    jsr refill
:   bcc offset_found
offset_call:
    jsr number
    dey
offset_found:
    tax
    tya
    lsr
    sta z:offset_high+1
    ldy #0
    lda (source),y
    ror
    sta z:offset_low+1
    lda z:source
    bne :+
    dec z:source+1
:   dec z:source
    ldy #2
    bcc match_counted
    txa
length_call:
    jsr number
    iny
    bne match               ; no new match is of 256 bytes
blocks_end:
source = literal_byte+1
earlier = match_byte+1
target = match_store+1
count = blocks_end
    .assert count < $90, error, "the KERNAL's zero page must stay as it is"

;;; part helpers
; At the far end of the stack.
refill:
    ldx #0
    lda (source,x)
    rol
    ldx z:source
    bne :+
    dec z:source+1
:   dec z:source
    rts

number:                     ; reads the digits after the first, and gives it in Y
    ldy #2
    asl
    bcc :+
    iny
:   asl
    bne :+
    jsr refill
:   bcs @longer
    rts
@longer:
    sty z:count
@digit:
    asl
    rol z:count
    bcs ninth_digit
    asl
    bne :+
    jsr refill
:   bcs @digit
    ldy z:count
    rts

ninth_digit:
.if HAS_LONG_BLOCKS
    rol pages
    asl
    bne :+
    jsr refill
:   bcc @complete
    asl
    rol z:count
    jmp ninth_digit
@complete:
    tax
    pla                     ; the caller tells what the number is for
    tay
    pla
    cpy #<(offset_call+2)
    beq finish
    cpy #<(literals_call+2)
    beq long_literals
    cpy #<(length_call+2)
    bne long_match
    inc z:count
    bne long_match
    inc pages
long_match:
    sec
    lda z:target
    adc z:offset_low+1
    sta z:earlier
    lda z:target+1
    adc z:offset_high+1
    jsr copy_pages
    beq :+
    jmp match_counted
:   jmp match_copied
long_literals:
    lda z:source
    sta z:earlier
    lda z:source+1
    jsr copy_pages
    lda z:earlier+1
    sta z:source+1
    tya
    beq :+
    txa
    jmp literals_counted
:   jmp literals_copied
copy_pages:                 ; leaves the rest of the length in Y
    sta z:earlier+1
    ldy #0
@page:
    lda (earlier),y
    sta (target),y
    dec z:earlier+1
    dec z:target+1
    dey
@byte:
    lda (earlier),y
    sta (target),y
    dey
    bne @byte
    dec pages
    bne @page
    ldy z:count
    rts
pages:
    .byte 0
.endif

finish:
    ldx #<(helpers_end-head)
@byte:
    lda head-1,x
    sta ENTRY-1,x
    dex
    bne @byte
    lda #$1B
    sta $D011
    jmp ENTRY
head:                       ; the program's first bytes, where the stream had its end
helpers_end = head+HEAD_SIZE
    .assert helpers_end < $1F0, error, "the stack needs some room"
