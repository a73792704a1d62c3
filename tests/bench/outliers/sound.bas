' Twenty times, a voice is set up, plays a note and a tone, and is silenced.
CLS
DIM i AS BYTE
POKE $D7FF, 1
FOR i = 1 TO 20
  INSTRUMENT CELESTA ON 1: WAVE 1, 32: ENVELOPE 1, 0, 9, 8, 2
  PLAY 36 + i ON 1: SOUND 400 + i ON 1: SOUND OFF ON 1
NEXT
POKE $D7FF, 2
PRINT "played"
