//! The statements of a scrolling map, and those that meet one.

use ugb64::MemoryFiles;

use super::WIDTH;
use super::scroller::{EIGHT_WAY, SPRITE, TILES};
use crate::art::{png, tmx};
use crate::support::{DEFAULT_LEVEL, compile_file, compile_with, try_compile};

/// Maps of 2x2 characters whose tile is the column's number, up to 7. `other.tmx` is all tile 3.
fn striped() -> MemoryFiles {
    let cells: Vec<usize> = (0..40 * 20).map(|at| at % 40 % TILES).collect();
    MemoryFiles::default()
        .with(
            "tiles.png",
            png(TILES * 16, 16, |x, y| {
                EIGHT_WAY.tile_pixel(x / 16, x % 16, y)
            }),
        )
        .with("block.png", png(24, 21, |_, _| SPRITE))
        .with("level.tmx", tmx(16, 40, &cells, "", ""))
        .with("other.tmx", tmx(16, 20, &[3; 200], "", ""))
}

const LEVEL: &str = "CLS\nlevel := LOAD TILEMAP(\"level.tmx\")\n";

#[track_caller]
fn panel_text(source: &str) -> String {
    let c64 = compile_with(&format!("{LEVEL}{source}"), striped()).run(150, "");
    // Spaces and digits have the same codes on the screen as in ASCII.
    let rows = c64.ram()[0x8400 + 800..][..200].chunks(40);
    let rows = Vec::from_iter(rows.map(|row| str::from_utf8(row).unwrap().trim_end()));
    rows.join("\n").trim().into()
}

#[test]
fn a_jump_redraws_and_positions_stay_on_the_map() {
    let shown = |moves: &str| {
        let source = format!("{LEVEL}SCROLL TILEMAP level ROWS 0 TO 19{moves}");
        compile_with(&source, striped()).run(60, "").pixels()
    };
    assert!(shown("\nSCROLL TO 203, 77") == shown(" FROM 203, 77"));
    assert!(shown(" FROM 50, 50\nSCROLL TO -9, 999") == shown(" FROM 0, 168"));
    assert!(shown(" FROM 203, 77") != shown(" FROM 0, 168"));
    let limits = "SCROLL TILEMAP level ROWS 0 TO 19\nSCROLL TO 999, 5\nLOCATE 0, 20\n\
                  PRINT SCROLL X; \" \"; SCROLL Y; \" \"; SCROLL X MAX; \" \"; SCROLL Y MAX;";
    assert_eq!(panel_text(limits), "336 5 336 168");
}

#[test]
fn a_picture_that_trails_catches_up_when_the_program_stops_moving() {
    let source = "SCROLL TILEMAP level ROWS 0 TO 19 FROM 6, 0\nWAIT VBL: SCROLL TO 7, 0\nWAIT VBL: SCROLL TO 7, 7\nWAIT VBL\n\
                  REPEAT: UNTIL RASTER LINE / 8 = 28\nSCROLL TO 8, 8\nx = SCROLL X\nWAIT 4 TICKS\nLOCATE 0, 20: PRINT x; SCROLL X; SCROLL Y;";
    assert_eq!(panel_text(source), "788");
}

#[test]
fn work_that_runs_over_the_end_of_a_frame_costs_the_program_no_frame() {
    let tiles = png(TILES * 8, 8, |x, y| u8::from(x % 8 == y));
    let files = MemoryFiles::default()
        .with("tiles.png", tiles)
        .with("level.tmx", tmx(8, 80, &[1; 80 * 20], "", ""));
    // Each frame leaves less than one piece of a page takes, and eight leave enough for all of it.
    for load in [2920, 2940] {
        let source = format!(
            "CLS\nlevel := LOAD TILEMAP(\"level.tmx\")\nSCROLL TILEMAP level ROWS 0 TO 19\n\
             WAIT 10 TICKS: WAIT VBL: start = TIMER\n\
             FOR x = 1 TO 100: SCROLL TO x, 0: WAIT {load} CYCLES: WAIT VBL: NEXT\n\
             took = TIMER - start: SCROLL OFF: CLS: PRINT took"
        );
        let c64 = compile_with(&source, files.clone()).run(200, "");
        assert_eq!(c64.text(), "100", "{load}");
    }
}

#[test]
fn a_sprite_finds_the_tile_under_it() {
    for kind in ["MSPRITE", "SPRITE"] {
        let source = format!(
            "s = {kind}(LOAD IMAGE(\"block.png\"))\nSCROLL TILEMAP level ROWS 0 TO 19 FROM 21, 10\n\
             SPRITE s AT 47, 30 IN TILEMAP ENABLE\nTILEMAP INDEX(level, 3, 2) = 6\nLOCATE 0, 20\n\
             PRINT TILE UNDER(s, 0, 0); TILE UNDER(s, 1, 1); TILE UNDER(s, 1, 2); \" \"; TILE UNDER(s, -48, 0);\n\
             SPRITE s AT 47, 250 IN TILEMAP: PRINT \" \"; TILE UNDER(s, 0, 0);"
        );
        assert_eq!(panel_text(&source), "236 255 255", "{kind}");
    }
}

#[test]
fn a_sprite_below_the_window_stays_off_the_panel() {
    // The window has 19 rows, so its last line is 151.
    for kind in ["MSPRITE", "SPRITE"] {
        let panel = |y: usize| {
            let source = format!(
                "{LEVEL}s = {kind}(LOAD IMAGE(\"block.png\"))\nSCROLL TILEMAP level ROWS 0 TO 19\n\
                 SPRITE s AT 47, {y} IN TILEMAP ENABLE"
            );
            let pixels = compile_with(&source, striped()).run(60, "").pixels();
            super::count(&pixels[WIDTH * (4 + 152)..], SPRITE)
        };
        assert_eq!([151, 152, 170].map(panel), [24 * 20, 0, 0], "{kind}");
    }
}

#[test]
fn the_text_of_the_screen_has_the_panel_beside_either_page() {
    for x in [0, 8, 16] {
        let source = format!(
            "{LEVEL}SCROLL TILEMAP level ROWS 0 TO 19\nLOCATE 0, 22: PRINT \"score\";\n\
             FOR x = 0 TO {x}: SCROLL TO x, 0: WAIT VBL: NEXT"
        );
        let text = compile_with(&source, striped()).run(60, "").text();
        let panel = Vec::from_iter(text.lines().skip(20));
        assert_eq!(panel, ["", "", "score"], "at {x}");
    }
}

#[test]
fn one_statement_scrolls_whichever_map_it_is_given() {
    let source = "other := LOAD TILEMAP(\"other.tmx\")\ns = MSPRITE(LOAD IMAGE(\"block.png\"))\nLOCATE 0, 20\n\
                  FOR n = 0 TO 2\nIF n = 1 THEN now := other ELSE now := level\nSCROLL TILEMAP now ROWS 0 TO 19\n\
                  SPRITE s AT 20, 0 IN TILEMAP\nPRINT TILE UNDER(s, 0, 0); \" \"; SCROLL X MAX; \" \";\nNEXT";
    assert_eq!(panel_text(source), "1 336 3 16 1 336");
}

#[test]
fn text_clears_and_scrolls_only_the_panel() {
    let map = |more: &str| {
        let source = format!(
            "{LEVEL}SCROLL TILEMAP level ROWS 0 TO 19\nSCROLL TO 8, 0: SCROLL TO 16, 0\n{more}"
        );
        compile_with(&source, striped()).run(60, "").pixels()[..WIDTH * 160].to_vec()
    };
    let text = "CLS: LOCATE 0, 23: FOR i = 1 TO 6: PRINT i: NEXT";
    assert!(map(text) == map(""));
    assert_eq!(
        panel_text(&format!("SCROLL TILEMAP level ROWS 0 TO 19\n{text}")),
        "3\n4\n5\n6"
    );
}

#[test]
fn the_screen_is_ordinary_afterwards() {
    let plain = compile_with(&format!("{LEVEL}COLOR BORDER 2: PRINT \"done\""), striped());
    for end in [
        "SCROLL OFF",
        "TILEMAP ENABLE",
        "BITMAP ENABLE: TILEMAP ENABLE",
    ] {
        let source = format!(
            "{LEVEL}COLOR BORDER 2\nSCROLL TILEMAP level ROWS 0 TO 19 FROM 3, 3\n{end}\nCLS: PRINT \"done\""
        );
        let shown = compile_with(&source, striped()).run(80, "").pixels();
        assert!(shown == plain.run(20, "").pixels(), "{end}");
    }
}

#[test]
fn a_map_twenty_animated_sprites_and_music_lose_no_frame_in_400() {
    let program = compile_file("tests/arcade/frame_budget/budget.bas");
    assert_eq!(program.run(700, "").text(), "400");
}

/// Leaves the map on its second page.
const MOVED: &str = "SCROLL TILEMAP level ROWS 0 TO 19\nFOR x = 0 TO 8: SCROLL TO x, x: WAIT VBL: NEXT\nLOCATE 0, 21: PRINT \"panel\"\n";

#[test]
fn the_panel_is_whole_when_interrupts_stop() {
    let shown = |end: &str, frames| {
        compile_with(&format!("{LEVEL}{MOVED}{end}"), striped())
            .run(frames, "")
            .pixels()
    };
    let stopped = shown("SCROLL OFF", 60);
    assert!(stopped.chunks(WIDTH).all(|row| row[312..] == [0; 8]));
    assert!(shown("END", 60) == stopped);
    let save = "DIM big(9000) AS BYTE\nDO: DSAVE \"big\" FROM VARPTR(big) SIZE 9000: LOOP";
    assert!((40..44).any(|frames| shown(save, frames) == stopped));
    assert!(shown("DSAVE \"x\" FROM VARPTR(x) SIZE 2", 80) == shown("", 80));
}

#[test]
fn an_error_shows_over_the_map() {
    let c64 = compile_with(&format!("{LEVEL}{MOVED}ERROR \"lost\""), striped()).run(60, "");
    assert!(c64.text().starts_with("lost at 6"), "{}", c64.text());
}

#[test]
fn a_variable_gives_the_tiles_and_size_of_the_map_that_it_holds() {
    let source = "other := LOAD TILEMAP(\"other.tmx\")\nLOCATE 0, 20\n\
                  PROCEDURE tell[map AS TILEMAP]\nPRINT TILEMAP HEIGHT(map); \" \";\nEND PROC\nFOR n = 0 TO 1\n\
                  IF n = 0 THEN now := level ELSE now := other\n\
                  PRINT TILEMAP WIDTH(now); \" \"; TILEMAP INDEX(now, 1, 0); \" \";: tell[now]\nNEXT";
    assert_eq!(panel_text(source), "40 1 20 20 3 10");
    let program = compile_with(&format!("{LEVEL}{source}\nPUT TILEMAP now"), striped());
    assert!(program.warnings.contains("always stands for other.tmx"));
}

#[test]
fn what_cannot_scroll_is_refused() {
    for (statement, cause) in [
        (
            "SCROLL TILEMAP level: DOUBLE BUFFER ON",
            "cannot use DOUBLE BUFFER",
        ),
        (
            "SCROLL TILEMAP level: TEXTMAP AT $B000",
            "cannot use TEXTMAP AT",
        ),
        ("SCROLL TO 1, 1", "needs a map from SCROLL TILEMAP"),
        ("SCROLL TILEMAP level ROWS 3 TO 20", "must start at row 0"),
        ("SCROLL TILEMAP level ROWS 0 TO 3", "bottom"),
        ("SCROLL TILEMAP level LAYER 1", "has no layer 1"),
        (
            "other := LOAD TILEMAP(\"other.tmx\"): SCROLL TILEMAP other",
            "cannot fill 25 rows",
        ),
    ] {
        let outcome = try_compile(&format!("{LEVEL}{statement}"), striped(), DEFAULT_LEVEL);
        let said = outcome.err().unwrap();
        assert!(said.contains(cause), "{said}");
    }
}

#[test]
fn neither_cls_console_nor_extended_colour_spoils_the_map() {
    let shown = |before: &str, after: &str| {
        let source = format!(
            "{before}\n{LEVEL}SCROLL TILEMAP level ROWS 0 TO 19\n{after}\nDO: WAIT VBL: LOOP"
        );
        compile_with(&source, striped()).run(60, "").pixels()
    };
    let plain = shown("", "");
    assert!(shown("", "LOCATE 0, 22: PRINT 1;: CLS CONSOLE") == plain);
    assert!(shown("TILEMAP ENABLE (20)", "") == plain);
}

#[test]
fn raster_code_beside_a_split_gets_a_warning() {
    for (code, warns) in [
        ("RASTER AT 205 WITH r\nHALT\nr: NEXT RASTER", true),
        ("RASTER AT 199 WITH r\nHALT\nr: NEXT RASTER", false),
        (
            "BEGIN COPPER\nWAIT LINE 215\nCOPPER COLOR BORDER 1\nEND COPPER",
            true,
        ),
    ] {
        let source = format!("{LEVEL}SCROLL TILEMAP level ROWS 0 TO 19\n{code}");
        let said = compile_with(&source, striped()).warnings;
        assert_eq!(
            said.contains("the map's edge at line 211"),
            warns,
            "{code}: {said}"
        );
    }
}

#[test]
fn a_fault_in_a_handler_stops_over_the_map_and_is_no_cause_for_a_warning() {
    let source = format!(
        "OPTION ARRAY CHECK\nDIM a(2)\n{LEVEL}SCROLL TILEMAP level ROWS 0 TO 19\nEVERY 2 TICKS GOSUB h: EVERY ON\n\
         DO: WAIT VBL: LOOP\nh: INC k: a(k) = 1\nIF k = 9 THEN END\nEVERY ON: RETURN"
    );
    let program = compile_with(&source, striped());
    assert!(!program.warnings.contains("waits"), "{}", program.warnings);
    assert!(program.run(60, "").text().contains("index out of range"));
}
