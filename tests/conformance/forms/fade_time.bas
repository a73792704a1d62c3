' FADE takes about the time given, and leaves the background black.
CLS
PAPER YELLOW
before = PEEK($D021) AND 15
start = TIMER
FADE 40 TICKS
took = TIMER - start
PRINT before; " "; PEEK($D021) AND 15; " "; RANGE(took, 30, 60)
PAPER YELLOW
start = TIMER
FADE 800 MS
took = TIMER - start
PRINT PEEK($D021) AND 15; " "; RANGE(took, 30, 60)
