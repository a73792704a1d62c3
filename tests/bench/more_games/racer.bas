REM A race seen from above: cars in records steer for gates by a table of sines, brake behind each other, and are ranked.
CLS
CONST cars = 6, gates = 8
TYPE car
    x AS INTEGER
    y AS INTEGER
    passed AS WORD
    angle AS BYTE
    pace AS BYTE
    limit AS BYTE
END TYPE
DIM field(cars) AS car
DIM order(cars) AS BYTE
DIM gateX(gates) AS INTEGER = #{640, 2400, 4200, 4500, 3000, 2200, 900, 400}
DIM gateY(gates) AS INTEGER = #{500, 300, 600, 2300, 2700, 1600, 2600, 1500}
DIM arc(9) AS BYTE = #{0, 3, 6, 9, 11, 13, 15, 16, 16}
DIM sine(32) AS SIGNED BYTE
DIM tick AS WORD, overtakes AS WORD, brakes AS WORD, check AS WORD
DIM n AS BYTE, lead AS BYTE
GLOBAL field, order, gateX, gateY, sine, overtakes, brakes

PROCEDURE bearing[dx AS INTEGER, dy AS INTEGER]
    DIM wide AS INTEGER, tall AS INTEGER, way AS BYTE
    wide = ABS(dx): tall = ABS(dy)
    IF tall < wide / 4 THEN
        way = 0
    ELSE IF tall < wide - wide / 4 THEN
        way = 2
    ELSE IF wide < tall / 4 THEN
        way = 8
    ELSE IF wide < tall - tall / 4 THEN
        way = 6
    ELSE
        way = 4
    ENDIF
    IF dx < 0 THEN way = 16 - way
    IF dy < 0 THEN way = 32 - way
    RETURN way AND 31
END PROC

PROCEDURE steer[k AS BYTE]
    DIM gate AS BYTE, swing AS BYTE
    DIM dx AS INTEGER, dy AS INTEGER
    gate = field(k).passed AND 7
    dx = gateX(gate) - field(k).x
    dy = gateY(gate) - field(k).y
    IF ABS(dx) < 256 AND ABS(dy) < 256 THEN field(k).passed = field(k).passed + 1
    swing = bearing[dx, dy]
    swing = (swing - field(k).angle) AND 31
    IF swing >= 16 THEN
        field(k).angle = (field(k).angle + 31) AND 31
    ELSE IF swing > 0 THEN
        field(k).angle = (field(k).angle + 1) AND 31
    ENDIF
    IF swing > 3 AND swing < 29 THEN
        IF field(k).pace > 20 THEN field(k).pace = field(k).pace - 3
    ELSE IF field(k).pace < field(k).limit THEN
        field(k).pace = field(k).pace + 1
    ENDIF
END PROC

PROCEDURE drive[k AS BYTE]
    DIM push AS INTEGER
    push = sine((field(k).angle + 8) AND 31) * field(k).pace
    field(k).x = field(k).x + push / 16
    push = sine(field(k).angle) * field(k).pace
    field(k).y = field(k).y + push / 16
END PROC

PROCEDURE follow[k AS BYTE, ahead AS BYTE]
    IF ABS(field(ahead).x - field(k).x) < 96 AND ABS(field(ahead).y - field(k).y) < 96 THEN
        IF field(k).pace > field(ahead).pace THEN
            field(k).pace = field(k).pace - 2
            INC brakes
        ENDIF
    ENDIF
END PROC

PROCEDURE rank
    DIM place AS BYTE, front AS BYTE, behind AS BYTE
    FOR place = 1 TO cars - 1
        front = order(place - 1): behind = order(place)
        IF field(behind).passed > field(front).passed THEN
            order(place - 1) = behind: order(place) = front
            INC overtakes
        ELSE
            follow[behind, front]
        ENDIF
    NEXT
END PROC

POKE $02A7, 40
lead = PEEK($02A7)
FOR n = 0 TO 8
    sine(n) = arc(n): sine(16 - n) = arc(n)
    sine(16 + n) = -arc(n): sine((32 - n) AND 31) = -arc(n)
NEXT
FOR n = 0 TO cars - 1
    order(n) = n
    field(n).x = 900 - n * 100
    field(n).y = 400 + (n AND 1) * 150
    field(n).passed = 1
    field(n).limit = lead + n * 4
NEXT

POKE $D7FF, 1
FOR tick = 1 TO 300
    FOR n = 0 TO cars - 1
        steer[n]
        drive[n]
    NEXT
    rank[]
NEXT
POKE $D7FF, 2

FOR n = 0 TO cars - 1
    check = check * 3 + field(n).x + field(n).y + field(n).passed + order(n)
NEXT
PRINT overtakes
PRINT brakes
PRINT check
