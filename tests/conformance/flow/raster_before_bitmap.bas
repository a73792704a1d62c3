' Raster code prints on the text screen while the program has yet to enter its bitmap mode.
RASTER AT 100 WITH beam
WAIT FIRE
BITMAP ENABLE (320,200,2)
DO: LOOP
beam:
IF done = 0 THEN
  CLS: PRINT "waiting": done = 1
ENDIF
NEXT RASTER
