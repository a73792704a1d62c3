; Starting again, for RUN and CHAIN.

;;; flag starts_again
; Start-up must leave itself fit to run a second time.

;;; routine restart_program
;;; uses starts_again
;;; stops
    jsr reset_chips
;;; if linked(shapes_trade_places)
    lda #0
    jsr shapes_trade_places
;;; endif
    lda #$1B
    sta VIC_CONTROL_1
    lda #$C8
    sta VIC_CONTROL_2
    lda first_colours+13
    ldx #250
@cells:
    dex
    .repeat 4, part
    sta COLOUR_RAM + 250*part,x
    .endrepeat
    bne @cells
;;; if linked(common_values)
    jsr common_seal
;;; endif
    jsr restore_data        ; written by the linker
    jmp program_entry

;;; buffer first_colours 14 table
; The colour registers that start-up leaves as it finds them, and the colour of the text.
;;; hook startup 5
    ldx #12
@register:
    lda VIC_BACKGROUND+1,x
    sta first_colours,x
    dex
    bpl @register
    lda COLOUR_RAM+999
    sta first_colours+13

;;; routine reset_chips
; Holds interrupts, and undoes all that a program may have done to sound and sprites.
    sei
    lda #0
    ldx #24
@sound:
    sta SID,x
    dex
    bpl @sound
    ldx #VIC_SPRITE_X_HIGH-VIC
@position:
    sta VIC,x
    dex
    bpl @position
    sta VIC_SPRITE_ENABLE
    sta VIC_SPRITE_EXPAND_X
    sta VIC_SPRITE_EXPAND_Y
    sta VIC_SPRITE_PRIORITY
    sta VIC_SPRITE_MULTICOLOUR
    sta VIC_IRQ_ENABLE
    sta C128_SPEED
    sta CIA1_CONTROL_B
    ldx #12
@colour:
    lda first_colours,x
    sta VIC_BACKGROUND+1,x
    dex
    bpl @colour
    lda VIC_SPRITE_HITS_SPRITE
    lda VIC_SPRITE_HITS_BACKGROUND
    rts
