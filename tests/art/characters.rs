//! Pictures and maps on the text screen.

use super::*;

/// Four tiles of 16x16 on light blue, with brown and grey shared. The last has single pixels.
fn multicolour(x: usize, y: usize) -> u8 {
    let own = (x / 8 + y / 8) as u8 % 8;
    match x / 16 {
        3 => [14, own][(x + y) % 2],
        _ => [14, 9, 12, own][(x / 2 + y) % 4],
    }
}

fn map_files(pixel: fn(usize, usize) -> u8) -> MemoryFiles {
    file("tiles.png", png(64, 16, pixel)).with("m.tmx", tmx(16, 4, &[3, 2, 1, 0], "", ""))
}

fn reversed(x: usize) -> usize {
    (3 - x / 16) * 16 + x % 16
}

#[test]
fn a_multicolour_map_sets_its_backgrounds() {
    let source = "TILEMAP ENABLE (32): CLS: m := LOAD TILEMAP(\"m.tmx\"): PUT TILEMAP m";
    let program = compile_with(source, map_files(multicolour));
    assert_eq!(program.warnings, "");
    assert_shows(&program, (64, 16), |x, y| multicolour(reversed(x), y));
}

#[test]
fn a_hires_map_has_any_background() {
    let pixel = |x, y| [6, (x / 8) as u8 * 2][usize::from((x + y) % 3 == 0)];
    let source = "CLS: m := LOAD TILEMAP(\"m.tmx\"): PUT TILEMAP m";
    let program = compile_with(source, map_files(pixel));
    assert_eq!(program.warnings, "");
    assert_shows(&program, (64, 16), |x, y| pixel(reversed(x), y));
}

#[test]
fn the_programs_colours_keep_their_registers() {
    let source = "PROCEDURE show
          a := LOAD IMAGE(\"tiles.png\"): PUT IMAGE a AT 0, 0
        END PROC
        TILEMAP ENABLE (32): PAPER 14: CLS: COLOR 1, 12: COLOR 2, 9
        b := LOAD IMAGE(\"tiles.png\"): PUT IMAGE b AT 0, 0";
    for (call, rows) in [("", 16), ("\nCLS: show[]", 16)] {
        let program = compile_with(&format!("{source}{call}"), map_files(multicolour));
        assert_shows(&program, (64, rows), multicolour);
    }
    let source = source.split_once("END PROC").unwrap().1;
    let c64 = compile_with(source, map_files(multicolour)).run(20, "");
    assert_eq!([0xD022, 0xD023].map(|at| c64.peek(at) & 15), [12, 9]);
}

#[test]
fn a_cell_that_cannot_be_shown_is_named() {
    let pixel = |x, y| {
        if (x, y) == (41, 9) {
            15
        } else {
            multicolour(x, y)
        }
    };
    let source = "TILEMAP ENABLE (32): m := LOAD TILEMAP(\"m.tmx\"): PUT TILEMAP m";
    let said = compile_with(source, map_files(pixel)).warnings;
    assert!(said.contains("cell at 8,8 of tile 2 of"), "{said}");
}

#[test]
fn letters_and_digits_are_the_last_codes_to_go() {
    // 256 codes, less the space, 52 letters and 10 digits.
    let pixel = |x: usize, y| u8::from(y == 0 && (x / 8 + 1) >> (x % 8) & 1 == 1);
    let source = "a := LOAD ATLAS(\"a.png\") FRAME SIZE (8, 8)
        FOR i = 0 TO 192: PUT IMAGE a FRAME i AT 0, 0: POKE $C000 + i, SCREEN(0, 0): NEXT";
    let c64 = compile_with(source, file("a.png", png(193 * 8, 8, pixel))).run(50, "");
    let codes = std::collections::BTreeSet::from_iter(&c64.ram()[0xC000..0xC000 + 193]);
    assert_eq!(codes.len(), 193);
    assert!(
        !codes
            .iter()
            .any(|code| matches!(code, 1..=26 | 32 | 48..=57 | 65..=90))
    );
}

#[test]
fn a_map_follows_a_bitmap_title() {
    let source =
        "BITMAP ENABLE (16): title := LOAD IMAGE(\"title.png\"): m := LOAD TILEMAP(\"m.tmx\")
        PUT IMAGE title AT 0, 0
        TILEMAP ENABLE (32): CLS: GOSUB level: HALT
        BITMAP ENABLE
        level: PUT TILEMAP m: RETURN";
    let files = map_files(multicolour).with("title.png", png(160, 200, |x, _| x as u8 % 4));
    let program = compile_with(source, files);
    assert_eq!(program.warnings, "");
    assert_shows(&program, (64, 16), |x, y| multicolour(reversed(x), y));
}

#[test]
fn one_statement_draws_on_whichever_screen_shows() {
    let pixel = |x, y| u8::from((x + y) % 3 == 0);
    for modes in ["BITMAP TILEMAP", "TILEMAP BITMAP"] {
        let steps = modes
            .split(' ')
            .map(|mode| format!("{mode} ENABLE: CLS: show[]\n"));
        let source = format!(
            "PROCEDURE show\na := LOAD IMAGE(\"a.png\"): PUT IMAGE a AT 0, 0\nEND PROC\n{}",
            String::from_iter(steps)
        );
        let program = compile_with(&source, file("a.png", png(16, 8, pixel)));
        assert_shows(&program, (16, 8), pixel);
    }
}

#[test]
fn a_program_that_draws_only_on_the_bitmap_has_no_characters() {
    let source = "a := LOAD IMAGE(\"tiles.png\")
        DO
          TILEMAP ENABLE: CLS: PRINT \"menu\": GOSUB pause
          BITMAP ENABLE: GOSUB pause: GOSUB show
        LOOP
        TILEMAP ENABLE
        pause: WAIT KEY: RETURN
        show: PUT IMAGE a AT 0, 0: RETURN";
    let assembly = compile_with(source, map_files(multicolour))
        .image
        .assembly();
    assert!(assembly.contains("put_image"));
    assert!(!assembly.contains("put_text_picture") && !assembly.contains("font_load"));
}
