' A release for the 6502 is no beta, and keeps the low byte first.
CLS
POKEW $C000, $1234
PRINT BETA; " "; (LITTLE ENDIAN) <> 0; " "; BIG ENDIAN; " "; PEEK($C000)
