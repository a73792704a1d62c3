' The panel below the map. In the game's font "&" is a ship, "*" a lamp, "#" a bar and "%" a rule.

CONST ruleRow = 20, labelRow = 21, valueRow = 22, messageRow = 24
CONST scoreColumn = 2, livesColumn = 11, powerColumn = 20, shieldColumn = 25, recordColumn = 32
CONST barColumn = 10

' What it shows now.
GLOBAL "shown*"
DIM shownScore AS WORD, shownDigits(5) AS BYTE
DIM shownLives AS BYTE, shownPower AS BYTE, shownShield AS BYTE, shownBar AS BYTE

PROCEDURE drawPanel
  DIM column AS BYTE
  FOR column = 0 TO 39: putSign[column, ruleRow, ASC("%"), BLUE]: NEXT
  PEN CYAN
  LOCATE scoreColumn, labelRow: PRINT "score    ships    gun  shield   best";
  putPoints[recordColumn, valueRow, record]
  putPoints[scoreColumn, valueRow, score]
  shownScore = score
  shownLives = 0: shownPower = 0: shownShield = 0: shownBar = 0
  announce[levelName[]]
END PROC

' Writes six digits, and leaves the first five in shownDigits.
PROCEDURE putPoints[column AS BYTE, row AS BYTE, tens AS WORD]
  DIM place AS SIGNED BYTE
  putSign[column + 5, row, ASC("0"), WHITE]
  FOR place = 4 TO 0 STEP -1
    shownDigits(place) = ASC("0") + tens MOD 10
    putSign[column + place, row, shownDigits(place), WHITE]
    tens = tens / 10
  NEXT
END PROC

PROCEDURE levelName
  SELECT CASE level
    CASE 0: RETURN "cinder  canyon"
    CASE 1: RETURN "glacier  caves"
  ENDSELECT
END PROC["the dark forge"]

' The boss's bar shares the row of messages, and grows back by itself.
PROCEDURE withdrawMessage
  IF bossState = bossAway THEN announce[levelName[]] ELSE announce["              "]
  shownBar = 0
END PROC

PROCEDURE announce[message$]
  LOCATE 13, messageRow: PEN YELLOW: PRINT message$;
END PROC

' Printing is slow, so the panel catches up with the game by one character a frame.
PROCEDURE updatePanel
  IF shownLives <> lives THEN
    shownLives = stepGauge[livesColumn, valueRow, shownLives, lives, ASC("&"), WHITE]
  ELSE IF shownPower <> power + 1 THEN
    shownPower = stepGauge[powerColumn, valueRow, shownPower, power + 1, ASC("*"), YELLOW]
  ELSE IF shownShield <> (hasShield AND 6) THEN
    shownShield = stepGauge[shieldColumn, valueRow, shownShield, hasShield AND 6, ASC("#"), GREEN]
  ELSE IF shownBar <> (bossArmour + 7) / 8 THEN
    shownBar = stepGauge[barColumn, messageRow, shownBar, (bossArmour + 7) / 8, ASC("#"), RED]
  ELSE IF shownScore <> score THEN
    rollScore[]
  ENDIF
END PROC

' Makes a row of signs one longer or shorter, and gives its new length.
PROCEDURE stepGauge[left AS BYTE, row AS BYTE, length AS BYTE, wanted AS BYTE, sign AS BYTE, colour AS BYTE]
  IF length > wanted THEN
    putSign[left + length - 1, row, ASC(" "), colour]
    RETURN (BYTE)(length - 1)
  ENDIF
  putSign[left + length, row, sign, colour]
END PROC[(BYTE)(length + 1)]

PROCEDURE rollScore
  DIM place AS BYTE
  INC shownScore
  place = 5
  REPEAT
    DEC place
    ADD shownDigits(place), 1, ASC("0") TO ASC("9")
    putSign[scoreColumn + place, valueRow, shownDigits(place), WHITE]
  UNTIL shownDigits(place) <> ASC("0")
END PROC

PROCEDURE putSign[column AS BYTE, row AS BYTE, sign AS BYTE, colour AS BYTE]
  PEN colour
  PUT TILE sign AT column, row
END PROC
