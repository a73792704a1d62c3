; Files on disk. Each starts with a two-byte load address, like a program.

;;; equates
KERNAL_STATUS = $90
KERNAL_DEVICE = $BA
KERNAL_ROM = $E000
KERNAL_SETLFS = $FFBA
KERNAL_SETNAM = $FFBD
KERNAL_OPEN = $FFC0
KERNAL_CLOSE = $FFC3
KERNAL_CHKIN = $FFC6
KERNAL_CLRCHN = $FFCC
KERNAL_CHRIN = $FFCF
KERNAL_LOAD = $FFD5
KERNAL_SAVE = $FFD8
DISK_FILE = 2
DISK_FILE_NOT_FOUND = 4
DISK_BAD_ADDRESS = 9
DISK_LONGEST_NAME = 16
; "@0:" and the name are built at the far end of the stack, which no ROM hides.
disk_command = STACK
disk_name = STACK+3
chain_loader = STACK+$20
disk_name_length = r2
disk_address = r4
disk_size = r6
disk_skip = r8
disk_sprites = r10

;;; variable disk_load_error 1 lasting
;;; variable disk_save_error 1 lasting

;;; routine disk_begin
; Takes a name, folds its case, and hands the machine to the KERNAL.
;;; in: r0 r1, r2
;;; working disk_command 3+16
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
    lda VIC_SPRITE_ENABLE
    sta disk_sprites
    jsr kernal_enter
    lda #0
    sta VIC_SPRITE_ENABLE   ; sprites upset the timing of the serial bus
    rts

;;; routine disk_select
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
    jmp KERNAL_SETLFS

;;; routine disk_close
; Closes the file and takes the machine back. Keeps A.
    pha
    jsr KERNAL_CLRCHN
    lda #DISK_FILE
    jsr KERNAL_CLOSE
    pla
;;; falls into disk_end

;;; routine disk_end
    ldx disk_sprites
    stx VIC_SPRITE_ENABLE
    jmp kernal_leave

;;; routine disk_load
; Takes the name, the address (0 for the file's own), the most to load, and how much to skip.
;;; in: r0 r1, r2, r4 r5, r6 r7, r8 r9
    jsr disk_begin
    lda #DISK_FILE
    ldx #<disk_name
    ldy disk_name_length
    jsr disk_select
    jsr KERNAL_OPEN
    bcs @finish
    ldx #DISK_FILE
    jsr KERNAL_CHKIN
    bcs @finish
    jsr KERNAL_CHRIN
    sta r0
    lda #DISK_FILE_NOT_FOUND
    ldx KERNAL_STATUS
    bne @finish
    jsr KERNAL_CHRIN
    ldx disk_address+1
    bne @skip
    sta disk_address+1
    tax
    lda r0
    sta disk_address
    lda #DISK_BAD_ADDRESS
    cpx #0
    beq @finish
@skip:
    lda KERNAL_STATUS
    bne @loaded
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
    beq @loaded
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
@loaded:
    lda #0
@finish:
    sta disk_load_error
    jmp disk_close

;;; routine disk_save
; Takes the name, the address and the size. Replaces any file of that name.
;;; in: r0 r1, r2, r4 r5, r6 r7
    jsr disk_begin
    ldx #2
@prefix:
    lda @replace,x
    sta disk_command,x
    dex
    bpl @prefix
    lda #1
    ldx #<disk_command
    ldy disk_name_length
    iny
    iny
    iny
    jsr disk_select
    clc
    lda disk_address
    adc disk_size
    tax
    lda disk_address+1
    adc disk_size+1
    tay
    lda #DISK_BAD_ADDRESS
    bcs @finish
    cpx #<(KERNAL_ROM+1)
    tya
    sbc #>(KERNAL_ROM+1)
    lda #DISK_BAD_ADDRESS
    bcs @finish             ; SAVE would read the ROM, not the RAM under it
    lda #disk_address
    jsr KERNAL_SAVE
    bcs @finish
    lda #0
@finish:
    sta disk_save_error
    jmp disk_end
@replace:
    .byte "@0:"

;;; routine disk_chain
; Loads another compiled program over this one and starts it. Returns if there is no such file.
;;; in: r0 r1, r2
    jsr disk_begin
    lda #1                  ; to the file's own address
    ldx #<disk_name
    ldy disk_name_length
    jsr disk_select
    ldx #@loader_end-@loader
@copy:
    lda @loader-1,x
    sta chain_loader-1,x
    dex
    bne @copy
    jsr chain_loader
    sta disk_load_error
    jmp disk_end
@loader:
    lda #0
    sta SID+24
    jsr KERNAL_LOAD
    bcc @start
    rts
@start:
    lda #$1B                ; the screen mode that start-up expects
    sta VIC_CONTROL_1
    lda #$C8
    sta VIC_CONTROL_2
    jmp program_entry
@loader_end:
