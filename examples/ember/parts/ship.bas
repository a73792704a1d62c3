' The player's ship.

CONST shipSpeed = 2, graceTime = 150, wreckTime = 70

DIM shipGlow(4) AS BYTE = #{WHITE, YELLOW, LIGHT GREEN, YELLOW}

PROCEDURE launchShip
  shipX = 56: shipY = 116: shipGrace = graceTime: shipWreck = 0
END PROC

PROCEDURE moveShip
  DIM stick AS BYTE, pose AS BYTE
  IF shipWreck THEN
    burnWreck[]
    EXIT PROC
  ENDIF

  stick = JOY(stickPort)
  pose = shipFrame
  IF (stick AND JOY UP) <> 0 AND shipY > 48 THEN
    shipY = shipY - shipSpeed: pose = climbFrame
  ELSE IF (stick AND JOY DOWN) <> 0 AND shipY < 188 THEN
    shipY = shipY + shipSpeed: pose = diveFrame
  ENDIF
  IF (stick AND JOY LEFT) <> 0 AND shipX > 32 THEN shipX = shipX - shipSpeed
  IF (stick AND JOY RIGHT) <> 0 AND shipX < 240 THEN shipX = shipX + shipSpeed
  IF stick AND JOY FIRE THEN fireShot[]
  SPRITE ship AT shipX, shipY FRAME pose + ((beat / 2) AND 1)

  IF shipGrace THEN
    DEC shipGrace
    IF beat AND 4 THEN SPRITE ship COLOR DARK GREY ELSE SPRITE ship COLOR CYAN
  ELSE IF (beat AND 3) = 0 THEN
    IF hasShield THEN SPRITE ship COLOR shipGlow((beat / 4) AND 3) ELSE SPRITE ship COLOR CYAN
  ELSE IF (beat AND 3) = 1 THEN
    IF shipHitsGround[] THEN harmShip[]
  ENDIF
END PROC

PROCEDURE harmShip
  EXIT PROC IF shipGrace OR shipWreck OR closing
  IF hasShield THEN
    hasShield = FALSE: shipGrace = graceTime / 2
    PLAY EFFECT shieldSound
  ELSE
    DEC lives
    IF power THEN DEC power
    IF lives = 0 THEN closing = wreckTime
    shipWreck = wreckTime
    SPRITE ship COLOR YELLOW
    PLAY EFFECT crashSound
  ENDIF
END PROC

PROCEDURE burnWreck
  DIM stage AS BYTE
  DEC shipWreck
  stage = (BYTE)(wreckTime - shipWreck) / 8
  IF stage < 6 THEN SPRITE ship FRAME blastFrame + stage ELSE hide[ship]
  IF shipWreck = 0 THEN launchShip[]
END PROC

PROCEDURE collect[capsule AS BYTE]
  SELECT CASE capsule
    CASE KIND("power"): IF power < fullPower THEN INC power
    CASE KIND("shield"): hasShield = TRUE
    CASE KIND("life"): IF lives < mostLives THEN INC lives
  ENDSELECT
  score = score + 20
  PLAY EFFECT capsuleSound
END PROC
