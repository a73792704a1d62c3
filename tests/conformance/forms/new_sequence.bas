' Each frame of each strip of a NEW SEQUENCE holds a picture of its own.
BITMAP ENABLE (320, 200, 2)
CLS
s := NEW SEQUENCE(2, 3, 8, 8)
FOR i = 0 TO 5
    POKE $A000, 10 + i
    GET IMAGE s STRIP i / 3 FRAME i MOD 3 FROM 0, 0
NEXT
DIM seen(6) AS BYTE
FOR i = 0 TO 5
    PUT IMAGE s STRIP i / 3 FRAME i MOD 3 AT 8, 0
    seen(i) = PEEK($A008)
NEXT
TILEMAP ENABLE
CLS
FOR i = 0 TO 5: PRINT seen(i); " ";: NEXT
