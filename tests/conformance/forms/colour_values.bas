' RGB finds the colours of the palette by their parts, and a mode starts white on black.
CLS
PRINT RGB(0, 0, 0); " "; RGB(255, 255, 255); " "; RGB($68, $37, $2B); " "; RGB($58, $8D, $43); " "; RGB(50, 40, 125)
PRINT PEN DEFAULT; " "; DEFAULT PEN; " "; PAPER DEFAULT; " "; DEFAULT PAPER
