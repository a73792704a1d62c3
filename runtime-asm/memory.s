; Memory with a fixed use. Programs POKE these addresses, so they are the ones that ugbc chose.
; The VIC sees $8000-$BFFF, with the character ROM in place of $9000-$9FFF.

;;; setting TEXT_SCREEN_AT $8400

;;; flag low_text_screen
; It is at $0400, where the VIC sees the ROM's font at the same offset, but nothing else of ours.

;;; setting TEXT_SCREEN_SIZE 1024
;;; claim text_screen TEXT_SCREEN_AT TEXT_SCREEN_SIZE
; 1000 screen codes, then the sprite pointers of text modes, which a low screen does without.

;;; claim bitmap_colours $8C00 1024
; The colours of 1000 cells, then the sprite pointers of bitmap modes.

;;; claim bitmap $A000 8000

;;; claim sprite_shapes $8000 1024
;;; sparse

;;; claim text_font $8800 2048
; A font in RAM that the VIC can see.

;;; claim bitmap_font $9800 2048
; A font in RAM that only the CPU can see.

;;; setting PROGRAM_START $0900

;;; claim below_program $0900 PROGRAM_START-$0900

;;; claim kernal_workspace $90 $70
;;; uses kernal_tables

;;; claim kernal_tables $0200 $600
; Its variables, buffers and text screen.
