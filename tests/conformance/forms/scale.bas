' SCALE 1,2 doubles x and quadruples y, so the point 3,1 is the pixel 6,4.
BITMAP ENABLE (320, 200, 2)
CLS
INK WHITE
SCALE 1, 2
PLOT 3, 1
a = PEEK($A001): b = PEEK($A004)
TILEMAP ENABLE
CLS
PRINT a; " "; b
