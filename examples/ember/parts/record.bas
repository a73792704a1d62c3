' The high score, which is kept on disk if there is a drive.

CONST firstRecord = 1000, noDrive = 5

GLOBAL hasDrive
DIM hasDrive AS BYTE

PROCEDURE loadRecord
  DLOAD "ember score" TO VARPTR(record) SIZE 2
  hasDrive = DLOAD ERROR <> noDrive
  IF DLOAD ERROR THEN record = firstRecord
END PROC

PROCEDURE keepRecord
  EXIT PROC IF score <= record
  record = score
  MUSIC STOP
  IF hasDrive THEN DSAVE "ember score" FROM VARPTR(record) SIZE 2
END PROC
