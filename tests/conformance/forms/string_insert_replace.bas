' With INSERT, writing more than a string has makes it longer; with REPLACE it keeps its length.
CLS
OPTION LEFT INSERT
OPTION MID INSERT
a$ = "ab": LEFT$(a$, 4) = "wxyz": PRINT a$
b$ = "ab": MID$(b$, 1, 4) = "wxyz": PRINT b$
OPTION LEFT REPLACE
OPTION MID REPLACE
c$ = "ab": LEFT$(c$, 4) = "wxyz": PRINT c$
d$ = "ab": MID$(d$, 1, 4) = "wxyz": PRINT d$
