' A branch of inline assembly goes to a BASIC label, out of a FOR loop.
DIM left_over AS BYTE = 10
CLS
FOR i = 1 TO 100
  total = total + i
  ASM DEC _left_over
  ASM BEQ finished
NEXT
PRINT "never"
finished:
PRINT total
