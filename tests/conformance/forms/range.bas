' RANGE takes in both ends.
CLS
FOR i = 2 TO 6: PRINT RANGE(i, 3, 5); " ";: NEXT
PRINT
n = -300
PRINT RANGE(n, -400, 400); " "; RANGE(n, -299, 400); " "; RANGE(7, 7, 7)
