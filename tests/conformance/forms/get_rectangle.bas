' GET with corners copies the screen to an image.
BITMAP ENABLE (320, 200, 2)
CLS
copy := NEW IMAGE(16, 8)
POKE $A148, 11: POKE $A157, 22
GET (8, 8) - (23, 15), copy
PUT IMAGE copy AT 0, 0
a = PEEK($A000): b = PEEK($A00F)
TILEMAP ENABLE
CLS
PRINT a; " "; b
