' 300 steps along a path.
CLS
DIM route AS PATH
route = CREATE PATH(10, 400 TO 610, 0)
POKE $D7FF, 1
FOR i = 1 TO 300
  TRAVEL route TO x, y
NEXT
POKE $D7FF, 2
PRINT x; " "; y
