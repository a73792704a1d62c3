' FLIP IMAGE takes a dash of four pixels from the top left to the top right, the bottom right, and back.
BITMAP ENABLE (320, 200, 2)
CLS
corner := LOAD IMAGE("assets/corner.png")
FLIP IMAGE corner X
PUT IMAGE corner AT 0, 0
FLIP IMAGE corner Y
PUT IMAGE corner AT 8, 0
both = 3
FLIP IMAGE corner DIRECTION both
PUT IMAGE corner AT 16, 0
DIM seen(24) AS BYTE
FOR i = 0 TO 23: seen(i) = PEEK($A000 + i): NEXT
TILEMAP ENABLE
CLS
FOR i = 0 TO 16 STEP 8: PRINT seen(i); " "; seen(i + 7): NEXT
