' A multicolour bar in a colour that its cells have yet to get.
BITMAP ENABLE (160, 200, 16)
CLS BLACK
INK WHITE
POKE $D7FF, 1
BAR 21, 21 TO 100, 71, RED
POKE $D7FF, 2
