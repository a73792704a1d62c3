' IMAGE takes one frame out; the top rows of the four frames are 128, 192, 224 and 240.
DEFINE PUT IMAGE FAST
DEFINE COMPRESSION RLE OFF
BITMAP ENABLE (320, 200, 2)
CLS
row := LOAD ATLAS("assets/dashes.png") FRAME SIZE(8, 8)
grid := LOAD SEQUENCE("assets/dashes.png" AS "grid") FRAME SIZE(8, 8)
second = IMAGE(row FRAME 1)
third = IMAGE(grid STRIP 1 FRAME 0)
PUT IMAGE second AT 0, 0
PUT IMAGE third AT 8, 0
a = PEEK($A000): b = PEEK($A008)
TILEMAP ENABLE
CLS
PRINT a; " "; b
