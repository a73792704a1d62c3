' BLIT formulas, PUT with NOT, PUT BITMAP, and GPRINT with an atlas as the font.
BITMAP ENABLE (320,200,2)
CLS
hoop := LOAD IMAGE("assets/hoop_rgba.png")
digits := LOAD IMAGES("assets/digits_row.png") FRAME SIZE (16,16)
BAR 0,20 TO 200,28
BLIT toggle AS ( SOURCE XOR DESTINATION )
BLIT IMAGE hoop AT 16,16 WITH toggle
PUT (48,16)-(63,31),hoop,NOT
BLIT overlay AS ( SOURCE OR DESTINATION )
BLIT BITMAP hoop AT 80,16 WITH overlay
PUT BITMAP hoop AT 112,16
GPRINT CHR$(3) + CHR$(1) + CHR$(2) AT 16,64 WITH digits
