' GR LOCATE gives the coordinates that are left out, and PLOTR counts from them: pixels 2,1, 7,2 and 4,5.
BITMAP ENABLE (320, 200, 2)
CLS
INK WHITE
POINT AT(2, 1)
GR LOCATE 7, 2
PLOT ,
GR LOCATE 1, 1
PLOTR 3, 4
a = PEEK($A001): b = PEEK($A002): c = PEEK($A005)
TILEMAP ENABLE
CLS
PRINT a; " "; b; " "; c
