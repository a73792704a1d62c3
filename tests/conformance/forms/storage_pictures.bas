' A picture on the disk is as large as the same one loaded, and its target has the picture's shape.
BITMAP ENABLE (320, 200, 2)
STORAGE "pictures"
    IMAGE "assets/dashes.png" AS "whole" TO whole
    ATLAS "assets/dashes.png" AS "row" FRAME SIZE(8, 8) TO row
    SEQUENCE "assets/dashes.png" AS "grid" FRAME SIZE(8, 8) TO grid
END STORAGE
image := LOAD IMAGE("assets/dashes.png")
atlas := LOAD ATLAS("assets/dashes.png") FRAME SIZE(8, 8)
sequence := LOAD SEQUENCE("assets/dashes.png") FRAME SIZE(8, 8)
TILEMAP ENABLE
CLS
PRINT FILE SIZE("whole") = SIZE(image); " "; SIZE(whole) = SIZE(image); " "; IMAGE WIDTH(whole)
PRINT FILE SIZE("row") = SIZE(atlas); " "; SIZE(row) = SIZE(atlas); " "; FRAMES(row)
PRINT FILE SIZE("grid") = SIZE(sequence); " "; SIZE(grid) = SIZE(sequence); " "; FRAMES(grid)
