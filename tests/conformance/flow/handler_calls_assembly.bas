' The scratch bytes are saved for assembly that a handler's assembly calls.
DIM spoilt AS BYTE
EVERY 1 TICKS GOSUB tick: EVERY ON
FOR pass = 1 TO 600
BEGIN ASM
    LDA #1
    STA TMPPTR
    LDX #200
linger: DEX
    BNE linger
    DEC TMPPTR
    BEQ whole
    INC _spoilt
whole:
END ASM
NEXT
PRINT spoilt
END
tick:
ASM JSR helper
EVERY ON: RETURN
BEGIN ASM
helper: LDA #$AA
    STA TMPPTR
    RTS
END ASM
