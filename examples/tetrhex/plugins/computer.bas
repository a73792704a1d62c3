' Signals from a computer player. It knows no rule: it likes a piece to lie low, to fit
' snugly, to leave no gap below it, and to touch its own patterns.

CONST ticksPerSignal = 4

' The plan for the falling piece: turn it, slide it, drop it.
DIM planTurns AS BYTE, planSlides AS BYTE, planSide AS BYTE, planWorth AS INTEGER
DIM planIsActive AS BYTE
DIM neighbours(6) AS SIGNED BYTE = #{down, -down, downRight, -downRight, upRight, -upRight}
GLOBAL "plan*", neighbours

' How good the piece would be if it were dropped from where it is.
PROCEDURE worthOfDrop
    DIM start AS BYTE, i AS BYTE, way AS BYTE, cell AS BYTE, pattern AS BYTE, worth AS INTEGER
    start = pivot
    perform[dropDown]
    worth = 0
    FOR i = 0 TO pieceSize - 1
        cell = cellOf[i]
        worth = worth + 2 * (cell AND 15) + cell \ 16   ' its depth, in half cells
        FOR way = 0 TO 5
            pattern = board((BYTE)(cell + neighbours(way)))
            IF pattern <> vacant THEN worth = worth + 2
            IF cellsAreLoose AND pattern = piecePattern(i) THEN worth = worth + 8
        NEXT
    NEXT
    putPiece[]
    FOR i = 0 TO pieceSize - 1
        IF board(cellOf[i] + down) = vacant AND cellsAreLoose = FALSE THEN worth = worth - 12
    NEXT
    liftPiece[]
    pivot = start
    RETURN worth
END PROC

' Slides the piece to one side as far as it goes, and judges a drop from each column.
PROCEDURE explore[turns AS BYTE, signal AS BYTE]
    DIM start AS BYTE, before AS BYTE, slides AS BYTE, worth AS INTEGER
    start = pivot
    slides = 0
    REPEAT
        worth = worthOfDrop[]
        IF worth > planWorth THEN
            planWorth = worth
            planTurns = turns
            planSlides = slides
            planSide = signal
        ENDIF
        before = pivot
        perform[actionFor[signal]]
        INC slides
    UNTIL pivot = before OR slides = largestSide
    pivot = start
END PROC

' Rehearses with the real piece, which is not on the board yet, and then puts it back as it was.
PROCEDURE makePlan
    DIM turns AS BYTE, start AS BYTE, i AS BYTE
    DIM savedPlace(mostHexagons) AS BYTE, savedPattern(mostHexagons) AS BYTE
    start = pivot
    FOR i = 0 TO pieceSize - 1
        savedPlace(i) = piecePlace(i)
        savedPattern(i) = piecePattern(i)
    NEXT
    planWorth = -9999
    FOR turns = 0 TO 5
        explore[turns, leftSignal]
        explore[turns, rightSignal]
        perform[actionFor[turnSignal]]
    NEXT
    pivot = start
    FOR i = 0 TO pieceSize - 1
        piecePlace(i) = savedPlace(i)
        piecePattern(i) = savedPattern(i)
    NEXT
END PROC

PROCEDURE followPlan
    IF planTurns > 0 THEN
        DEC planTurns
        send[turnSignal]
    ELSEIF planSlides > 0 THEN
        DEC planSlides
        send[planSide]
    ELSE
        send[dropSignal]
    ENDIF
END PROC

PROCEDURE computerHears[event AS BYTE]
    DIM ticks AS BYTE
    IF computerPlays = 0 THEN EXIT PROC
    SELECT CASE event
        CASE pieceAppeared
            makePlan[]
            planIsActive = TRUE
            ticks = 0
        CASE pieceLanded
            planIsActive = FALSE
        CASE gamePaused
            planIsActive = FALSE
        CASE gameResumed
            planIsActive = TRUE
        CASE tickPassed
            INC ticks
            IF planIsActive AND ticks MOD ticksPerSignal = 0 THEN followPlan[]
    ENDSELECT
END PROC
