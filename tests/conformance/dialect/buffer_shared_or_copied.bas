' := shares a buffer; = copies it each time that it runs, and a procedure changes what it is given.
PROCEDURE mark[b AS BUFFER]
  POKE VARPTR(b), PEEK(VARPTR(b)) + 1
END PROC
CLS
master := #[0a0b]
alias := master
FOR pass = 1 TO 2
  work = master
  mark[work]: mark[work]: mark[alias]
  PRINT PEEK(VARPTR(master)); " "; PEEK(VARPTR(work)); " "; PEEK(VARPTR(work) + 1)
NEXT
