' After DEFINE PRINT RAW a control code takes a cell; after NORMAL it is obeyed.
CLS
DEFINE PRINT RAW
PRINT "a"; PEN$(RED); "b";
raw = XCURS
DEFINE PRINT NORMAL
CLS
PRINT "a"; PEN$(RED); "b"
PRINT raw; " "; PEEK($D801) AND 15
