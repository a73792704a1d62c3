' A picture of 32 by 32 is read from the screen.
BITMAP ENABLE (320, 200, 2)
CLS BLACK
INK WHITE
LINE 0, 0 TO 31, 20: CIRCLE 12, 18, 9
shape := NEW IMAGE(32, 32)
POKE $D7FF, 1
GET IMAGE shape FROM 0, 0
POKE $D7FF, 2
PUT IMAGE shape AT 64, 64
