' MEMLOAD needs an REU, so the program stops there.
CLS
PRINT "before"
MEMLOAD
PRINT "after"
