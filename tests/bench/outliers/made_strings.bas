' SPACE, and BIN and HEX of a word, twenty times each.
CLS
DIM value AS WORD
POKE $D7FF, 1
FOR i = 1 TO 20
  value = value + 2999
  gap$ = SPACE(i): bits$ = BIN(value): digits$ = HEX(value)
NEXT
POKE $D7FF, 2
PRINT bits$; gap$; digits$
