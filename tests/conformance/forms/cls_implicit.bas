' After DEFINE CLS IMPLICIT the program starts on a clear screen, with no CLS of its own.
DEFINE CLS IMPLICIT
PRINT PEEK($8400); " "; PEEK($87E7)
