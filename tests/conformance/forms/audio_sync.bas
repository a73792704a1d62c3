' BOOM waits for its 600 ms after DEFINE AUDIO SYNC, and not after ASYNC.
CLS
DEFINE AUDIO SYNC
start = TIMER
BOOM 600 MS
took = TIMER - start
PRINT RANGE(took * 50 / TICKS PER SECOND, 29, 33)
DEFINE AUDIO ASYNC
start = TIMER
BOOM 600 MS
took = TIMER - start
PRINT took < 2
