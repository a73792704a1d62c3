REM Three in a row, playing itself: it tries every swap, and clears, drops and refills. Untyped, with GOSUB.
CLS
CONST size = 8, kinds = 6
DIM grid(size, size), doomed(size, size)
DIM seed AS WORD, check AS WORD
x = 0: y = 0: x2 = 0: y2 = 0: atX = 0: atY = 0: lined = 0: worth = 0: gone = 0: points = 0: cascades = 0
POKE $02A7, 57
seed = PEEK($02A7)
GOSUB refill

POKE $D7FF, 1
FOR play = 1 TO 8
    GOSUB resolve
    best = 0: bestX = 0: bestY = 0: bestDown = 0
    FOR y = 0 TO size - 1
        FOR x = 0 TO size - 1
            FOR downward = 0 TO 1
                x2 = x + 1 - downward: y2 = y + downward
                IF x2 < size AND y2 < size THEN
                    GOSUB exchange
                    atX = x: atY = y: GOSUB measure
                    worth = lined
                    atX = x2: atY = y2: GOSUB measure
                    worth = worth + lined
                    GOSUB exchange
                    IF worth > best THEN
                        best = worth: bestX = x: bestY = y: bestDown = downward
                    ENDIF
                ENDIF
            NEXT
        NEXT
    NEXT
    x = bestX: y = bestY: x2 = x + 1 - bestDown: y2 = y + bestDown
    GOSUB exchange
NEXT
POKE $D7FF, 2

FOR r = 0 TO size - 1
    FOR c = 0 TO size - 1
        check = check * 3 + grid(r, c)
    NEXT
NEXT
PRINT points
PRINT cascades
PRINT check
HALT

exchange:
    held = grid(y, x)
    grid(y, x) = grid(y2, x2)
    grid(y2, x2) = held
RETURN

measure:
    kind = grid(atY, atX): lined = 0
    first = atX: last = atX
    WHILE first > 0
        EXIT IF grid(atY, first - 1) <> kind
        first = first - 1
    WEND
    WHILE last < size - 1
        EXIT IF grid(atY, last + 1) <> kind
        last = last + 1
    WEND
    IF last - first >= 2 THEN lined = last - first + 1
    first = atY: last = atY
    WHILE first > 0
        EXIT IF grid(first - 1, atX) <> kind
        first = first - 1
    WEND
    WHILE last < size - 1
        EXIT IF grid(last + 1, atX) <> kind
        last = last + 1
    WEND
    IF last - first >= 2 THEN lined = lined + last - first + 1
RETURN

resolve:
    combo = 0
    DO
        gone = 0
        FOR atY = 0 TO size - 1
            FOR atX = 0 TO size - 1
                GOSUB measure
                doomed(atY, atX) = lined
                IF lined > 0 THEN gone = gone + 1
            NEXT
        NEXT
        EXIT IF gone = 0
        combo = combo + 1: cascades = cascades + 1
        points = points + gone * combo * 10
        FOR c = 0 TO size - 1
            lowest = size - 1
            FOR r = size - 1 TO 0 STEP -1
                kept = grid(r, c)
                grid(r, c) = 0
                IF doomed(r, c) = 0 THEN
                    grid(lowest, c) = kept
                    lowest = lowest - 1
                ENDIF
            NEXT
        NEXT
        GOSUB refill
    LOOP
RETURN

refill:
    FOR r = 0 TO size - 1
        FOR c = 0 TO size - 1
            IF grid(r, c) = 0 THEN
                seed = seed * 5 + 13849
                grid(r, c) = 1 + (seed / 256) MOD kinds
            ENDIF
        NEXT
    NEXT
RETURN
