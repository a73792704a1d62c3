' The bitmap is at $A000 and the text at $8400; text goes to a new TEXTADDRESS without being shown.
CLS
shown = TEXTADDRESS
POKE $8800, 0
TEXTADDRESS = $8800
PRINT "7"
moved = TEXTADDRESS
TEXTADDRESS = shown
PRINT HEX$(BITMAPADDRESS); " "; HEX$(shown); " "; HEX$(moved); " "; PEEK($8800)
