' A line of 160 dots, two pixels apart, and one more that is off the screen.
BITMAP ENABLE (320, 200, 2)
CLS BLACK
INK WHITE
SCALE 1, 1
POKE $D7FF, 1
LINE 0, 0 TO 160, 99
POKE $D7FF, 2
