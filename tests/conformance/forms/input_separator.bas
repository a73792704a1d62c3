' DEFINE INPUT SEPARATOR makes the space end a field.
' run: --keys "50:A 70:B 90:SPACE 110:C 130:RETURN"
DEFINE INPUT SEPARATOR 32
CLS
INPUT a$, b$
CLS
PRINT "["; a$; "]["; b$; "]"
