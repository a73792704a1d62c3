' Strings and records belong to each call too, as does what a statement holds while it makes one.
TYPE box
  size AS INTEGER
  name AS STRING
END TYPE
RECURSIVE PROCEDURE reversed[s$]
  IF LEN(s$) > 1 THEN RETURN reversed[MID(s$, 2)] + LEFT(s$, 1)
END PROC[s$]
RECURSIVE PROCEDURE hanoi[n, source$, target$, spare$]
  EXIT PROC IF n = 0
  hanoi[n - 1, source$, spare$, target$]
  PRINT source$; target$; " ";
  hanoi[n - 1, spare$, target$, source$]
END PROC
RECURSIVE PROCEDURE orders[done$, rest$]
  IF rest$ = "" THEN PRINT done$; " ";
  FOR i = 1 TO LEN(rest$)
    others$ = LEFT(rest$, i - 1) + MID(rest$, i + 1)
    orders[done$ + MID(rest$, i, 1), others$]
  NEXT
END PROC
FUNCTION pair[a$, b$] = "(" + a$ + b$ + ")"
RECURSIVE PROCEDURE tree[n]
  IF n = 0 THEN RETURN "."
END PROC[pair[STR(n) + tree[n - 1], tree[n - 1]]]
RECURSIVE PROCEDURE ladder[n]
END PROC[IF(n = 0, "a", ladder[n - 1] + "b")]
RECURSIVE PROCEDURE nest[outer AS box]
  DIM inner AS box
  PRINT inner.size; inner.name;
  inner.size = outer.size - 1: inner.name = outer.name + "x"
  IF inner.size > 0 THEN nest[inner]
  PRINT " "; outer.size; inner.name;
END PROC

PRINT reversed["stressed"]
hanoi[3, "a", "c", "b"]: PRINT
orders["", "abc"]: PRINT
PRINT tree[3]
PRINT ladder[3]
DIM first AS box
first.size = 3: first.name = "b"
nest[first]
