' A bitmap is faded out and in again, without pauses.
BITMAP ENABLE (320, 200, 2)
CLS BLACK
INK WHITE
FOR i = 1 TO 15: BAR 16 * i, 16 TO 16 * i + 15, 97, i: NEXT
POKE $D7FF, 1
FADE OUT PERIOD 0
FADE IN PERIOD 0
POKE $D7FF, 2
