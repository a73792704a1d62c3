REM Frogs cross lanes of lorries and logs, looking before each hop. The code is untyped, so all its numbers are INTEGERs.
CLS
CONST lanes = 8, perLane = 3, frogs = 4, span = 448
DIM place(lanes, perLane)
DIM pace(lanes) = #{2, -3, 1, -2, 2, -1, 3, -2}
DIM extent(lanes) = #{40, 24, 56, 32, 80, 64, 96, 72}
DIM frogX(frogs), frogLane(frogs), pause(frogs)
DIM crossed, lost, tick, f, l, i, check AS WORD
GLOBAL place, pace, extent, frogX, frogLane, pause, crossed, lost

PROCEDURE traffic
    DIM l, i, x
    FOR l = 0 TO lanes - 1
        FOR i = 0 TO perLane - 1
            x = place(l, i) + pace(l)
            IF x >= span - 100 THEN x = x - span
            IF x < -100 THEN x = x + span
            place(l, i) = x
        NEXT
    NEXT
END PROC

PROCEDURE safe[l, x]
    DIM i, touches
    IF l < 0 OR l >= lanes THEN RETURN 1
    touches = 0
    FOR i = 0 TO perLane - 1
        IF x + 12 > place(l, i) AND x < place(l, i) + extent(l) THEN touches = 1
    NEXT
    IF l < lanes / 2 THEN RETURN 1 - touches
    RETURN touches
END PROC

PROCEDURE restart[f]
    frogX(f) = 80 + f * 48
    frogLane(f) = -1
END PROC

PROCEDURE hop[f]
    DIM l, x
    l = frogLane(f): x = frogX(f)
    IF l >= lanes / 2 THEN x = x + pace(l)
    IF x < 0 OR x > 308 OR safe[l, x] = 0 THEN
        INC lost
        restart[f]
        EXIT PROC
    ENDIF
    IF pause(f) > 0 THEN
        pause(f) = pause(f) - 1
    ELSE IF safe[l + 1, x] THEN
        INC l
        pause(f) = 3 + f
    ENDIF
    frogLane(f) = l: frogX(f) = x
    IF l = lanes THEN
        INC crossed
        restart[f]
    ENDIF
END PROC

POKE $02A7, 23
FOR l = 0 TO lanes - 1
    FOR i = 0 TO perLane - 1
        place(l, i) = i * 140 + ((PEEK($02A7) * l) AND 63) - 90
    NEXT
NEXT
FOR f = 0 TO frogs - 1
    restart[f]
NEXT

POKE $D7FF, 1
FOR tick = 1 TO 300
    traffic[]
    FOR f = 0 TO frogs - 1
        hop[f]
    NEXT
NEXT
POKE $D7FF, 2

FOR f = 0 TO frogs - 1
    check = check * 7 + frogX(f) + frogLane(f)
NEXT
PRINT crossed
PRINT lost
PRINT check
