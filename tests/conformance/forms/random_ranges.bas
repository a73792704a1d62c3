' RANDOM WIDTH and HEIGHT stay on the screen, RANDOM of a type stays in the type, and each comes near both ends.
CLS
DIM x AS INT, y AS INT, b AS INT, w AS WORD, wide AS WORD
left = 999: top = 999: least = 999
FOR i = 1 TO 300
    x = RANDOM WIDTH: y = RANDOM HEIGHT: b = RANDOM BYTE: w = RANDOM WORD
    IF x < left THEN left = x
    IF x > right THEN right = x
    IF y < top THEN top = y
    IF y > bottom THEN bottom = y
    IF b < least THEN least = b
    IF b > most THEN most = b
    IF w > wide THEN wide = w
NEXT
PRINT left >= 0; left < 30; right > 290; right < 320
PRINT top >= 0; top < 20; bottom > 180; bottom < 200
PRINT least >= 0; least < 25; most > 230; most < 256
PRINT wide > 58000
