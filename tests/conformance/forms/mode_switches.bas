' Bit 5 of $D011 is the bitmap and bit 4 of $D016 is multicolour: 0 is text, 32 hires and 48 multicolour.
PROCEDURE mode
    RETURN (PEEK($D011) AND 32) + (PEEK($D016) AND 16)
END PROC
TILEMAP DISABLE: a = mode[]
PMODE 1, 1: b = mode[]
PMODE 4, 1: c = mode[]
BITMAP ENABLE (16)
MULTI OFF: d = mode[]
BITMAP ENABLE (16)
BITMAP DISABLE: e = mode[]
TILEMAP ENABLE
CLS
PRINT a; " "; b; " "; c; " "; d; " "; e
