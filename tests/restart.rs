//! RUN starts from the state of a first start.

use crate::support::{LEVELS, compile_at};

/// What `show` leaves must be the same after `disturb` and RUN as when it is first reached.
#[track_caller]
fn assert_fresh(show: &str, disturb: &str) {
    for level in LEVELS {
        let [first, second] = [0, 1].map(|restarts| {
            let source =
                format!("{show}\nIF PEEK($6000) = 0 THEN HALT\nPOKE $6000, 0\n{disturb}\nRUN");
            let mut c64 = compile_at(&source, level).start();
            c64.poke(0x6000, restarts);
            c64.run_frames(150).unwrap();
            assert_eq!(c64.peek(0x6000), 0);
            let mut sid = [0; 25];
            for write in c64.sid_writes().iter().filter(|it| it.register < 25) {
                sid[usize::from(write.register)] = write.value;
            }
            (c64.text(), sid, c64.picture().pixels)
        });
        assert_eq!((first.0, first.1), (second.0, second.1), "at {level:?}");
        assert!(first.2 == second.2, "the pictures differ at {level:?}");
    }
}

#[test]
fn the_screen_mode_and_the_console() {
    assert_fresh(
        "PRINT \"a\", \"b\": CENTRE \"title\": POKE $8500, 1",
        "CONSOLE 5, 5 TO 20, 9: SET TAB 9: PEN RED: PAPER BLUE: CLS: COLOR BORDER 3: BITMAP ENABLE (16): SCREEN OFF",
    );
}

#[test]
fn clipping_and_the_line_pattern() {
    assert_fresh(
        "BITMAP ENABLE (2): DRAW 0, 0 TO 200, 150: DRAW \"BM50,9R20D20\"",
        "CLIP 20, 20 TO 40, 40: SET LINE $F0F0: DRAW \"S8R9\": BAR 0, 0 TO 99, 99",
    );
}

#[test]
fn sprites_and_sound() {
    assert_fresh(
        "s = SPRITE(NEW IMAGE(24, 21)): FOR i = 0 TO 62: POKE $8000 + i, 255: NEXT
        SPRITE s AT 99, 99: SPRITE s ENABLE: PRINT s: PLAY \"C\": PLAY 50 ON 1: WAIT 20 TICKS",
        "t = SPRITE(NEW IMAGE(24, 21)): SPRITE t AT 300, 60: SPRITE t ENABLE: SPRITE s EXPAND VERTICAL
        SPRITE s MULTICOLOR: INSTRUMENT FLUTE ON 7: PLAY \"O2\": POKE $D417, 7: SOUND 99",
    );
}

#[test]
fn timers_and_raster_code() {
    assert_fresh(
        "GOTO start\ntick:\nINC n: EVERY ON: RETURN\nbar:\nCOLOR BORDER RED: NEXT RASTER
        start:\nWAIT 9 TICKS: PRINT n; TIMER / 4",
        "EVERY 1 TICKS GOSUB tick: EVERY ON: RASTER AT 99 WITH bar: WAIT 20 TICKS",
    );
}

#[test]
fn arrays_large_and_preset() {
    assert_fresh(
        "DIM big(4000) AS BYTE, start(3) = #{1, 2, 300}, held(600) AS BYTE WITH 5, raw(2) AS BYTE = #{8, 9}
        READ d: PRINT SUM(big); \" \"; SUM(start); \" \"; held(PEEK($6000) + 590); raw(0); d\nDATA 1, 2",
        "FILL big WITH 1: start(PEEK($6000) + 2) = 0: FILL held WITH 0: POKE VARPTR(raw), 0",
    );
}

#[test]
fn reset_goes_through_the_rom() {
    let mut c64 = compile_at("RESET", LEVELS[0]).start();
    let stopped = c64.run_frames(20).unwrap_err().to_string();
    assert!(stopped.contains("$FCE2"), "{stopped}");
}
