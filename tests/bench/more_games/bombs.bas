REM Four players walk a maze of crates, drop bombs, flee from their rows, and score for what the blasts clear.
CLS
CONST side = 16, rows = 13, players = 4, slots = 6
CONST floor = 0, wall = 1, crate = 2, charge = 3
TYPE walker
    at AS BYTE
    way AS BYTE
    rest AS BYTE
    score AS WORD
END TYPE
TYPE bomb
    at AS BYTE
    fuse AS BYTE
    owner AS BYTE
END TYPE
DIM crew(players) AS walker
DIM bombs(slots) AS bomb
DIM arena(side * rows) AS BYTE, flame(side * rows) AS BYTE
DIM stride(4) AS BYTE = #{1, 16, 255, 240}
DIM corner(players) AS BYTE = #{17, 29, 177, 189}
DIM seed AS WORD, tick AS WORD, burns AS WORD, blasts AS WORD, check AS WORD
DIM n AS BYTE
GLOBAL crew, bombs, arena, flame, stride, corner, seed, burns, blasts

PROCEDURE chance
    DIM top AS BYTE
    seed = seed * 9 + 12345
    top = seed / 256
    RETURN top
END PROC

PROCEDURE build
    DIM x AS BYTE, y AS BYTE, spot AS BYTE
    spot = 0
    FOR y = 0 TO rows - 1
        FOR x = 0 TO side - 1
            IF x = 0 OR x >= 14 OR y = 0 OR y = rows - 1 OR ((x OR y) AND 1) = 0 THEN
                arena(spot) = wall
            ELSE IF x > 2 AND x < 12 AND chance[] < 150 THEN
                arena(spot) = crate
            ELSE
                arena(spot) = floor
            ENDIF
            INC spot
        NEXT
    NEXT
END PROC

PROCEDURE threatened[spot AS BYTE]
    DIM b AS BYTE, there AS BYTE
    FOR b = 0 TO slots - 1
        IF bombs(b).fuse > 0 THEN
            there = bombs(b).at
            IF (there AND 15) = (spot AND 15) OR (there AND 240) = (spot AND 240) THEN RETURN 1
        ENDIF
    NEXT
    RETURN 0
END PROC

PROCEDURE plant[k AS BYTE]
    DIM b AS BYTE
    FOR b = 0 TO slots - 1
        IF bombs(b).fuse = 0 THEN
            bombs(b).at = crew(k).at: bombs(b).fuse = 12: bombs(b).owner = k
            arena(crew(k).at) = charge
            crew(k).rest = 15
            EXIT PROC
        ENDIF
    NEXT
END PROC

PROCEDURE wander[k AS BYTE]
    DIM way AS BYTE, spot AS BYTE, worth AS BYTE, best AS BYTE, choice AS BYTE, crates AS BYTE
    best = 0: crates = 0: choice = 0
    FOR way = 0 TO 3
        spot = crew(k).at + stride(way)
        SELECT CASE arena(spot)
            CASE floor
                worth = (chance[] AND 15) + 1
                IF way = crew(k).way THEN worth = worth + 6
                IF flame(spot) = 0 THEN worth = worth + 64
                IF threatened[spot] = 0 THEN worth = worth + 32
                IF worth > best THEN
                    best = worth: choice = way
                ENDIF
            CASE crate
                INC crates
        ENDSELECT
    NEXT
    IF crew(k).rest > 0 THEN
        crew(k).rest = crew(k).rest - 1
    ELSE IF crates > 0 OR chance[] < 20 THEN
        plant[k]
    ENDIF
    IF best > 0 THEN
        crew(k).way = choice
        crew(k).at = crew(k).at + stride(choice)
    ENDIF
    IF flame(crew(k).at) > 0 THEN
        crew(k).at = corner(k)
        INC burns
    ENDIF
END PROC

PROCEDURE detonate[b AS BYTE]
    DIM way AS BYTE, reach AS BYTE, spot AS BYTE, k AS BYTE
    k = bombs(b).owner
    arena(bombs(b).at) = floor
    flame(bombs(b).at) = 2
    INC blasts
    FOR way = 0 TO 3
        spot = bombs(b).at
        FOR reach = 1 TO 3
            spot = spot + stride(way)
            IF arena(spot) = wall THEN EXIT
            flame(spot) = 2
            IF arena(spot) = crate THEN
                arena(spot) = floor
                crew(k).score = crew(k).score + 50
                EXIT
            ENDIF
        NEXT
    NEXT
END PROC

POKE $02A7, 19
seed = PEEK($02A7)
build[]
FOR n = 0 TO players - 1
    crew(n).at = corner(n)
NEXT

POKE $D7FF, 1
FOR tick = 1 TO 250
    FOR n = 0 TO players - 1
        wander[n]
    NEXT
    IF (tick AND 3) = 0 THEN
        FOR n = side TO side * (rows - 1) - 1
            IF flame(n) > 0 THEN flame(n) = flame(n) - 1
        NEXT
    ENDIF
    FOR n = 0 TO slots - 1
        IF bombs(n).fuse > 0 THEN
            bombs(n).fuse = bombs(n).fuse - 1
            IF flame(bombs(n).at) > 0 THEN bombs(n).fuse = 0
            IF bombs(n).fuse = 0 THEN detonate[n]
        ENDIF
    NEXT
NEXT
POKE $D7FF, 2

FOR n = 0 TO players - 1
    check = check * 3 + crew(n).score + crew(n).at
NEXT
PRINT blasts
PRINT burns
PRINT check
