' The text screen is 320x200 in cells of 8x8, inside a border of 23 and 50; the C64 has both kinds of mode.
CLS
PRINT TILES COUNT; " "; SCREEN BORDER X; " "; SCREEN BORDER Y
x = 39: y = 24
PRINT X GRAPHIC(x); " "; Y GRAPHIC(y)
x = 319: y = 15
PRINT X TEXT(x); " "; Y TEXT(y)
PRINT SCREEN; " "; TILEMAP; " "; BITMAP
