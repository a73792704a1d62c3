' The screens before, between and after the levels.

' The picture and the briefing take turns until fire is pressed.
PROCEDURE showTitle
  MUSIC LOOP titleTune
  DO
    SCREEN OFF
    BITMAP ENABLE (16)
    title := LOAD IMAGE("art/title.png") COMPRESSED
    PUT IMAGE title AT 0, 0
    SCREEN ON
    started = waitForFire[400]
    clearScreen[]
    EXIT IF started
    showBriefing[]
    started = waitForFire[500]
    hideSprites[]
    EXIT IF started
  LOOP
END PROC

PROCEDURE showBriefing
  say[1, YELLOW, "e m b e r   r u n"]
  say[4, WHITE, "the forge has drained the sun."]
  say[6, WHITE, "fly the last ember to its heart."]
  PEN CYAN
  LOCATE 15, 10: PRINT "a stronger gun";
  LOCATE 15, 13: PRINT "a shield";
  LOCATE 15, 16: PRINT "another ship";
  FOR i = 0 TO 2: SPRITE foe(i) AT 108, 123 + i * 24 FRAME powerFrame + i: NEXT
  say[20, GREEN, "joystick in port 2    p pauses"]
  sayPoints[23, "best", record]
END PROC

PROCEDURE showBonus
  score = score + 50 * lives
  clearScreen[]
  say[9, YELLOW, levelName[]]
  say[11, WHITE, "is cleared"]
  sayPoints[15, "bonus", 50 * lives]
  PLAY EFFECT capsuleSound
  WAIT 2500 MS
END PROC

PROCEDURE showGameOver
  MUSIC STOP
  clearScreen[]
  say[9, RED, "game over"]
  showScore[]
  WAIT 1500 MS
  started = waitForFire[300]
END PROC

PROCEDURE showEnding
  clearScreen[]
  MUSIC LOOP endingTune
  say[5, YELLOW, "the sun burns again!"]
  say[8, WHITE, "the forge is cold, the ember home."]
  say[10, WHITE, "well flown, pilot."]
  showScore[]
  ' A lap of honour among fireworks. Fire, which may still be held, counts only after a while.
  FOR time = 0 TO 3000
    INC beat
    SPRITE ship AT time AND 511, 190 + sine(beat AND 127) / 4 FRAME shipFrame + ((beat / 2) AND 1) COLOR CYAN
    IF (beat AND 3) = 0 THEN launchFoe[blast, 60 + RANDOM BYTE, 50 + (RANDOM BYTE AND 127)]
    moveFoes[]
    WAIT VBL
    EXIT IF time > 250 AND JFIRE(stickPort)
  NEXT
  hideSprites[]
END PROC

PROCEDURE showScore
  sayPoints[14, "score", score]
  IF score > record THEN say[16, GREEN, "a new record!"]
END PROC

PROCEDURE clearScreen
  SCROLL OFF
  SCREEN OFF
  TILEMAP ENABLE (32)
  CLS BLACK
  SCREEN ON
END PROC

PROCEDURE say[row AS BYTE, colour AS BYTE, words$]
  LOCATE 0, row: PEN colour
  CENTER words$;
END PROC

PROCEDURE sayPoints[row AS BYTE, label$, tens AS WORD]
  LOCATE 14, row: PEN CYAN: PRINT label$;
  putPoints[20, row, tens]
END PROC

' Says whether fire was pressed afresh within so many frames.
PROCEDURE waitForFire[frames AS WORD]
  wasUp = FALSE
  FOR time = 1 TO frames
    WAIT VBL
    IF NOT JFIRE(stickPort) THEN
      wasUp = TRUE
    ELSE IF wasUp THEN
      RETURN TRUE
    ENDIF
  NEXT
END PROC[FALSE]
