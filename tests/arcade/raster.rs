use ugb64::MemoryFiles;

use super::{Frame, STANDARDS, WIDTH, count, film, film_in_vice, start};
use crate::art::png;
use crate::support::{Program, compile, compile_with};

const BLOCK: usize = 24 * 21;
const BLUE: u8 = 6;
/// Sixteen sprites that pass down over the split, and a tick that takes a sixth of each frame.
const FLEET: &str = "CLS\nDIM s(16) AS MSPRITE, i AS BYTE, n AS BYTE\n\
    FOR i = 0 TO 15: s(i) = MSPRITE(LOAD IMAGE(\"block.png\")): NEXT\n\
    EVERY 1 TICKS GOSUB busy: EVERY ON\n";
const MOVES: &str = "\nDO\nFOR i = 0 TO 15: SPRITE s(i) AT 30 + i * 19, 50 + ((i * 8 + n) AND 127): NEXT\n\
    WAIT VBL\nn = n + 1\nIF n = 2 THEN POKE $D7FF, 1\nLOOP\nbusy: WAIT 600 CYCLES: EVERY ON: RETURN\n";
const HANDLERS: &str = "low: POKE $D021, 6\nNEXT RASTER AT 270 WITH high\nhigh: POKE $D021, 0\nNEXT RASTER AT 150 WITH low";
const LIST: &str = "BEGIN COPPER\nWAIT LINE 150\nCOPPER POKE $D021, 6\nWAIT LINE 252\nCOPPER POKE $D021, 0\nEND COPPER";

fn with_block(source: &str) -> Program {
    compile_with(
        source,
        MemoryFiles::default().with("block.png", png(24, 21, |_, _| 1)),
    )
}

fn splits() -> [Program; 2] {
    let by_handlers = format!("{FLEET}RASTER AT 150 WITH low{MOVES}{HANDLERS}");
    [by_handlers, format!("{FLEET}{LIST}{MOVES}")].map(|it| with_block(&it))
}

/// Line 150 is row 99 of the window.
#[track_caller]
fn assert_steady(frames: &[Frame]) {
    for (number, frame) in frames.iter().enumerate() {
        let (above, below) = (&frame[..99 * WIDTH], &frame[99 * WIDTH..]);
        assert_eq!(
            (count(above, BLUE), count(below, 0)),
            (0, 0),
            "in frame {number}"
        );
        // Neighbours overlap by 5x13, but for the two on either side of the wrap.
        let overlaps = (16 * BLOCK - count(frame, 1)) as f64 / 65.0;
        assert!(
            [14.0, 15.0].contains(&overlaps),
            "{overlaps} in frame {number}"
        );
    }
}

#[test]
fn splits_are_steady_with_sprites_crossing_them() {
    for program in splits() {
        for standard in STANDARDS {
            assert_steady(&film(&program, standard, 40));
        }
    }
}

#[test]
#[ignore = "needs VICE"]
fn splits_are_steady_in_vice() {
    for program in splits() {
        for standard in STANDARDS {
            assert_steady(&film_in_vice(&program, standard, 30));
        }
    }
}

#[test]
fn raster_code_runs_once_a_frame_at_any_line_until_it_is_switched_off() {
    let mid_screen = "WHILE RASTER LINE <> 180: WEND: WAIT 200 CYCLES";
    for sprite in [
        "",
        "s = MSPRITE(LOAD IMAGE(\"block.png\")): SPRITE s AT 50, 50",
    ] {
        let program = with_block(&format!(
            "CLS\n{sprite}\nDIM lines(8) = #{{0, 2, 100, 250, 255, 256, 260, 311}}\nFOR i = 0 TO 7\n\
             {mid_screen}\nruns = 0: RASTER AT lines(i) WITH counted\nFOR n = 1 TO 5: {mid_screen}: NEXT\n\
             RASTER OFF\nWAIT 2 TICKS\nPRINT runs;\nNEXT\nHALT\ncounted: INC runs: NEXT RASTER"
        ));
        for standard in STANDARDS {
            let mut c64 = start(&program, standard);
            c64.run_frames(100).unwrap();
            assert_eq!(c64.text(), "55555555", "{standard:?} {sprite}");
        }
    }
}

#[test]
fn a_write_to_the_control_register_does_not_stop_the_sprites() {
    let program = with_block(
        "CLS\ns = MSPRITE(LOAD IMAGE(\"block.png\"))\nFOR n = 1 TO 9\nWAIT VBL\n\
         POKE $D011, PEEK($D011) OR 128\nNEXT\nSPRITE s AT 50, 50\nWAIT VBL",
    );
    assert_eq!(count(&program.run(20, "").pixels(), 1), BLOCK);
}

#[test]
fn the_plain_scroll_keeps_pace_both_ways() {
    for way in ["LEFT", "RIGHT"] {
        let program = compile(&format!(
            "CLS\nWAIT VBL\nPOKE $D7FF, 1\nFOR pass = 1 TO 40\nWAIT VBL\nSCROLL {way}\nNEXT\nWAIT VBL\nWAIT VBL\nPOKE $D7FF, 2"
        ));
        for standard in STANDARDS {
            let cycles = start(&program, standard).run_timed(100).unwrap();
            let frames = cycles as f64 / standard.cycles_per_frame() as f64;
            assert_eq!(frames.round(), 42.0, "{way} {standard:?}");
        }
    }
}
