' After OPTION CALL AS GOTO, CALL only jumps, and the program goes on below the procedure.
OPTION CALL AS GOTO
CLS
GOTO start
PROCEDURE onward
    PRINT "in"
END PROC
PRINT "below"
END
start:
PRINT "before"
CALL onward
PRINT "skipped"
