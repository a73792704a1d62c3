' Ember Run: a horizontal shooter for a joystick in port 2.

INCLUDE "parts/assets.bas"
INCLUDE "parts/state.bas"
INCLUDE "parts/terrain.bas"
INCLUDE "parts/ship.bas"
INCLUDE "parts/shots.bas"
INCLUDE "parts/foes.bas"
INCLUDE "parts/bullets.bas"
INCLUDE "parts/boss.bas"
INCLUDE "parts/panel.bas"
INCLUDE "parts/screens.bas"
INCLUDE "parts/record.bas"

loadRecord[]
DO
  showTitle[]
  playGame[]
  keepRecord[]
LOOP

PROCEDURE playGame
  score = 0: lives = firstLives: power = 0: hasShield = FALSE
  FOR level = 0 TO lastLevel
    startLevel[]
    REPEAT
      playFrame[]
    UNTIL closing = 1
    hideSprites[]
    IF lives = 0 THEN
      showGameOver[]
      EXIT PROC
    ENDIF
    showBonus[]
  NEXT
  showEnding[]
END PROC

PROCEDURE startLevel
  SELECT CASE level
    CASE 0: map := canyon: MUSIC LOOP canyonTune
    CASE 1: map := glacier: MUSIC LOOP glacierTune
    CASE 2: map := forge: MUSIC LOOP forgeTune
  ENDSELECT
  camera = 0: closing = 0: beat = 0: bossState = bossAway: bossArmour = 0
  SCREEN OFF
  CLS
  SCROLL TILEMAP map ROWS 0 TO 19
  drawPanel[]
  SCREEN ON
  awaitFoe[0]
  launchShip[]
  WAIT VBL
END PROC

PROCEDURE playFrame
  INC beat
  IF camera < SCROLL X MAX THEN
    INC camera
    SCROLL TO camera, 0
    launchDueFoe[]
  ELSE
    moveBoss[]
  ENDIF
  moveShip[]
  moveShots[]
  moveFoes[]
  moveBullets[]
  updatePanel[]
  IF closing THEN DEC closing
  IF KEY STATE(KEY P) THEN pauseGame[]
  WAIT VBL
END PROC

PROCEDURE pauseGame
  MUSIC PAUSE
  announce["    paused    "]
  REPEAT: WAIT VBL: UNTIL NOT KEY STATE(KEY P)
  REPEAT: WAIT VBL: UNTIL KEY STATE(KEY P) OR JFIRE(stickPort)
  REPEAT: WAIT VBL: UNTIL NOT KEY STATE(KEY P)
  withdrawMessage[]
  MUSIC RESUME
END PROC
