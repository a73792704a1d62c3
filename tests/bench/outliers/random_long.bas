' 200 random numbers below a million, which reach its first and last tenths.
CLS
DIM limit AS LONG, drawn AS LONG, least AS LONG, most AS LONG
POKED $02A7, 1000000
limit = PEEKD($02A7): least = limit
POKE $D7FF, 1
FOR i = 1 TO 200
  drawn = RND(limit)
  least = MIN(least, drawn): most = MAX(most, drawn)
NEXT
POKE $D7FF, 2
PRINT least / 100000; " "; most / 100000
