' DISTANCE is the whole part of the length, from the graphics cursor if the first point is left out.
BITMAP ENABLE (320, 200, 2)
a = DISTANCE(10, 10 TO 13, 14)
b = DISTANCE(20, 20 TO 10, 10)
c = DISTANCE(0, 0 TO 319, 199)
GR LOCATE 5, 12
d = DISTANCE(, TO 0, 0)
TILEMAP ENABLE
CLS
PRINT a; " "; b; " "; c; " "; d
