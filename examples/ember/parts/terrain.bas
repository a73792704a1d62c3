' Which parts of the map are solid. The class of a tile, set in Tiled, gives its outline.

PROCEDURE shipHitsGround
  DIM across AS BYTE, down AS BYTE
  ' The middle of the ship, within its tile.
  across = (camera + shipX + 12 - mapLeft) AND 15
  down = (shipY + 10 - mapTop) AND 15
  SELECT CASE TILE KIND(map, TILE UNDER(ship, 12, 10))
    CASE KIND("rock"): RETURN TRUE
    CASE KIND("rise"): RETURN across + down > 15
    CASE KIND("fall"): RETURN down > across
    CASE KIND("roof rise"): RETURN across + down < 15
    CASE KIND("roof fall"): RETURN down < across
    CASE KIND("spire"): RETURN (across > 3) AND (across < 12)
  ENDSELECT
END PROC[FALSE]

FUNCTION isInRock[it AS MSPRITE] = TILE KIND(map, TILE UNDER(it, 12, 10)) = KIND("rock")
