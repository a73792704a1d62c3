' The boss at the end of each level, where the map stands still. Only its core can be harmed.

CONST bossHome = 270, bossFullArmour = 160
' With a gap between core and arms, the multiplexer can use the same hardware sprites for all three.
CONST armReach = 29

DIM bossX AS WORD, bossY AS BYTE, bossAge AS BYTE, bossFlash AS BYTE
DIM bossColour(lastLevel + 1) AS BYTE = #{LIGHT RED, CYAN, PURPLE}
DIM bossSway(128) AS BYTE = #{119 + 28 * SIN(i * PI / 64) FOR i = 0 TO 127}

PROCEDURE moveBoss
  DIM stretch AS BYTE
  INC bossAge
  SELECT CASE bossState
    CASE bossAway
      summonBoss[]
    CASE bossArriving
      DEC bossX
      IF bossX = bossHome THEN: bossState = bossFighting: bossAge = 0: ENDIF
    CASE bossFighting
      bossY = bossSway(bossAge / 2)
      SELECT CASE level
        CASE 0: fightAsBeetle[]
        CASE 1: fightAsRay[]
        CASE 2: fightAsStation[]
      ENDSELECT
      IF (BYTE)(shipY + 40 - bossY) < 80 AND (WORD)(shipX + 14 - bossX) < 52 THEN harmShip[]
    CASE bossDying
      breakUp[]
      EXIT PROC
  ENDSELECT

  stretch = sine((beat + beat) AND 127) / 16
  SPRITE bossCore AT bossX, bossY
  SPRITE bossUpperArm AT bossX - stretch, bossY - armReach
  SPRITE bossLowerArm AT bossX - stretch, bossY + armReach
  IF (beat AND 7) = 0 THEN SPRITE bossCore FRAME level * 4 + ((beat / 8) AND 1)
  IF bossFlash THEN DEC bossFlash
  IF bossFlash THEN SPRITE bossCore COLOR WHITE ELSE SPRITE bossCore COLOR bossColour(level)
END PROC

' Each boss has a row of bosses.png: two frames of its core, and its arms.
PROCEDURE summonBoss
  bossState = bossArriving: bossArmour = bossFullArmour: bossX = rightEdge + 8: bossY = bossSway(0)
  SPRITE bossCore FRAME level * 4
  SPRITE bossUpperArm FRAME level * 4 + 2
  SPRITE bossLowerArm FRAME level * 4 + 3
  MUSIC LOOP bossTune
  PLAY EFFECT alarmSound
END PROC

' Its claws fire outwards, and then it aims twice.
PROCEDURE fightAsBeetle
  SELECT CASE bossAge AND 127
    CASE 10: fireArms[20]
    CASE 45, 100: aimBullet[bossX, bossY]
  ENDSELECT
END PROC

' Aims from both wings, and sends out seekers.
PROCEDURE fightAsRay
  SELECT CASE bossAge AND 127
    CASE 10: fireArms[0]
    CASE 45: aimBullet[bossX, bossY - armReach]
    CASE 70: aimBullet[bossX, bossY + armReach]
    CASE 100: launchFoe[KIND("seeker"), bossX, bossY]
  ENDSELECT
END PROC

' Lunges, with all its guns firing and darts above and below.
PROCEDURE fightAsStation
  IF bossAge < 64 THEN DEC bossX
  IF bossAge >= 192 THEN INC bossX
  SELECT CASE bossAge AND 127
    CASE 10: fireArms[50]
    CASE 40: fireArms[0]
    CASE 55, 115: aimBullet[bossX, bossY]
    CASE 90: launchFoe[KIND("dart"), rightEdge, 66]: launchFoe[KIND("dart"), rightEdge, 172]
  ENDSELECT
END PROC

PROCEDURE fireArms[slope AS INTEGER]
  fireBullet[bossX - 8, bossY - armReach, -slope]
  fireBullet[bossX - 8, bossY + armReach, slope]
END PROC

PROCEDURE harmBoss[harm AS BYTE]
  EXIT PROC IF closing
  IF bossArmour > harm THEN
    bossArmour = bossArmour - harm: bossFlash = 3
    PLAY EFFECT hitSound
  ELSE
    bossArmour = 0: bossState = bossDying: closing = 180
    score = score + 150
    MUSIC STOP
  ENDIF
END PROC

PROCEDURE breakUp
  IF closing > 60 THEN
    SPRITE bossCore COLOR shipGlow((beat / 2) AND 3)
    IF (beat AND 7) = 0 THEN
      launchFoe[blast, bossX + (RANDOM BYTE AND 31), bossY - 32 + (RANDOM BYTE AND 63)]
      PLAY EFFECT blastSound
    ENDIF
  ELSE IF closing = 60 THEN
    hideBoss[]
    PLAY EFFECT crashSound
  ENDIF
END PROC

PROCEDURE hideBoss
  hide[bossCore]: hide[bossUpperArm]: hide[bossLowerArm]
END PROC
