' A small picture is put on the text screen twenty times.
CLS
tile := LOAD IMAGE("square.png")
POKE $D7FF, 1
FOR i = 0 TO 19: PUT IMAGE tile AT 16 * i, 8 * i: NEXT
POKE $D7FF, 2
