' The quotient times the divisor, plus the remainder, is the dividend.
CLS
x = 1000: DIV x, 64, r: PRINT x; " "; r
x = -47: DIV x, 8, r: PRINT x * 8 + r
