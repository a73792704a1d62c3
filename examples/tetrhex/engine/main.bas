' The course of a game. It calls the rule's five phases, and announces what happens.

INCLUDE "engine/piece.bas"
INCLUDE "engine/screen.bas"
INCLUDE "engine/messages.bas"
INCLUDE "plugins/all.bas"

CONST piecesPerLevel = 10, topLevel = 12
FUNCTION ticksPerFall = 42 - 3 * level

' Each size of board has its own, since a larger one gives longer games.
DIM highScore(largestSide + 1) AS DWORD, isNewRecord AS BYTE
GLOBAL highScore, isNewRecord

PROCEDURE nextSignal
    WAIT 0 TICKS                ' until the next tick, which is when the keys are scanned
    sentSignal = noSignal
    pauseIsToggled = FALSE
    announce[tickPassed]
    RETURN sentSignal
END PROC

PROCEDURE buildBoard
    DIM column, row, cell AS BYTE
    FILL board WITH wall
    cellCount = 0
    FOR row = 1 - side TO side - 1
        FOR column = 1 - side TO side - 1
            IF ABS(column + row) < side THEN
                cell = centre + column * downRight + row * down
                board(cell) = vacant
                cellList(cellCount) = cell
                INC cellCount
            ENDIF
        NEXT
    NEXT
END PROC

' Closes up a column over its destroyed cells and, if the rule's cells are loose, over its gaps.
PROCEDURE collapseColumn[bottom AS BYTE]
    DIM cell AS BYTE, landing AS BYTE, pattern AS BYTE
    cell = bottom
    landing = bottom
    REPEAT
        pattern = board(cell)
        board(cell) = vacant
        IF doomed(cell) THEN
            doomed(cell) = FALSE
        ELSEIF pattern <> vacant OR cellsAreLoose = FALSE THEN
            board(landing) = pattern
            landing = landing - down
        ENDIF
        cell = cell - down
    UNTIL board(cell) = wall
END PROC

PROCEDURE collapse
    DIM i AS BYTE
    FOR i = 0 TO cellCount - 1
        IF board(cellList(i) + down) = wall THEN collapseColumn[cellList(i)]
    NEXT
    doomedCount = 0
    drawBoard[]
END PROC

' Asks the rule what to destroy, again and again while there is a chain reaction.
PROCEDURE settle
    DIM chain AS BYTE, i AS BYTE
    chain = 1
    DO
        collapse[]
        markDestroyed[chain]
        EXIT IF doomedCount = 0
        WAIT 6 TICKS
        announce[cellsDestroyed]
        FOR i = 0 TO cellCount - 1
            IF doomed(cellList(i)) THEN board(cellList(i)) = flash
        NEXT
        drawBoard[]
        WAIT 10 TICKS
        INC chain
    LOOP
END PROC

' The drop signal also ends a pause, for a player whose hands are on the joystick.
PROCEDURE pauseGame
    DIM signal AS BYTE
    announce[gamePaused]
    drawHint["P, SPACE or fire: go on"]
    drawBanner[pausedBanner]
    REPEAT
        signal = nextSignal[]
    UNTIL pauseIsToggled OR signal = dropSignal
    drawHint["P: pause"]
    drawBanner[computerPlays]
    announce[gameResumed]
END PROC

PROCEDURE fallUntilLanded
    DIM ticks AS BYTE, action AS BYTE, hasLanded AS BYTE
    ticks = 0
    hasLanded = FALSE
    REPEAT
        action = actionFor[nextSignal[]]
        IF pauseIsToggled THEN pauseGame[]
        INC ticks
        IF action <> noAction OR ticks = ticksPerFall[] THEN
            liftPiece[]
            perform[action]
            IF action = dropDown THEN
                hasLanded = TRUE
            ELSEIF ticks = ticksPerFall[] THEN
                ticks = 0
                hasLanded = NOT tryShift[down]
            ENDIF
            putPiece[]
            drawBoard[]
            IF action <> noAction THEN announce[pieceMoved]
        ENDIF
    UNTIL hasLanded
    announce[pieceLanded]
END PROC

PROCEDURE prepareNextPiece
    nextSize = 0
    chooseNextPiece[]
END PROC

' The computer's games set no records.
PROCEDURE updateScores
    IF score > highScore(side) AND computerPlays = 0 THEN
        highScore(side) = score
        isNewRecord = TRUE
        drawHighScore[score]
    ENDIF
    drawScore[]
END PROC

PROCEDURE playGame
    DIM landed AS BYTE
    score = 0
    level = 1
    landed = 0
    isNewRecord = FALSE
    clearPanel[]
    drawHint["P: pause"]
    write[5, "Next"]
    write[18, "Score    Level"]
    startGame[]
    prepareNextPiece[]
    announce[gameStarted]
    DO
        takeNextPiece[]
        EXIT IF endsGame[NOT fits[]]
        prepareNextPiece[]
        drawNextPiece[]
        updateScores[]
        announce[pieceAppeared]
        putPiece[]
        drawBoard[]
        fallUntilLanded[]
        settle[]
        INC landed
        IF landed = piecesPerLevel AND level < topLevel THEN
            landed = 0
            INC level
            announce[levelRose]
        ENDIF
    LOOP
    updateScores[]
    IF isNewRecord THEN drawNewRecord[]
    drawHint["W or joystick up: go on"]
    drawBanner[gameOverBanner]
    announce[gameEnded]
END PROC

PROCEDURE drawMenu
    buildBoard[]
    drawScreen[]
    drawHighScore[highScore(side)]
    write[6, "A D: size " + STR$(side)]
    write[8, "W: who plays"]
    write[10, "SPACE: start"]
    PEN GRAY
    write[13, "A D: move"]
    write[15, "W S: turn"]
    write[17, "SPACE: drop"]
    write[19, "P: pause"]
    PEN LIGHT GRAY
    drawHint["Joystick in port 2: as WASD and SPACE"]
    drawBanner[computerPlays]
END PROC

PROCEDURE menu
    DIM signal AS BYTE
    drawMenu[]
    REPEAT
        signal = nextSignal[]
        IF signal = leftSignal AND side > smallestSide THEN
            DEC side
            drawMenu[]
        ELSEIF signal = rightSignal AND side < largestSide THEN
            INC side
            drawMenu[]
        ELSEIF signal = turnSignal THEN
            computerPlays = 1 - computerPlays
            drawBanner[computerPlays]
        ENDIF
    UNTIL signal = dropSignal
END PROC

DO
    menu[]
    RANDOMIZE TIMER
    playGame[]
    ' Not the drop signal, which the player may still be sending.
    REPEAT
    UNTIL nextSignal[] = turnSignal
LOOP
