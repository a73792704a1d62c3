' BANK with a file has its bytes, the digits 1 to 3, at the address.
BANK digits AT $C800 AS DATA WITH "assets/three.txt"
CLS
PRINT PEEK($C800); " "; PEEK($C801); " "; PEEK($C802)
