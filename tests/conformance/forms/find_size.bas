' FIND WIDTH and HEIGHT round down to a multiple of 8: 320/3, (320-64)/4, 200/3 and (200-40)/4.
CLS
PRINT FIND WIDTH(3); " "; FWIDTH(4, 64); " "; FIND HEIGHT(3); " "; FHEIGHT(4, 40)
