' What the parts of the game share. Places are those of SPRITE AT.

CONST stickPort = 1, lastLevel = 2, firstLives = 4, mostLives = 7, fullPower = 2
CONST lastShot = 1, lastFoe = 11, lastBullet = 5

' A sprite is at the map's top left corner here, and out of sight beyond the other three.
CONST mapLeft = 31, mapTop = 50, leftEdge = 8, rightEdge = 336, bottomEdge = 196

GLOBAL level, camera, beat, closing, score, record, lives, power, hasShield, sine
GLOBAL "ship*", "shot*", "foe*", "bullet*", "boss*"

DIM level AS BYTE, camera AS WORD
DIM beat AS BYTE                    ' counts frames
DIM closing AS BYTE                 ' counts down to the end of a level that is won or lost
DIM score AS WORD, record AS WORD   ' in tens
DIM lives AS BYTE, power AS BYTE, hasShield AS BYTE

DIM sine(128) AS BYTE = #{48 + 48 * SIN(i * PI / 64) FOR i = 0 TO 127}

DIM ship AS MSPRITE, shipX AS WORD, shipY AS BYTE
DIM shipGrace AS BYTE               ' frames for which nothing can harm it
DIM shipWreck AS BYTE               ' frames until a lost ship is replaced

' A shot, foe or bullet is unused while its y is 0.
DIM shot(lastShot + 1) AS MSPRITE, shotX(lastShot + 1) AS WORD, shotY(lastShot + 1) AS BYTE
DIM foe(lastFoe + 1) AS MSPRITE, foeX(lastFoe + 1) AS WORD, foeY(lastFoe + 1) AS BYTE
DIM foeKind(lastFoe + 1) AS BYTE, foeArmour(lastFoe + 1) AS BYTE, foeAge(lastFoe + 1) AS BYTE
DIM bullet(lastBullet + 1) AS MSPRITE, bulletY(lastBullet + 1) AS BYTE

CONST bossAway = 0, bossArriving = 1, bossFighting = 2, bossDying = 3
DIM bossCore AS MSPRITE, bossUpperArm AS MSPRITE, bossLowerArm AS MSPRITE
DIM bossState AS BYTE, bossArmour AS BYTE

DIM slot AS BYTE
ship = MSPRITE(shapes MULTICOLOR)
FOR slot = 0 TO lastShot: shot(slot) = MSPRITE(shapes MULTICOLOR): NEXT
FOR slot = 0 TO lastBullet: bullet(slot) = MSPRITE(shapes MULTICOLOR): NEXT
FOR slot = 0 TO lastFoe: foe(slot) = MSPRITE(shapes MULTICOLOR): NEXT
bossCore = MSPRITE(bossShapes MULTICOLOR)
bossUpperArm = MSPRITE(bossShapes MULTICOLOR)
bossLowerArm = MSPRITE(bossShapes MULTICOLOR)

' Below the picture a sprite neither shows nor touches anything.
PROCEDURE hide[it AS MSPRITE]
  SPRITE it AT 0, 255
END PROC

PROCEDURE hideSprites
  DIM i AS BYTE
  hide[ship]: hideBoss[]
  FOR i = 0 TO lastShot: hide[shot(i)]: shotY(i) = 0: NEXT
  FOR i = 0 TO lastFoe: hide[foe(i)]: foeY(i) = 0: NEXT
  FOR i = 0 TO lastBullet: hide[bullet(i)]: bulletY(i) = 0: NEXT
END PROC
