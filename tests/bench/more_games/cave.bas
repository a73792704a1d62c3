REM A cave of falling rocks: every cell is scanned each turn, while a digger and some flies move about.
CLS
CONST across = 32, deep = 18, flies = 6
CONST hollow = 0, earth = 1, wall = 2, rock = 3, gem = 4, fly = 5, digger = 6, moved = 128
DIM cave(deep, across) AS BYTE
DIM flyX(flies) AS BYTE, flyY(flies) AS BYTE, heading(flies) AS BYTE
DIM aheadX(4) AS SIGNED BYTE, aheadY(4) AS SIGNED BYTE
DIM seed AS WORD, falls AS WORD, score AS WORD, check AS WORD
DIM heroX AS BYTE, heroY AS BYTE, turn AS BYTE, n AS BYTE, r AS BYTE, c AS BYTE
GLOBAL cave, flyX, flyY, heading, aheadX, aheadY, seed, falls, score, heroX, heroY

PROCEDURE roll[mask AS BYTE]
    DIM v AS BYTE
    seed = seed * 5 + 13849
    v = seed / 256
    RETURN v AND mask
END PROC

PROCEDURE tumble[x AS BYTE, y AS BYTE, toX AS BYTE, toY AS BYTE]
    cave(toY, toX) = cave(y, x) OR moved
    cave(y, x) = hollow
    INC falls
END PROC

PROCEDURE isClear[x AS BYTE, y AS BYTE]
    IF cave(y, x) <> hollow THEN RETURN 0
    IF cave(y + 1, x) <> hollow THEN RETURN 0
    RETURN 1
END PROC

PROCEDURE settle
    DIM x AS BYTE, y AS BYTE, here AS BYTE, below AS BYTE
    FOR y = 1 TO deep - 2
        FOR x = 1 TO across - 2
            here = cave(y, x)
            IF here >= moved THEN
                cave(y, x) = here AND 127
            ELSE IF here = rock OR here = gem THEN
                below = cave(y + 1, x)
                IF below = hollow THEN
                    tumble[x, y, x, y + 1]
                ELSE IF below = rock OR below = gem THEN
                    IF isClear[x - 1, y] THEN
                        tumble[x, y, x - 1, y + 1]
                    ELSE IF isClear[x + 1, y] THEN
                        tumble[x, y, x + 1, y + 1]
                    ENDIF
                ENDIF
            ENDIF
        NEXT
    NEXT
END PROC

PROCEDURE flutter[f AS BYTE]
    DIM tries AS BYTE, way AS BYTE, x AS BYTE, y AS BYTE
    way = (heading(f) + 3) AND 3
    FOR tries = 1 TO 4
        x = flyX(f) + aheadX(way)
        y = flyY(f) + aheadY(way)
        IF cave(y, x) = hollow THEN
            cave(flyY(f), flyX(f)) = hollow
            cave(y, x) = fly
            flyX(f) = x: flyY(f) = y: heading(f) = way
            EXIT
        ENDIF
        way = (way + 1) AND 3
    NEXT
END PROC

PROCEDURE dig
    DIM way AS BYTE, x AS BYTE, y AS BYTE, found AS BYTE
    way = roll[3]
    x = heroX + aheadX(way)
    y = heroY + aheadY(way)
    found = cave(y, x)
    IF found = gem THEN score = score + 25
    IF found = gem OR found <= earth THEN
        cave(heroY, heroX) = hollow
        cave(y, x) = digger
        heroX = x: heroY = y
        INC score
    ENDIF
END PROC

POKE $02A7, 43
seed = PEEK($02A7)
aheadX(0) = 1: aheadY(1) = 1: aheadX(2) = -1: aheadY(3) = -1
FOR r = 0 TO deep - 1
    FOR c = 0 TO across - 1
        n = roll[15]
        IF r = 0 OR r = deep - 1 OR c = 0 OR c = across - 1 THEN
            cave(r, c) = wall
        ELSE IF n < 6 THEN
            cave(r, c) = earth
        ELSE IF n < 9 THEN
            cave(r, c) = rock
        ELSE IF n = 9 THEN
            cave(r, c) = gem
        ENDIF
    NEXT
NEXT
FOR n = 0 TO flies - 1
    flyX(n) = 3 + n * 4
    flyY(n) = 2 + roll[7]
    cave(flyY(n), flyX(n)) = fly
NEXT
heroX = 16: heroY = 12
cave(heroY, heroX) = digger

POKE $D7FF, 1
FOR turn = 1 TO 40
    dig[]
    dig[]
    settle[]
    FOR n = 0 TO flies - 1
        flutter[n]
    NEXT
NEXT
POKE $D7FF, 2

FOR r = 0 TO deep - 1
    FOR c = 0 TO across - 1
        check = check * 3 + cave(r, c)
    NEXT
NEXT
PRINT falls
PRINT score
PRINT check
