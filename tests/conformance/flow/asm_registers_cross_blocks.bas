' A register passes from a branch to its label, which may be local or unnamed, however far apart they are.
DIM c AS BYTE, d AS BYTE
CLS
ASM LDX #3
ASM : STX _d
ASM @again: STX _c
PRINT c;
IF c > 200 THEN PRINT SIN(c); COS(c); TAN(c); LOG(c); EXP(c); SQR(c); HEX$(c); BIN$(c); c * c * c; c / d
ASM LDX _c
ASM DEX
ASM BNE @again
PRINT
ASM LDX _d
ASM DEX
ASM BNE :-
