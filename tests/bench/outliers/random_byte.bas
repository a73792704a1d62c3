' A thousand random bytes, which have every bit both set and clear.
CLS
DIM some AS BYTE = 0, all AS BYTE = 255
POKE $D7FF, 1
FOR i = 1 TO 1000
  drawn = RANDOM BYTE
  some = some OR drawn: all = all AND drawn
NEXT
POKE $D7FF, 2
PRINT some; " "; all
