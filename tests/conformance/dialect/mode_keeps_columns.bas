' 38 columns and the scrolling across outlast a change of mode.
SCREEN COLUMNS 38: SCREEN HORIZONTAL SCROLL 2
BITMAP ENABLE (16): first = PEEK($D016) AND 31
TILEMAP ENABLE: second = PEEK($D016) AND 31
SCREEN COLUMNS 40: SCREEN HORIZONTAL SCROLL 0
PRINT first; " "; second
