' A pass that CONTINUE cuts short still ends the task's turn.
PARALLEL PROCEDURE odd
  FOR i = 1 TO 4
    CONTINUE IF (i AND 1) = 0
    PRINT i;
  NEXT
END PROC
PARALLEL PROCEDURE late
  WHILE n < 4
    INC n
    CONTINUE IF n < 4
    PRINT "x";
  WEND
END PROC
SPAWN odd: SPAWN late
FOR turn = 1 TO 5: RUN PARALLEL: PRINT ".";: NEXT
