' Twenty level lines of many lengths.
BITMAP ENABLE (320, 200, 2)
CLS BLACK
INK WHITE
POKE $D7FF, 1
FOR y = 0 TO 19: DRAW 3 * y, 9 * y TO 319 - 13 * y, 9 * y: NEXT
POKE $D7FF, 2
