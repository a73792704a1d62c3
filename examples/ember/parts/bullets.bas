' The foes' bullets. All fly left at two pixels a frame, each on its own slope.

DIM bulletHalfX(lastBullet + 1) AS BYTE
DIM bulletFineY(lastBullet + 1) AS WORD, bulletSlope(lastBullet + 1) AS INTEGER  ' in 256ths of a pixel

' The slope that meets a ship so many 32s of pixels away, and so many 8s up or down.
DIM bulletAim(10, 16) AS BYTE = #{IF(rise > 3 * far, 224, 256 * rise / (4 * far + 2)) FOR far = 0 TO 9 FOR rise = 0 TO 15}

' Nothing fires from behind, or from too near to be dodged.
PROCEDURE aimBullet[x AS WORD, y AS BYTE]
  DIM far AS BYTE, rise AS BYTE, slope AS INTEGER
  EXIT PROC IF x < shipX + 64
  far = (WORD)(x - shipX) / 32
  IF shipY > y THEN rise = shipY - y ELSE rise = y - shipY
  slope = bulletAim(far, ((rise + 4) / 8) AND 15)
  slope = slope + slope
  IF shipY < y THEN slope = -slope
  fireBullet[x - 8, y, slope]
END PROC

PROCEDURE fireBullet[x AS WORD, y AS BYTE, slope AS INTEGER]
  DIM i AS BYTE
  FOR i = 0 TO lastBullet
    IF bulletY(i) = 0 THEN
      bulletHalfX(i) = x / 2: bulletY(i) = y: bulletFineY(i) = (WORD) y * 256: bulletSlope(i) = slope
      SPRITE bullet(i) FRAME bulletFrame + (i AND 1)
      EXIT PROC
    ENDIF
  NEXT
END PROC

PROCEDURE moveBullets
  DIM i AS BYTE, halfX AS BYTE, y AS BYTE, aboveShip AS BYTE, behindShip AS BYTE
  aboveShip = shipY - 5: behindShip = shipX / 2 - 4
  FOR i = 0 TO lastBullet
    CONTINUE IF bulletY(i) = 0
    halfX = bulletHalfX(i) - 1: bulletHalfX(i) = halfX
    bulletFineY(i) = bulletFineY(i) + bulletSlope(i)
    y = bulletFineY(i) / 256
    IF (BYTE)(y - aboveShip) <= 10 THEN
      IF (BYTE)(halfX - behindShip) <= 8 THEN
        harmShip[]
        y = 0
      ENDIF
    ENDIF
    IF halfX < 8 OR y < 38 OR y > bottomEdge THEN
      bulletY(i) = 0
      hide[bullet(i)]
    ELSE
      SPRITE bullet(i) AT (WORD) halfX * 2, y
    ENDIF
  NEXT
END PROC
