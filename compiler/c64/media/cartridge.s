; The start of a cartridge's first bank. cartridge.rs gives the names in capitals, and puts the
; directory between the parts. runtime-asm/cartridge.s knows these addresses too.

;;; part header
    .word power_on, ignore_restore
    .byte $C3, $C2, $CD, $38, $30   ; CBM80, for which the KERNAL hands over at a reset
    .word load_program
    .byte LAST_PAGE
directory:

;;; part code
request = $0100             ; a bank, an address and a size
from = $02
to = $04
bank = $06
stop = $07
copy_at = $0110
spare_byte = $0313

power_on:
    sei
    ldx #$FF
    txs
    cld
.if IS_EASYFLASH
    lda #7                  ; from Ultimax mode to 16 KB, which brings RAM and the KERNAL in
    sta $DE02
.endif
    lda #$08                ; the video chip refreshes RAM only once this is set
    sta $D016
    jsr $FF84               ; IOINIT
    lda #0                  ; what RAMTAS does, without its seconds of testing memory
    tay
@clear:
    sta a:$0002,y
    sta $0200,y
    sta $0300,y
    iny
    bne @clear
    lda #$08
    sta $0282
    lda #$A0
    sta $0284
    lda #$04
    sta $0288
    jsr $FF8A               ; RESTOR
    jsr $FF81               ; CINT
    sei
    ldx #4
@main:
    lda directory+16,x
    sta request,x
    dex
    bpl @main

load_program:
    ldx #$FF
    txs
    lda #$40                ; RESTORE does nothing, whichever vector it finds
    sta spare_byte
    lda #<spare_byte
    sta $0318
    sta $FFFA
    lda #>spare_byte
    sta $0319
    sta $FFFB
    lda #$1B                ; the screen mode that start-up expects
    sta $D011
    lda #$C8
    sta $D016
    ldx #copy_end-copy
@install:
    lda copy-1,x
    sta copy_at-1,x
    dex
    bne @install
    stx from
    ldy request+1           ; Y runs through the pages of the cartridge
    lda request+2
    sta from+1
    sec
    lda #<$0801
    sbc request+1
    sta to
    lda #>$0801
    sbc #0
    sta to+1
    tya
    clc
    adc request+3
    sta stop
    lda request+4
    adc #0
    tax
    lda request
    sta bank
    jmp copy_at

copy:                       ; runs in RAM, since it changes the bank
    lda bank
    sta $DE00
    txa
    beq @last_page
@byte:
    lda (from),y
    sta (to),y
    iny
    bne @byte
    dex
    inc to+1
    lda from+1
    inc from+1
    cmp #LAST_PAGE
    bne copy
    inc bank
    lda #>$8000
    sta from+1
    bne copy
@last_byte:
    lda (from),y
    sta (to),y
    iny
@last_page:
    cpy stop
    bne @last_byte
    lda #4                  ; off, if it can be switched off
    sta $DE02
    lda #$80
    sta $DE00
    lda #BANKS
    sta $01
    jmp 2061
copy_end:

ignore_restore:
    jmp $FEBC               ; the KERNAL's way out of an interrupt
