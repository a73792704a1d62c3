; Files in the banks of a cartridge; compiler/c64/media/cartridge.rs writes their directory.
;
; The cartridge shows only together with the KERNAL, which hides our interrupt vector. So it is in for
; one byte at a time, with interrupts held, and every handler finds memory as it always is.

;;; flag on_cartridge

;;; equates
CARTRIDGE = $8000
CARTRIDGE_LOADER = $8009
CARTRIDGE_DIRECTORY = $800B         ; the last page of a bank, the entries, and a zero
BANK_REGISTER = $DE00
EASYFLASH_CONTROL = $DE02
EASYFLASH_OFF = 4
EASYFLASH_ON = 7
CARTRIDGE_ONLY = 1                  ; no DSAVE of the game can have put the file on a disk
; An entry of the directory: a name that is filled up with zeros, and these.
ENTRY_BANK = 16
ENTRY_ADDRESS = 17
ENTRY_SIZE = 19
ENTRY_KIND = 22
ENTRY_SOURCES = 23
ENTRY_LENGTH = 24
KIND_HAS_ADDRESS = 2                ; beside bit 7, which marks a program
; The cartridge would hide this code in most other places.
cartridge_burst = STACK+48
cartridge_bank = r12
cartridge_from = r13
cartridge_chunk = r15
cartridge_to = r16
cartridge_count = r18

;;; buffer cartridge_entry 24 working
;;; variable cartridge_last_page 1 unguarded
;;; variable cartridge_shown 1 unguarded

;;; routine cartridge_select
; Takes $80 and a bank, or 0 for none. The one order of writes serves EasyFlash and Magic Desk, which
; takes both addresses for its bank; a plain cartridge takes neither.
;;; in: A
    php
    sei
    sta cartridge_shown
    ldx #EASYFLASH_ON
    eor #$80
    bpl @chosen
    ldx #EASYFLASH_OFF
@chosen:
    stx EASYFLASH_CONTROL
    sta BANK_REGISTER
    plp
    rts

;;; routine cartridge_next_page
    lda cartridge_from+1
    inc cartridge_from+1
    cmp cartridge_last_page
    bne @done
    inc cartridge_bank
    lda #>CARTRIDGE
    sta cartridge_from+1
@done:
    rts

;;; routine cartridge_read_entry
; Reads as many bytes as A says into the entry.
;;; in: A
;;; changes cartridge_entry
    sta cartridge_count
    lda #0
    sta cartridge_count+1
    lda #<cartridge_entry
    sta cartridge_to
    lda #>cartridge_entry
    sta cartridge_to+1
;;; falls into cartridge_read

;;; routine cartridge_read
; Copies bytes from the cartridge, and moves past them.
    lda cartridge_shown     ; a handler may have come between the bytes of another file
    pha
@chunk:
    lda cartridge_from      ; the rest of its half page
    ora #$80
    eor #$FF
    tay
    iny
    lda cartridge_count+1
    bne @sized
    cpy cartridge_count
    bcc @sized
    ldy cartridge_count
    beq @done
@sized:
    sty cartridge_chunk
    lda cartridge_bank
    ora #$80
    jsr cartridge_select
    dey
    jsr cartridge_burst
    sec
    lda cartridge_count
    sbc cartridge_chunk
    sta cartridge_count
    bcs @counted
    dec cartridge_count+1
@counted:
    clc
    lda cartridge_to
    adc cartridge_chunk
    sta cartridge_to
    bcc @stored
    inc cartridge_to+1
@stored:
    clc
    lda cartridge_from
    adc cartridge_chunk
    sta cartridge_from
    bcc @chunk
    jsr cartridge_next_page
    jmp @chunk
@done:
    pla
    jmp cartridge_select

;;; routine cartridge_find
; Looks `disk_name` up as a drive would. Gives where the file of that entry may be, or 0 if there is none.
;;; out: A
;;; uses kernal_workspace
    ldx #@burst_end-@burst
@install:
    lda @burst-1,x
    sta cartridge_burst-1,x
    dex
    bne @install
    stx cartridge_bank
    lda #<CARTRIDGE_DIRECTORY
    sta cartridge_from
    lda #>CARTRIDGE_DIRECTORY
    sta cartridge_from+1
    lda #1
    jsr cartridge_read_entry
    lda cartridge_entry
    sta cartridge_last_page
@entry:
    lda #ENTRY_LENGTH
    jsr cartridge_read_entry
    lda cartridge_entry
    beq @done
    ldx #0
    ldy #0
    lda disk_name_length
    cmp #2
    bcc @letter
    lda disk_name+1
    cmp #':'                ; after the number of a drive
    bne @letter
    ldx #2
@letter:
    cpx disk_name_length
    beq @name_ends
    lda disk_name,x
    cmp #','
    beq @name_ends
    cmp #'*'
    beq @found
    cmp cartridge_entry,y
    beq @same
    cmp #'?'
    bne @entry
@same:
    lda cartridge_entry,y
    beq @entry
    inx
    iny
    bne @letter
@name_ends:
    cpy #DISK_LONGEST_NAME
    beq @found
    lda cartridge_entry,y
    bne @entry
@found:
    lda cartridge_entry+ENTRY_SOURCES
@done:
    rts
@burst:                     ; bytes Y to 0
    php
    ldx #BANKS_BASIC
    sei
    stx CPU_PORT
    lda (cartridge_from),y
    ldx #BANKS_IO
    stx CPU_PORT
    plp
    sta (cartridge_to),y
    dey
    bpl @burst
    rts
@start:
    lda #BANKS_BASIC
    sta CPU_PORT
    jmp (CARTRIDGE_LOADER)
@burst_end:
cartridge_start = cartridge_burst+@start-@burst

;;; routine cartridge_open
; Goes `disk_skip` bytes into the file of the entry, and counts those that `disk_size` leaves to read.
    lda cartridge_entry+ENTRY_BANK
    sta cartridge_bank
    lda cartridge_entry+ENTRY_ADDRESS+1
    sta cartridge_from+1
    clc
    lda cartridge_entry+ENTRY_ADDRESS
    adc disk_skip
    sta cartridge_from
    bcc @pages
    jsr cartridge_next_page
@pages:
    ldx disk_skip+1
    beq @skipped
@page:
    jsr cartridge_next_page
    dex
    bne @page
@skipped:
    stx cartridge_count
    stx cartridge_count+1
    sec
    lda cartridge_entry+ENTRY_SIZE
    sbc disk_skip
    tax
    lda cartridge_entry+ENTRY_SIZE+1
    sbc disk_skip+1
    tay
    lda cartridge_entry+ENTRY_SIZE+2
    sbc #0
    bcc @done
    bne @limited
    cpx disk_size
    tya
    sbc disk_size+1
    bcc @counted
@limited:
    ldx disk_size
    ldy disk_size+1
@counted:
    stx cartridge_count
    sty cartridge_count+1
@done:
    rts

;;; routine cartridge_load
; Does for the file of the entry what `disk_load` does.
    lda disk_address+1
    beq @refused            ; no file here has an address of its own
    sta cartridge_to+1
    lda disk_address
    sta cartridge_to
    jsr cartridge_open
;;; if linked(packed_files)
    lda cartridge_entry+ENTRY_KIND
    cmp #DISK_PACKED
    beq @packed
;;; endif
    jmp cartridge_read
@refused:
    lda #DISK_BAD_ADDRESS
    sta disk_load_error
    rts
;;; if linked(packed_files)
@packed:
    lda disk_skip
    ora disk_skip+1
    bne @refused
    lda #ENTRY_LENGTH
    sta r1
    lda #<@byte
    ldx #>@byte
    jmp unpack_file
@byte:                      ; the entry serves as a buffer, and r1 as the place in it
    ldy r1
    cpy #ENTRY_LENGTH
    bne @buffered
    stx r0
    tya
    jsr cartridge_read_entry
    ldx r0
    ldy #0
    sty r1
@buffered:
    inc r1
    lda cartridge_entry,y
    ldy #0
    rts
;;; endif

;;; routine cartridge_chain
; Has the cartridge's own loader start the file of the entry, unless that is no program.
    lda cartridge_entry+ENTRY_KIND
    bmi @program
    lda #DISK_BAD_ADDRESS
    sta disk_load_error
    rts
@program:
    and #KIND_HAS_ADDRESS
    sta disk_skip
    ldx #0
    stx disk_skip+1
    dex
    stx disk_size
    stx disk_size+1
    jsr cartridge_open
    jsr chain_prepare
    ldx #2
@place:                     ; the loader takes them there, as an entry has them
    lda cartridge_bank,x
    sta STACK,x
    lda cartridge_count,x
    sta STACK+3,x
    dex
    bpl @place
    lda #$80
    jsr cartridge_select
    jmp cartridge_start
