' A hundred windows, the last of which cuts a bar.
BITMAP ENABLE (320, 200, 2)
CLS BLACK
INK WHITE
POKE $D7FF, 1
FOR i = 0 TO 99: CLIP i, i TO 300, 150: NEXT
POKE $D7FF, 2
BAR 0, 0 TO 319, 199
