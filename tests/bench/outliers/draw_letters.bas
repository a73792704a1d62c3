' Eight moves by letters: four straight ones of 40 pixels, and four diagonals of 20.
BITMAP ENABLE (320, 200, 2)
CLS BLACK
INK WHITE
GR LOCATE 100, 100
POKE $D7FF, 1
DRAW "R40D40L40U40E20F20G20H20"
POKE $D7FF, 2
