' A wait in a procedure that a printing loop calls does not give the cursor to a handler.
PROCEDURE pause: WAIT 3 TICKS: END PROC
EVERY 1 TICKS GOSUB clock: EVERY ON
FOR i = 1 TO 5
  PRINT i;
  pause[]
NEXT
HALT
clock: LOCATE 3, 2: PRINT "clk";: EVERY ON: RETURN
