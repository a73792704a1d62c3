' A scrolling map over a fixed panel, twenty animated sprites and music lose no frame in 400.
TILEMAP ENABLE (32)
CLS
level := LOAD TILEMAP("level1.tmx")
shapes := LOAD ATLAS("sprites.png") FRAME SIZE (24, 21)
tune := LOAD MUSIC("tune.mid")
DIM foe(20) AS MSPRITE, i AS BYTE
FOR i = 0 TO 19: foe(i) = MSPRITE(shapes MULTICOLOR): NEXT
SCROLL TILEMAP level ROWS 0 TO 19
LOCATE 2, 22: PRINT "the panel stands still";
MUSIC LOOP tune
WAIT 10 TICKS
WAIT VBL
start = TIMER
FOR pass = 1 TO 400
  SCROLL TO pass, 0
  FOR i = 0 TO 19
    SPRITE foe(i) AT 24 + ((i * 50 - pass) AND 255), 52 + i * 7
    SPRITE foe(i) FRAME 2 + ((pass / 4 + i) AND 3)
  NEXT
  WAIT VBL
NEXT
took = TIMER - start
SCROLL OFF
CLS
PRINT took
