' REPLACE takes a frame of an atlas.
CLS
shapes := LOAD ATLAS("assets/two.png") FRAME SIZE (24, 21)
s = SPRITE(IMAGE(shapes FRAME 0))
SPRITE s REPLACE IMAGE(shapes FRAME 1)
PRINT PEEK($8000); " "; PEEK($8001); " "; PEEK($8002)
