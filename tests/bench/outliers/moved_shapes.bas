' A line of 300 pixels and a bar of 100 by 100 under OFFSET.
BITMAP ENABLE (320, 200, 2)
CLS BLACK
INK WHITE
OFFSET 10, 5
POKE $D7FF, 1
LINE 0, 0 TO 299, 180
BAR 193, 6 TO 292, 106
POKE $D7FF, 2
' The offset takes this one's end past the largest INTEGER.
LINE 100, 190 TO 32767, 190
