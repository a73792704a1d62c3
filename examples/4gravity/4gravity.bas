' 4 GRAVITY: drop tokens into seven columns, and be the first to line up four.
' The rules are those of Marco Spedaletti's game of 2021. README.md has the controls.

' The mode comes first, because pictures are converted for it as they are loaded.
BITMAP ENABLE (16)

' ---------------------------------------------------------------------------
' The state of a game
' ---------------------------------------------------------------------------

CONST columns = 7, rows = 6, cells = columns * rows
CONST red = 0, yellow = 1, nobody = 2
CONST easy = 0, medium = 1, hard = 2, levels = 3

DIM isComputer(2) AS BYTE       ' for red and for yellow
DIM level AS BYTE = medium      ' how well the computer plays
DIM player AS BYTE              ' whose move it is
DIM tokens AS BYTE              ' how many are on the board
DIM height(columns) AS BYTE     ' how many are in each column

' Cells are numbered row by row from the bottom left. There are 69 lines of four
' cells, and the game keeps a tally for each: 1 for a red token in it, and 5 for
' a yellow one. So a win can be seen, and a move judged, without a search of the board.
CONST lines = 69
DIM tally(lines) AS BYTE
DIM tokenTally(2) AS BYTE = #{1, 5}
DIM lineStart(lines) AS BYTE, lineStride(lines) AS BYTE

' No cell is on more than 13 lines.
DIM lineCount(cells) AS BYTE, linesThrough(cells, 13) AS BYTE

GLOBAL isComputer, level, player, tokens, height, tally, tokenTally, "line*"

PROCEDURE addLine[cell AS BYTE, stride AS BYTE]
    DIM found AS BYTE, i AS BYTE    ' locals keep their values between calls
    lineStart(found) = cell
    lineStride(found) = stride
    FOR i = 1 TO 4
        linesThrough(cell, lineCount(cell)) = found
        INC lineCount(cell)
        cell = cell + stride
    NEXT
    INC found
END PROC

PROCEDURE findLines
    DIM row AS BYTE, column AS BYTE, cell AS BYTE
    FOR row = 0 TO rows - 1
        FOR column = 0 TO columns - 1
            cell = row * columns + column
            IF column + 3 < columns THEN addLine[cell, 1]
            IF row + 3 < rows THEN
                addLine[cell, columns]
                IF column + 3 < columns THEN addLine[cell, columns + 1]
                IF column >= 3 THEN addLine[cell, columns - 1]
            ENDIF
        NEXT
    NEXT
END PROC

' Where the next token in a column would come to rest.
FUNCTION freeCell[column AS BYTE] = (BYTE)(height(column) * columns + column)

PROCEDURE addToTallies[cell AS BYTE, amount AS BYTE]
    DIM i AS BYTE
    FOR i = 0 TO lineCount(cell) - 1
        ADD tally(linesThrough(cell, i)), amount
    NEXT
END PROC

PROCEDURE makeMove[column AS BYTE]
    addToTallies[freeCell[column], tokenTally(player)]
    INC height(column)
    INC tokens
    player = 1 - player
END PROC

PROCEDURE undoMove[column AS BYTE]
    player = 1 - player
    DEC tokens
    DEC height(column)
    addToTallies[freeCell[column], -tokenTally(player)]
END PROC

' ---------------------------------------------------------------------------
' The computer
' ---------------------------------------------------------------------------

' A line that only one player has tokens in is worth 1, 4 or 12 to that player,
' for one, two or three tokens. This is what one more token gains, by player and
' by tally: the growth of the player's own line, or the worth of a line it spoils.
CONST wins = 255
DIM gains(2, 21) AS BYTE = #{ _
    1, 3, 8, wins, 0,  1, 0, 0, 0, 0,  4, 0, 0, 0, 0,  12, 0, 0, 0, 0,  0, _
    1, 1, 4, 12, 0,  3, 0, 0, 0, 0,  8, 0, 0, 0, 0,  wins, 0, 0, 0, 0,  0 }
GLOBAL gains

PROCEDURE gainOf[column AS BYTE, who AS BYTE]
    DIM cell AS BYTE, i AS BYTE, gain AS BYTE, total AS BYTE
    cell = freeCell[column]
    total = 0
    FOR i = 0 TO lineCount(cell) - 1
        gain = gains(who, tally(linesThrough(cell, i)))
        IF gain = wins THEN RETURN gain
        total = total + gain
    NEXT
    RETURN total
END PROC

' For each level: how many moves the computer looks ahead, and the limit of a
' random bonus for each move, which makes the games vary and the low levels err.
CONST mostPlies = 4
DIM levelPlies(levels) AS BYTE = #{1, 2, mostPlies}
DIM levelWhim(levels) AS BYTE = #{12, 5, 3}
GLOBAL levelPlies, levelWhim

CONST infinity = 9999

' Good moves are mostly near the middle, and the search is quickest if it meets them first.
DIM middleFirst(columns) AS BYTE = #{3, 2, 4, 1, 5, 0, 6}

' A recursive procedure shares its locals with itself, so each ply has its own in arrays.
DIM ply AS BYTE, plyTried(mostPlies) AS BYTE, plyGain(mostPlies) AS INTEGER
DIM plyBest(mostPlies) AS INTEGER, plyEnough(mostPlies) AS INTEGER
DIM plies AS BYTE, choice AS BYTE
GLOBAL middleFirst, "ply*", plies, choice

' Negamax with alpha-beta pruning: a move is worth its gain less the best reply.
' Raises plyBest to the worth of the best move, but stops on reaching plyEnough,
' because the opponent would not allow the position.
PROCEDURE search
    DIM column AS BYTE, worth AS INTEGER
    plyTried(ply) = 0
    REPEAT
        column = middleFirst(plyTried(ply))
        IF height(column) < rows THEN
            worth = gainOf[column, player]
            ' A first move is never a win, which computerMove would have taken.
            IF ply = 0 THEN worth = worth + RND(levelWhim(level))
            IF worth = wins THEN
                worth = 1000 * (plies - ply)    ' the sooner the better
            ELSEIF ply + 1 < plies AND tokens < cells - 1 THEN
                plyGain(ply) = worth
                plyBest(ply + 1) = worth - plyEnough(ply)
                plyEnough(ply + 1) = worth - plyBest(ply)
                makeMove[column]
                INC ply
                search[]
                DEC ply
                column = middleFirst(plyTried(ply))
                undoMove[column]
                worth = plyGain(ply) - plyBest(ply + 1)
            ENDIF
            IF worth > plyBest(ply) THEN
                plyBest(ply) = worth
                IF ply = 0 THEN choice = column
            ENDIF
        ENDIF
        INC plyTried(ply)
    UNTIL plyTried(ply) = columns OR plyBest(ply) >= plyEnough(ply)
END PROC

' Whether a player could win with one token; if so, choice is where.
PROCEDURE canWin[who AS BYTE]
    FOR choice = 0 TO columns - 1
        IF height(choice) < rows THEN
            IF gainOf[choice, who] = wins THEN RETURN TRUE
        ENDIF
    NEXT
    RETURN FALSE
END PROC

PROCEDURE computerMove
    WAIT 4 TICKS                ' time to see the arrow, even before an obvious move
    IF canWin[player] THEN RETURN choice
    IF canWin[1 - player] THEN RETURN choice
    plies = levelPlies(level)
    plyBest(0) = -infinity
    plyEnough(0) = infinity
    search[]
    RETURN choice
END PROC

' ---------------------------------------------------------------------------
' The screen
' ---------------------------------------------------------------------------

' An atlas is a picture cut into frames; a sequence has strips of them, as for each player.
logoPicture := LOAD IMAGE("logo.png")
lidPicture := LOAD IMAGE("lid.png")
standPicture := LOAD IMAGE("stand.png")
groundPicture := LOAD IMAGE("ground.png")
joystickPicture := LOAD IMAGE("joystick.png")
postPicture := LOAD ATLAS("posts.png") FRAME SIZE (4, 24)
arrowPicture := LOAD ATLAS("arrows.png") FRAME SIZE (16, 16)
cursorPicture := LOAD ATLAS("cursors.png") FRAME SIZE (12, 8)
captionPicture := LOAD ATLAS("captions.png") FRAME SIZE (32, 24)
bannerPicture := LOAD ATLAS("banners.png") FRAME SIZE (96, 16)
playerPicture := LOAD SEQUENCE("players.png") FRAME SIZE (24, 48)
holePicture := LOAD SEQUENCE("holes.png") FRAME SIZE (12, 24)
levelPicture := LOAD SEQUENCE("levels.png") FRAME SIZE (48, 16)
GLOBAL "*Picture"

CONST holeWidth = 12, holeHeight = 24
CONST boardLeft = 36, boardTop = 40
CONST boardRight = boardLeft + columns * holeWidth
CONST redSide = 4, yellowSide = 128

' The frames of a hole: three of a token coming in, three of it leaving, and a lit one.
CONST arriving = 0, seated = 2, leaving = 3, vacant = 5, lit = 6

' Banners 0 to 2 announce the winner: red, yellow or nobody.
CONST nameBanner = 3

' Captions 0 to 2 name the computer's level.
CONST controlsCaption = 3

PROCEDURE drawHole[column AS BYTE, row AS BYTE, who AS BYTE, look AS BYTE]
    PUT IMAGE holePicture STRIP who FRAME look _
        AT boardLeft + column * holeWidth, boardTop + (rows - 1 - row) * holeHeight
END PROC

PROCEDURE drawBanner[banner AS BYTE]
    PUT IMAGE bannerPicture FRAME banner AT 32, 0
END PROC

' Points at a player, or at nobody.
PROCEDURE drawArrow[who AS BYTE]
    PUT IMAGE arrowPicture FRAME IF(who = red, red, nobody) AT redSide + 4, 64
    PUT IMAGE arrowPicture FRAME IF(who = yellow, yellow, nobody) AT yellowSide + 4, 64
END PROC

' Drawing the cursor of nobody rubs it out.
PROCEDURE drawCursor[column AS BYTE, who AS BYTE]
    PUT IMAGE cursorPicture FRAME who AT boardLeft + column * holeWidth, boardTop - 24
END PROC

' The second strip has the levels lit.
PROCEDURE drawLevels
    DIM i AS BYTE
    FOR i = easy TO hard
        PUT IMAGE levelPicture STRIP IF(i = level, 1, 0) FRAME i AT 56, 64 + 16 * i
    NEXT
END PROC

PROCEDURE drawCaption[who AS BYTE, x]
    PUT IMAGE captionPicture FRAME IF(isComputer(who), level, controlsCaption) AT x, 144
END PROC

PROCEDURE drawPlayers[redX, yellowX, y]
    PUT IMAGE playerPicture STRIP red FRAME isComputer(red) AT redX, y
    PUT IMAGE playerPicture STRIP yellow FRAME isComputer(yellow) AT yellowX, y
END PROC

PROCEDURE drawMoon
    DIM star AS BYTE
    CLS BLACK
    FOR star = 1 TO 60
        PLOT RND(160), RND(184), IF(star < 15, LIGHT GRAY, DARK GRAY)
    NEXT
    PUT IMAGE groundPicture AT 0, 184
END PROC

PROCEDURE drawBoard
    DIM row AS BYTE, column AS BYTE
    drawMoon[]
    drawBanner[nameBanner]
    PUT IMAGE lidPicture AT boardLeft - 4, boardTop - 16
    FOR row = 0 TO rows - 1
        PUT IMAGE postPicture FRAME 0 AT boardLeft - 4, boardTop + row * holeHeight
        PUT IMAGE postPicture FRAME 1 AT boardRight, boardTop + row * holeHeight
        FOR column = 0 TO columns - 1
            drawHole[column, row, red, vacant]
        NEXT
    NEXT
    PUT IMAGE standPicture AT boardLeft - 12, 184
    drawPlayers[redSide, yellowSide, 88]
    drawCaption[red, redSide - 4]
    drawCaption[yellow, yellowSide - 4]
END PROC

' The token falls behind the board, a third of a hole each frame.
PROCEDURE showFall[column AS BYTE]
    DIM row AS BYTE, third AS BYTE
    FOR row = rows - 1 TO height(column) STEP -1
        FOR third = 0 TO 2
            WAIT VBL
            IF row < rows - 1 THEN drawHole[column, row + 1, player, leaving + third]
            drawHole[column, row, player, arriving + third]
        NEXT
    NEXT
    BELL NOTE C 4 + 2 * height(column), 80      ' higher as the column fills
END PROC

' Draws the tokens of every line that the winner has filled.
PROCEDURE drawWinningLines[winner AS BYTE, look AS BYTE]
    DIM which AS BYTE, i AS BYTE, cell AS BYTE
    FOR which = 0 TO lines - 1
        IF tally(which) = 4 * tokenTally(winner) THEN
            FOR i = 0 TO 3
                cell = lineStart(which) + i * lineStride(which)
                drawHole[cell MOD columns, cell / columns, winner, look]
            NEXT
        ENDIF
    NEXT
END PROC

' ---------------------------------------------------------------------------
' The game
' ---------------------------------------------------------------------------

' In frames. A held stick pauses after its first step, so that a single one is easy to make.
CONST repeatAfter = 15, repeatEvery = 6

DIM key$, stick AS BYTE
GLOBAL key$, stick

' Waits a frame. Then key$ is a key that has been pressed, and stick the switches
' of the joystick in port 2 that have just closed, or that are held and repeat.
PROCEDURE readControls[repeating AS BYTE]
    DIM held AS BYTE, before AS BYTE, framesToRepeat AS BYTE
    WAIT VBL
    key$ = INKEY$
    before = held
    held = JOY(1)
    stick = held AND (held XOR before)
    DEC framesToRepeat
    IF stick THEN
        framesToRepeat = repeatAfter
    ELSEIF framesToRepeat = 0 THEN
        framesToRepeat = repeatEvery
        stick = held AND repeating
    ENDIF
END PROC

PROCEDURE titleScreen
    drawMoon[]
    PUT IMAGE logoPicture AT 8, 8
    PEN LIGHT RED: LOCATE 1, 15: PRINT "1 Human";: LOCATE 1, 17: PRINT "2 Robot";
    PEN YELLOW: LOCATE 12, 15: PRINT "3 Human";: LOCATE 12, 17: PRINT "4 Robot";
    PEN WHITE: LOCATE 0, 20: CENTER "SPACE/fire: start";
    PUT IMAGE joystickPicture AT 0, 176
    DO
        drawLevels[]
        drawPlayers[24, 112, 64]
        REPEAT
            readControls[0]
        UNTIL key$ <> "" OR stick <> 0
        EXIT IF key$ = " " OR (stick AND JOY FIRE)
        SELECT CASE key$
            CASE "1": isComputer(red) = 0
            CASE "2": isComputer(red) = 1
            CASE "3": isComputer(yellow) = 0
            CASE "4": isComputer(yellow) = 1
            CASE "5": level = easy
            CASE "6": level = medium
            CASE "7": level = hard
        ENDSELECT
        SELECT CASE stick
            CASE JOY LEFT: isComputer(red) = 1 - isComputer(red)
            CASE JOY RIGHT: isComputer(yellow) = 1 - isComputer(yellow)
            CASE JOY UP: IF level > easy THEN DEC level
            CASE JOY DOWN: IF level < hard THEN INC level
        ENDSELECT
    LOOP
END PROC

DIM cursor AS BYTE              ' the column that fire drops a token into
GLOBAL cursor

PROCEDURE moveCursor[column AS BYTE]
    drawCursor[cursor, nobody]
    cursor = column
    drawCursor[cursor, player]
END PROC

PROCEDURE humanMove
    DIM column AS BYTE
    drawCursor[cursor, player]
    DO
        readControls[JOY LEFT + JOY RIGHT]
        column = ASC(key$) - ASC("1")
        IF stick AND JOY FIRE THEN
            column = cursor
        ELSEIF stick AND JOY LEFT THEN
            IF cursor > 0 THEN moveCursor[cursor - 1]
        ELSEIF stick AND JOY RIGHT THEN
            IF cursor < columns - 1 THEN moveCursor[cursor + 1]
        ENDIF
        IF column < columns THEN
            EXIT IF height(column) < rows
        ENDIF
    LOOP
    drawCursor[cursor, nobody]
    RETURN column
END PROC

' Gives the winner.
PROCEDURE playGame
    DIM column AS BYTE, winner AS BYTE
    FILL tally WITH 0
    FILL height WITH 0
    tokens = 0
    player = red
    winner = nobody
    cursor = columns / 2
    drawBoard[]
    REPEAT
        drawArrow[player]
        IF isComputer(player) THEN
            column = computerMove[]
        ELSE
            column = humanMove[]
        ENDIF
        showFall[column]
        IF gainOf[column, player] = wins THEN winner = player
        makeMove[column]
    UNTIL winner <> nobody OR tokens = cells
    drawArrow[nobody]
    RETURN winner
END PROC

PROCEDURE showResult[winner AS BYTE]
    DIM blink AS BYTE
    DIM fanfare(4) AS BYTE = #{NOTE C 5, NOTE E 5, NOTE G 5, NOTE C 6}
    drawBanner[winner]
    FOR blink = 1 TO 15
        IF winner <> nobody THEN drawWinningLines[winner, IF(blink AND 1, lit, seated)]
        IF blink <= 4 THEN BELL IF(winner = nobody, NOTE C 3, fanfare(blink - 1)), 250
        WAIT 14 TICKS
    NEXT
END PROC

findLines[]
DO
    titleScreen[]
    RANDOMIZE TIMER
    showResult[playGame[]]
LOOP
