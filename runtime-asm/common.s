; The values of COMMON variables, on their way from one part of a game to the next. They lie above
; all that a program file can reach, and end with a seal.

;;; setting COMMON_SIZE 4
;;; setting COMMON_SEAL 0

;;; equates
COMMON_END = $FFFA

;;; claim common_values $FFFA-COMMON_SIZE COMMON_SIZE
;;; hook startup 30
    jsr common_open

;;; data common_seal_bytes
; They depend on the names and types, so that no other game's values are taken.
    .dword COMMON_SEAL

;;; routine common_seal
; Vouches for the values to the next start-up.
    ldx #3
@byte:
    lda common_seal_bytes,x
    sta COMMON_END-4,x
    dex
    bpl @byte
    rts

;;; routine common_open
; Clears the values unless they are sealed. The seal serves once, since RAM outlasts a reset.
    ldx #3
@compare:
    lda COMMON_END-4,x
    cmp common_seal_bytes,x
    bne @unsealed
    dex
    bpl @compare
    inc COMMON_END-1
    rts
@unsealed:
    lda #0
    sta r0
    ldx #>common_values
    ldy #<common_values
@page:
    stx r1
@byte:
    sta (r0),y
    iny
    bne @same_page
    inx
    bne @page
@same_page:
    cpy #<COMMON_END
    bne @byte
    cpx #>COMMON_END
    bne @byte
    rts
