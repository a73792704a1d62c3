' EXP of ten numbers, from 0.7 to 7.
CLS
DIM x AS FLOAT, total AS FLOAT
POKE $D7FF, 1
FOR i = 1 TO 10
  x = x + 0.7: total = total + EXP(x)
NEXT
POKE $D7FF, 2
PRINT INT(total)
