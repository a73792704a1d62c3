' TILEMAP INDEX is the number in the map's file less 1, or 255 for an empty cell.
BITMAP ENABLE (320, 200, 2)
map := LOAD TILEMAP("assets/dashes.tmx")
a = TILEMAP INDEX(map, 2, 0): b = TILEMAP INDEX(map, 0, 1): c = TILEMAP INDEX(map, 1, 1, 0)
d = TILEMAP INDEX(map, 1, 0, 1): e = TILEMAP INDEX(map, 1, 1, 1)
TILEMAP ENABLE
CLS
PRINT a; " "; b; " "; c; " "; d; " "; e
