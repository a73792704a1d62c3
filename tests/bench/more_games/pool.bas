REM Pool: balls in fixed point roll, slow down, rebound from cushions and from each other, and drop into pockets.
CLS
CONST balls = 8, length = 4800, breadth = 2400, across = 160
TYPE ball
    x AS INTEGER
    y AS INTEGER
    vx AS INTEGER
    vy AS INTEGER
    sunk AS BYTE
END TYPE
DIM table(balls) AS ball
DIM pocketX(6) AS INTEGER = #{0, 2400, 4800, 0, 2400, 4800}
DIM pocketY(6) AS INTEGER = #{0, 0, 0, 2400, 2400, 2400}
DIM knocks AS WORD, potted AS WORD, check AS WORD
DIM n AS BYTE, other AS BYTE, shot AS BYTE, rolling AS BYTE, offset AS BYTE
GLOBAL table, pocketX, pocketY, knocks, potted

PROCEDURE slowed[v AS INTEGER]
    IF v > 0 THEN RETURN v - v / 32 - 1
    IF v < 0 THEN RETURN v + (-v) / 32 + 1
    RETURN 0
END PROC

PROCEDURE cushion[k AS BYTE]
    DIM p AS BYTE
    FOR p = 0 TO 5
        IF ABS(table(k).x - pocketX(p)) < 300 AND ABS(table(k).y - pocketY(p)) < 300 THEN
            table(k).vx = 0: table(k).vy = 0
            IF k = 0 THEN
                table(k).x = 1200: table(k).y = 1200
            ELSE
                table(k).sunk = 1
                INC potted
            ENDIF
            EXIT PROC
        ENDIF
    NEXT
    IF table(k).x < 0 OR table(k).x > length THEN
        table(k).vx = -table(k).vx
        table(k).x = table(k).x + table(k).vx
    ENDIF
    IF table(k).y < 0 OR table(k).y > breadth THEN
        table(k).vy = -table(k).vy
        table(k).y = table(k).y + table(k).vy
    ENDIF
END PROC

PROCEDURE travelled[k AS BYTE]
    IF table(k).vx = 0 AND table(k).vy = 0 THEN RETURN 0
    table(k).x = table(k).x + table(k).vx
    table(k).y = table(k).y + table(k).vy
    IF table(k).x < 0 OR table(k).x > length OR table(k).y < 0 OR table(k).y > breadth THEN cushion[k]
    table(k).vx = slowed[table(k).vx]
    table(k).vy = slowed[table(k).vy]
    RETURN 1
END PROC

PROCEDURE knock[a AS BYTE, b AS BYTE]
    DIM dx AS INTEGER, dy AS INTEGER, closing AS INTEGER, push AS INTEGER
    dx = table(b).x - table(a).x
    IF ABS(dx) >= across THEN EXIT PROC
    dy = table(b).y - table(a).y
    IF ABS(dy) >= across THEN EXIT PROC
    dx = dx / 16: dy = dy / 16
    IF dx * dx + dy * dy > 100 THEN EXIT PROC
    closing = (table(a).vx - table(b).vx) * dx + (table(a).vy - table(b).vy) * dy
    IF closing <= 0 THEN EXIT PROC
    closing = closing / 8
    push = (closing * dx) / 16
    table(a).vx = table(a).vx - push: table(b).vx = table(b).vx + push
    push = (closing * dy) / 16
    table(a).vy = table(a).vy - push: table(b).vy = table(b).vy + push
    INC knocks
END PROC

POKE $02A7, 15
offset = PEEK($02A7)
table(0).x = 1200: table(0).y = 1200
FOR n = 1 TO balls - 1
    table(n).x = 3000 + (n / 2) * 170
    table(n).y = 1050 + (n AND 1) * 200 + offset
NEXT

POKE $D7FF, 1
FOR shot = 1 TO 8
    other = shot AND 7
    IF other = 0 OR table(other).sunk THEN other = 1
    table(0).vx = (table(other).x - table(0).x) / 8
    table(0).vy = (table(other).y - table(0).y) / 8
    REPEAT
        rolling = 0
        FOR n = 0 TO balls - 1
            IF travelled[n] THEN
                rolling = 1
                FOR other = 0 TO balls - 1
                    IF other <> n AND table(other).sunk = 0 THEN knock[n, other]
                NEXT
            ENDIF
        NEXT
    UNTIL rolling = 0
NEXT
POKE $D7FF, 2

FOR n = 0 TO balls - 1
    check = check * 3 + table(n).x + table(n).y
NEXT
PRINT knocks
PRINT potted
PRINT check
