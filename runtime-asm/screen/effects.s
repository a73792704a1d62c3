; Effects on the whole screen: backgrounds, double buffering and flashing.

;;; claim video_bank $8000 $4000
; All that the VIC can see, for programs that move the screen about.
;;; sparse

;;; routine bitmap_set_papers
; Makes the paper the background of every cell of a hires bitmap.
;;; if TEXT_MODE || MULTICOLOUR_MODE
    lda screen_mode
    cmp #MODE_HIRES
    bne @done
;;; endif
    ldx #250
@cells:
    .repeat 4, part
    lda bitmap_colours + 250*part - 1,x
    and #$F0
    ora paper_colour
    sta bitmap_colours + 250*part - 1,x
    .endrepeat
    dex
    bne @cells
@done:
    rts

;;; routine screen_swap
; Shows what has been written to the text screen. The VIC then goes back to showing a copy, kept
; where a bitmap has its colours, so that further writing stays out of sight.
;;; if HIRES_MODE || MULTICOLOUR_MODE
    bit screen_mode
    bmi @done
;;; endif
    jsr screen_show_text
;;; if linked(bitmap_plain_ink)
    ldx #NO_COLOUR
    stx bitmap_plain_ink
;;; endif
    ldx #0
@copy:
    .repeat 4, part
    lda text_screen + 256*part,x
    sta bitmap_colours + 256*part,x
    .endrepeat
    inx
    bne @copy
    lda VIC_MEMORY
    ora #$30
    sta VIC_MEMORY
@done:
    rts

;;; routine screen_show_text
; Shows the text screen itself, unless a bitmap is showing.
;;; if HIRES_MODE || MULTICOLOUR_MODE
    bit screen_mode
    bmi @done
;;; endif
    lda VIC_MEMORY
    and #$0F
    ora #$10
    sta VIC_MEMORY
@done:
    rts

;;; buffer flash_times 64 lasting
;;; buffer flash_colours 64 lasting
; Sixteen steps for each of the four effects.

;;; variable flash_lengths 4 lasting
; The steps in each effect, or 0 while it is off.

;;; buffer flash_next 4 lasting
;;; buffer flash_waits 4 lasting
;;; buffer flash_address_low 4 lasting
;;; buffer flash_address_high 4 lasting

;;; routine flash_start
; Starts the effect X, with Y steps, on the address r0.
;;; in: X, Y, r0 r1
    lda r0
    sta flash_address_low,x
    lda r1
    sta flash_address_high,x
    lda #0
    sta flash_next,x
    sta flash_waits,x
    tya
    sta flash_lengths,x
    rts
;;; hook frame
    ldx #3
@effect:
    lda flash_lengths,x
    beq @next_effect
    lda flash_waits,x
    beq @step
    dec flash_waits,x
    jmp @next_effect
@step:
    lda flash_address_low,x
    sta @store+1
    lda flash_address_high,x
    sta @store+2
    txa
    asl
    asl
    asl
    asl
    ora flash_next,x
    tay
    lda flash_times,y
    sta flash_waits,x
    lda flash_colours,y
@store:
    sta VIC_BACKGROUND
    inc flash_next,x
    lda flash_next,x
    eor flash_lengths,x
    bne @next_effect
    sta flash_next,x
@next_effect:
    dex
    bpl @effect
