' The board on the left of the screen, and a panel on the right.

logoPicture := LOAD IMAGE("engine/logo.png")
digitPicture := LOAD ATLAS("engine/digits.png") FRAME SIZE (8, 16)
bannerPicture := LOAD ATLAS("engine/banners.png") FRAME SIZE (112, 16)
GLOBAL "*Picture"

CONST panelLeft = 208, panelColumn = panelLeft / 8

' Banners 0 and 1 say who plays.
CONST gameOverBanner = 2, pausedBanner = 3

' What the screen shows in each cell, so that only changes are drawn.
DIM shown(256) AS BYTE
GLOBAL shown

' Draws a cell of a board whose centre is at this column and row of characters.
PROCEDURE drawCell[cell AS BYTE, pattern AS BYTE, centreX AS BYTE, centreY AS BYTE]
    DIM column AS BYTE, x AS BYTE, y AS BYTE
    column = cell \ 16
    x = centreX + 2 * (column - 7)
    y = centreY + 2 * ((cell AND 15) - 7) + column - 7
    PUT IMAGE cellPicture FRAME pattern AT 8 * x, 8 * y
END PROC

PROCEDURE drawBoard
    DIM i AS BYTE, cell AS BYTE
    FOR i = 0 TO cellCount - 1
        cell = cellList(i)
        IF shown(cell) <> board(cell) THEN
            shown(cell) = board(cell)
            drawCell[cell, board(cell), 12, 11]
        ENDIF
    NEXT
END PROC

PROCEDURE drawNextPiece
    DIM place AS BYTE, pattern AS BYTE, i AS BYTE
    FOR place = 0 TO places - 1
        pattern = vacant
        FOR i = 0 TO nextSize - 1
            IF nextPlace(i) = place THEN pattern = nextPattern(i)
        NEXT
        drawCell[centre + placeOffset(place), pattern, panelColumn + 6, 10]
    NEXT
END PROC

PROCEDURE drawNumber[number AS DWORD, digits AS BYTE, x, y]
    DIM i AS BYTE
    FOR i = 1 TO digits
        PUT IMAGE digitPicture FRAME number MOD 10 AT x + 8 * (digits - i), y
        number = number / 10
    NEXT
END PROC

PROCEDURE drawScore
    drawNumber[score, 7, panelLeft, 152]
    drawNumber[level, 2, panelLeft + 88, 152]
END PROC

' The high score is in the corner that the board leaves free.
PROCEDURE drawHighScore[points AS DWORD]
    drawNumber[points, 7, 8, 8]
END PROC

PROCEDURE drawNewRecord
    PEN YELLOW
    LOCATE 1, 0: PRINT "New record!";
    PEN LIGHT GRAY
END PROC

PROCEDURE drawBanner[banner AS BYTE]
    PUT IMAGE bannerPicture FRAME banner AT panelLeft, 176
END PROC

PROCEDURE write[row AS BYTE, words AS STRING]
    LOCATE panelColumn + (14 - LEN(words)) / 2, row
    PRINT words;
END PROC

' The bottom line of the screen says which controls work.
PROCEDURE drawHint[words AS STRING]
    CLS 0, 192, 320, 8
    LOCATE 0, 24: CENTER words;
END PROC

PROCEDURE clearPanel
    CLS panelLeft, 40, 112, 128
END PROC

PROCEDURE drawScreen
    CLS BLACK
    FILL shown WITH wall
    drawBoard[]
    PUT IMAGE logoPicture AT panelLeft, 0
    PEN LIGHT BLUE
    write[3, ruleName]
    PEN LIGHT GRAY
    LOCATE 1, 0: PRINT "High score";
END PROC
