' Two strings of twenty characters change places 101 times.
CLS
POKE $02A7, 10
words$ = LEFT("abcdefghijklm", PEEK($02A7)) + "0123456789": other$ = FLIP(words$)
POKE $D7FF, 1
FOR i = 1 TO 101
  SWAP words$, other$
NEXT
POKE $D7FF, 2
PRINT words$: PRINT other$
