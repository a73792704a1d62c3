' A timer's subroutine that stands inside a parallel procedure returns to the interrupt.
GLOBAL beats
CLS
PARALLEL PROCEDURE count
  AFTER 2 TICKS GOSUB beat
  WAIT UNTIL beats = 1
  PRINT "seen"
  EXIT PROC
beat:
  INC beats
  RETURN
END PROC
SPAWN count
