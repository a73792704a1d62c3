' New tasks take the slots of ended ones that nothing names, so RESPAWN still finds its own.
GLOBAL heroes, shots
CLS
PARALLEL PROCEDURE hero: INC heroes: END PROC
PARALLEL PROCEDURE bullet: INC shots: END PROC
h = SPAWN hero
FOR i = 1 TO 40: SPAWN bullet: RUN PARALLEL: NEXT
RESPAWN h: RUN PARALLEL
PRINT heroes; " "; shots
