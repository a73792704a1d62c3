' Assembly calls BASIC that moves a loop's index back past its start, which ends the loop.
CLS
FOR i = 1 TO 9
  PRINT i; " ";
  IF i = 3 THEN
    ASM JSR rewind
  ENDIF
NEXT
PRINT "done"
END
ASM rewind:
i = -5
ASM RTS
