' A sprite's frame is chosen while the program runs.
CLS
shapes := LOAD ATLAS("assets/two.png") FRAME SIZE (24, 21)
s = SPRITE(IMAGE(shapes FRAME 0))
FOR f = 0 TO 1
  s = SPRITE(IMAGE(shapes FRAME f), s)
NEXT
PRINT "built"
