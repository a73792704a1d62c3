' CLINE blanks the console's part of the row, and CLINE 255 the rest of it.
CLS
PRINT "0123456789": PRINT "0123456789"
CONSOLE 2, 0 TO 7, 3
LOCATE 2, 0: CLINE
LOCATE 2, 1: CLINE 255
