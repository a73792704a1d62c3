' Points under a constant RESOLUTION, on and off the screen, and under one that is worked out.
BITMAP ENABLE (320, 200, 2)
CLS BLACK
INK WHITE
POKEW $02A7, 777
POKE $D7FF, 1
RESOLUTION 640, 100
FOR i = -10 TO 699: PLOT i, i / 7: NEXT
RESOLUTION PEEKW($02A7), -300
FOR i = -5 TO 24: PLOT 31 * i, -9 * i: NEXT
POKE $D7FF, 2
