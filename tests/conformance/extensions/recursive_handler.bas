' A handler may call a RECURSIVE PROCEDURE that the program is in the middle of.
RECURSIVE PROCEDURE fibonacci[n]
  IF n < 2 THEN RETURN n
  first = fibonacci[n - 1]
END PROC[first + fibonacci[n - 2]]
DIM beats AS BYTE, wrong AS BYTE
EVERY 1 TICKS GOSUB beat
EVERY ON
REPEAT
  IF fibonacci[8] <> 21 THEN wrong = 1
UNTIL beats > 120
EVERY OFF
PRINT wrong
END
beat:
  IF fibonacci[4] <> 3 THEN wrong = 2
  INC beats
  EVERY ON
RETURN
