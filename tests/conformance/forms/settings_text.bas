' WRITING and the settings of speed and font leave printing and clearing as they are.
DEFINE PRINT SAFE
DEFINE CLS SLOW
DEFINE FONT STANDARD
PRINT "this is cleared"
CLS
WRITING REPLACE, NORMAL
PRINT "abc"
LOCATE 1, 0: PRINT "x"
