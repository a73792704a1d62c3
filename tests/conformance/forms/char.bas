' CHAR copies a character of the font to the cell that holds a pixel, in the colour of a source.
DEFINE COLOR IMPLICIT
HIRES GREEN, BLACK
CHAR 19, 10, 56, 1, 1
LOCATE 0, 0: PRINT "8";
same = 0
FOR row = 0 TO 7
    IF PEEK($A150 + row) = PEEK($A000 + row) THEN INC same
NEXT
drawn = PEEK($A153) <> 0
colour = PEEK($8C2A) \ 16
TILEMAP ENABLE
CLS
PRINT same; " "; drawn; " "; colour
