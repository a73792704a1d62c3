REM A minefield is laid, opened by flooding, and solved by counting flags, with a guess when that gets no further.
CLS
CONST wide = 18, tall = 12, mines = 22
CONST covered = 0, opened = 1, flagged = 2, border = 3, mine = 9
DIM near(wide, tall) AS BYTE, state(wide, tall) AS BYTE
DIM stackX(160) AS BYTE, stackY(160) AS BYTE
DIM stepX(8) AS SIGNED BYTE = #{-1, 0, 1, -1, 1, -1, 0, 1}
DIM stepY(8) AS SIGNED BYTE = #{-1, -1, -1, 0, 0, 1, 1, 1}
DIM seed AS WORD, guesses AS WORD, blasts AS WORD, flags AS WORD
DIM hidden AS BYTE, game AS BYTE
GLOBAL near, state, stackX, stackY, stepX, stepY, seed, guesses, blasts, flags, hidden

PROCEDURE roll[sides AS BYTE]
    DIM top AS BYTE
    seed = seed * 5 + 13849
    top = seed / 256
    RETURN top MOD sides
END PROC

PROCEDURE lay
    DIM x AS BYTE, y AS BYTE, d AS BYTE, laid AS BYTE, nx AS BYTE, ny AS BYTE
    FOR y = 0 TO tall - 1
        FOR x = 0 TO wide - 1
            near(x, y) = 0
            IF x = 0 OR y = 0 OR x = wide - 1 OR y = tall - 1 THEN
                state(x, y) = border
            ELSE
                state(x, y) = covered
            ENDIF
        NEXT
    NEXT
    laid = 0
    WHILE laid < mines
        x = roll[wide - 2] + 1
        y = roll[tall - 2] + 1
        IF near(x, y) <> mine THEN
            near(x, y) = mine
            INC laid
            FOR d = 0 TO 7
                nx = x + stepX(d): ny = y + stepY(d)
                IF near(nx, ny) <> mine THEN near(nx, ny) = near(nx, ny) + 1
            NEXT
        ENDIF
    WEND
    hidden = (wide - 2) * (tall - 2) - mines
END PROC

PROCEDURE uncover[x AS BYTE, y AS BYTE]
    DIM depth AS BYTE, d AS BYTE, nx AS BYTE, ny AS BYTE
    state(x, y) = opened
    stackX(0) = x: stackY(0) = y: depth = 1
    WHILE depth > 0
        DEC depth
        DEC hidden
        x = stackX(depth): y = stackY(depth)
        IF near(x, y) = 0 THEN
            FOR d = 0 TO 7
                nx = x + stepX(d): ny = y + stepY(d)
                IF state(nx, ny) = covered THEN
                    state(nx, ny) = opened
                    stackX(depth) = nx: stackY(depth) = ny
                    INC depth
                ENDIF
            NEXT
        ENDIF
    WEND
END PROC

PROCEDURE deduce[x AS BYTE, y AS BYTE]
    DIM d AS BYTE, nx AS BYTE, ny AS BYTE, unknown AS BYTE, marked AS BYTE, seen AS BYTE
    unknown = 0: marked = 0
    FOR d = 0 TO 7
        nx = x + stepX(d): ny = y + stepY(d)
        seen = state(nx, ny)
        IF seen = covered THEN INC unknown
        IF seen = flagged THEN INC marked
    NEXT
    IF unknown = 0 THEN RETURN 0
    IF marked <> near(x, y) AND marked + unknown <> near(x, y) THEN RETURN 0
    FOR d = 0 TO 7
        nx = x + stepX(d): ny = y + stepY(d)
        IF state(nx, ny) = covered THEN
            IF marked = near(x, y) THEN
                uncover[nx, ny]
            ELSE
                state(nx, ny) = flagged
                INC flags
            ENDIF
        ENDIF
    NEXT
    RETURN 1
END PROC

PROCEDURE guess
    DIM x AS BYTE, y AS BYTE
    REPEAT
        x = roll[wide - 2] + 1
        y = roll[tall - 2] + 1
    UNTIL state(x, y) = covered
    INC guesses
    IF near(x, y) = mine THEN
        state(x, y) = flagged
        INC blasts
    ELSE
        uncover[x, y]
    ENDIF
END PROC

PROCEDURE solve
    DIM x AS BYTE, y AS BYTE, progress AS BYTE
    WHILE hidden > 0
        progress = 0
        FOR y = 1 TO tall - 2
            FOR x = 1 TO wide - 2
                IF state(x, y) = opened AND near(x, y) > 0 THEN
                    IF deduce[x, y] THEN progress = 1
                ENDIF
            NEXT
        NEXT
        IF progress = 0 THEN guess[]
    WEND
END PROC

POKE $02A7, 77
seed = PEEK($02A7)

POKE $D7FF, 1
FOR game = 1 TO 3
    lay[]
    solve[]
NEXT
POKE $D7FF, 2

PRINT guesses
PRINT blasts
PRINT flags
