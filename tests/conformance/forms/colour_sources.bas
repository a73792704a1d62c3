' With implicit colours, 1 is the ink of HIRES or MOD; with explicit ones it is white again.
DEFINE COLOR IMPLICIT
HIRES RED, BLACK
PLOT 0, 0, 1
MOD GREEN, BLACK
PLOT 8, 0, 1
DEFINE COLOR EXPLICIT
PLOT 16, 0, 1
a = PEEK($8C00) \ 16: b = PEEK($8C01) \ 16: c = PEEK($8C02) \ 16
TILEMAP ENABLE
CLS
PRINT a; " "; b; " "; c
