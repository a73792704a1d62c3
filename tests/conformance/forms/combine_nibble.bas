' COMBINE NIBBLE takes the low half first, as in ugbc; the manual has it the other way round.
CLS
a = 3: b = 10
PRINT COMBINE NIBBLE(a, b); " "; COMBINE NIBBLE(15, 0); " "; COMBINE NIBBLE(0, 1)
