' A bitmap that the program does not clear is blank, and so is the text screen that it comes back to.
BITMAP ENABLE (320, 200, 2)
WAIT VBL
FOR a = 0 TO 7999: marks = marks OR PEEK($A000 + a): NEXT
FOR a = 1 TO 999: marks = marks OR PEEK($8C00 + a): NEXT
TILEMAP ENABLE
PRINT marks
