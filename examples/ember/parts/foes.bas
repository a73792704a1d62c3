' All that the maps' object layers send in: foes and capsules. A foe ends as a blast.

CONST blast = 0, never = 30000

DIM foeDue AS BYTE, foeDueX AS WORD ' the map's next object
DIM foeHome(lastFoe + 1) AS BYTE    ' the y at which it came in
DIM foeFrame(lastFoe + 1) AS BYTE   ' the first of its frames
DIM foeFrames(lastFoe + 1) AS BYTE  ' how many more it has: 0, 1 or 3
DIM foeWorth(lastFoe + 1) AS BYTE

' One a frame at most, so that a whole wave does not make one frame late.
PROCEDURE launchDueFoe
  DIM x AS WORD
  x = foeDueX - camera
  EXIT PROC IF x > rightEdge
  launchFoe[OBJECT KIND(map, foeDue), x + 1, OBJECT Y(map, foeDue) + mapTop]
  awaitFoe[foeDue + 1]
END PROC

PROCEDURE awaitFoe[object AS BYTE]
  foeDue = object
  IF object < OBJECT COUNT(map) THEN foeDueX = OBJECT X(map, object) + mapLeft ELSE foeDueX = never
END PROC

PROCEDURE launchFoe[what AS BYTE, x AS WORD, y AS BYTE]
  DIM i AS BYTE
  i = 0
  WHILE foeY(i)
    INC i
    EXIT PROC IF i > lastFoe
  WEND
  foeKind(i) = what: foeX(i) = x: foeY(i) = y: foeHome(i) = y: foeAge(i) = 0
  SELECT CASE what
    CASE KIND("dart"): equip[i, dartFrame, 3, 2, 5]
    CASE KIND("wasp"): equip[i, waspFrame, 3, 2, 8]
    CASE KIND("drone"): equip[i, droneFrame, 3, 7, 10]
    CASE KIND("seeker"): equip[i, seekerFrame, 3, 3, 10]
    CASE KIND("boulder"): equip[i, boulderFrame, 3, 8, 12]
    CASE KIND("gunship"): equip[i, gunshipFrame, 3, 8, 30]
    CASE KIND("turret"): equip[i, turretFrame, 1, 4, 15]
    CASE KIND("roof turret"): equip[i, roofTurretFrame, 1, 4, 15]
    CASE KIND("rocket"): equip[i, rocketFrame, 0, 2, 10]
    CASE KIND("power"): equip[i, powerFrame, 0, 0, 0]
    CASE KIND("shield"): equip[i, shieldFrame, 0, 0, 0]
    CASE KIND("life"): equip[i, lifeFrame, 0, 0, 0]
    CASE blast: equip[i, blastFrame, 0, 0, 0]
  ENDSELECT
END PROC

' What has no armour can neither be shot nor do harm.
PROCEDURE equip[i AS BYTE, first AS BYTE, more AS BYTE, armour AS BYTE, worth AS BYTE]
  foeFrame(i) = first: foeFrames(i) = more: foeArmour(i) = armour: foeWorth(i) = worth
  SPRITE foe(i) FRAME first
END PROC

PROCEDURE moveFoes
  DIM i AS BYTE, x AS WORD, y AS BYTE, age AS BYTE, speed AS BYTE, aboveShip AS BYTE
  aboveShip = shipY - 12
  FOR i = 0 TO lastFoe
    y = foeY(i)
    CONTINUE IF y = 0
    age = foeAge(i) + 1: foeAge(i) = age
    speed = 1                       ' that of the ground

    SELECT CASE foeKind(i)
      CASE KIND("dart")
        speed = 3
      CASE KIND("wasp")
        speed = 2
        y = foeHome(i) - 24 + sine((age + age) AND 127) / 2
      CASE KIND("seeker")
        speed = 2
        IF (age AND 1) <> 0 AND age < 110 THEN
          IF y < shipY THEN INC y ELSE DEC y
        ENDIF
      CASE KIND("boulder")
        speed = 1 + (age AND 1)
      CASE KIND("drone")
        IF age = y / 4 THEN fireBullet[foeX(i) - 8, y, 0]  ' from the top down
      CASE KIND("gunship")
        y = foeHome(i) + sine(age AND 127) / 4
        IF (age AND 63) = 24 THEN aimBullet[foeX(i), y]
      CASE KIND("turret"), KIND("roof turret")
        IF (age AND 63) = 40 THEN aimBullet[foeX(i), y]
      CASE KIND("rocket")
        IF age > 130 THEN
          DEC y
          foeFrames(i) = 1
          IF y < 60 THEN explode[i]
        ENDIF
      CASE blast
        foeFrame(i) = blastFrame + age / 4
        IF age = 24 THEN
          foeX(i) = leftEdge
        ELSE IF (age AND 7) = 4 THEN  ' twice as fast as the other animations
          SPRITE foe(i) FRAME foeFrame(i)
        ENDIF
    ENDSELECT

    x = foeX(i) - speed
    IF x < leftEdge THEN
      dropFoe[i]
      CONTINUE
    ENDIF
    foeX(i) = x: foeY(i) = y
    SPRITE foe(i) AT x, y
    IF (age AND 7) = 0 THEN SPRITE foe(i) FRAME foeFrame(i) + ((age / 8) AND foeFrames(i))

    ' The boxes must overlap well, so that a graze does no harm.
    IF (BYTE)(y - aboveShip) <= 24 THEN
      IF (WORD)(x + 15 - shipX) <= 30 THEN meetShip[i]
    ENDIF
  NEXT
END PROC

PROCEDURE meetShip[i AS BYTE]
  EXIT PROC IF shipWreck <> 0 OR foeKind(i) = blast
  IF foeArmour(i) THEN
    explode[i]
    harmShip[]
  ELSE
    collect[foeKind(i)]
    dropFoe[i]
  ENDIF
END PROC

PROCEDURE harmFoe[i AS BYTE, harm AS BYTE]
  IF foeArmour(i) > harm THEN
    foeArmour(i) = foeArmour(i) - harm
    PLAY EFFECT hitSound
  ELSE
    score = score + foeWorth(i)
    explode[i]
    PLAY EFFECT blastSound
  ENDIF
END PROC

PROCEDURE explode[i AS BYTE]
  foeKind(i) = blast: foeAge(i) = 0
  equip[i, blastFrame, 0, 0, 0]
END PROC

PROCEDURE dropFoe[i AS BYTE]
  foeY(i) = 0
  hide[foe(i)]
END PROC
