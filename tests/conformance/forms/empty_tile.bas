' EMPTY TILE is at first the space, and CLS fills the screen with it.
first = EMPTY TILE
EMPTY TILE = 46
CLS
a = PEEK($8400): b = PEEK($87E7): now = EMPTYTILE
EMPTYTILE = 32
CLS
PRINT first; " "; now; " "; a; " "; b
