' A task's turn ends at NEXT after the last pass too.
PARALLEL PROCEDURE count
FOR j = 1 TO 2: PRINT j;: NEXT
PRINT "e";
END PROC
SPAWN count
FOR turn = 0 TO 5: RUN PARALLEL: PRINT ".";: NEXT
