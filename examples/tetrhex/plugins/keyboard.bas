' Signals from the keyboard, and the pause key.

CONST keyboardSource = 0

DIM pauseKeyWasPressed AS BYTE
GLOBAL pauseKeyWasPressed

' No ticks are announced between two pieces, so a timer keeps a press until the next one.
PROCEDURE watchPauseKey
    DIM wasDown AS BYTE, isDown AS BYTE
    isDown = KEY STATE(KEY P)
    IF isDown AND wasDown = FALSE THEN pauseKeyWasPressed = TRUE
    wasDown = isDown
    EVERY ON
END PROC

EVERY 1 TICK CALL watchPauseKey
EVERY ON

PROCEDURE keyboardHears[event AS BYTE]
    IF event <> tickPassed THEN EXIT PROC
    IF pauseKeyWasPressed THEN
        pauseKeyWasPressed = FALSE
        togglePause[]
    ENDIF
    SELECT CASE SCANCODE
        CASE KEY A: hold[keyboardSource, leftSignal]
        CASE KEY D: hold[keyboardSource, rightSignal]
        CASE KEY W: hold[keyboardSource, turnSignal]
        CASE KEY S: hold[keyboardSource, otherSignal]
        CASE KEY SPACE: hold[keyboardSource, dropSignal]
        CASE ELSE: hold[keyboardSource, noSignal]
    ENDSELECT
END PROC
