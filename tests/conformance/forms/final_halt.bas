' After OPTION FINAL HALT the program's screen stays when it runs off its last line.
OPTION FINAL RETURN
OPTION FINAL HALT
CLS
PRINT "still here"
