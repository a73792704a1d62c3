' Two tasks yield inside nested subroutines, and each comes back to its own GOSUB; POP skips a level.
CLS
PARALLEL PROCEDURE walk
  ON THREAD + 1 GOSUB outer, inner
  PRINT "e"; THREAD;
  GOSUB leaving
  PRINT "."; THREAD;
  RETURN
outer:
  GOSUB inner
  PRINT "o"; THREAD;
  RETURN
inner:
  YIELD
  GOSUB plain
  RETURN
leaving:
  GOSUB popping
  PRINT "never";
popping:
  POP
  RETURN
END PROC
SPAWN walk: SPAWN walk
FOR turn = 1 TO 5: RUN PARALLEL: NEXT
END
plain: PRINT "p"; THREAD;: RETURN
