' The seven steps of a BLIT on a source of 240 and a screen of 60: 240 XOR 60, and (NOT 240) AND 60.
BITMAP ENABLE (320, 200, 2)
CLS
corner := LOAD IMAGE("assets/corner.png")
BLIT toggle = COPY, IGNORE, OR, COPY, COPY, XOR, COPY
BLIT erase = INVERSE, IGNORE, OR, COPY, COPY, AND, COPY
POKE $A000, 60: POKE $A008, 60
BLIT IMAGE corner, corner AT 0, 0 WITH toggle
BLIT IMAGE corner, corner AT 8, 0 WITH erase
a = PEEK($A000): b = PEEK($A008)
TILEMAP ENABLE
CLS
PRINT a; " "; b
