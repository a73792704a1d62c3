' The engine and the plug-ins know each other only through messages.
' Events go from the engine to every plug-in, and signals from any plug-in to the engine.

CONST tickPassed = 0, gameStarted = 1, pieceAppeared = 2, pieceMoved = 3, pieceLanded = 4
CONST cellsDestroyed = 5, levelRose = 6, gameEnded = 7, gamePaused = 8, gameResumed = 9

DIM sentSignal AS BYTE, pauseIsToggled AS BYTE
DIM computerPlays AS BYTE
GLOBAL sentSignal, pauseIsToggled, computerPlays

' The engine takes one signal a tick: the last that was sent in answer to tickPassed.
PROCEDURE send[signal AS BYTE]
    sentSignal = signal
END PROC

' Also an answer to tickPassed. It is not a signal, so it takes no move's place and no rule sees it.
PROCEDURE togglePause
    pauseIsToggled = TRUE
END PROC

' For a source with switches: sends a signal when its switch closes, and repeats left and right.
CONST switchSources = 2, repeatAfter = 12, repeatEvery = 3

PROCEDURE hold[source AS BYTE, signal AS BYTE]
    DIM held(switchSources) AS BYTE, ticksToRepeat(switchSources) AS BYTE
    IF signal <> held(source) THEN
        held(source) = signal
        ticksToRepeat(source) = repeatAfter
        IF signal <> noSignal THEN send[signal]
    ELSEIF signal = leftSignal OR signal = rightSignal THEN
        DEC ticksToRepeat(source)
        IF ticksToRepeat(source) = 0 THEN
            ticksToRepeat(source) = repeatEvery
            send[signal]
        ENDIF
    ENDIF
END PROC
