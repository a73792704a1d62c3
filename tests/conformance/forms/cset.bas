' CSET 2 shows the bitmap without clearing it, and CSET 1 shows text in the mixed-case font at $9800.
HIRES WHITE, BLACK
POKE $A100, 99
CSET 1
a = PEEK($D011) AND 32: font = PEEK($D018) AND 14
CSET 2
b = PEEK($D011) AND 32: kept = PEEK($A100)
TILEMAP ENABLE
CLS
PRINT a; " "; font; " "; b; " "; kept
