' PAPER$ sets the background when it is printed, not before, and takes no cell.
CLS
p$ = PAPER$(BLUE)
before = PEEK($D021) AND 15
PRINT "a"; p$; "b"
PRINT before; " "; PEEK($D021) AND 15
