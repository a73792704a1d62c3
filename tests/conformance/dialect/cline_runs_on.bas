' CLINE's count runs on into the next row, and stops at the last.
PRINT "first": PRINT "abcdef": PRINT "last"
LOCATE 38, 0: CLINE 4
LOCATE 30, 24: CLINE 200
