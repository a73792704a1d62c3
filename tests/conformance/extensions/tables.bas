' A list with FOR is worked out by the compiler. A FLOAT goes to the nearest integer.
i = 77
DIM sine(256) AS SIGNED BYTE = #{127 * SIN(i * PI / 128) FOR i = 0 TO 255}
PRINT sine(0); " "; sine(1); " "; sine(32); " "; sine(64); " "; sine(128); " "; sine(192); " "; i
FOR n = 0 TO 127: area = area + sine(n): NEXT: PRINT area
DEGREE
DIM cosine() = #{100 * COS(a) FOR a = 0 TO 180 STEP 60}
DIM exact() AS FLOAT = #{SIN(a), TAN(a / 4) FOR a = 180 TO 180}
PRINT cosine(0); " "; cosine(1); " "; cosine(2); " "; cosine(3); " "; exact(0); " "; exact(1)
DIM rows() AS WORD = #{$C000 + 40 * y FOR y = 24 TO 0 STEP -1}
PRINT UBOUND(rows); " "; rows(0); " "; rows(24)
DIM far(4, 5) AS BYTE = #{SQR(x * x + y * y) FOR y = 0 TO 3 FOR x = 0 TO 4}
PRINT far(3, 4); far(0, 4); far(2, 2)
DIM mixed() = #{n AND 6, 2 ^ n, IF(n = 0, 0, 60 / n), ABS(n - 2.6), INT(n * 0.9) FOR n = 0 TO 3 STEP 3}
FOR n = 0 TO 9: PRINT mixed(n); " ";: NEXT: PRINT
DIM curves() = #{440 * 2 ^ (n / 12.0), 100 * LOG(n), EXP(n / 7.0), SQR(n + 0.0), MAX(n / 2.0, 5) FOR n = 7 TO 7}
FOR n = 0 TO 4: PRINT curves(n); " ";: NEXT: PRINT
TYPE step
  dx AS SIGNED BYTE
  dy AS INTEGER
END TYPE
DIM steps() AS step = #{-n, 1000 * n FOR n = 1 TO 3}
PRINT steps(2).dx; " "; steps(2).dy
ARRAY cosine = #{x FOR y = 1 TO 2 FOR x = y TO y + 1}
PRINT cosine(0); cosine(1); cosine(2); cosine(3)
