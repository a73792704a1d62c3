' LINE with a dash draws a line, rubs one out with PRESET, and draws a box with B and a bar with BF.
OPTION CLIP ON
DEFINE PAINT BUFFER 256
BITMAP ENABLE (320, 200, 2)
CLS
INK WHITE
LINE (0, 0) - (7, 0), PSET
LINE (2, 0) - (3, 0), PRESET
LINE (8, 0) - (11, 0), PSET
LINE - (11, 2), PSET
LINE (16, 0) - (20, 2), PSET, B
LINE (24, 0) - (28, 3), PSET, BF
DIM seen(12) AS BYTE
FOR i = 0 TO 11: seen(i) = PEEK($A000 + (i AND 3) * 8 + i \ 4): NEXT
TILEMAP ENABLE
CLS
FOR i = 0 TO 11
    PRINT seen(i); " ";
    IF (i AND 3) = 3 THEN PRINT
NEXT
