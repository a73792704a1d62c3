' CLEAR gives an integer the value of its DIM again.
DIM v AS BYTE = 3, w AS WORD = 300
v = 8: w = 9: x = 6: s$ = "hi"
CLEAR 500
PRINT v; " "; w; " "; x; " "; LEN(s$)
