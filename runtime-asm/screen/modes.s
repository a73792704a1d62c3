; Screen modes. The settings say which modes the program can reach, so that code for the others is
; left out.

;;; setting TEXT_MODE 1
;;; setting HIRES_MODE 0
;;; setting MULTICOLOUR_MODE 0

;;; setting TEXT_MOVES 0
; The text screen that is written may be somewhere other than text_screen.

;;; equates
MODE_TEXT = $00
MODE_HIRES = $80
MODE_MULTICOLOUR = $C0

;;; variable screen_mode 1 lasting
; One of the above: BIT sets N for a bitmap, and V for multicolour.

;;; data text_page 1 lasting
    .byte >text_screen

;;; flag screen_keeps_scroll
; The program sets the columns or the scrolling across, which outlast a change of mode.

;;; routine screen_hires
; Shows the 320x200 bitmap.
    lda #$C8
    ldx #MODE_HIRES
    jmp screen_bitmap

;;; routine screen_multicolour
; Shows the 160x200 bitmap.
    lda #$D8
    ldx #MODE_MULTICOLOUR
;;; falls into screen_bitmap

;;; routine screen_bitmap
; A is for the second control register, and X is the mode.
;;; uses bitmap bitmap_colours
;;; hooks bitmap_coming
;;; if linked(screen_keeps_scroll) || named($D016)
    eor VIC_CONTROL_2
    and #$F0
    eor VIC_CONTROL_2
;;; endif
    sta VIC_CONTROL_2
    lda #$3F
    sta VIC_MEMORY
    lda VIC_CONTROL_1
    and #$10
    ora #$2B
;;; falls into screen_select

;;; routine screen_select
; A is for the first control register, and X is the mode. A new mode starts white on black.
;;; if linked(raster_at)
    ora raster_high_bit
;;; endif
    sta VIC_CONTROL_1
;;; if linked(screen_mode)
    stx screen_mode
;;; endif
;;; if linked(pen_colour)
    ldy #1
    sty pen_colour
;;; endif
;;; if linked(paper_colour)
    ldy #0
    sty paper_colour
;;; endif
;;; if linked(clip_window) && (linked(clip) || HIRES_MODE && MULTICOLOUR_MODE)
    jsr clip_off
;;; endif
;;; hooks screen_changed
    jmp text_mode_changed

;;; routine screen_text
; Shows the text screen. A is $10 for multicolour characters, X is $40 for four backgrounds.
;;; in: A, X
;;; uses text_screen
;;; hooks text_coming
    ora #$C8
;;; if linked(screen_keeps_scroll) || named($D016)
    eor VIC_CONTROL_2
    and #$F0
    eor VIC_CONTROL_2
;;; endif
    sta VIC_CONTROL_2
;;; if linked(text_font)
    lda #$13
;;; else
    lda #$17
;;; endif
    sta VIC_MEMORY
    stx r0
    lda VIC_CONTROL_1
    and #$10
    ora #$0B
    ora r0
    ldx #MODE_TEXT
    jmp screen_select
