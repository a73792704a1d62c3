' After OPTION CALL AS GOSUB and OPTION EXEC AS GOSUB, both come back. CHECK changes nothing.
OPTION CALL AS GOSUB
OPTION EXEC AS GOSUB
CLS
PROCEDURE greet
    PRINT "in"
END PROC
CHECK greet
CALL greet
PRINT "back"
EXEC greet
PRINT "back again"
