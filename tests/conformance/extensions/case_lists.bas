' The first CASE with a value or a range that matches is taken. A range includes both ends.
DIM zero AS BYTE
top = PEEK(VARPTR(zero)) + 9
FOR n = -3 TO 11
  SELECT CASE n
    CASE 1, 2: PRINT "a";
    CASE 2 TO 5: PRINT "b";
    CASE -2 TO -1, 7, 8 TO top, 4: PRINT "c";
    CASE ELSE: PRINT ".";
  ENDSELECT
NEXT: PRINT
DATA "ant", "b", "cat", "d", "dog", "yes", ""
FOR n = 1 TO 7
  READ word$
  SELECT CASE word$
    CASE "yes", "": PRINT "1";
    CASE "b" TO "d": PRINT "2";
    CASE ELSE: PRINT "3";
  ENDSELECT
NEXT: PRINT
DIM b AS BYTE
FOR b = 0 TO 255 STEP 85
  SELECT CASE b
    CASE -5 TO 0: PRINT "low ";
    CASE 170 TO 300: PRINT "high ";
    CASE 84.5 TO 85.5: PRINT "near ";
  ENDSELECT
NEXT
