' READ takes a string for a number as VAL would, and a FLOAT for a string as STR$ would.
DIM f AS FLOAT, big AS LONG
CLS
DATA "rope", "12", 7, "-2.5", "100000", 1.5
READ a, b, c, f, big, s$
PRINT a; " "; b; " "; c; " "; f; " "; big; " "; s$
