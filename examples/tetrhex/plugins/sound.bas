' Music and effects, from the events of the game. None of these statements waits.

themeTune := LOAD MUSIC("plugins/theme.mid")
endingTune := LOAD MUSIC("plugins/ending.mid")
GLOBAL "*Tune"

' The tunes need two voices, which leaves the third.
CONST effectVoice = %100

PROCEDURE soundHears[event AS BYTE]
    SELECT CASE event
        CASE gameStarted: MUSIC LOOP themeTune
        CASE pieceMoved: BELL NOTE A 5, 20 ON effectVoice
        CASE pieceLanded: BOOM 60 MS ON effectVoice
        CASE cellsDestroyed: BELL NOTE D 6, 300 ON effectVoice
        CASE levelRose: BELL NOTE A 6, 600 ON effectVoice
        CASE gamePaused: MUSIC PAUSE
        CASE gameResumed: MUSIC RESUME
        CASE gameEnded: MUSIC endingTune
    ENDSELECT
END PROC
