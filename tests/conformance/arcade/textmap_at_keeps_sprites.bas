' Sprites keep their shapes when the text screen moves.
CLS
shapes := LOAD ATLAS("assets/two.png") FRAME SIZE (24, 21)
wide = SPRITE(IMAGE(shapes FRAME 0))
thin = SPRITE(IMAGE(shapes FRAME 1))
SPRITE wide AT 200, 100 ENABLE
SPRITE thin AT 400, 100 ENABLE
TEXTMAP AT $A000
TEXTADDRESS = $A000
CLS
