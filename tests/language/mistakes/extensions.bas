CONTINUE
DO: CONTINUE 2: LOOP
SELECT CASE 4
  CASE 5 TO 3
  CASE 1, "two"
  CASE 1 TO "two"
ENDSELECT
late["one"]
PRINT silent[]
PRINT made[]
DIM a() = #{60 / i FOR i = -2 TO 2}
DIM b() AS BYTE = #{100 * i FOR i = 0 TO 9}
DIM c() = #{LOG(i) FOR i = 0 TO 9}
DIM d() = #{RND(i) FOR i = 5 TO 9}
DIM e() = #{i FOR i = 0 TO 9 STEP 0}
DIM f() = #{i FOR i = 9 TO 0}
DIM g() = #{i FOR i = 0 TO 0.5}
TYPE ship
  n AS INTEGER
END TYPE
PROCEDURE late[n]
END PROC
PROCEDURE silent
END PROC
PROCEDURE made
  DIM h AS ship
END PROC[h]
RECURSIVE PROCEDURE search
  DIM moves(8)
END PROC
PROCEDURE ping[n]
  pong[]
END PROC
PROCEDURE pong
  ping[1]
END PROC
OPTION CALL AS GOTO
RECURSIVE PROCEDURE never
END PROC
