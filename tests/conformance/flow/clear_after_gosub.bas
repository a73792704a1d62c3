' CLEAR reaches a variable that is first named in a subroutine further down.
CLS
GOSUB prepare
CLEAR 100
GOSUB report
END
prepare: late = 5: RETURN
report: PRINT late: RETURN
