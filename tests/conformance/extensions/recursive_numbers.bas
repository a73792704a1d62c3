' Each call of a RECURSIVE PROCEDURE has its own parameters and variables, which start at zero.
RECURSIVE PROCEDURE fibonacci[n]
  IF n < 2 THEN RETURN n
  RETURN fibonacci[n - 1] + fibonacci[n - 2]
END PROC
RECURSIVE PROCEDURE factorial[n]
  IF n < 2 THEN RETURN 1
END PROC[factorial[n - 1] * n]
RECURSIVE PROCEDURE ackermann[m, n]
  IF m = 0 THEN RETURN n + 1
  IF n = 0 THEN RETURN ackermann[m - 1, 1]
  RETURN ackermann[m - 1, ackermann[m, n - 1]]
END PROC
' The subsets of the numbers from `first` to 5.
RECURSIVE PROCEDURE subsets[first]
  INC count
  FOR i = first TO 5
    count = count + subsets[i + 1]
  NEXT
END PROC[count]
RECURSIVE PROCEDURE halves[n AS BYTE, size AS FLOAT]
  EXIT PROC IF n = 0
  halves[n - 1, size / 2]
  GOSUB show
  EXIT PROC
show:
  PRINT size; " ";
  RETURN
END PROC
RECURSIVE PROCEDURE same[n]
  IF n = 0 THEN RETURN 0
  SELECT CASE n - 1
    CASE same[n - 1] + 9, same[0] + n - 1: RETURN n
  ENDSELECT
END PROC[-1]
RECURSIVE PROCEDURE total[n]
  IF n = 0 THEN RETURN 0
END PROC[total[n - 1] + n]
' Hofstadter's female and male sequences.
RECURSIVE PROCEDURE female[n]
  IF n = 0 THEN RETURN 1
END PROC[n - male[female[n - 1]]]
RECURSIVE PROCEDURE male[n]
  IF n = 0 THEN RETURN 0
END PROC[n - female[male[n - 1]]]

PRINT fibonacci[12]
PRINT factorial[12]
PRINT ackermann[2, 3]
PRINT subsets[1]
halves[3, 1]: PRINT
PRINT same[3]
PRINT total[40]
FOR i = 0 TO 9: PRINT female[i];: NEXT: PRINT
FOR i = 0 TO 9: PRINT male[i];: NEXT
