' DEFINE TASK COUNT makes room for more tasks than the usual 16.
DEFINE TASK COUNT 20
CLS
GLOBAL runs
runs = 0
PARALLEL PROCEDURE tally
    INC runs
END PROC
FOR i = 1 TO 20: t = SPAWN tally: NEXT
FOR i = 1 TO 3: RUN PARALLEL: NEXT
PRINT runs
