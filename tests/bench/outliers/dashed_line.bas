' Three dashed lines of 720 pixels in all: flat, steep and leftward.
BITMAP ENABLE (320, 200, 2)
CLS BLACK
INK WHITE
SET LINE $0F0F
POKE $D7FF, 1
LINE 0, 0 TO 319, 199
LINE 100, 199 TO 180, 0
LINE 259, 20 TO 60, 50
POKE $D7FF, 2
