' Text that comes before the first CLS, in a subroutine, is on a blank screen too.
GOSUB greet
WAIT FIRE
CLS
END
greet: PRINT "press fire": RETURN
