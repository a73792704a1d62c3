' Two strings are joined into a variable that is one of them, both, or neither.
DIM a$(3)
CLS
POKE $02A7, 65
x$ = CHR$(PEEK($02A7)) + "b": y$ = x$ + "cd": a$(1) = y$ + x$
PRINT a$(1)
y$ = x$ + y$: PRINT y$
y$ = RIGHT$(y$, 2) + LEFT$(y$, 1): PRINT y$
y$ = RIGHT$(y$, 2) + x$: PRINT y$
a$(1) = a$(1) + a$(1): PRINT a$(1)
a$(2) = a$(0) + a$(0): PRINT LEN(a$(2))
FOR i = 1 TO 40: a$(1) = a$(1) + y$: a$(2) = a$(1) + a$(1): NEXT
PRINT LEN(a$(1)); " "; LEN(a$(2)); " "; RIGHT$(a$(2), 5)
