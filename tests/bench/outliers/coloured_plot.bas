' Forty multicolour points, each in a cell that has yet to get their colour.
BITMAP ENABLE (160, 200, 16)
CLS BLACK
INK WHITE
INK RED
POKE $D7FF, 1
FOR i = 0 TO 39: PLOT 4 * i, 9: NEXT
POKE $D7FF, 2
