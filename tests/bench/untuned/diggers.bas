REM A crowd walks over ground kept as bits, falls, climbs steps, digs and builds, until it finds the way out.
CLS
CONST crowd = 20, columns = 32, depth = 40
CONST waiting = 0, falling = 1, walking = 2, digging = 3, building = 4
TYPE digger
    x AS BYTE
    y AS BYTE
    facing AS SIGNED BYTE
    job AS BYTE
    count AS BYTE
END TYPE
DIM folk(crowd) AS digger
DIM ground(depth, columns) AS BYTE
DIM mask(8) AS BYTE = #{128, 64, 32, 16, 8, 4, 2, 1}
DIM tick AS WORD, saved AS WORD, dug AS WORD, check AS WORD
DIM n AS BYTE, row AS BYTE, door AS BYTE
GLOBAL folk, ground, mask, saved, dug, door

PROCEDURE solid[x AS BYTE, y AS BYTE]
    RETURN ground(y, x / 8) AND mask(x AND 7)
END PROC

PROCEDURE plunge[k AS BYTE]
    IF folk(k).y >= depth - 2 THEN
        folk(k).job = waiting: folk(k).count = 9
        INC saved
    ELSE IF solid[folk(k).x, folk(k).y + 1] THEN
        folk(k).job = walking: folk(k).count = 0
    ELSE
        folk(k).y = folk(k).y + 1
    ENDIF
END PROC

PROCEDURE walk[k AS BYTE]
    DIM x AS BYTE, y AS BYTE, rise AS BYTE
    x = folk(k).x + folk(k).facing
    y = folk(k).y
    rise = 0
    WHILE solid[x, y]
        INC rise
        IF rise = 3 OR y = 1 THEN
            folk(k).facing = -folk(k).facing
            EXIT PROC
        ENDIF
        DEC y
    WEND
    folk(k).x = x: folk(k).y = y
    folk(k).count = folk(k).count + 1
    IF solid[x, y + 1] = 0 THEN
        folk(k).job = falling
    ELSE IF folk(k).count > 30 + k THEN
        folk(k).count = 4
        IF (k AND 3) = 3 THEN
            folk(k).job = building
        ELSE
            folk(k).job = digging
        ENDIF
    ENDIF
END PROC

PROCEDURE work[k AS BYTE]
    DIM x AS BYTE, y AS BYTE
    x = folk(k).x: y = folk(k).y
    IF folk(k).job = digging THEN
        ground(y + 1, x / 8) = ground(y + 1, x / 8) AND (mask(x AND 7) XOR 255)
        INC y
        INC dug
    ELSE IF y > 2 THEN
        ground(y, x / 8) = ground(y, x / 8) OR mask(x AND 7)
        DEC y
    ENDIF
    folk(k).y = y
    folk(k).count = folk(k).count - 1
    IF folk(k).count = 0 OR y >= depth - 2 THEN folk(k).job = falling
END PROC

POKE $02A7, 60
door = PEEK($02A7)
FOR row = 0 TO depth - 1
    FOR n = 0 TO columns - 1
        IF n = 0 OR n = columns - 1 THEN
            ground(row, n) = 255
        ELSE IF (row AND 7) >= 6 AND ((n + row / 8) AND 7) <> 0 THEN
            ground(row, n) = 255
        ELSE IF (row AND 7) = 5 AND (n AND 3) = 1 THEN
            ground(row, n) = 60
        ENDIF
    NEXT
NEXT
FOR n = 0 TO crowd - 1
    folk(n).count = n * 3 + 1
NEXT

POKE $D7FF, 1
FOR tick = 1 TO 300
    FOR n = 0 TO crowd - 1
        SELECT CASE folk(n).job
            CASE waiting
                folk(n).count = folk(n).count - 1
                IF folk(n).count = 0 THEN
                    folk(n).x = door + n * 6: folk(n).y = 1
                    folk(n).facing = 1 - (n AND 1) * 2
                    folk(n).job = falling
                ENDIF
            CASE falling
                plunge[n]
            CASE walking
                walk[n]
            CASE ELSE
                work[n]
        ENDSELECT
    NEXT
NEXT
POKE $D7FF, 2

FOR n = 0 TO crowd - 1
    check = check * 3 + folk(n).x + folk(n).y
NEXT
PRINT saved
PRINT dug
PRINT check
