' XPEN is twice the VIC's register and YPEN the other as it is; SPEN follows line 0 of port 1, pulled low here by the CIA.
CLS
DISABLE INTERRUPT
idle = SPEN
POKE $DC01, 238: POKE $DC03, 17
pressed = SPEN
POKE $DC03, 0
PRINT idle; " "; pressed
x = PEEK($D013): y = PEEK($D014)
PRINT XPEN = x + x; " "; YPEN = y
