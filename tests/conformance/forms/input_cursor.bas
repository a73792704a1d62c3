' While INPUT waits, the character of DEFINE INPUT CURSOR stands after what has been typed.
' run: --keys "50:A 70:B"
DEFINE INPUT CURSOR 42
CLS
INPUT a$
