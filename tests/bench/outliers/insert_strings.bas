' INSERT and INST of five characters in twenty, ten times each.
CLS
POKE $02A7, 10
words$ = LEFT("abcdefghijklm", PEEK($02A7)) + "0123456789"
POKE $D7FF, 1
FOR i = 1 TO 10
  longer$ = INSERT("-----", words$, i): changed$ = INST("-----", words$, i)
NEXT
POKE $D7FF, 2
PRINT longer$: PRINT changed$
