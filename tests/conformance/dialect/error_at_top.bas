' ERROR prints at the top left.
LOCATE 5, 5
ERROR "boo"
