' Tests of ranges, distances and fixed-point numbers, near zero and across all of an INTEGER.
' Each line prints the sum of the passes in which its condition held.
CLS
DIM hits(10) AS WORD
DIM n AS WORD, u AS WORD, x AS INTEGER, w AS INTEGER, y AS BYTE, s AS SIGNED BYTE
POKE $02A7, 3
y = PEEK($02A7)
FOR n = 0 TO 911
    IF n < 400 THEN
        u = n - 100
    ELSE
        u = n * 129
    ENDIF
    x = u
    s = n
    w = s
    w = w + 3
    IF x < 0 OR x > 39 THEN hits(0) = hits(0) + n
    IF x < 300 AND x >= 0 THEN hits(1) = hits(1) + n
    IF w >= 0 AND w < 100 THEN hits(2) = hits(2) + n
    IF ABS(x / 16 - y) < 8 THEN hits(3) = hits(3) + n
    IF ABS(y - x / 8) > 5 THEN hits(4) = hits(4) + n
    IF ABS(x / 4) <= 20 THEN hits(5) = hits(5) + n
    IF ABS(x / 2 - s) < 30 THEN hits(6) = hits(6) + n
    IF u / 32 < 9 THEN hits(7) = hits(7) + n
    IF ((x / 16 + y) / 8 AND 255) > 200 THEN hits(8) = hits(8) + n
    IF ((x / 64 + y) / 8 AND 255) > 200 THEN hits(9) = hits(9) + n
NEXT
FOR n = 0 TO 9
    PRINT hits(n)
NEXT
