; Zero-page cells that inline assembly written for ugbc may borrow by name.

;;; zeropage TMPPTR 2 working
;;; zeropage TMPPTR2 2 working

;;; zeropage MATHPTR0 9 working

;;; equates
MATHPTR1 = MATHPTR0+1
MATHPTR2 = MATHPTR0+2
MATHPTR3 = MATHPTR0+3
MATHPTR4 = MATHPTR0+4
MATHPTR5 = MATHPTR0+5
MATHPTR6 = MATHPTR0+6
MATHPTR7 = MATHPTR0+7
MATHPTR8 = MATHPTR0+8
