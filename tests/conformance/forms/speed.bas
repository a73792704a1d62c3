' A C64 has one speed: FAST, SLOW and CPUSPEED leave the picture on, and a delay as long as it was.
CLS
PROCEDURE ticks
    WAIT VBL
    start = TIMER
    WAIT 20000 CYCLES
    RETURN TIMER - start
END PROC
usual = ticks[]
FAST
PRINT ticks[] - usual; " "; PEEK($D011) AND 16
SLOW
PRINT ticks[] - usual; " "; PEEK($D011) AND 16
CPUSPEED 2
PRINT ticks[] - usual; " "; PEEK($D011) AND 16
