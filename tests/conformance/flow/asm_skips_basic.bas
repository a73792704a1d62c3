' Branches of inline assembly go forward over BASIC statements, or do not.
DIM flag AS BYTE
CLS
a = 1: b = 0: c = 2
ASM LDA _flag
ASM BEQ over
a = 7: b = 9
ASM over:
ASM LDA _flag
ASM BNE under
c = c + 3
ASM under:
PRINT a; " "; b; " "; c
