' TILE FIRST is the screen code that a block puts in its top left cell, and in no other.
CLS
block = LOAD TILES("assets/dashes.png")
PUT TILE block AT 0, 5
first = TILE FIRST(block)
a = PEEK($84C8) = first: b = PEEK($84C9) = first: c = PEEK($84F0) = first
CLS
PRINT a; " "; b; " "; c
