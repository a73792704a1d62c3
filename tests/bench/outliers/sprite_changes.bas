' Eight sprites are coloured, shown, made tall and hidden, ten times.
CLS
square := LOAD IMAGE("square.png")
DIM crew(8) AS SPRITE, n AS BYTE
FOR n = 0 TO 7: crew(n) = SPRITE(square): NEXT
POKE $D7FF, 1
FOR i = 1 TO 10
  FOR n = 0 TO 7
    SPRITE crew(n) COLOR n + 1 ENABLE EXPAND VERTICAL
    IF n AND 1 THEN SPRITE crew(n) DISABLE
  NEXT
NEXT
POKE $D7FF, 2
PRINT PEEK($D015); " "; PEEK($D017); " "; PEEK($D02E) AND 15
