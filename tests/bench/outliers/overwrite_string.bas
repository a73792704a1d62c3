' MID as a target, for five characters and for one, fifteen times each.
CLS
POKE $02A7, 10
words$ = LEFT("abcdefghijklm", PEEK($02A7)) + "0123456789": other$ = words$
POKE $D7FF, 1
FOR i = 1 TO 15
  MID(words$, i, 5) = "<--->": MID(other$, i, 1) = CHR(ASC("k") + i)
NEXT
POKE $D7FF, 2
PRINT words$: PRINT other$
