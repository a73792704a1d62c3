' A product and a quotient of NUMBERs of eight bytes.
CLS
DEFINE NUMBER BYTES 8
DIM first AS NUMBER, second AS NUMBER, product AS NUMBER, quotient AS NUMBER
first = 1234567890: second = 98765
POKE $D7FF, 1
product = second * first
quotient = first / second
POKE $D7FF, 2
PRINT product; " "; quotient
