' CONEXAO PvP: push tokens onto a board that slides, and line up four.
' The rules are those of Einar Saukas and Eduardo Ito's game of 1989. README.md has the controls.

' The mode comes first, because pictures are converted for it as they are loaded.
BITMAP ENABLE

' ---------------------------------------------------------------------------
' The rules
' ---------------------------------------------------------------------------

' Cells are numbered row by row from the top left.
CONST side = 6, cells = side * side

' What a cell holds. The two players are bits, so both together mean a draw.
CONST nobody = 0, blue = 1, red = 2

DIM board(cells) AS BYTE
DIM inLine(cells) AS BYTE       ' whether a cell is part of four in a row
DIM player AS BYTE              ' whose move it is
DIM winners AS BYTE             ' who owns a line
DIM computer AS BYTE            ' whom the computer plays for
GLOBAL board, inLine, player, winners, computer

' Moves 0 to 5 push a row to the left, and moves 6 to 11 push a column up.
CONST moves = 2 * side
FUNCTION isRow[move AS BYTE] = move < side
FUNCTION firstCell[move AS BYTE] = IF(isRow[move], move * side, move - side)
FUNCTION strideOf[move AS BYTE] = IF(isRow[move], 1, side)

PROCEDURE push[move AS BYTE]
    DIM cell AS BYTE, stride AS BYTE, i AS BYTE
    cell = firstCell[move]
    stride = strideOf[move]
    FOR i = 1 TO side - 1
        board(cell) = board(cell + stride)
        cell = cell + stride
    NEXT
    board(cell) = player
END PROC

PROCEDURE checkLine[cell AS BYTE, stride AS BYTE]
    DIM owner AS BYTE, i AS BYTE
    owner = board(cell)
    FOR i = 1 TO 3
        owner = owner AND board(cell + i * stride)
    NEXT
    IF owner = nobody THEN EXIT PROC
    winners = winners OR owner
    FOR i = 0 TO 3
        inLine(cell + i * stride) = TRUE
    NEXT
END PROC

' A push moves six tokens, so it can make lines anywhere, and for either player.
PROCEDURE findLines
    DIM row AS BYTE, column AS BYTE, cell AS BYTE
    FOR row = 0 TO side - 1
        FOR column = 0 TO side - 1
            cell = row * side + column
            IF column + 3 < side THEN checkLine[cell, 1]
            IF row + 3 < side THEN
                checkLine[cell, side]
                IF column + 3 < side THEN checkLine[cell, side + 1]
                IF column >= 3 THEN checkLine[cell, side - 1]
            ENDIF
        NEXT
    NEXT
END PROC

' ---------------------------------------------------------------------------
' The computer
' ---------------------------------------------------------------------------

' What a move leads to for the player who makes it, from the worst to the best.
CONST loses = 1, losesNext = 2, losesLater = 3, draws = 4, goesOn = 5, winsNext = 6, wins = 7

' The computer looks four moves ahead, and needs a quicker board for that. A position is six
' rows of bits for the player to move, and six for the other. Each ply has its own.
CONST plies = 4, positionSize = 2 * side
DIM rowBits((plies + 1) * positionSize) AS BYTE
DIM columnBit(side) AS BYTE = #{1, 2, 4, 8, 16, 32}
DIM hasFour(64) AS BYTE, bitCount(64) AS BYTE    ' for each row of bits
GLOBAL rowBits, columnBit, hasFour, bitCount

PROCEDURE fillRowTables
    DIM row AS BYTE
    FOR row = 1 TO 63
        hasFour(row) = row AND row \ 2 AND row \ 4 AND row \ 8
        bitCount(row) = bitCount(row \ 2) + (row AND 1)
    NEXT
END PROC

PROCEDURE boardToBits
    DIM cell AS BYTE, at AS BYTE
    FILL rowBits WITH 0
    FOR cell = 0 TO cells - 1
        at = cell / side + IF(board(cell) = player, 0, side)
        IF board(cell) <> nobody THEN ADD rowBits(at), columnBit(cell MOD side)
    NEXT
END PROC

' Copies one player's rows with a push. What enters is all ones for the mover, and else 0.
PROCEDURE pushBits[source AS BYTE, target AS BYTE, move AS BYTE, entering AS BYTE]
    DIM i AS BYTE, row AS BYTE, mask AS BYTE
    IF isRow[move] THEN
        FOR i = 0 TO side - 1
            rowBits(target + i) = rowBits(source + i)
        NEXT
        rowBits(target + move) = rowBits(source + move) \ 2 + (entering AND 32)
    ELSE
        mask = columnBit(move - side)
        FOR i = side - 1 TO 0 STEP -1
            row = rowBits(source + i)
            rowBits(target + i) = row XOR (mask AND (row XOR entering))
            entering = row
        NEXT
    ENDIF
END PROC

' Whether six rows, a to f, hold a line. Each line that is not across passes through c and d.
PROCEDURE hasLine[at AS BYTE]
    DIM a AS BYTE, b AS BYTE, c AS BYTE, d AS BYTE, e AS BYTE, f AS BYTE, middle AS BYTE
    a = rowBits(at): b = rowBits(at + 1): c = rowBits(at + 2)
    d = rowBits(at + 3): e = rowBits(at + 4): f = rowBits(at + 5)
    IF hasFour(a) OR hasFour(b) OR hasFour(c) OR hasFour(d) OR hasFour(e) OR hasFour(f) THEN RETURN TRUE
    middle = c AND d
    IF middle THEN
        IF middle AND ((b AND (a OR e)) OR (e AND f)) THEN RETURN TRUE
    ENDIF
    middle = c AND d \ 2
    IF middle THEN
        IF middle AND ((b ** 2 AND (a ** 4 OR e \ 4)) OR (e \ 4 AND f \ 8)) THEN RETURN TRUE
    ENDIF
    middle = c AND d ** 2
    IF middle THEN
        IF middle AND ((b \ 2 AND (a \ 4 OR e ** 4)) OR (e ** 4 AND f ** 8)) THEN RETURN TRUE
    ENDIF
    RETURN FALSE
END PROC

' Makes the next position, in which the players have changed places.
PROCEDURE advance[position AS BYTE, move AS BYTE]
    pushBits[position, position + positionSize + side, move, 255]
    pushBits[position + side, position + positionSize, move, 0]
END PROC

' Advances, and gives wins, draws, loses or goesOn.
PROCEDURE tryMove[position AS BYTE, move AS BYTE]
    DIM after AS BYTE
    advance[position, move]
    after = position + positionSize
    IF hasLine[after + side] THEN RETURN IF(hasLine[after], draws, wins)
    RETURN IF(hasLine[after], loses, goesOn)
END PROC

' The next three searches each start at the move that ended them last time, as it often does again.

' Most moves make no line, and the mover's rows are enough to show that.
PROCEDURE canWin[position AS BYTE]
    DIM move AS BYTE, tried AS BYTE
    FOR tried = 1 TO moves
        pushBits[position, position + positionSize, move, 255]
        IF hasLine[position + positionSize] THEN
            IF tryMove[position, move] = wins THEN RETURN TRUE
        ENDIF
        ADD move, 1, 0 TO moves - 1
    NEXT
    RETURN FALSE
END PROC

' Whether every move loses, at once or to the reply.
PROCEDURE isTrapped[position AS BYTE]
    DIM move AS BYTE, tried AS BYTE
    FOR tried = 1 TO moves
        SELECT CASE tryMove[position, move]
            CASE wins: RETURN FALSE
            CASE draws: RETURN FALSE
            CASE goesOn: IF NOT canWin[position + positionSize] THEN RETURN FALSE
        ENDSELECT
        ADD move, 1, 0 TO moves - 1
    NEXT
    RETURN TRUE
END PROC

PROCEDURE canTrap[position AS BYTE]
    DIM move AS BYTE, tried AS BYTE
    FOR tried = 1 TO moves
        IF tryMove[position, move] = goesOn THEN
            IF isTrapped[position + positionSize] THEN RETURN TRUE
        ENDIF
        ADD move, 1, 0 TO moves - 1
    NEXT
    RETURN FALSE
END PROC

' It stops short when it is plain that the move is no better than the best so far.
PROCEDURE outlookOf[move AS BYTE, best AS BYTE]
    DIM outlook AS BYTE
    outlook = tryMove[0, move]
    IF outlook <> goesOn OR best >= winsNext THEN RETURN outlook
    IF canWin[positionSize] THEN RETURN losesNext
    IF isTrapped[positionSize] THEN RETURN winsNext
    IF best = goesOn THEN RETURN goesOn
    RETURN IF(canTrap[positionSize], losesLater, goesOn)
END PROC

' One player's rows are worth 2 for each token, and 4 for each two that touch across or down.
' Diagonals do not count, as a push breaks them so easily.
PROCEDURE worthOfRows[at AS BYTE]
    DIM i AS BYTE, row AS BYTE, above AS BYTE, tokens AS BYTE, pairs AS BYTE
    above = 0: tokens = 0: pairs = 0
    FOR i = 0 TO side - 1
        row = rowBits(at + i)
        tokens = tokens + bitCount(row)
        pairs = pairs + bitCount(row AND row \ 2) + bitCount(row AND above)
        above = row
    NEXT
    RETURN 2 * (INTEGER) tokens + 4 * (INTEGER) pairs
END PROC

CONST infinity = 9999

' The mover's lead in worth after a move and the reply that leaves the least of it.
PROCEDURE worthOf[move AS BYTE]
    DIM reply AS BYTE, least AS INTEGER, own AS INTEGER
    advance[0, move]
    least = infinity
    FOR reply = 0 TO moves - 1
        advance[positionSize, reply]
        own = worthOfRows[2 * positionSize]
        least = MIN(least, own - worthOfRows[2 * positionSize + side])
    NEXT
    RETURN least
END PROC

CONST whim = 4                  ' a random bonus below this makes the games vary
CONST leastThought = 25         ' ticks to see the board, even before an obvious move

' The move with the best outlook. Moves are judged in the order of their worth, which settles ties.
PROCEDURE computerMove
    DIM worth(moves) AS INTEGER, move AS BYTE, tried AS BYTE, i AS BYTE
    DIM outlook AS BYTE, best AS BYTE, choice AS BYTE, started AS WORD
    started = TIMER
    boardToBits[]
    FOR move = 0 TO moves - 1
        worth(move) = worthOf[move] + RND(whim)
    NEXT
    best = 0
    FOR tried = 1 TO moves
        move = 0
        FOR i = 1 TO moves - 1
            IF worth(i) > worth(move) THEN move = i
        NEXT
        worth(move) = -infinity
        outlook = outlookOf[move, best]
        IF outlook > best THEN
            best = outlook
            choice = move
        ENDIF
    NEXT
    REPEAT
    UNTIL (WORD)(TIMER - started) >= leastThought
    RETURN choice
END PROC

' ---------------------------------------------------------------------------
' The screen
' ---------------------------------------------------------------------------

CONST tileSize = 24, boardLeft = 136, boardTop = 24

' The tiles are nobody, blue and red, and then the two tokens again, lit.
CONST lit = 2

' Two banners say whose move it is, and three more who has won.
CONST turnBanners = 0, resultBanners = 2

logoPicture := LOAD IMAGE("logo.png")
bannerPicture := LOAD ATLAS("banners.png") FRAME SIZE (112, 24)
tilePicture := LOAD ATLAS("tiles.png") FRAME SIZE (tileSize, tileSize)
keyPicture := LOAD ATLAS("keys.png") FRAME SIZE (tileSize, tileSize)
GLOBAL "*Picture"

FUNCTION xOf[cell AS BYTE] = boardLeft + (cell MOD side) * tileSize
FUNCTION yOf[cell AS BYTE] = boardTop + (cell / side) * tileSize

' A key is drawn where its token comes in. In a player's colour, it is the joystick's cursor.
PROCEDURE drawKey[move AS BYTE, who AS BYTE]
    DIM look AS BYTE
    look = who * moves + move
    IF isRow[move] THEN
        PUT IMAGE keyPicture FRAME look AT boardLeft + side * tileSize, yOf[firstCell[move]]
    ELSE
        PUT IMAGE keyPicture FRAME look AT xOf[firstCell[move]], boardTop + side * tileSize
    ENDIF
END PROC

PROCEDURE drawTable
    DIM i AS BYTE
    PEN DARK GRAY
    CLS WHITE
    PUT IMAGE logoPicture AT 0, 8
    FOR i = 0 TO cells - 1
        PUT IMAGE tilePicture FRAME nobody AT xOf[i], yOf[i]
    NEXT
    FOR i = 0 TO moves - 1
        drawKey[i, nobody]
    NEXT
END PROC

PROCEDURE drawTurn
    PUT IMAGE bannerPicture FRAME turnBanners + player - 1 AT 0, 80
    COLOR BORDER IF(player = blue, BLUE, RED)
END PROC

PROCEDURE drawChoice[who AS BYTE, words AS STRING]
    PEN IF(who = computer, BLACK, LIGHT GRAY)
    LOCATE 0, 14 + 2 * who: PRINT IF(who = computer, ">", " "); words
    PEN DARK GRAY
END PROC

PROCEDURE drawChoices
    drawChoice[nobody, "F1 Two players"]
    drawChoice[blue, "F3 Blue robot"]
    drawChoice[red, "F5 Red robot"]
END PROC

' The line above the board. It must be cleared before a column slides into it.
PROCEDURE drawHint[words AS STRING]
    CLS boardLeft, 8, 320 - boardLeft, 8
    LOCATE boardLeft / 8, 1: PRINT words;
END PROC

PROCEDURE drawRules
    CLS 0, 112, 128, 80
    LOCATE 1, 14: PRINT "Push a row or"
    LOCATE 1, 15: PRINT "a column, and"
    LOCATE 1, 16: PRINT "line up four."
END PROC

' Slides the tiles by one place, in three steps of a character cell.
PROCEDURE showPush[move AS BYTE]
    DIM cell AS BYTE, stride AS BYTE, slid AS BYTE, i AS BYTE, x, y, dx, dy, lostX, lostY
    dx = IF(isRow[move], 1, 0)
    dy = 1 - dx
    stride = strideOf[move]
    FOR slid = 8 TO tileSize STEP 8
        cell = firstCell[move]
        lostX = xOf[cell] - dx * slid
        lostY = yOf[cell] - dy * slid
        x = lostX
        y = lostY
        FOR i = 1 TO side
            PUT IMAGE tilePicture FRAME board(cell) AT x, y
            cell = cell + stride
            x = x + dx * tileSize
            y = y + dy * tileSize
        NEXT
        drawKey[move, nobody]
        PUT IMAGE tilePicture FRAME player AT x, y
        WAIT 1 TICK
    NEXT
    CLS lostX, lostY, tileSize, tileSize
END PROC

PROCEDURE showLastMove[move AS BYTE]
    LOCATE 1, 19: PRINT "Last move"
    PUT IMAGE tilePicture FRAME player AT 8, 168
    PUT IMAGE keyPicture FRAME move AT 40, 168
END PROC

PROCEDURE drawLines[look AS BYTE]
    DIM cell AS BYTE
    FOR cell = 0 TO cells - 1
        IF inLine(cell) THEN PUT IMAGE tilePicture FRAME board(cell) + look AT xOf[cell], yOf[cell]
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
    key$ = LOWER$(INKEY$)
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

CONST noMove = 255

PROCEDURE moveOfKey
    IF key$ = "" THEN RETURN noMove
    RETURN (BYTE)(INSTR("123456abcdef", key$) - 1)
END PROC

FUNCTION asksToStart = key$ = " " OR (stick AND JOY FIRE) <> 0

' The menu is beside the empty board, so a human's first move also starts the game.
PROCEDURE menu
    DIM before AS BYTE
    drawChoices[]
    LOCATE 1, 21: PRINT "SPACE or fire"
    LOCATE 1, 22: PRINT "to start"
    drawHint["F keys, or joystick 2"]
    drawTurn[]
    REPEAT
        readControls[0]
        before = computer
        IF KEY STATE(KEY F1) THEN computer = nobody
        IF KEY STATE(KEY F3) THEN computer = blue
        IF KEY STATE(KEY F5) THEN computer = red
        IF stick = JOY UP AND computer > nobody THEN DEC computer
        IF stick = JOY DOWN AND computer < red THEN INC computer
        IF computer <> before THEN drawChoices[]
        IF moveOfKey[] <> noMove AND computer <> blue THEN
            PUT KEY key$
            EXIT
        ENDIF
    UNTIL asksToStart[]
END PROC

' Where the cursor goes from each move. It turns the corner between 6 and F.
DIM cursorUp(moves) AS BYTE = #{0, 0, 1, 2, 3, 4,  5, 5, 5, 5, 5, 5}
DIM cursorDown(moves) AS BYTE = #{1, 2, 3, 4, 5, 11,  6, 7, 8, 9, 10, 11}
DIM cursorLeft(moves) AS BYTE = #{11, 11, 11, 11, 11, 11,  6, 6, 7, 8, 9, 10}
DIM cursorRight(moves) AS BYTE = #{0, 1, 2, 3, 4, 5,  7, 8, 9, 10, 11, 5}
DIM cursor AS BYTE
GLOBAL "cursor*"

PROCEDURE moveCursor[move AS BYTE]
    IF move = cursor THEN EXIT PROC
    drawKey[cursor, nobody]
    cursor = move
    drawKey[cursor, player]
END PROC

PROCEDURE humanMove
    DIM move AS BYTE
    drawKey[cursor, player]
    REPEAT
        readControls[JOY UP + JOY DOWN + JOY LEFT + JOY RIGHT]
        SELECT CASE stick
            CASE JOY UP: moveCursor[cursorUp(cursor)]
            CASE JOY DOWN: moveCursor[cursorDown(cursor)]
            CASE JOY LEFT: moveCursor[cursorLeft(cursor)]
            CASE JOY RIGHT: moveCursor[cursorRight(cursor)]
        ENDSELECT
        move = IF(stick AND JOY FIRE, cursor, moveOfKey[])
    UNTIL move <> noMove
    drawKey[cursor, nobody]
    RETURN move
END PROC

PROCEDURE setUpGame
    FILL board WITH nobody
    FILL inLine WITH FALSE
    winners = nobody
    player = blue
    cursor = side - 1
    drawTable[]
END PROC

PROCEDURE playGame
    DIM move AS BYTE
    drawRules[]
    REPEAT
        drawHint[IF(player = computer, "The robot is thinking", "Key, or stick and fire")]
        drawTurn[]
        IF player = computer THEN
            move = computerMove[]
        ELSE
            move = humanMove[]
        ENDIF
        BELL IF(player = blue, NOTE C 5, NOTE G 4), 120
        drawHint[""]
        showLastMove[move]
        showPush[move]
        push[move]
        findLines[]
        player = blue + red - player
    UNTIL winners <> nobody
END PROC

' The lines flash until a player asks for another game.
PROCEDURE showResult
    DIM frames AS BYTE
    PUT IMAGE bannerPicture FRAME resultBanners + winners - 1 AT 0, 80
    CLS 0, 112, 112, 24
    LOCATE 1, 14: PRINT "SPACE or fire"
    LOCATE 1, 15: PRINT "to play again"
    COLOR BORDER YELLOW
    frames = 0
    REPEAT
        IF frames MOD 16 = 0 THEN drawLines[IF(frames AND 16, 0, lit)]
        readControls[0]
        INC frames
    UNTIL asksToStart[]
END PROC

fillRowTables[]
DO
    setUpGame[]
    menu[]
    RANDOMIZE TIMER
    playGame[]
    showResult[]
LOOP
