' Pixels with an alpha of 254 show.
BITMAP ENABLE
CLS
PUT IMAGE LOAD IMAGE("alpha254.png") AT 0, 0
n = 0
FOR i = 0 TO 7: n = n OR PEEK($A000 + i): NEXT
shows = n OR (PEEK($8C00) AND 15)
TILEMAP ENABLE: CLS
PRINT shows <> 0
