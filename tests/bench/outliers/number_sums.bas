' Thirty times, three sums and a comparison of NUMBERs of eight bytes.
CLS
DEFINE NUMBER BYTES 8
DIM first AS NUMBER, second AS NUMBER
second = 1000
POKE $D7FF, 1
FOR i = 1 TO 30
  first = first + second: second = second + first - i
  IF first < second THEN INC ordered
NEXT
POKE $D7FF, 2
PRINT first; " "; ordered
