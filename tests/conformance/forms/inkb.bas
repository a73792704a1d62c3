' INKB takes the first colour if the condition holds and else the second; one left out changes nothing.
CLS
n = 1
INKB n = 1, RED, GREEN: PRINT "a";
INKB n = 2, RED, GREEN: PRINT "b";
INKB n = 1, , BLUE: PRINT "c";
INKB n = 2, , BLUE: PRINT "d"
FOR i = 0 TO 3: PRINT PEEK($D800 + i) AND 15; " ";: NEXT
