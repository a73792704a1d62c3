' An index that the body sets to the edge of its type has passed the limit, whatever the step.
CLS
DIM b AS BYTE
FOR b = 0 TO 20 STEP 3
  INC up: IF b = 6 THEN b = 255
  EXIT IF up > 9
NEXT
FOR b = 255 TO 200 STEP -4
  INC down: IF b = 251 THEN b = 0
  EXIT IF down > 9
NEXT
FOR i = -32768 TO 0 STEP 3
  INC wrapped: DEC i
NEXT
FOR b = 0 TO 20 STEP 3
  INC back: IF back = 2 THEN b = 0
NEXT
PRINT up; " "; down; " "; wrapped; " "; back
