' The KERNAL prints where PRINT has got to, and PRINT goes on from there.
DECLARE SYSTEM PROC send AT $FFD2 (code AS BYTE ON REG(A))
CLS
PRINT "one"
PRINT "t";
send[87]
PRINT "o";
send[13]
PRINT "three"
