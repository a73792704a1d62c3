' The VIC has 8 sprites of 24x21, placed in half pixels across and whole ones down.
CLS
PRINT SPRITE COUNT; " "; SPRITE WIDTH; " "; SPRITE HEIGHT
PRINT SPRITE X MIN; " "; SPRITE X MAX; " "; SPRITE MIN Y; " "; SPRITE MAX Y
PRINT SCREEN SPRITE RATIO X; " "; SCREEN SPRITE RATIO Y
