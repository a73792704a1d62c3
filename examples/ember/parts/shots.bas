' The ship's shots.

CONST shotSpeed = 12, reloadTime = 10

DIM shotReload AS BYTE, shotTurn AS BYTE
DIM shotSpark(lastShot + 1) AS BYTE ' frames for which a shot that has hit still shows

PROCEDURE fireShot
  DIM i AS BYTE
  EXIT PROC IF shotReload
  FOR i = 0 TO lastShot
    IF shotY(i) = 0 THEN
      shotX(i) = shipX: shotY(i) = shipY: shotSpark(i) = 0
      shotReload = reloadTime
      SPRITE shot(i) FRAME shotFrame + power
      PLAY EFFECT shotSound
      EXIT PROC
    ENDIF
  NEXT
END PROC

PROCEDURE moveShots
  DIM i AS BYTE
  IF shotReload THEN DEC shotReload
  FOR i = 0 TO lastShot
    CONTINUE IF shotY(i) = 0
    IF shotSpark(i) THEN
      DEC shotSpark(i)
      IF shotSpark(i) = 0 THEN dropShot[i]
    ELSE
      shotX(i) = shotX(i) + shotSpeed
      IF shotX(i) < rightEdge - 4 THEN SPRITE shot(i) AT shotX(i), shotY(i) ELSE dropShot[i]
    ENDIF
  NEXT

  ' The shots take turns to look for a target: in two frames none can pass right through one.
  ADD shotTurn, 1, 0 TO lastShot
  IF shotY(shotTurn) <> 0 AND shotSpark(shotTurn) = 0 THEN
    IF strikes[shot(shotTurn), shotX(shotTurn), shotY(shotTurn)] THEN
      shotSpark(shotTurn) = 3
      SPRITE shot(shotTurn) FRAME sparkFrame
    ENDIF
  ENDIF
END PROC

PROCEDURE dropShot[i AS BYTE]
  shotY(i) = 0
  hide[shot(i)]
END PROC

' Harms whatever the shot touches, and says whether there was anything.
PROCEDURE strikes[it AS MSPRITE, x AS WORD, y AS BYTE]
  DIM i AS BYTE, above AS BYTE, behind AS WORD
  above = y - 18: behind = x - 23
  FOR i = 0 TO lastFoe
    CONTINUE IF (BYTE)(foeY(i) - above) > 36
    CONTINUE IF (WORD)(foeX(i) - behind) > 46
    CONTINUE IF foeArmour(i) = 0
    IF COLLISION(it, foe(i)) THEN
      harmFoe[i, power + 2]
      RETURN TRUE
    ENDIF
  NEXT
  IF bossState = bossFighting THEN
    IF COLLISION(it, bossCore) THEN
      harmBoss[power + 2]
      RETURN TRUE
    ENDIF
    IF COLLISION(it, bossUpperArm) OR COLLISION(it, bossLowerArm) THEN RETURN TRUE
  ENDIF
  ' The map is slow to ask, so that is done in only two frames of four.
  IF beat AND 2 THEN RETURN isInRock[it]
END PROC[FALSE]
