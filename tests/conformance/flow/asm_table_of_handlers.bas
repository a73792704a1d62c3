' A handler reaches BASIC strings and arithmetic through other assembly and a table of addresses.
' run: --frames 900
CLS
EVERY 1 TICKS GOSUB beat
EVERY ON
FOR i = 1 TO 1000
  a$ = "n" + STR$(i) + "!"
  IF VAL(MID$(a$, 2)) <> (i * 77) / 77 THEN INC wrong
NEXT
EVERY OFF
PRINT wrong; " "; beats > 50
END
beat:
  ASM JSR dispatch
  EVERY ON
RETURN
work:
  INC beats
  b$ = STR$((beats * 91) / (beats + 3)) + "?" + STR$(beats)
  POKE $6000, LEN(b$)
RETURN
BEGIN ASM
dispatch:
    jmp (vector)
    .align 2
vector:
    .word work
END ASM
