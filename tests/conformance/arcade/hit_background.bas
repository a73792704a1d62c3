' HIT is a sprite touching a character. One sprite is over letters, and one over nothing.
CLS
LOCATE 0, 5: PRINT "wwwwwwww"
over = SPRITE(LOAD IMAGE("assets/block.png" AS "one"))
clear = SPRITE(LOAD IMAGE("assets/block.png" AS "two"))
SPRITE over AT 60, 85 ENABLE
SPRITE clear AT 400, 180 ENABLE
WAIT 5 TICKS
HOME
IF HIT(over) THEN PRINT "hit" ELSE PRINT "missed"
