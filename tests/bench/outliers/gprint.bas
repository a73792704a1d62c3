' Forty letters of one cell each.
BITMAP ENABLE (320, 200, 2)
CLS BLACK
INK WHITE
font := NEW ATLAS(10, 8, 8)
CIRCLE 40, 4, 38: LINE 0, 0 TO 79, 7
FOR i = 0 TO 9: GET IMAGE font FRAME i FROM 8 * i, 0: NEXT
words$ = ""
FOR i = 0 TO 39: words$ = words$ + CHR$(i * 7 MOD 10): NEXT
POKE $D7FF, 1
GPRINT words$ AT 0, 96 WITH font
POKE $D7FF, 2
