' RESPAWN runs a task that has ended once more.
CLS
PARALLEL PROCEDURE once
    PRINT "run"
END PROC
t = SPAWN once
FOR i = 1 TO 5: RUN PARALLEL: NEXT
PRINT "ended"
RESPAWN t
FOR i = 1 TO 5: RUN PARALLEL: NEXT
PRINT "ended"
