; Where the map meets a panel. Sprites may leave the processor no time between two lines, so every
; change is made where a whole line, or a whole row, looks the same before and after it.
;
; Beside a map that moves only across, the next row is put off by one line, which shows the background.
; A map that moves up and down ends in a guard row: at a fixed line the VIC is made to start its last
; row again, from the other page, where that row is blank.

;;; variable shown_controls 3 unguarded
; For this frame: the low bits of the two control registers, and the page.
;;; variable split_line 1 unguarded
;;; variable split_is_lower 1 unguarded

;;; equates
SPLIT_LEAD = 7
GUARD_LEAD = 8
ROWS_25 = $08
HEAD_START_LINE = 190               ; for a map that reaches the bottom

;;; routine show_controls
; Sets the low bits of the first control register to A, and the page to Y.
;;; clobbers: A
    eor VIC_CONTROL_1
    and #$0F
    eor VIC_CONTROL_1
    and #$7F
;;; if linked(raster_high_bit)
    ora raster_high_bit
;;; endif
    sta VIC_CONTROL_1
show_page:
    tya
    asl
    asl
    eor VIC_MEMORY
    and #$F0
    eor VIC_MEMORY
    sta VIC_MEMORY
    rts

;;; routine show_columns
; Sets the low bits of the second control register to X.
;;; clobbers: A
    txa
    eor VIC_CONTROL_2
    and #$0F
    eor VIC_CONTROL_2
    sta VIC_CONTROL_2
    rts

;;; routine scroll_split
    lda #NO_LINE
    sta split_due
    bit scroll_is_on
    bpl @done
    bit split_is_lower
    bmi @lower
    ldx shown_controls+1
    ldy shown_controls+2
    jsr @after_gap
    jmp split_plan_lower
@lower:
    lda split_line
    beq @split
    bit window_has_guard
    bmi @guard
    ldx resting_controls+1
    ldy #>text_screen
    jsr @after_gap
    jmp @split
@guard:
    jsr split_at_guard
    ldx resting_controls+1
    ldy split_line
    iny
    jsr @in_line
    ldy #>text_screen
    jsr show_page
@split:
;;; if linked(scroll_colours)
    bit swap_is_due
    bpl @done
    jmp colour_head_start
;;; endif
@done:
    rts
@after_gap:
    lda split_line
    clc
    adc #1
    and #7
    ora #ROWS_25
    jsr show_controls
    ldy split_line
    dey
@in_line:                           ; the columns change midway through the line after Y
    cpy VIC_RASTER
    bcs @in_line
    jmp show_columns
;;; hook frame_end 10
    bit scroll_is_on
    bmi @on
    jmp @swapped
@on:
    lda scroll_position
    and #7
    eor #7
    sta shown_controls+1
    tax
    ldy view_page
    sty shown_controls+2
    lda map_limits+2
    ora map_limits+3
    cmp #1
    lda #ROWS_25+3
    bcc @controls
    lda scroll_position+2
    and #7
    eor #7
@controls:
    sta shown_controls
    ldy window_top
    beq @map_first
    ldx resting_controls+1
    ldy #>text_screen
    bne @show
@map_first:
    ldy view_page
@show:
    jsr show_controls
    jsr show_columns
    bit swap_is_due
    bpl @swapped
    inc swap_is_due
    lda window_rows
;;; if linked(scroll_colours)
    sta rows_to_colour
;;; endif
    sta work_is_owed
    lda window_has_guard
    sta guard_is_owed
@swapped:
;;; hook frame_end 80
    bit scroll_is_on
    bpl @no_split
    lda window_top
    sta split_is_lower
    beq @only_lower
    asl
    asl
    asl
    adc #51
    sta split_line
    sbc #SPLIT_LEAD-1
    sta split_due
    bne @no_split
@only_lower:
    jsr split_plan_lower
@no_split:
;;; hook raster_served
;;; if linked(scroll_colours) && linked(multiplexer)
    lda is_ntsc
    and swap_is_due
    beq @started
    lda shown_count
    cmp #FEW_SPRITES+1
    bcc @started
    lda coloured_rows
    cmp #2*ROWS_A_COPY
    bcs @started
    jsr colour_behind_beam
@started:
;;; endif
    lda work_is_owed
    beq @nothing_owed
    jsr scroll_catch_up
@nothing_owed:

;;; routine split_plan_lower
; `split_line` is 0 if there is no panel below.
    lda #$80
    sta split_is_lower
    lda window_top
    clc
    adc window_rows
    cmp #TEXT_ROWS
    bcs @no_panel
    asl
    asl
    asl
    bit window_has_guard
    bmi @guard
    ldx window_top
    cpx #1
    adc #51
    sta split_line
    sbc #SPLIT_LEAD-1
    sta split_due
    rts
@guard:
    adc #55-8
    sta split_line
    sbc #GUARD_LEAD-1
    ldx shown_controls
    cpx #6
    bne @due
    sbc #4                          ; time to look for sprites
@due:
    sta split_due
    rts
@no_panel:
    lda #0
    sta split_line
;;; if linked(scroll_colours)
    lda window_top
    asl
    asl
    asl
    adc #55+2*8*ROWS_A_COPY
    bcs @never
    cmp #HEAD_START_LINE
    bcs @due
    lda #HEAD_START_LINE
    bne @due
@never:
;;; endif
    rts

;;; routine split_at_guard
; The two registers change in the line before the guard. When the VIC fetches the last row in that
; very line they must change after it, and only if no sprite takes those few cycles; if one may,
; that row's one line is left out.
;;; unguarded
    ldy split_line
    dey
    dey
    lda shown_controls
    cmp #6
    clc
    bne @prepare
    jsr @sprite_is_near
    bcs @prepare
    dey
@prepare:
    lda VIC_CONTROL_1
    and #$70
    ora #7
    tax
    lda VIC_MEMORY
    eor #(>(scroll_page^text_screen))<<2
    bcs @after_fetch
@early:
    cpy VIC_RASTER
    bcs @early
    bcc @change
@after_fetch:
    cpy VIC_RASTER
    bcs @after_fetch
    .repeat 5
    nop
    .endrepeat
@change:
    sta VIC_MEMORY
    stx VIC_CONTROL_1
    rts
@sprite_is_near:                    ; clears the carry if so
    lda #23
    ldx VIC_SPRITE_EXPAND_Y
    beq @height
    lda #44
@height:
    sta @reach+1
    lda VIC_SPRITE_ENABLE
    sta @enabled+1
    ldx #14
@sprite:
    asl @enabled+1
    bcc @far
    lda split_line
    sbc VIC_SPRITE_Y,x
@reach:
    cmp #0
    bcc @enabled
@far:
    dex
    dex
    bpl @sprite
    sec
@enabled:
    lda #0
    rts
