' Z(n) is a string of n zero bytes.
CLS
CONST zeros = Z(3)
a$ = zeros
PRINT LEN(a$); " "; a$ = CHR$(0) + CHR$(0) + CHR$(0)
