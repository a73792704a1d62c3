' A tileset on the disk is as large as the same one loaded; a map takes a byte for each cell of its two 3x2 layers.
BITMAP ENABLE (320, 200, 2)
STORAGE "tiles"
    TILESET "assets/dashes.tsx" AS "set" TO set
    TILEMAP "assets/dashes.tmx" AS "map" TO map
END STORAGE
loaded := LOAD TILESET("assets/dashes.tsx")
TILEMAP ENABLE
CLS
PRINT FILE SIZE("set") = SIZE(loaded); " "; TILE COUNT(set)
PRINT FILE SIZE("map"); " "; TILEMAP WIDTH(map); " "; TILEMAP HEIGHT(map)
