' GRAPHIC shows a clear hires bitmap with a black border, and NRM goes back to text without extended colours.
COLOR BORDER RED
POKE $A100, 255
GRAPHIC
a = PEEK($D011) AND 96: b = PEEK($D016) AND 16: c = PEEK($A100): d = PEEK($D020) AND 15
POKE $D011, $7B
NRM
e = PEEK($D011) AND 96
CLS
PRINT a; " "; b; " "; c; " "; d; " "; e
