use ugb64::internal::emulator::{Setup, Standard};

use super::{pictures, run, white_pixels};
use crate::support::{Machine, compile_with};

const BLOCK: usize = 24 * 21;
const FLEET: &str = "block := LOAD IMAGE(\"block.png\")\nDIM s(32) AS MSPRITE\nFOR i = 0 TO 31: s(i) = MSPRITE(block): NEXT\n";

#[test]
fn moving_sprites_show_in_every_frame() {
    let source = format!(
        "CLS\nDEFINE MSPRITE ASYNC\n{FLEET}DO\nt = t + 1\nFOR i = 0 TO 31\n\
         SPRITE s(i) AT 24 + (i AND 7) * 40, 50 + ((i + t) AND 31) * 5\nNEXT\nMSPRITE UPDATE\nLOOP"
    );
    let program = compile_with(&source, pictures());
    for standard in [Standard::Pal, Standard::Ntsc] {
        let mut c64 = Machine::with_setup(
            &program.prg,
            Setup {
                standard,
                ..Setup::default()
            },
        )
        .unwrap();
        c64.run_frames(20).unwrap();
        for _ in 0..40 {
            c64.run_frames(1).unwrap();
            assert_eq!(white_pixels(&c64), 32 * BLOCK);
        }
    }
}

#[test]
fn a_ninth_sprite_in_a_row_is_left_out() {
    let c64 = run(
        &format!("{FLEET}FOR i = 0 TO 8: SPRITE s(i) AT 24 + i * 30, 60: NEXT"),
        20,
    );
    assert_eq!(white_pixels(&c64), 8 * BLOCK);
}

#[test]
fn changes_wait_for_update_when_asked_to() {
    let source = format!(
        "DEFINE MSPRITE ASYNC\n{FLEET}SPRITE s(0) AT 24, 60\nMSPRITE UPDATE\nSPRITE s(1) AT 90, 60"
    );
    assert_eq!(white_pixels(&run(&source, 20)), BLOCK);
}

#[test]
fn boxes_collide_only_while_they_overlap() {
    let source = format!(
        "{FLEET}SPRITE s(0) AT 100, 100\nDATA 122, 120, 124, 100, 78, 80, 100, 79\nFOR i = 0 TO 3\nREAD x, y\n\
         SPRITE s(1) AT x, y\nPRINT COLLISION(s(0));\" \";\nNEXT\nSPRITE s(1) AT 100, 100 OFF\nPRINT COLLISION(s(0))"
    );
    assert_eq!(run(&source, 30).text().trim(), "-1 0 -1 0 0");
}
