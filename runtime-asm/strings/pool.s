; Where strings live. The text of variables grows up from the bottom of the pool, and temporaries,
; a page each, are stacked down from its top.
;
; A variable is three bytes: an address and a length. If the address is in the pool, it is that of
; a block which only this variable uses, and which follows a header: the variable's own address,
; then the room in the block. So a block is garbage as soon as its variable points elsewhere.

;;; setting STRING_PAGES 40

;;; buffer string_pool 2560..256*STRING_PAGES page unguarded

;;; equates
STRING_HEADER = 3
STRING_SPARE_ROOM = 7
; Garbage may grow as large as the text in use, and by this much at least. It leaves room for temporaries.
STRING_GARBAGE_PAGES = 3
STRING_NESTING_PAGES = 20

;;; zeropage string_top 2 unguarded
; The page of the temporary being built. Its last byte holds the length of the one before it.
;;; hook startup
    lda #>string_pool_end
    sta string_top+1

;;; zeropage string_length 1 unguarded

;;; data string_free 2 unguarded
; Where the next block goes. There is always room for one, so that text is copied before it moves.
    .word string_pool

;;; data string_collect_at 1 unguarded
; The page of string_free at which garbage is next collected.
    .byte >string_pool+STRING_GARBAGE_PAGES

;;; routine string_open
; Starts an empty temporary.
;;; clobbers: A Y
    dec string_top+1
    jsr string_check_room
    lda string_length
    ldy #255
    sta (string_top),y
    iny
    sty string_length
    rts

;;; routine string_built
; The latest temporary: an address and a length, and a byte that means nothing.
;;; out: A X Y r3
    lda #0
    ldx string_top+1
    ldy string_length
    rts

;;; routine string_close
; Frees the latest temporary and gives it as string_built does. Its text lasts until the next one
; is opened.
;;; out: A X Y r3
    ldx string_top+1
;;; falls into string_release

;;; routine string_release
; Frees the latest temporary, and goes on building the one before it.
;;; clobbers: A Y
    ldy #255
    lda (string_top),y
    ldy string_length
    sta string_length
    inc string_top+1
    lda #0
    rts

;;; routine string_check_room
; Stops the program unless the largest block would fit below the temporaries.
    ldy string_free+1
    iny
    iny
    cpy string_top+1
    bcs string_overflow
    rts
;;; falls into string_overflow

;;; routine string_overflow
;;; stops
;;; if linked(scroll_start)
    jsr scroll_stop
;;; endif
    jsr print_newline
    lda #<@message
    ldx #>@message
    ldy #@end-@message
    jsr print_text
;;; if linked(fault_send)
    lda #<@message
    ldx #>@message
    ldy #@end-@message
    jsr fault_add
    jsr fault_send
;;; endif
    jmp end_program
@message:
    .byte "Out of string space"
@end:

;;; routine string_block
; Points r6 r7 at the text of the variable at r4 r5, and gives the room there in A: 0 if the text
; is not in the pool.
    ldy #0
    lda (r4),y
    sta r6
    iny
    lda (r4),y
    sta r7
    cmp #>string_pool
    bcc @elsewhere
    cmp #>string_pool_end
    bcs @elsewhere
    dec r7
    ldy #255
    lda (r6),y
    inc r7
    rts
@elsewhere:
    lda #0
    rts

;;; routine string_assign_built
; Gives the latest temporary to the variable at an address, and frees it.
;;; in: A X
;;; overwrites: 1
    sta r4
    stx r5
string_assign_built_r4:
    jsr string_close
;;; falls into string_assign

;;; routine string_assign
; Copies a string, which may be part of its own text, to the variable at an address.
;;; in: r4 r5, A X, Y
;;; overwrites: 1
;;; if linked(strings_enter_interrupt)
    php
    sei
    jsr @assign
    jsr string_raise_floor
    plp
    rts
@assign:
;;; endif
    sta r0
    stx r1
    sty r2
    tya
    ldy #2
    sta (r4),y
    jsr string_block
    cmp r2
    bcs string_copy
    jsr string_new_block
    jsr string_copy
string_block_filled:
    ldx string_free+1
    inx
    inx
    cpx string_top+1
    bcs @collect
    cpx string_collect_at
    bcc string_copied
@collect:
    jmp string_collect
string_copy:                    ; r2 bytes from r0 r1 to r6 r7, first byte first
    ldy #0
    lda r2
    beq string_copied
    lsr
    bcs @odd
@pair:
    lda (r0),y
    sta (r6),y
    iny
@odd:
    lda (r0),y
    sta (r6),y
    iny
    cpy r2
    bne @pair
string_copied:
    rts

;;; routine string_new_block
; Gives the variable at r4 r5 a block for r2 characters, and points r6 r7 at it. The carry is clear.
; `string_block_filled` must follow.
    lda string_free
    sta r8
    adc #STRING_HEADER
    sta r6
    ldy #0
    sta (r4),y
    lda string_free+1
    sta r9
    adc #0
    sta r7
    tax
    iny
    sta (r4),y
    dey
    lda r4
    sta (r8),y
    iny
    lda r5
    sta (r8),y
    iny
    lda r2
    ora #STRING_SPARE_ROOM
    sta (r8),y
    adc r6
    sta string_free
    bcc @same_page
    inx
@same_page:
    stx string_free+1
    rts

;;; routine string_collect
; Slides the blocks that are in use together. r0 r1 runs over the old blocks and r6 r7 the new.
    lda #0
    sta r0
    sta r6
    lda #>string_pool
;;; if linked(strings_enter_interrupt)
    ldx strings_in_handler
    beq @first
    lda string_floor
    sta r0
    sta r6
    lda string_floor+1
@first:
;;; endif
    sta r1
    sta r7
@block:
    lda r0
    cmp string_free
    lda r1
    sbc string_free+1
    bcs @done
    ldy #0
    lda (r0),y
    sta r4
    iny
    lda (r0),y
    sta r5
    iny
    lda (r0),y
    sta r3
    ldx #r0
    lda #STRING_HEADER
    jsr @advance
    ldy #0
    lda (r4),y
    cmp r0
    bne @next
    iny
    lda (r4),y
    cmp r1
    bne @next
    lda r5
    sta (r6),y
    dey
    lda r4
    sta (r6),y
    ldy #2
    lda (r4),y
    sta r2
    ora #STRING_SPARE_ROOM
    sta (r6),y
    pha
    ldx #r6
    lda #STRING_HEADER
    jsr @advance
    dey
    lda r7
    sta (r4),y
    dey
    lda r6
    sta (r4),y
    eor r0
    bne @move
    lda r7
    cmp r1
    beq @in_place
@move:
    jsr string_copy
@in_place:
    pla
    jsr @advance
@next:
    ldx #r0
    lda r3
    jsr @advance
    jmp @block
@done:
    lda r6
    sta string_free
    lda r7
    sta string_free+1
;;; if linked(strings_enter_interrupt)
    ldx strings_in_handler
    bne @collected              ; the program's garbage is still there
;;; endif
    sbc #>string_pool           ; the carry is set
    sta r4
    lda string_top+1
    sbc r7
    sec
    sbc #STRING_NESTING_PAGES
    bcc @least
    cmp r4
    bcc @room
    lda r4
@room:
    cmp #STRING_GARBAGE_PAGES
    bcs @allowed
@least:
    lda #STRING_GARBAGE_PAGES
    sec
@allowed:
    adc #1                      ; string_assign looks two pages ahead
    adc r7
    bcc @limit
    lda #$FF
@limit:
    sta string_collect_at
@collected:
    jmp string_check_room
@advance:                       ; adds A to the pointer at X
    clc
    adc 0,x
    sta 0,x
    bcc @advanced
    inc 1,x
@advanced:
    rts

;;; routine string_space_left
; Collects garbage, and gives the bytes that are left for variables, up to 32767.
;;; out: A X
;;; if linked(strings_enter_interrupt)
    php
    sei
    jsr string_collect
    jsr string_raise_floor
    plp
;;; else
    jsr string_collect
;;; endif
    lda #0
    sec
    sbc string_free
    tay
    lda string_top+1
    sbc string_free+1
    sbc #2
    tax
    tya
    rts

;;; equates
STRING_PAGES_IN_USE = 4

;;; variable strings_in_handler 1 unguarded

;;; variable string_floor 2 unguarded
; The end of the last block that the program made. It may be reading any block below, so a handler
; collects garbage only from here up.
;;; hook startup
    lda #>string_pool
    sta string_floor+1

;;; routine string_raise_floor
; Collects first if that is due, since no handler can reach its garbage once the floor is above it.
    lda strings_in_handler
    bne @done
    lda string_free+1
    cmp string_collect_at
    bcc @raise
    jsr string_collect
@raise:
    lda string_free
    sta string_floor
    lda string_free+1
    sta string_floor+1
@done:
    rts

;;; routine strings_enter_interrupt
; Moves a handler's temporaries clear of those that the program has freed but may still be reading.
;;; clobbers: A
;;; if linked(string_top)
    inc strings_in_handler
    lda string_top+1
    sec
    sbc #STRING_PAGES_IN_USE
    sta string_top+1
;;; endif
    rts

;;; routine strings_leave_interrupt
;;; clobbers: A
;;; if linked(string_top)
    dec strings_in_handler
    lda string_top+1
    clc
    adc #STRING_PAGES_IN_USE
    sta string_top+1
;;; endif
    rts
