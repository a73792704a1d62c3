' A procedure may be used above its definition, and its result has the type that it would have below.
TYPE point
  x AS INTEGER
  y AS INTEGER
END TYPE
GLOBAL ticks
ticks = 0
greet["you", 2]
CALL plain
big = outer[300]: PRINT big
PRINT half[5]; " "; PARAM(half)
PRINT LEN(label[3]); label[2]
PRINT double[double[4]] + double[1]
DIM p AS point
p = corner[3]: PRINT p.x; p.y
ON 2 PROC plain, other
SPAWN walker[4]: RUN PARALLEL
EVERY 2 TICKS CALL tick: EVERY ON
REPEAT: UNTIL ticks > 1
PRINT "ticked"
END

PROCEDURE greet[who$, times]
  FOR i = 1 TO times: PRINT "hi "; who$; "!";: NEXT: PRINT
END PROC
PROCEDURE plain: PRINT "plain": END PROC
PROCEDURE other: PRINT "other": END PROC
PROCEDURE outer[n]
  result = inner[n]
END PROC[result]
FUNCTION inner[n] = square[n] + 1
FUNCTION square[n] = n * n
FUNCTION half[n AS FLOAT] = n / 2
PROCEDURE label[n]: RETURN stars[n] + "!": END PROC
FUNCTION stars[n] = STRING("*", n)
FUNCTION double[n] = n + n
PROCEDURE corner[n]
  DIM c AS point
  c.x = n: c.y = n + 1
END PROC[c]
PARALLEL PROCEDURE walker[steps]: PRINT "walk "; steps: END PROC
PROCEDURE tick: INC ticks: EVERY ON: END PROC
