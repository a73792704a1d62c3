' CLS with a rectangle clears those pixels, and none around them.
BITMAP ENABLE (320, 200, 2)
CLS
FOR i = 0 TO 1279: POKE $A000 + i, 255: NEXT
CLS 8, 8, 16, 8
DIM seen(16) AS BYTE
FOR i = 0 TO 15: seen(i) = PEEK($A003 + (i \ 4) * 320 + (i AND 3) * 8): NEXT
TILEMAP ENABLE
CLS
FOR i = 0 TO 11
    PRINT seen(i); " ";
    IF (i AND 3) = 3 THEN PRINT
NEXT
