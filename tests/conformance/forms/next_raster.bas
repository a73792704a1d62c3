' NEXT RASTER goes back to the program, and the raster code runs again once in every frame.
CLS
POKE $C000, 0: POKE $C001, 0
RASTER AT 100 WITH beam
WAIT VBL
POKE $C000, 0
FOR i = 1 TO 10: WAIT VBL: NEXT
PRINT PEEK($C000); " "; PEEK($C001)
HALT
beam:
POKE $C000, PEEK($C000) + 1
NEXT RASTER
POKE $C001, 1
