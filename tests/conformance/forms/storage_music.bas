' A tune on the disk is as large as the same one loaded, and NEW MUSIC has the size that it is given.
STORAGE "music"
    MUSIC "assets/note.mid" AS "tune" TO tune
END STORAGE
loaded := LOAD MUSIC("assets/note.mid")
room := NEW MUSIC(300)
CLS
PRINT FILE SIZE("tune") = SIZE(loaded); " "; SIZE(tune) = SIZE(loaded); " "; SIZE(room)
