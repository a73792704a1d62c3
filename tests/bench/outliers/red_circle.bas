' A hires circle, in a colour that its cells have yet to get.
BITMAP ENABLE (320, 200, 2)
CLS BLACK
INK WHITE
POKE $D7FF, 1
CIRCLE 80, 100, 60, RED
POKE $D7FF, 2
