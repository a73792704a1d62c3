' A multicolour circle, in a colour that its cells have yet to get.
BITMAP ENABLE (160, 200, 16)
CLS BLACK
INK WHITE
POKE $D7FF, 1
CIRCLE 80, 100, 60, RED
POKE $D7FF, 2
