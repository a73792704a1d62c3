' On a diagonal, JMOVE moves only up or down.
' run: --keys "1:JOYUP+JOYLEFT:200"
x = 50: y = 50
REPEAT: UNTIL JUP(1)
JMOVE 1, x, y, 0, 100, 0, 100, 2, 2
PRINT x; " "; y
