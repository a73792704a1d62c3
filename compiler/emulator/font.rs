//! Our own stand-in for the character ROM: letters from `font.txt`, graphics from geometry.

use std::sync::LazyLock;

use super::CHARACTER_ROM_SIZE;

type Glyph = [u8; 8];

/// Screen codes 0 to 63 of the capitals set, then the small letters. They stand in bands of eight
/// lines with an empty line between, each five columns wide and followed by a space.
const LETTERS: &str = include_str!("font.txt");

pub fn character_rom() -> Box<[u8; CHARACTER_ROM_SIZE]> {
    static ROM: LazyLock<[u8; CHARACTER_ROM_SIZE]> = LazyLock::new(build);
    Box::new(*ROM)
}

fn build() -> [u8; CHARACTER_ROM_SIZE] {
    let letters = letters();
    let glyph = |mixed_case: bool, code: usize| match code {
        1..=26 if mixed_case => letters[63 + code],
        65..=90 if mixed_case => letters[code - 64],
        0..=63 => letters[code],
        _ => graphic(code, mixed_case),
    };
    let mut rom = [0; CHARACTER_ROM_SIZE];
    for (index, bytes) in rom.as_chunks_mut().0.iter_mut().enumerate() {
        let reverse = if index & 0x80 == 0 { 0 } else { 0xFF };
        *bytes = glyph(index >= 256, index & 0x7F).map(|line| line ^ reverse);
    }
    rom
}

fn letters() -> Vec<Glyph> {
    let lines: Vec<&str> = LETTERS.lines().filter(|line| !line.is_empty()).collect();
    let mut glyphs = Vec::new();
    for band in lines.as_chunks::<8>().0 {
        let rows = band.map(|line| line.split(' ').map(embolden).collect::<Vec<_>>());
        glyphs.extend((0..rows[0].len()).map(|column| rows.each_ref().map(|row| row[column])));
    }
    glyphs
}

/// Widens each stroke to the right, unless that would close a gap.
fn embolden(dots: &str) -> u8 {
    let thin = dots
        .bytes()
        .fold(0, |line, dot| line << 1 | u8::from(dot == b'#'))
        << 2;
    thin | thin >> 1 & !(thin << 1)
}

fn shape(inside: impl Fn(i32, i32) -> bool) -> Glyph {
    std::array::from_fn(|y| (0..8).fold(0, |line, x| line << 1 | u8::from(inside(x, y as i32))))
}

/// The shape that PETSCII gives screen codes 64 to 127.
fn graphic(code: usize, mixed_case: bool) -> Glyph {
    let across = |top: i32| shape(|_, y| y == top || y == top + 1);
    let down = |left: i32| shape(|x, _| x == left || x == left + 1);
    // Lines from the centre to those of the upper, lower, left and right edges that are named.
    let joint = |arms: &str| {
        shape(|x, y| {
            let (upright, level) = ((3..5).contains(&x), (3..5).contains(&y));
            let reaches = [
                ('u', upright && y < 5),
                ('d', upright && y > 2),
                ('l', level && x < 5),
                ('r', level && x > 2),
            ];
            reaches
                .iter()
                .any(|&(arm, inside)| inside && arms.contains(arm))
        })
    };
    // Between two squared distances from a centre, all in half pixels.
    let ring = |centre: (i32, i32), reach: std::ops::Range<i32>| {
        shape(|x, y| {
            reach.contains(&((2 * x + 1 - centre.0).pow(2) + (2 * y + 1 - centre.1).pow(2)))
        })
    };
    let chequer = |x: i32, y: i32| (x + y) % 2 == 0;
    match code {
        94 if mixed_case => shape(|x, y| chequer(x / 2, y / 2)),
        95 if mixed_case => shape(|x, y| (x - y) & 3 < 2),
        105 if mixed_case => shape(|x, y| (x + y) & 3 < 2),
        122 if mixed_case => [0x00, 0x03, 0x06, 0x0C, 0xD8, 0x70, 0x20, 0x00],
        64 | 67 => across(3),
        65 => [0x18, 0x3C, 0x7E, 0xFF, 0xFF, 0x5A, 0x18, 0x3C],
        66 | 93 => down(3),
        68 => across(2),
        69 => across(1),
        70 => across(4),
        71 => down(2),
        72 => down(4),
        73 => ring((0, 16), 36..100),
        74 => ring((16, 0), 36..100),
        75 => ring((0, 0), 36..100),
        76 => shape(|x, y| x < 2 || y > 5),
        77 => shape(|x, y| (0..2).contains(&(x - y))),
        78 => shape(|x, y| (7..9).contains(&(x + y))),
        79 => shape(|x, y| x < 2 || y < 2),
        80 => shape(|x, y| x > 5 || y < 2),
        81 => ring((8, 8), 0..40),
        82 => across(5),
        83 => [0x66, 0xFF, 0xFF, 0xFF, 0x7E, 0x3C, 0x18, 0x00],
        84 => down(1),
        85 => ring((16, 16), 36..100),
        86 => shape(|x, y| x == y || x + y == 7),
        87 => ring((8, 8), 12..40),
        88 => [0x18, 0x3C, 0x18, 0xDB, 0xFF, 0xDB, 0x18, 0x3C],
        89 => down(5),
        90 => shape(|x, y| (2 * x - 7).abs() + (2 * y - 7).abs() <= 8),
        91 => joint("udlr"),
        92 => shape(|x, y| x < 4 && chequer(x, y)),
        94 => [0x00, 0x00, 0x7F, 0x36, 0x36, 0x36, 0x33, 0x00],
        95 => shape(|x, y| x >= y),
        97 => shape(|x, _| x < 4),
        98 => shape(|_, y| y > 3),
        99 => shape(|_, y| y == 0),
        100 => shape(|_, y| y == 7),
        101 => shape(|x, _| x == 0),
        102 => shape(chequer),
        103 => shape(|x, _| x == 7),
        104 => shape(|x, y| y > 3 && chequer(x, y)),
        105 => shape(|x, y| x + y < 8),
        106 => down(6),
        107 => joint("udr"),
        108 => shape(|x, y| x > 3 && y > 3),
        109 => joint("ur"),
        110 => joint("dl"),
        111 => across(6),
        112 => joint("dr"),
        113 => joint("ulr"),
        114 => joint("dlr"),
        115 => joint("udl"),
        116 => down(0),
        117 => shape(|x, _| x < 3),
        118 => shape(|x, _| x > 4),
        119 => across(0),
        120 => shape(|_, y| y < 3),
        121 => shape(|_, y| y > 4),
        122 => shape(|x, y| x > 5 || y > 5),
        123 => shape(|x, y| x < 4 && y > 3),
        124 => shape(|x, y| x > 3 && y < 4),
        125 => joint("ul"),
        126 => shape(|x, y| x < 4 && y < 4),
        127 => shape(|x, y| chequer(x / 4, y / 4)),
        _ => [0; 8],
    }
}
