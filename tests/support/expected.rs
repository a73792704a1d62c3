//! Compares what a program shows with the `NAME.screen` and `NAME.png` beside its source.

use std::fs;
use std::path::Path;

use ugb64::internal::emulator::{CHARACTER_ROM_SIZE, Machine, PALETTE, Picture, Setup};

use super::save_picture;

/// Fonts of one byte repeated, which between them give every value to a pixel and to a pair.
const PLAIN_FONTS: [u8; 4] = [0x00, 0xFF, 0x55, 0xAA];

pub fn has_expected_result(source: &Path) -> bool {
    ["screen", "png"]
        .iter()
        .any(|kind| source.with_extension(kind).exists())
}

/// Checks the machine that `run` leaves. For a picture it may be called again with other fonts.
pub fn check_shown(
    source: &Path,
    run: impl Fn(Setup) -> Result<Machine, String>,
) -> Result<Machine, String> {
    let setup = Setup {
        character_rom: recorded_font(),
        ..Setup::default()
    };
    let exact_font = setup.character_rom.is_some();
    let c64 = run(setup)?;
    if let Ok(wanted) = fs::read_to_string(source.with_extension("screen")) {
        compare_text(&c64.text(), &wanted)?;
    }
    let Some(wanted) = read_picture(&source.with_extension("png")) else {
        return Ok(c64);
    };
    let shown = c64.picture().window();
    let mut wrong: Vec<usize> = (0..wanted.len())
        .filter(|&at| shown.pixels[at] != wanted[at])
        .collect();
    // The picture holds a font that we do not ship, so a pixel is right if some font makes it so.
    for byte in PLAIN_FONTS {
        if !exact_font && !wrong.is_empty() {
            let character_rom = Some(Box::new([byte; CHARACTER_ROM_SIZE]));
            let pixels = run(Setup {
                character_rom,
                ..Setup::default()
            })?
            .pixels();
            wrong.retain(|&at| pixels[at] != wanted[at]);
        }
    }
    match wrong.first() {
        None => Ok(c64),
        Some(&at) => Err(format!(
            "{} pixels differ; {},{} has colour {}, not {}; {}",
            wrong.len(),
            at % shown.width,
            at / shown.width,
            shown.pixels[at],
            wanted[at],
            save_difference(source, &shown, &wrong)
        )),
    }
}

/// The character ROM that the pictures were recorded with, if `C64_ROMS` says where it is.
fn recorded_font() -> Option<Box<[u8; CHARACTER_ROM_SIZE]>> {
    let path = Path::new(&std::env::var_os("C64_ROMS")?).join("chargen");
    let rom = fs::read(path).expect("C64_ROMS is a folder that holds `chargen`");
    Some(rom.try_into().expect("a character ROM has 4096 bytes"))
}

/// Lists the rows that differ. Empty rows at the end do not count.
pub fn compare_text(shown: &str, wanted: &str) -> Result<(), String> {
    let row = |text: &str, row| text.lines().nth(row).unwrap_or_default().to_owned();
    let differences: Vec<String> = (0..shown.lines().count().max(wanted.lines().count()))
        .map(|number| (number, row(shown, number), row(wanted, number)))
        .filter(|(_, shown, wanted)| shown != wanted)
        .map(|(number, shown, wanted)| format!("row {number} is {shown:.60?}, not {wanted:?}"))
        .collect();
    if differences.is_empty() {
        Ok(())
    } else {
        Err(differences.join("\n"))
    }
}

fn read_picture(path: &Path) -> Option<Vec<u8>> {
    let picture = image::load_from_memory(&fs::read(path).ok()?)
        .expect("a PNG")
        .into_rgb8();
    assert_eq!(
        picture.dimensions(),
        (320, 200),
        "the size of {}",
        path.display()
    );
    let number = |colour: &[u8; 3]| PALETTE.iter().position(|known| known == colour);
    Some(
        picture
            .pixels()
            .map(|pixel| number(&pixel.0).expect("a C64 colour") as u8)
            .collect(),
    )
}

/// Saves the picture, and below it the wrong pixels in white.
fn save_difference(source: &Path, shown: &Picture, wrong: &[usize]) -> String {
    let mut both = shown.clone();
    both.pixels.resize(2 * shown.pixels.len(), 0);
    for at in wrong {
        both.pixels[shown.pixels.len() + at] = 1;
    }
    let path = save_picture(&super::case_name(source).replace('/', "-"), &both);
    format!("see {}", path.display())
}
