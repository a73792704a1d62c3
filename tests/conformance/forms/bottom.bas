' BOTTOM goes to the last row in the same column, and LBOTTOM to its first column.
CLS
LOCATE 7, 3: BOTTOM
a = XCURS: b = YCURS
LOCATE 7, 3: LBOTTOM
c = XCURS: d = YCURS
HOME
PRINT a; " "; b; " "; c; " "; d
