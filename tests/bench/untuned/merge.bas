REM Numbered tiles slide and merge on a board of four by four. Each of the four moves is tried and scored, and the best made.
CLS
DIM board(16) AS BYTE, trial(16) AS BYTE, best(16) AS BYTE
DIM first(4) AS BYTE = #{0, 3, 0, 12}
DIM along(4) AS SIGNED BYTE = #{1, -1, 4, -4}
DIM beside(4) AS BYTE = #{4, 4, 1, 1}
DIM weight(16) AS BYTE = #{15, 14, 13, 12, 8, 9, 10, 11, 7, 6, 5, 4, 0, 1, 2, 3}
DIM worth(14) AS WORD = #{0, 2, 4, 8, 16, 32, 64, 128, 256, 512, 1024, 2048, 4096, 8192}
DIM seed AS WORD, gained AS WORD, score AS WORD, bestGain AS WORD, turns AS WORD, check AS WORD
DIM merit AS INTEGER, bestMerit AS INTEGER
DIM way AS BYTE, n AS BYTE
GLOBAL board, trial, first, along, beside, weight, worth, seed, gained

PROCEDURE drop
    DIM spot AS BYTE
    seed = seed * 5 + 7419
    spot = (seed / 256) AND 15
    WHILE board(spot) <> 0
        spot = (spot + 7) AND 15
    WEND
    IF (seed AND 224) = 0 THEN
        board(spot) = 2
    ELSE
        board(spot) = 1
    ENDIF
END PROC

PROCEDURE slide[way AS BYTE]
    DIM row AS BYTE, count AS BYTE, head AS BYTE, source AS BYTE, goal AS BYTE
    DIM piece AS BYTE, last AS BYTE, moved AS BYTE
    moved = 0: gained = 0
    head = first(way)
    FOR row = 0 TO 3
        source = head: goal = head: last = 0
        FOR count = 0 TO 3
            piece = board(source)
            trial(source) = 0
            IF piece <> 0 THEN
                IF piece = last THEN
                    trial(goal - along(way)) = piece + 1
                    gained = gained + worth(piece + 1)
                    last = 0: moved = 1
                ELSE
                    trial(goal) = piece
                    IF goal <> source THEN moved = 1
                    last = piece
                    goal = goal + along(way)
                ENDIF
            ENDIF
            source = source + along(way)
        NEXT
        head = head + beside(way)
    NEXT
    RETURN moved
END PROC

PROCEDURE judged
    DIM spot AS BYTE, piece AS BYTE, total AS INTEGER, gap AS INTEGER
    total = 0
    FOR spot = 0 TO 15
        piece = trial(spot)
        IF piece = 0 THEN
            total = total + 40
        ELSE
            total = total + piece * weight(spot)
            IF (spot AND 3) < 3 THEN
                gap = piece
                gap = gap - trial(spot + 1)
                total = total - ABS(gap) * 4
            ENDIF
        ENDIF
    NEXT
    RETURN total
END PROC

POKE $02A7, 91
seed = PEEK($02A7)
drop[]

POKE $D7FF, 1
WHILE turns < 120
    drop[]
    bestMerit = -30000
    FOR way = 0 TO 3
        IF slide[way] THEN
            merit = judged[]
            IF merit > bestMerit THEN
                bestMerit = merit: bestGain = gained
                FOR n = 0 TO 15
                    best(n) = trial(n)
                NEXT
            ENDIF
        ENDIF
    NEXT
    IF bestMerit = -30000 THEN EXIT
    FOR n = 0 TO 15
        board(n) = best(n)
    NEXT
    score = score + bestGain
    INC turns
WEND
POKE $D7FF, 2

FOR n = 0 TO 15
    check = check * 3 + board(n)
NEXT
PRINT turns
PRINT score
PRINT check
