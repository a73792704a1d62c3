' A string of 120 of Simons' digits, with steps of two pixels.
BITMAP ENABLE (320, 200, 2)
CLS BLACK
INK WHITE
moves$ = ""
FOR i = 1 TO 10: moves$ = moves$ + "556655775078": NEXT
ROT 0, 2
POKE $D7FF, 1
DRAW moves$, 20, 100, WHITE
POKE $D7FF, 2
