' UPPER, FLIP, STRING and BIN, ten times each.
CLS
POKE $02A7, 36
words$ = LEFT("the quick brown fox jumps over a dog", PEEK($02A7))
POKE $D7FF, 1
FOR i = 1 TO 10
  capitals$ = UPPER(words$): backward$ = FLIP(words$)
  rule$ = STRING("-", PEEK($02A7)): bits$ = BIN(PEEK($02A7) * 100 + i, 16)
NEXT
POKE $D7FF, 2
PRINT capitals$: PRINT backward$: PRINT rule$: PRINT bits$
