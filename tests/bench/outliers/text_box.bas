' A box, a filled rectangle and two runs of a tile on the text screen.
CLS
POKE $D7FF, 1
INSERT "abcdefghi", 0, 0, 30, 8, WHITE
FILL SCREEN 2, 2, 26, 4, 88, WHITE
DTILE 26 ROW 8, 0 TO 29
DTILE 26 COLUMN 30, 0 TO 8
POKE $D7FF, 2
