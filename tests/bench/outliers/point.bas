' Counts the white pixels among 200 in a column, of which a bar covers 50.
BITMAP ENABLE (320, 200, 2)
CLS BLACK
INK WHITE
BAR 90, 30 TO 110, 80
DIM count AS BYTE
POKE $D7FF, 1
FOR y = 0 TO 199
  IF POINT(100, y) = WHITE THEN INC count
NEXT
POKE $D7FF, 2
TILEMAP ENABLE
CLS
PRINT count
