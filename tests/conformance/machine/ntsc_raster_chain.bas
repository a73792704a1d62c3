' Raster code on two lines that NTSC lacks still runs in every frame.
DIM rounds AS BYTE
RASTER AT 100 WITH top
WAIT VBL: WAIT VBL 150: rounds = 0
FOR i = 1 TO 40: WAIT VBL 150: NEXT
PRINT rounds
HALT
top: NEXT RASTER AT 270 WITH low
low: NEXT RASTER AT 300 WITH lowest
lowest: INC rounds: NEXT RASTER AT 100 WITH top
