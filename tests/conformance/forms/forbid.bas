' Between FORBID and ALLOW a loop keeps the turn; after ALLOW the tasks take turns again.
CLS
PARALLEL PROCEDURE first
    FORBID
    FOR i = 1 TO 3: PRINT "a";: NEXT
    ALLOW
    FOR i = 1 TO 3: PRINT "b";: NEXT
END PROC
PARALLEL PROCEDURE second
    FOR i = 1 TO 3: PRINT "x";: NEXT
END PROC
SPAWN first
SPAWN second
FOR turn = 1 TO 20: RUN PARALLEL: NEXT
