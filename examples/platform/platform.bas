' Run, jump and climb to the flag, with a joystick in port 2. docs/platform.md builds this up in steps.
TILEMAP ENABLE (32)
COLOR BORDER BLACK
PAPER LIGHT BLUE: INK WHITE: CLS
GLOBAL "*"
level := LOAD TILEMAP("hills.tmx")
poses := LOAD ATLAS("hero.png") FRAME SIZE (24, 21)
beasts := LOAD ATLAS("foes.png") FRAME SIZE (24, 21)
hop := NEW EFFECT(TRIANGLE 300 TO 900 HZ, 140 MS)
chime := NEW EFFECT(PULSE NOTE B5, 60 MS; PULSE NOTE E6, 160 MS) PRIORITY 1
crash := NEW EFFECT(NOISE 900 TO 100 HZ, 300 MS) PRIORITY 2

' x, y is the pixel between the hero's feet; `fall` is in quarters of a pixel a frame.
DIM x, y, fall, ground, startX, startY, cameraX, cameraY
DIM pose AS BYTE, facing AS BYTE, beat AS BYTE
DIM coins AS BYTE, lives AS BYTE = 3, won AS BYTE
DIM foe(8) AS MSPRITE, home(8) AS BYTE, along(8) AS BYTE, pace(8) AS SIGNED BYTE, foes AS BYTE
hero = MSPRITE(poses MULTICOLOR IGNORE COLOR PURPLE)

FUNCTION kindAt[px, py] = TILE KIND(level, TILEMAP INDEX(level, px \ 16, py \ 16))
FUNCTION isRock[px, py] = kindAt[px, py] = KIND("rock")
FUNCTION isLadder[py] = kindAt[x, py] = KIND("ladder")

PROCEDURE begin
  x = startX: y = startY: ground = y: fall = 0
  cameraX = x - 152: cameraY = y - 96
  LOCATE 28, 22: PRINT "lives "; lives;
END PROC

PROCEDURE walk
  dx = 2 * JOYX(1)
  pose = facing
  IF dx = 0 THEN EXIT PROC
  facing = (dx < 0) AND 4
  pose = facing + 1 + (beat \ 4 AND 1)
  edge = x + 3 * dx
  IF NOT (isRock[edge, y] OR isRock[edge, y - 15]) THEN x = x + dx
END PROC

PROCEDURE leap
  IF NOT JFIRE(1) THEN EXIT PROC
  fall = -17
  PLAY EFFECT hop
END PROC

PROCEDURE fly
  IF fall < 12 THEN INC fall
  y = y + fall \ 4
  IF fall < 0 THEN edge = y - 15 ELSE edge = y + 1
  IF NOT (isRock[x - 4, edge] OR isRock[x + 4, edge]) THEN
    pose = facing + 3
  ELSE IF fall < 0 THEN
    y = (edge OR 15) + 16: fall = 0
  ELSE
    y = (edge AND -16) - 1: ground = y: fall = 0
    leap[]
  ENDIF
END PROC

PROCEDURE climb
  ground = y: fall = 0
  IF JUP(1) AND isLadder[y] THEN DEC y
  IF JDOWN(1) AND NOT (isRock[x - 4, y + 1] OR isRock[x + 4, y + 1]) THEN INC y
  IF isLadder[y - 8] THEN pose = 8 + (y \ 8 AND 1)
  leap[]
END PROC

PROCEDURE die
  PLAY EFFECT crash
  DEC lives
  WAIT 600 MS
  begin[]
END PROC

PROCEDURE touch
  SELECT CASE kindAt[x, y - 6]
    CASE KIND("coin")
      TILEMAP INDEX(level, x \ 16, (y - 6) \ 16) = 255
      PLAY EFFECT chime
      INC coins: LOCATE 10, 22: PRINT coins;
    CASE KIND("deadly"): die[]
    CASE KIND("goal"): won = TRUE
  ENDSELECT
END PROC

PROCEDURE patrol[i AS BYTE]
  along(i) = along(i) + pace(i)
  IF along(i) = 0 OR along(i) = OBJECT PROPERTY(level, home(i), "range") THEN pace(i) = -pace(i)
  fx = OBJECT X(level, home(i)) - 12: fy = OBJECT Y(level, home(i)) - 20
  IF OBJECT KIND(level, home(i)) = KIND("bat") THEN
    SPRITE foe(i) AT fx, fy + along(i) IN TILEMAP FRAME 2 + (beat \ 8 AND 1)
  ELSE
    SPRITE foe(i) AT fx + along(i), fy IN TILEMAP FRAME beat \ 8 AND 1
  ENDIF
  IF NOT COLLISION(hero, foe(i)) THEN EXIT PROC
  IF fall > 0 THEN: SPRITE foe(i) OFF: fall = -12: PLAY EFFECT crash: ELSE: die[]: ENDIF
END PROC

FOR n = 0 TO OBJECT COUNT(level) - 1
  IF OBJECT KIND(level, n) = KIND("start") THEN
    startX = OBJECT X(level, n): startY = OBJECT Y(level, n)
  ELSE
    foe(foes) = MSPRITE(beasts MULTICOLOR IGNORE COLOR PURPLE)
    home(foes) = n: pace(foes) = 1: INC foes
  ENDIF
NEXT
begin[]
SCROLL TILEMAP level ROWS 0 TO 19 FROM cameraX, cameraY
LOCATE 4, 22: PRINT "coins 0";

REPEAT
  cameraX = cameraX + MAX(-2, MIN(2, x - 152 - cameraX))
  cameraY = cameraY + MAX(-2, MIN(2, MAX(y, ground) - 96 - cameraY))
  SCROLL TO cameraX, cameraY
  SPRITE hero AT x - 12, y - 20 IN TILEMAP FRAME pose
  FOR n = 0 TO foes - 1: patrol[n]: NEXT
  INC beat
  walk[]
  IF fall >= 0 AND (isLadder[y] OR isLadder[y + 1]) THEN climb[] ELSE fly[]
  touch[]
  WAIT VBL
UNTIL won OR lives = 0

LOCATE 15, 22
IF won THEN PRINT "well done!"; ELSE PRINT "game over";
WAIT 1000 MS
REPEAT: UNTIL JFIRE(1)
RUN
