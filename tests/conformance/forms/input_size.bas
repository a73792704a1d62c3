' A field of INPUT ends by itself at the size that DEFINE INPUT SIZE sets.
' run: --keys "50:A 70:B 90:C 110:D"
DEFINE INPUT SIZE 3
CLS
INPUT a$
CLS
PRINT "["; a$; "]"
