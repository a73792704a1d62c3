' Without NEWLINE the cursor stays behind centred text; with it, it goes to the next row.
CLS
DEFINE CENTER WITHOUT NEWLINE
CENTER "ab"
PRINT "!"
DEFINE CENTER WITH NEWLINE
CENTER "cd"
PRINT "!"
