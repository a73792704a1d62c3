' OPTION ARRAY SIZE sets the number of elements of an array that has no DIM.
OPTION ARRAY SIZE 30
CLS
FOR i = 0 TO 29: a(i) = i: b(i) = 100 + i: NEXT
PRINT a(29); " "; b(0); " "; b(29); " "; UBOUND(a)
