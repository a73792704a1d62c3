' An outline of 100 by 100 that does not lie on cell edges.
BITMAP ENABLE (320, 200, 2)
CLS BLACK
INK WHITE
POKE $D7FF, 1
BOX 13, 13 TO 112, 112
POKE $D7FF, 2
