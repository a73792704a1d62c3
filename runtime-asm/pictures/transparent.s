; Drawing a frame so that the screen shows through where it is clear.

;;; routine cell_put_solid_or_transparent
; For frames from files. There a hires cell whose paper is not black has no clear pixels.
;;; if HIRES_MODE && MULTICOLOUR_MODE
    bit screen_mode
    bvs cell_put_transparent
;;; endif
;;; if HIRES_MODE
    ldy frame_column
    lda (frame_pairs),y
    and #$0F
    beq cell_put_transparent
    ldy #7
@line:
    lda (frame_pixels),y
    sta (cell_pixels),y
    dey
    bpl @line
    jmp cell_put_colours
;;; endif
;;; falls into cell_put_transparent

;;; routine cell_put_transparent
; For picture_each_cell. A cell that is wholly clear leaves the screen's colours alone too.
    ldy #7
@any:
    lda (frame_pixels),y
    bne @draw
    dey
    bpl @any
    rts
@draw:
;;; if HIRES_MODE && MULTICOLOUR_MODE
    bit screen_mode
    bvc @overlay
;;; endif
;;; if MULTICOLOUR_MODE
    jmp multicolour_overlay
;;; endif
;;; if HIRES_MODE || !MULTICOLOUR_MODE
@overlay:
    ldy #7
@line:
    lda (frame_pixels),y
    ora (cell_pixels),y
    sta (cell_pixels),y
    dey
    bpl @line
    jmp cell_put_colours
;;; endif

;;; equates
; Tables in overlay_slots, indexed by slot from 1 to 3.
OVERLAY_FRAME = 0
OVERLAY_SCREEN = 4
; Not zero if a pixel of the frame (+ OVERLAY_FRAME), or a visible one of the screen, uses the slot.
overlay_used = overlay_slots
overlay_colour = overlay_slots+8
; The bits of the slot that the screen's pixels move to.
overlay_move = overlay_slots+16

;;; buffer overlay_slots 20 working

;;; routine multicolour_overlay
; The frame's pixels keep their slots. Each colour that stays visible under them moves to a slot with
; that colour, or else a free one; only if there is neither does it take the colour of its slot.
    ldy #7
@empty:
    lda (cell_pixels),y
    bne @occupied
    dey
    bpl @empty
    ldy #7
@copy:
    lda (frame_pixels),y
    sta (cell_pixels),y
    dey
    bpl @copy
    jmp cell_put_colours
@occupied:
    ldy frame_column
    lda (frame_thirds),y
    eor (cell_third),y
    and #$0F
    bne @other_colours
    lda (frame_pairs),y
    cmp (cell_pair),y
    bne @other_colours
    ldy #7
@same_colours:
    lda (frame_pixels),y
    lsr
    ora (frame_pixels),y
    and #$55
    sta r20
    asl
    ora r20
    eor #$FF
    and (cell_pixels),y
    ora (frame_pixels),y
    sta (cell_pixels),y
    dey
    bpl @same_colours
    rts
@other_colours:
    lda #0
    ldx #7
@clear:
    sta overlay_used,x
    dex
    bne @clear
    ldy #7
@cut:
    lda (frame_pixels),y
    beq @uncovered
    ldx #OVERLAY_FRAME
    jsr overlay_note_slots
    lda r20
    ora r21
    and #$55
    sta r20
    asl
    ora r20
@uncovered:
    eor #$FF
    and (cell_pixels),y
    sta (cell_pixels),y
    beq @covered
    ldx #OVERLAY_SCREEN
    jsr overlay_note_slots
@covered:
    dey
    bpl @cut

    ldy frame_column
    lda (frame_thirds),y
    sta overlay_colour+OVERLAY_FRAME+3
    lda (cell_third),y
    and #$0F
    sta overlay_colour+OVERLAY_SCREEN+3
    lda (frame_pairs),y
    ldx #OVERLAY_FRAME
    jsr @split_pair
    lda (cell_pair),y
    ldx #OVERLAY_SCREEN
    jsr @split_pair
    ; r22 gathers the differences between old and new slots.
    ldx #3
    lda #0
    sta r22
@slot:
    lda overlay_used+OVERLAY_SCREEN,x
    beq @next_slot
    jsr overlay_choose_slot
    lda @patterns,y
    sta overlay_move,x
    eor @patterns,x
    ora r22
    sta r22
@next_slot:
    dex
    bne @slot

    ldy #7
@line:
    lda (cell_pixels),y
    beq @merge
    ldx r22
    beq @merge
    jsr overlay_move_pixels
@merge:
    ora (frame_pixels),y
    sta (cell_pixels),y
    dey
    bpl @line
    ldy frame_column
    lda overlay_colour+1
    asl
    asl
    asl
    asl
    ora overlay_colour+2
    sta (cell_pair),y
    lda overlay_colour+3
    sta (cell_third),y
    rts
@split_pair:
    pha
    and #$0F
    sta overlay_colour+2,x
    pla
    lsr
    lsr
    lsr
    lsr
    sta overlay_colour+1,x
    rts
@patterns:
    .byte $00, $55, $AA, $FF

;;; routine overlay_note_slots
; Marks the slots that the byte A uses in table X. Leaves A in r20 and half of it in r21.
    sta r20
    lsr
    sta r21
    and r20
    and #$55
    sta r22
    ora overlay_used+3,x
    sta overlay_used+3,x
    lda r20
    and #$55
    eor r22
    ora overlay_used+1,x
    sta overlay_used+1,x
    lda r21
    and #$55
    eor r22
    ora overlay_used+2,x
    sta overlay_used+2,x
    rts

;;; routine overlay_choose_slot
; Returns in Y the new slot for the screen's slot X, and claims it.
    ldy #3
@same_colour:
    lda overlay_used,y
    beq @other_colour
    lda overlay_colour,y
    cmp overlay_colour+OVERLAY_SCREEN,x
    beq @done
@other_colour:
    dey
    bne @same_colour
    txa
    tay
    lda overlay_used,y
    beq @claim
    ldy #3
@free:
    lda overlay_used,y
    beq @claim
    dey
    bne @free
    txa
    tay
    rts
@claim:
    lda #1
    sta overlay_used,y
    lda overlay_colour+OVERLAY_SCREEN,x
    sta overlay_colour,y
@done:
    rts

;;; routine overlay_move_pixels
; Returns the byte A with its pixels in their new slots. Keeps Y and r22.
    sta r20
    ldx #4
@pixel:
    ; Each pixel leaves r20 at the top, and its new bits come in at the bottom of r21.
    stx r23
    lda #0
    asl r20
    rol
    asl r20
    rol
    tax
    beq @moved
    lda overlay_move,x
@moved:
    asl
    rol r21
    asl
    rol r21
    ldx r23
    dex
    bne @pixel
    lda r21
    rts
