' A subroutine of assembly that has BASIC statements in it, and that only assembly calls.
CLS
ASM JSR routine
ASM JSR routine
PRINT "done "; n
END
ASM routine:
n = n + 1
PRINT "sub "; n
ASM RTS
