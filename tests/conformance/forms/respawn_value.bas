' As a function, RESPAWN gives the number of the task that it starts again.
CLS
PARALLEL PROCEDURE once: PRINT "run": END PROC
SPAWN once
t = SPAWN once
RUN PARALLEL
again = RESPAWN t
RUN PARALLEL
PRINT again = t
