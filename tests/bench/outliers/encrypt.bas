' ENCRYPT of fifteen characters, and HEX of the result, ten times each.
CLS
POKE $02A7, 15
words$ = LEFT("abcdefghij0123456789", PEEK($02A7))
POKE $D7FF, 1
FOR i = 1 TO 10
  secret$ = ENCRYPT(words$, "key"): digits$ = HEX(secret$)
NEXT
POKE $D7FF, 2
PRINT digits$
