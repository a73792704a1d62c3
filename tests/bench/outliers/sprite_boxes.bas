' COLLISION of two sprites whose pixels are 18 wide, at 50 distances across.
CLS
square := LOAD IMAGE("square.png")
still = SPRITE(square): walker = SPRITE(square)
SPRITE still AT 200, 100 ENABLE: SPRITE walker ENABLE
POKE $D7FF, 1
FOR i = 1 TO 50
  SPRITE walker AT 150 + 2 * i, 110
  IF COLLISION(still, walker) THEN INC touches
NEXT
POKE $D7FF, 2
PRINT touches
