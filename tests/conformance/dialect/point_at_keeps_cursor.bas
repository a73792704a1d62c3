' POINT AT draws, and leaves the graphics cursor alone.
BITMAP ENABLE: CLS
PLOT 100, 90
POINT AT (0, 0)
x = XGR: y = YGR
TILEMAP ENABLE
PRINT x; " "; y; " "; PEEK($A000)
