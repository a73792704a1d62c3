' JOY UP and its kin are the masks of JOY, UP and its kin the numbers of the bits, and FIRE(port) reads the button.
' run: --keys "60:JOYFIRE+JOYLEFT:60"
DEFINE JOYSTICK SYNC
DEFINE JOYSTICK RETRIES 2
CLS
PRINT JOY COUNT; " "; JOYCOUNT
PRINT JOY UP; " "; JOY DOWN; " "; JOY LEFT; " "; JOY RIGHT; " "; JOY FIRE
PRINT UP; " "; DOWN; " "; LEFT; " "; RIGHT; " "; FIRE
PRINT FIRE(1)
REPEAT
UNTIL JOY(1) <> 0
WAIT 3 TICKS
PRINT FIRE(1); " "; FIRE(0); " "; JOY(1)
