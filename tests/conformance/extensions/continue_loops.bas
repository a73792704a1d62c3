' CONTINUE goes to the end of the pass, so the loop's step and test still happen.
FOR i = 1 TO 6
  IF i AND 1 THEN CONTINUE
  PRINT i;
NEXT: PRINT
DIM b AS BYTE
FOR b = 253 TO 255: CONTINUE IF b <> 254: PRINT b;: NEXT: PRINT
FOR f! = 0 TO 1 STEP 0.5: CONTINUE IF f! <> 0.5: PRINT f!;: NEXT: PRINT
n = 0
WHILE n < 4: INC n: CONTINUE IF n > 2: PRINT n;: WEND: PRINT
n = 0
REPEAT: INC n: CONTINUE IF n > 2: PRINT n;: UNTIL n = 4: PRINT n
n = 0
DO: INC n: CONTINUE IF n > 1: PRINT n;: LOOP WHILE n < 3: PRINT n
n = 0
LOOP
  INC n
  SELECT CASE n
    CASE 2: CONTINUE
    CASE 4: EXIT
  ENDSELECT
  PRINT n;
END LOOP
PRINT
FOR y = 1 TO 3
  FOR x = 1 TO 3
    CONTINUE 2 IF x > y
    PRINT x;
  NEXT
  PRINT "!";
NEXT: PRINT
' A pass of a game loop that is cut short still waits for its frame.
n = 0: TIMER = 0
BEGIN GAMELOOP
  INC n
  IF n <= 20 THEN CONTINUE ELSE EXIT
END GAMELOOP
PRINT TIMER >= 15
continue = 7: recursive = 8
GOTO continue
PRINT "skipped"
continue:
PRINT continue; recursive
