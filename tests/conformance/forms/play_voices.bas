' PLAY with three values takes the voices first and the duration last: 600 ms are 30 ticks on PAL.
DEFINE AUDIO TARGET SID
CLS
start = TIMER
PLAY 4, 57, 600
took = TIMER - start
PRINT RANGE(took * 50 / TICKS PER SECOND, 29, 33); " "; VOLUME MIN; " "; VOLUME MAX
