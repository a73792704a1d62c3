use std::fs;

use ugb64::MemoryFiles;

use super::{STANDARDS, WIDTH, count, film, start};
use crate::art::png;
use crate::support::{DEFAULT_LEVEL, Machine, Program, compile_with, root, try_compile};

const BLOCK: usize = 24 * 21;
const KINDS: [(&str, usize); 2] = [("MSPRITE", 1), ("SPRITE", 2)];
const BLOCK_IMAGE: &str = "LOAD IMAGE(\"block.png\")";
const COUNTS: &str = "shapes := LOAD ATLAS(\"counts.png\") FRAME SIZE (24, 21)\n";

/// Frame n of `counts.png` has n + 1 pixels, in a colour of its own. `dot.png` is 4x3 at 10,8.
fn files() -> MemoryFiles {
    let counts = |x: usize, y: usize| {
        let frame = y / 21 * 16 + x / 24;
        u8::from(y % 21 * 24 + x % 24 <= frame) * colour_of(frame)
    };
    let dot = |x, y| u8::from((10..14).contains(&x) && (8..11).contains(&y));
    MemoryFiles::default()
        .with("block.png", png(24, 21, |_, _| 1))
        .with("large.png", png(48, 42, |_, _| 1))
        .with("dot.png", png(24, 21, dot))
        .with("stripes.png", png(24, 21, |x, _| [2, 3, 4][x / 8]))
        .with("counts.png", png(16 * 24, 8 * 21, counts))
}

fn colour_of(frame: usize) -> u8 {
    2 + (frame % 5) as u8
}

#[track_caller]
fn build(source: &str) -> Program {
    compile_with(&format!("CLS\n{source}"), files())
}

#[track_caller]
fn run(source: &str) -> Machine {
    build(source).run(100, "")
}

#[test]
fn an_atlas_of_128_frames_shows_on_text_and_on_a_bitmap() {
    let title = "BITMAP ENABLE: CLS: DEFDGR(200) = 1, 2, 3, 4, 5, 6, 7, 8\n";
    for (kind, scale) in KINDS {
        for modes in ["", title, &format!("{title}TILEMAP ENABLE: CLS\n")] {
            let program = build(&format!(
                "{COUNTS}s = {kind}(shapes)\nSPRITE s AT 100 * {scale}, 100 ENABLE\n{modes}WAIT VBL\nPOKE $D7FF, 1\n\
                 FOR n = 0 TO 127 STEP 7: WAIT VBL: SPRITE s FRAME 127 - n: WAIT VBL: NEXT"
            ));
            let frames = film(&program, STANDARDS[0], 47);
            let lit = |frame: &Vec<u8>| frame.len() - count(frame, 0);
            let first = frames.iter().position(|it| lit(it) == 128).unwrap();
            // Over a bitmap, a shape is copied a frame before its colour shows.
            let settled = frames[first + 1..].iter().step_by(2);
            for (frame, number) in settled.zip((0..=127).rev().step_by(7)) {
                assert_eq!(
                    count(frame, colour_of(number)),
                    number + 1,
                    "{kind} {modes}"
                );
            }
        }
    }
}

#[test]
fn shapes_beside_a_bitmap_and_a_scroller_leave_free_memory_alone() {
    let art = root().join("tests/arcade/frame_budget");
    let files = ["level1.tmx", "tiles.tsx", "tiles.png"]
        .iter()
        .fold(files(), |files, name| {
            files.with(name, fs::read(art.join(name)).unwrap())
        });
    let program = compile_with(
        &format!(
            "TILEMAP ENABLE (32)\nlevel := LOAD TILEMAP(\"level1.tmx\")\n{COUNTS}\
             FOR i = 0 TO 31: s = MSPRITE(shapes): NEXT\nSCROLL TILEMAP level ROWS 0 TO 19\n\
             POKE $D7FF, 1\nWAIT 5 TICKS\nBITMAP ENABLE\nPOKE $D7FF, 2"
        ),
        files,
    );
    let mut c64 = program.start();
    c64.run_until(200, |c64| c64.marks().len() == 1).unwrap();
    let before = c64.ram().to_vec();
    c64.run_until(200, |c64| c64.marks().len() == 2).unwrap();
    let regions = &program.image.map().regions;
    for address in (0x8000..0xC000).filter(|&at| c64.ram()[at] != before[at]) {
        let is_taken = regions.iter().any(|it| it.addresses().contains(&address));
        assert!(is_taken, "${address:04X} has changed, and counts as free");
    }
}

#[test]
fn the_bitmap_outlasts_the_shapes_that_borrow_its_place() {
    let c64 = run(&format!(
        "{COUNTS}s = MSPRITE(shapes)\nSPRITE s AT 100, 100 FRAME 9\nBITMAP ENABLE: CLS: BAR 0, 0 TO 29, 10\n\
         TILEMAP ENABLE\nBITMAP ENABLE"
    ));
    assert_eq!(
        [1, colour_of(9)].map(|it| count(&c64.pixels(), it)),
        [300, 10]
    );
}

#[test]
fn a_colour_that_the_program_sets_outlasts_the_frames() {
    for (kind, scale) in KINDS {
        let c64 = run(&format!(
            "{COUNTS}s = {kind}(shapes)\nSPRITE s AT 100 * {scale}, 100 ENABLE COLOR 13 FRAME 6\nn = 200: SPRITE s FRAME n"
        ));
        assert_eq!(count(&c64.pixels(), 13), 7, "{kind}");
    }
}

#[test]
fn a_frame_may_be_chosen_as_the_program_runs() {
    for (kind, scale) in KINDS {
        for change in [
            "s = KIND(IMAGE(shapes FRAME n), s)",
            "SPRITE s REPLACE IMAGE(shapes FRAME n)",
        ] {
            let c64 = run(&format!(
                "{COUNTS}s = {kind}(IMAGE(shapes FRAME 0))\nSPRITE s AT 100 * {scale}, 100 ENABLE\nFOR n = 1 TO 40: {}: NEXT",
                change.replace("KIND", kind)
            ));
            assert_eq!(count(&c64.pixels(), colour_of(40)), 41, "{kind} {change}");
        }
    }
}

#[test]
fn multiplexed_sprites_have_every_x() {
    for standard in STANDARDS {
        for (x, flags, columns) in [
            (25, "", 1..25),
            (255, "", 231..255),
            (321, "", 297..320),
            (-9, "EXPAND HORIZONTAL", 0..15),
        ] {
            let program = build(&format!(
                "s = MSPRITE({BLOCK_IMAGE} {flags})\nSPRITE s AT {x}, 50"
            ));
            let mut c64 = start(&program, standard);
            c64.run_frames(10).unwrap();
            let row = &c64.pixels()[..WIDTH];
            let lit = Vec::from_iter((0..WIDTH).filter(|&at| row[at] == 1));
            assert_eq!(lit, Vec::from_iter(columns), "{standard:?}");
        }
    }
}

#[test]
fn each_multiplexed_sprite_has_its_own_style() {
    let c64 = run(&format!(
        "DIM s(12) AS MSPRITE\nFOR i = 0 TO 10: s(i) = MSPRITE({BLOCK_IMAGE}): SPRITE s(i) AT 24 + (i MOD 4) * 60, 50 + (i / 4) * 60: NEXT\n\
         s(11) = MSPRITE(LOAD IMAGE(\"stripes.png\") MULTICOLOR): SPRITE s(11) AT 204, 170\n\
         SPRITE s(1) EXPAND HORIZONTAL COLOR 5\nSPRITE s(2) EXPAND VERTICAL COLOR 6\n\
         SPRITE s(0) PRIORITY 1 COLOR 7\nSPRITE s(8) COLOR 8\nDEFDGR(200) = 255, 255, 255, 255, 255, 255, 255, 255\n\
         POKE $8400, 200: POKE $D800, 9: POKE $8400 + 600, 200: POKE $D800 + 600, 9"
    ));
    let counts: Vec<_> = (1..10).map(|it| count(&c64.pixels(), it)).collect();
    let third = BLOCK / 3;
    assert_eq!(
        counts,
        [
            7 * BLOCK,
            third,
            third,
            third,
            2 * BLOCK,
            2 * BLOCK,
            BLOCK - 64,
            BLOCK,
            64
        ]
    );
}

#[test]
fn freed_parts_are_used_again() {
    let c64 = run(&format!(
        "DIM s(32) AS MSPRITE\nFOR i = 0 TO 31: s(i) = MSPRITE({BLOCK_IMAGE}): NEXT\nSPRITE s(5) AT 200, 50\nSPRITE s(4) AT 250, 50\n\
         FOR i = 1 TO 13 STEP 4: SPRITE s(i) FREE: NEXT\n\
         FOR n = 1 TO 40: big = MSPRITE(LOAD IMAGE(\"large.png\")): SPRITE big FREE: NEXT\n\
         big = MSPRITE(LOAD IMAGE(\"large.png\"))\nSPRITE big AT 50, 100 EXPAND HORIZONTAL"
    ));
    assert_eq!(count(&c64.pixels(), 1), BLOCK + 96 * 42);
}

#[test]
fn there_are_32_parts_beside_a_bitmap_and_a_font() {
    let fleet = format!(
        "BITMAP ENABLE: CLS: INK 1: BAR 0, 196 TO 319, 200\nTILEMAP ENABLE: CLS\nDEFDGR(200) = 1, 1, 1, 1, 1, 1, 1, 1\nFOR i = 0 TO 31\n\
         s = MSPRITE({BLOCK_IMAGE}): SPRITE s AT 24 + (i AND 7) * 36, 60 + (i / 8) * 40 COLOR 5\nNEXT\n"
    );
    for (end, white) in [
        ("POKE $8400, 200", 8),
        ("BITMAP ENABLE: CLS", 0),
        ("BITMAP ENABLE: TILEMAP ENABLE: POKE $8400, 200", 8),
    ] {
        let pixels = run(&format!("{fleet}{end}")).pixels();
        assert_eq!(count(&pixels, 5), 32 * BLOCK, "{end}");
        assert_eq!(count(&pixels, 1), white, "{end}");
    }
    let kept = run(&format!("{fleet}BITMAP ENABLE"));
    assert_eq!(
        kept.ram()[0xA000 + 24 * 320..][..8],
        [0, 0, 0, 0, 255, 255, 255, 255]
    );
}

#[test]
fn two_sprites_collide_while_the_boxes_of_their_pixels_overlap() {
    for (kind, scale) in KINDS {
        // The block covers 250 to 273 across and 100 to 120 down.
        let c64 = run(&format!(
            "block = {kind}({BLOCK_IMAGE}): dot = {kind}(LOAD IMAGE(\"dot.png\"))\nSPRITE block AT 250 * {scale}, 100 ON\n\
             DATA 236, 100, 237, 100, 263, 100, 264, 100, 250, 89, 250, 90, 250, 112, 250, 113\n\
             FOR i = 1 TO 8\nREAD x, y: SPRITE dot AT x * {scale}, y ON\nPRINT -COLLISION(block, dot); -COLLISION(dot, block); \" \";\nNEXT\n\
             SPRITE dot AT 222 * {scale}, 100 EXPAND HORIZONTAL: PRINT -COLLISION(block, dot);\n\
             SPRITE dot AT 223 * {scale}, 100: PRINT -COLLISION(block, dot);\nSPRITE dot OFF: PRINT -COLLISION(block, dot)"
        ));
        assert_eq!(c64.text(), "00 11 11 00 00 11 11 00 010", "{kind}");
    }
}

#[test]
fn hit_tells_which_multiplexed_sprite_touched_the_background() {
    let c64 = run(&format!(
        "DIM s(12) AS MSPRITE\nFOR i = 0 TO 11: s(i) = MSPRITE({BLOCK_IMAGE}): SPRITE s(i) AT 24 + (i AND 3) * 40, 74 + (i / 4) * 48: NEXT\n\
         LOCATE 6, 4: PRINT \"w\": LOCATE 11, 16: PRINT \"w\"\nWAIT 4 TICKS\nHOME\nFOR i = 0 TO 11: PRINT -HIT(s(i));: NEXT"
    ));
    assert_eq!(c64.text().lines().next(), Some("010000000010"));
}

#[test]
fn sprites_follow_the_text_screen() {
    for (kind, scale) in KINDS {
        let c64 = run(&format!(
            "a = {kind}({BLOCK_IMAGE}): SPRITE a AT 50 * {scale}, 100 ON\nTEXTMAP AT $B000\nCLS\n\
             b = {kind}(LOAD IMAGE(\"dot.png\")): SPRITE b AT 100 * {scale}, 100 ON"
        ));
        assert_eq!(count(&c64.pixels(), 1), BLOCK + 12, "{kind}");
    }
}

#[test]
fn a_font_follows_the_text_screen() {
    let c64 = run("DEFDGR(1) = 1, 1, 1, 1, 1, 1, 1, 3\nTEXTMAP AT $B000\nCLS\nPRINT \"a\"");
    assert_eq!(count(&c64.pixels(), 1), 9);
}

#[test]
fn limits_are_enforced() {
    for (source, cause) in [
        (
            format!("s = MSPRITE({BLOCK_IMAGE}): SPRITE s FRAME 1"),
            "from a whole atlas",
        ),
        (
            format!("{COUNTS}s = MSPRITE(shapes): SPRITE s FRAME 128"),
            "no sprite has a frame 128",
        ),
        (
            format!("{COUNTS}s = MSPRITE(shapes): SPRITE s FRAME 1: t = MSPRITE({BLOCK_IMAGE})"),
            "room for 128",
        ),
        (
            format!("s = SPRITE({BLOCK_IMAGE}): SPRITE s FREE"),
            "only for an MSPRITE",
        ),
    ] {
        let said = try_compile(&source, files(), DEFAULT_LEVEL).err().unwrap();
        assert!(said.contains(cause), "{said}");
    }
}
