//! Modes, what they link, and the effects that take time.

use crate::support::*;

fn links(source: &str, routine: &str) -> bool {
    compile(source).image.labels().contains_key(routine)
}

#[test]
fn modes_set_the_registers() {
    for (statement, registers) in [
        ("BITMAP ENABLE", [0x3B, 0xC8, 0x3F]),
        ("BITMAP ENABLE (16)", [0x3B, 0xD8, 0x3F]),
        ("BITMAP ENABLE (16): TILEMAP ENABLE", [0x1B, 0xC8, 0x17]),
        ("TILEMAP ENABLE (32)", [0x1B, 0xD8, 0x17]),
        ("SCREEN 4", [0x5B, 0xC8, 0x17]),
        (
            "SCREEN OFF: SCREEN COLUMNS 38: SCREEN VERTICAL SCROLL 6",
            [0x0E, 0xC0, 0x17],
        ),
        ("TEXTMAP AT $8800: TILES AT $B000", [0x1B, 0xC8, 0x2D]),
    ] {
        let c64 = compile(statement).run(9, "");
        assert_eq!(
            [c64.peek(0xD011) & 0x7F, c64.peek(0xD016), c64.peek(0xD018)],
            registers,
            "{statement}"
        );
    }
}

#[test]
fn only_what_is_used_is_linked() {
    let plain = "BITMAP ENABLE: CLS: PRINT 1: DRAW 0,0 TO 9,9";
    for routine in [
        "multicolour_ink_cell",
        "text_cell",
        "clip",
        "line_pattern",
        "fill_rectangle",
    ] {
        assert!(!links(plain, routine), "{routine}");
    }
    assert!(links(&format!("PRINT 0: {plain}"), "text_cell"));
}

#[test]
fn the_screen_width_follows_the_running_mode() {
    let source = "PROCEDURE across\nRETURN SCREEN WIDTH\nEND PROC
                  a = across[]: BITMAP ENABLE (16): b = across[]: CONST c = SCREEN WIDTH
                  TILEMAP ENABLE: CLS: PRINT a; \" \"; b; \" \"; c; \" \"; across[]";
    assert_eq!(screen(source), "320 160 160 320");
}

#[test]
fn a_double_buffer_shows_text_only_after_a_swap() {
    let program = compile(
        "CLS: PRINT \"a\": DOUBLE BUFFER ON: PRINT \"b\": WAIT 20 TICKS: SCREEN SWAP: PRINT \"c\"",
    );
    assert_eq!(program.run(10, "").text(), "a");
    assert_eq!(program.run(40, "").text(), "a\nb");
}

#[test]
fn eight_scrolls_move_the_text_a_cell_and_call_the_handler() {
    let source = "PRINT \"abc\": ON SCROLL LEFT COLUMN GOSUB edge
                  FOR i = 1 TO 16: SCROLL LEFT: NEXT: PRINT calls: END
                  edge:\nINC calls: RETURN";
    assert_eq!(screen(source), "c\n2");
}

#[test]
fn flash_cycles_until_it_is_stopped() {
    let mut c64 = compile(
        "FLASH 0, 3, RED, 1, BLUE ON $D020: WAIT 30 TICKS: FLASH 0 OFF: COLOR BORDER GREEN",
    )
    .start();
    let mut border = || {
        c64.run_frames(1).unwrap();
        c64.peek(0xD020) & 15
    };
    let seen: Vec<u8> = (0..50).map(|_| border()).collect();
    assert!(
        seen.windows(8)
            .any(|frames| frames == [6, 2, 2, 2, 2, 6, 6, 2]),
        "{seen:?}"
    );
    assert_eq!(seen[40..], [5; 10]);
}

#[test]
fn a_fade_goes_to_black_and_comes_back() {
    for mode in ["TILEMAP ENABLE", "BITMAP ENABLE", "BITMAP ENABLE (16)"] {
        let scene = format!("{mode}: CLS BLUE: FOR i = 0 TO 15: PEN i: PRINT \"colour\": NEXT\n");
        let shown = |ending: &str| compile(&format!("{scene}{ending}")).run(250, "").pixels();
        assert!(
            shown("FADE OUT").iter().all(|&colour| colour == 0),
            "{mode}"
        );
        assert!(shown("FADE OUT PERIOD 8: FADE IN") == shown(""), "{mode}");
    }
}
