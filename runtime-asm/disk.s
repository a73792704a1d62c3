; Files on disk. Each starts with a two-byte load address, like a program.

;;; equates
KERNAL_STATUS = $90
KERNAL_STOP_KEY = $91
KERNAL_MESSAGES = $9D
KERNAL_DEVICE = $BA
KERNAL_SETLFS = $FFBA
KERNAL_SETNAM = $FFBD
KERNAL_OPEN = $FFC0
KERNAL_CLOSE = $FFC3
KERNAL_CHKIN = $FFC6
KERNAL_CHKOUT = $FFC9
KERNAL_CLRCHN = $FFCC
KERNAL_CHRIN = $FFCF
KERNAL_CHROUT = $FFD2
KERNAL_LOAD = $FFD5
DISK_WRITING = 1                    ; a channel that writes a program file
DISK_FILE = 2
DISK_COMMANDS = 15
DISK_FILE_NOT_FOUND = 4
DISK_NO_DRIVE = 5
DISK_BAD_NAME = 8
DISK_BAD_ADDRESS = 9
DISK_FIRST_ERROR = 20
DISK_SAYS_NO_SYNC = 21
DISK_SAYS_NOT_FOUND = 62
DISK_SAYS_NOT_READY = 74
DISK_PACKED = 1                     ; the load address of a packed file
DISK_LONGEST_NAME = 16
; The name and the commands are built at the far end of the stack, which no ROM hides.
disk_name = STACK
disk_command = STACK+DISK_LONGEST_NAME
chain_loader = STACK+DISK_LONGEST_NAME
disk_name_length = r2
disk_stem_length = r3
disk_in_cartridge = r3
disk_address = r4
disk_size = r6
disk_skip = r8
disk_sprites = r10
disk_outcome = r11

;;; variable disk_load_error 1 lasting
;;; variable disk_save_error 1 lasting

;;; flag loads_whole_files
; Some DLOAD has no SIZE.

;;; routine disk_take_name
; Copies a name, and folds its case.
;;; in: r0 r1, r2
;;; working disk_name 16
;;; waits for disk
    ldy #0
@letter:
    cpy disk_name_length
    beq @named
    lda (r0),y
    cmp #'A'
    bcc @store
    and #$7F
@store:
    sta disk_name,y
    iny
    cpy #DISK_LONGEST_NAME
    bne @letter
@named:
    sty disk_name_length
    rts

;;; routine disk_begin
; Hands the machine to the KERNAL.
;;; if linked(scroll_start)
    jsr scroll_pause
;;; endif
    lda VIC_SPRITE_ENABLE
    sta disk_sprites
    jsr kernal_enter
    lda #0
    sta VIC_SPRITE_ENABLE   ; sprites upset the timing of the serial bus
    rts

;;; routine disk_open
; Takes the channel in A, and the text to send as its length in Y and the low byte of its address
; in X. Uses the drive that the program came from, or else drive 8.
;;; in: A, X, Y
    pha
    tya
    ldy #>STACK
    jsr KERNAL_SETNAM
    ldx KERNAL_DEVICE
    cpx #8
    bcs @drive
    ldx #8
@drive:
    pla
    tay
    jsr KERNAL_SETLFS
    jmp KERNAL_OPEN

;;; routine disk_status
; Reads the drive's report from the open command channel. Gives its error with the carry set, or 0.
;;; out: A
    jsr KERNAL_CLRCHN
    ldx #DISK_COMMANDS
    jsr KERNAL_CHKIN
    bcs @done
    jsr KERNAL_CHRIN
    and #$0F
    asl
    sta r0
    asl
    asl
    adc r0
    sta r0
    jsr KERNAL_CHRIN
    and #$0F
    clc
    adc r0
    pha
@rest:
    jsr KERNAL_CHRIN
    cmp #13                 ; also what the KERNAL gives once the drive has stopped talking
    bne @rest
    jsr KERNAL_CLRCHN
    pla
    cmp #DISK_FIRST_ERROR
    bcs @done
    lda #0
@done:
    rts

;;; routine disk_read_begin
; Opens the named file, and gives its first byte in r1. After a failure the carry is set, and A is
; the error.
    lda #DISK_BAD_NAME
    ldy disk_name_length
    sec
    beq @done
    lda #DISK_FILE
    ldx #<disk_name
    jsr disk_open
    bcs @done
    ldx #DISK_FILE
    jsr KERNAL_CHKIN
    bcs @done
    jsr KERNAL_CHRIN
    sta r1
    lda KERNAL_STATUS
    cmp #1
    lda #DISK_FILE_NOT_FOUND
@done:
    rts

;;; routine disk_find
; Takes a name, and clears the carry if `disk_read_begin` has opened that file. Otherwise the machine
; is the program's again, and A is the error, or 0 for a file of the cartridge.
;;; in: r0 r1, r2
    jsr disk_take_name
;;; if linked(on_cartridge)
    jsr cartridge_find
    sta disk_in_cartridge
    cmp #CARTRIDGE_ONLY
    beq @in_cartridge
;;; endif
    jsr disk_begin
    jsr disk_read_begin
    bcc @done
    jsr disk_read_end
;;; if linked(on_cartridge)
    ldx disk_in_cartridge
    beq @failed
    cmp #DISK_SAYS_NO_SYNC  ; with these there is no saved file; any other may be a damaged one
    beq @in_cartridge
    cmp #DISK_SAYS_NOT_READY
    beq @in_cartridge
    cmp #DISK_NO_DRIVE+1
    bcs @failed
@in_cartridge:
    lda #0
    sta disk_load_error
@failed:
    tax
;;; endif
    sec
@done:
    rts

;;; routine disk_read_end
; Takes how the reading seems to have gone in A, and lets the drive correct that.
    sta disk_outcome
    cmp #DISK_NO_DRIVE
    bcs @known
    jsr KERNAL_CLRCHN
    lda #DISK_COMMANDS
    ldy #0
    jsr disk_open
    bcs @known
    jsr disk_status
    bcc @known
    cmp #DISK_SAYS_NOT_FOUND
    beq @known
    sta disk_outcome
@known:
    jsr disk_end
    lda disk_outcome
    sta disk_load_error
    rts

;;; routine disk_end
; Closes the channels and takes the machine back.
    jsr KERNAL_CLRCHN
    lda #DISK_FILE
    jsr KERNAL_CLOSE
    lda #DISK_COMMANDS
    jsr KERNAL_CLOSE
    ldx disk_sprites
    stx VIC_SPRITE_ENABLE
;;; if linked(scroll_start)
    jsr kernal_leave
    jmp scroll_restart
;;; else
    jmp kernal_leave
;;; endif

;;; routine disk_load
; Takes the name, the address (0 for the file's own), the most to load, and how much to skip.
;;; in: r0 r1, r2, r4 r5, r6 r7, r8 r9
    jsr disk_find
    bcc @opened
;;; if linked(on_cartridge)
    bne @failed
    jmp cartridge_load
@failed:
;;; endif
    rts
@opened:
    jsr KERNAL_CHRIN
    ldx disk_address+1
    bne @addressed
    sta disk_address+1
    tax
    lda r1
    sta disk_address
    lda #DISK_BAD_ADDRESS
    cpx #0
    beq @finish
@addressed:
;;; if linked(packed_files)
    ldx r1
    cpx #DISK_PACKED
    bne @plain
    tax
    bne @plain
    jmp disk_unpack
@plain:
;;; endif
;;; if linked(loads_whole_files)
    jsr disk_load_whole
    bcs @finish
;;; endif
@skip:
    lda KERNAL_STATUS
    bne @ended
    lda disk_skip
    bne @skip_low
    lda disk_skip+1
    beq @byte
    dec disk_skip+1
@skip_low:
    dec disk_skip
    jsr KERNAL_CHRIN
    jmp @skip
@byte:
    lda disk_size
    bne @count_low
    lda disk_size+1
    beq @finish
    dec disk_size+1
@count_low:
    dec disk_size
    jsr KERNAL_CHRIN
    ldy #0
    sta (disk_address),y
    inc disk_address
    bne @stored
    inc disk_address+1
@stored:
    lda KERNAL_STATUS
    beq @byte
@ended:
    and #%10111111          ; all but the end of the file
    beq @finish
    lda #DISK_FILE_NOT_FOUND
@finish:
    jmp disk_read_end

;;; routine disk_load_whole
; Has LOAD read the open file, since that is what fast loaders speed up. It can neither skip nor stop,
; and it takes only program files. Sets the carry, with the outcome in A, unless the bytes after the
; address are still to be read.
    lda disk_size
    and disk_size+1
    eor #$FF
    ora disk_skip
    ora disk_skip+1
    ora KERNAL_STATUS       ; it would wait for ever for the first byte of an empty file
    bne @unread
    sta KERNAL_MESSAGES
    jsr KERNAL_CLRCHN
    lda #DISK_FILE
    jsr KERNAL_CLOSE
    lda disk_name_length
    ldx #<disk_name
    ldy #>disk_name
    jsr KERNAL_SETNAM
    lda #DISK_FILE
    ldx KERNAL_DEVICE
    ldy #0
    jsr KERNAL_SETLFS
    lda #0
    ldx disk_address
    ldy disk_address+1
    jsr KERNAL_LOAD
    bcs @again              ; RUN/STOP, or a sequential file
    lda #0
    sec
@done:
    rts
@again:
    jsr disk_read_begin
    bcs @done
    jsr KERNAL_CHRIN
@unread:
    clc
    rts

;;; routine disk_unpack
; Reads the rest of a packed file. The KERNAL is in only for each byte, as it may hide those before.
    lda disk_skip
    ora disk_skip+1
    beq @whole
    lda #DISK_BAD_ADDRESS
    bne @finish
@whole:
    sta disk_outcome
    jsr @hide_kernal
    lda #<@byte
    ldx #>@byte
    jsr unpack_file
    jsr @show_kernal
    lda disk_outcome
@finish:
    jmp disk_read_end
@byte:
    lda KERNAL_STATUS
    bne @cut_short
    stx r0
    jsr @show_kernal
    jsr KERNAL_CHRIN
    ldx r0
@hide_kernal:
    sei
    ldy #BANKS_IO
    sty CPU_PORT
    ldy #0
    rts
@show_kernal:
    lda #BANKS_KERNAL
    sta CPU_PORT
    cli
    rts
@cut_short:
    lda #DISK_FILE_NOT_FOUND
    sta disk_outcome
    sty unpack_left
    sty unpack_left+1
    tya
    rts

;;; routine disk_save
; Takes the name, the address and the size. The bytes go to a file of another name, and an earlier
; file gives way only once the drive has taken them all.
;;; in: r0 r1, r2, r4 r5, r6 r7
;;; working disk_command 32
    jsr disk_take_name
    jsr disk_begin
    ldy #0
@letter:                    ; a comma starts the file's type
    cpy disk_name_length
    beq @stem
    lda disk_name,y
    cmp #','
    beq @stem
    cmp #'*'
    beq @bad_name           ; these would scratch other files
    cmp #'?'
    beq @bad_name
    cmp #'='
    beq @bad_name
    iny
    bne @letter
@stem:
    sty disk_stem_length
    tya
    bne @named
@bad_name:
    lda #DISK_BAD_NAME
    bne @finish
@named:
    clc
    lda disk_address
    adc disk_size
    tax
    lda disk_address+1
    adc disk_size+1
    bcc @fits
    stx r0
    ora r0
    beq @fits
    lda #DISK_BAD_ADDRESS
    bne @finish
@fits:
    ldx #@scratch_draft-@commands
    jsr @command
    bcs @finish
    jsr @write
    bcc @replace
    pha
    lda #DISK_WRITING
    jsr KERNAL_CLOSE
    ldx #@scratch_draft-@commands
    jsr @command
    pla
    bne @finish
@replace:
    ldx #@scratch-@commands
    jsr @command
    bcs @finish
    ldx #@rename-@commands
    jsr @command
@finish:
    pha
    jsr disk_end
    pla
    sta disk_save_error
    rts

@write:                     ; these give an error with the carry set
    ldx #@draft-@commands
    jsr @compose
    lda #DISK_WRITING
    jsr disk_open
    bcs @return
    jsr disk_status
    bcs @return
    ldx #DISK_WRITING
    jsr KERNAL_CHKOUT
    bcs @return
    lda disk_address
    jsr KERNAL_CHROUT
    lda disk_address+1
@byte:
    jsr KERNAL_CHROUT
    lda KERNAL_STATUS
    bne @written
    lda disk_size
    bne @count_low
    lda disk_size+1
    beq @written
    dec disk_size+1
@count_low:
    dec disk_size
    sei
    ldy #BANKS_IO           ; for the RAM under the KERNAL
    sty CPU_PORT
    ldy #0
    lda (disk_address),y
    ldy #BANKS_KERNAL
    sty CPU_PORT
    cli
    inc disk_address
    bne @byte
    inc disk_address+1
    jmp @byte
@written:
    sta disk_outcome
    jsr disk_status
    bcs @return
    lda disk_outcome
    cmp #1
    lda #DISK_NO_DRIVE
    bcs @return
    lda #DISK_WRITING
    jsr KERNAL_CLOSE        ; the last block goes to the disk only now
    jmp disk_status
@command:
    txa
    pha
    lda #DISK_COMMANDS
    jsr KERNAL_CLOSE
    pla
    tax
    jsr @compose
    lda #DISK_COMMANDS
    jsr disk_open
    bcs @return
    jmp disk_status

@compose:                   ; from the pattern at offset X; gives X and Y for `disk_open`
    ldy #0
@pattern:
    lda @commands,x
    beq @composed
    inx
    cmp #3
    bcc @part
    sta disk_command,y
    iny
    bne @pattern
@composed:
    ldx #<disk_command
@return:
    rts
@part:
    stx r0
    ldx #0
    lsr
    lda disk_stem_length
    bcs @copy
    tax
    lda disk_name_length
@copy:
    sta r1
@next:
    cpx r1
    beq @copied
    lda disk_name,x
    sta disk_command,y
    iny
    inx
    bne @next
@copied:
    ldx r0
    bne @pattern

@commands:                  ; 1 stands for the name, and 2 for the type after it
@scratch_draft:
    .byte "s0:-saving-", 0
@draft:
    .byte "0:-saving-", 2, 0
@scratch:
    .byte "s0:", 1, 0
@rename:
    .byte "r0:", 1, "=-saving-", 0

;;; routine chain_prepare
; Quietens the machine, once it is certain that another program will have it.
    jsr reset_chips
    lda #$7F
    sta CIA1_INTERRUPTS     ; without its interrupt, the KERNAL does not see RUN/STOP
    lda CIA1_INTERRUPTS
;;; if linked(common_values)
    jmp common_seal
;;; else
    rts
;;; endif

;;; routine disk_chain
; Loads another compiled program over this one and starts it. Returns, with nothing changed, if the
; file cannot be opened or is no program.
;;; in: r0 r1, r2
    jsr disk_find
    bcc @opened
;;; if linked(on_cartridge)
    bne @unopened
    jmp cartridge_chain
@unopened:
;;; endif
    rts
@opened:
    lda #<$0801
    sta disk_address
    lda #>$0801
    sta disk_address+1
    jsr KERNAL_CHRIN
    tax
    ora r1
    bne @address
    lda #<$07FF             ; STORAGE has put an address of 0 before the program's own
    sta disk_address
    dec disk_address+1
    jsr KERNAL_CHRIN
    sta r1
    jsr KERNAL_CHRIN
    tax
@address:
    lda #DISK_BAD_ADDRESS
    cpx #>$0801
    bne @checked
    dec r1
    bne @checked
    lda #0
@checked:
    jsr disk_read_end
    beq @found
    rts
@found:
    jsr chain_prepare
    ldx #$FF
    stx KERNAL_STOP_KEY
    txs
    lda #BANKS_KERNAL
    sta CPU_PORT
    ldx #@loader_end-@loader
@copy:
    lda @loader-1,x
    sta chain_loader-1,x
    dex
    bne @copy
    lda #3
    sta disk_outcome
    jmp chain_loader
@loader:                    ; there is no program left to return to, so it tries again, and then resets
    lda disk_name_length
    ldx #<disk_name
    ldy #>disk_name
    jsr KERNAL_SETNAM
    ldx KERNAL_DEVICE
    ldy #0
    jsr KERNAL_SETLFS
    lda #0
    ldx disk_address
    ldy disk_address+1
    jsr KERNAL_LOAD
    bcs @failed
    lda #0
    sta $0800
    jsr KERNAL_SETNAM
    lda #DISK_COMMANDS
    ldx KERNAL_DEVICE
    tay
    jsr KERNAL_SETLFS
    jsr KERNAL_OPEN
    ldx #DISK_COMMANDS
    jsr KERNAL_CHKIN
    jsr KERNAL_CHRIN
    pha
    jsr KERNAL_CLRCHN
    lda #DISK_COMMANDS
    jsr KERNAL_CLOSE
    pla
    cmp #'0'
    beq @start
@failed:
    dec disk_outcome
    bne @loader
    jmp ($FFFC)
@start:
    lda #$1B                ; the screen mode that start-up expects
    sta VIC_CONTROL_1
    lda #$C8
    sta VIC_CONTROL_2
    jmp 2061
@loader_end:
