//! The files of SpritePad, CharPad and Koala, built here field by field.

use fastrand::Rng;

use super::*;

fn noise(seed: u64, count: usize) -> Vec<u8> {
    let mut random = Rng::with_seed(seed);
    (0..count).map(|_| random.u8(..)).collect()
}

/// The two bits of a multicolour pixel.
fn pair(byte: u8, x: usize) -> usize {
    usize::from(byte >> (6 - x % 8 / 2 * 2) & 3)
}

fn bit(byte: u8, x: usize) -> usize {
    usize::from(byte >> (7 - x % 8) & 1)
}

pub fn koala() -> Vec<u8> {
    [&[0, 0x60][..], &noise(1, 10_000), &[6]].concat()
}

#[test]
fn a_koala_picture_is_exact() {
    let bytes = koala();
    let source = "a := LOAD IMAGE(\"title\"): BITMAP ENABLE (16): PUT IMAGE a AT 0, 0";
    let program = compile_with(source, file("title", bytes.clone()));
    assert_eq!(program.warnings, "");
    assert_shows(&program, (320, 200), |x, y| {
        let cell = y / 8 * 40 + x / 8;
        let colours = [
            6,
            bytes[8002 + cell] >> 4,
            bytes[8002 + cell],
            bytes[9002 + cell],
        ];
        colours[pair(bytes[2 + 8 * cell + y % 8], x)] & 15
    });
}

/// A black hires sprite, and a multicolour one in red with black and white shared.
pub fn spd(version: u8) -> Vec<u8> {
    let header = match version {
        0 => vec![6, 0, 1],
        1 => [&b"SPD"[..], &[1, 1, 0, 6, 0, 1]].concat(),
        _ => [&b"SPD"[..], &[version, 0, 2, 0, 0, 0, 0, 0, 0, 0, 6, 0, 1]].concat(),
    };
    let distances = if version >= 4 { &[1, 0, 1, 0][..] } else { &[] };
    [
        &header,
        distances,
        &noise(2, 63),
        &[0x00],
        &noise(3, 63),
        &[0x82],
    ]
    .concat()
}

#[test]
fn spritepads_sprites_keep_their_colours() {
    let shapes = [noise(2, 63), noise(3, 63)];
    let pixel = |frame: usize, x: usize, y: usize| match shapes[frame][3 * y + x / 8] {
        byte if frame == 0 => [5, 0][bit(byte, x)],
        byte => [5, 0, 2, 1][pair(byte, x)],
    };
    let show = |version, frame: usize, flags: &str, maker: &str, x: u8| {
        let source = format!(
            "CLS 5: a := LOAD ATLAS(\"a.spd\") {flags}: s = {maker}(IMAGE(a FRAME {frame})): SPRITE s AT {x}, 50 ENABLE"
        );
        compile_with(&source, file("a.spd", spd(version)))
    };
    for version in 0..=5 {
        assert_shows(&show(version, 1, "", "SPRITE", 48), (24, 21), |x, y| {
            pixel(1, x, y)
        });
    }
    for frame in 0..2 {
        let flipped = show(5, frame, "FLIP XY", "SPRITE", 48);
        assert_shows(&flipped, (24, 21), |x, y| pixel(frame, 23 - x, 20 - y));
        let multiplexed = show(5, frame, "", "MSPRITE", 24);
        assert_shows(&multiplexed, (24, 21), |x, y| pixel(frame, x, y));
    }
}

const BACKGROUNDS: [u8; 3] = [14, 9, 15];
const GLOBAL: u8 = 13;
const OF_TILES: [u8; 2] = [8, 2];
const OF_CHARACTERS: [u8; 4] = [10, 0, 15, 7];
const MATERIALS: [u8; 4] = [0, 3, 9, 1];
/// Two tiles of 2x1 characters, and a map of 3x1 tiles.
const TILES: [u8; 4] = [0, 1, 3, 2];
const MAP: [u8; 3] = [1, 0, 1];

/// A project in multicolour (`display` 1) or hires text, coloured globally, by tile or by character.
pub fn ctm(version: u8, display: u8, method: u8) -> Vec<u8> {
    let words = |bytes: &[u8]| Vec::from_iter(bytes.iter().flat_map(|&byte| [byte, 0]));
    let only =
        |wanted, bytes: &[u8]| bytes[..if method == wanted { bytes.len() } else { 0 }].to_vec();
    let attributes = [0, 1, 2, 3].map(|at| MATERIALS[at] << 4 | OF_CHARACTERS[at]);
    let (glyphs, [a, b, c]) = (noise(4, 32), BACKGROUNDS);
    let mut file = [&b"CTM"[..], &[version]].concat();
    file.extend(match version {
        4 => vec![
            a, b, c, GLOBAL, method, display, 3, 0, 1, 2, 1, 3, 0, 1, 0, 0, 0, 0, 0, 0,
        ],
        5 => vec![
            a,
            b,
            c,
            GLOBAL,
            method,
            1 + 4 * display,
            3,
            0,
            1,
            0,
            2,
            1,
            3,
            0,
            1,
            0,
        ],
        6 => vec![a, b, c, GLOBAL, method, 2 + display],
        7 => vec![a, b, c, 0, GLOBAL, method, display, 1],
        8 => vec![display, method, 1, a, b, c, 0, GLOBAL, 0, 0],
        _ => vec![
            display, method, 1, 40, 0, 25, 0, 0, a, b, c, 0, GLOBAL, 0, 0,
        ],
    });
    if version < 6 {
        let of_cells = TILES.map(|at| attributes[usize::from(at)]);
        let (of_cells, map) = if version == 4 {
            (&of_cells[..], MAP.into())
        } else {
            (&[][..], words(&MAP))
        };
        return [
            file,
            glyphs,
            attributes.into(),
            words(&TILES),
            of_cells.into(),
            only(1, &OF_TILES),
            map,
        ]
        .concat();
    }
    let blocks = [
        [vec![3, 0], glyphs].concat(),
        if version < 8 { attributes } else { MATERIALS }.into(),
        if version < 8 {
            Vec::new()
        } else {
            only(2, &OF_CHARACTERS)
        },
        [vec![1, 0, 2, 1], words(&TILES)].concat(),
        only(1, &OF_TILES),
        vec![11, 22],
        b"\0door\0".into(),
        [vec![3, 0, 1, 0], words(&MAP)].concat(),
    ];
    for (block, mark) in blocks.iter().filter(|block| !block.is_empty()).zip(0xB0..) {
        file.extend([0xDA, mark].iter().chain(block));
    }
    file
}

#[test]
fn charpads_maps_are_exact_in_every_version_and_colouring() {
    let glyphs = noise(4, 32);
    for (version, method) in (4..=9).flat_map(|version| (0..3).map(move |method| (version, method)))
    {
        let display = u8::from(version % 3 != method);
        let source = format!(
            "SCREEN {display}: CLS: m := LOAD TILEMAP(\"level\"): PUT TILEMAP m
            LOCATE 0, 2: FOR t = 0 TO 1: PRINT TILE KIND(m, t);: NEXT"
        );
        let program = compile_with(&source, file("level", ctm(version, display, method)));
        assert_eq!(program.warnings, "");
        assert_shows(&program, (48, 8), |x, y| {
            let tile = usize::from(MAP[x / 16]);
            let character = usize::from(TILES[2 * tile + x / 8 % 2]);
            let colour = [GLOBAL, OF_TILES[tile], OF_CHARACTERS[character]][usize::from(method)];
            let (byte, [a, b, c]) = (glyphs[8 * character + y], BACKGROUNDS);
            match display == 1 && colour >= 8 {
                true => [a, b, c, colour - 8][pair(byte, x)],
                false => [a, colour][bit(byte, x)],
            }
        });
        assert!(program.run(20, "").text().ends_with("39"));
    }
}

#[test]
fn a_map_loads_as_a_picture_of_its_tiles() {
    let shown = |lines: &str| {
        let source = format!("TILEMAP ENABLE (32): CLS: {lines}");
        let program = compile_with(&source, file("level", ctm(9, 1, 2)));
        program.run(20, "").pixels()
    };
    let as_picture = shown("p := LOAD IMAGE(\"level\"): PUT IMAGE p AT 0, 0");
    assert!(as_picture == shown("m := LOAD TILEMAP(\"level\"): PUT TILEMAP m"));
}

#[test]
fn a_bitmap_of_a_thousand_characters_is_exact() {
    let (glyphs, colours) = (noise(6, 8000), noise(7, 3000));
    let map = Vec::from_iter((0..1000u16).rev().flat_map(u16::to_le_bytes));
    let bytes = [
        &b"CTM\x08\x04\x02\0\x06\0\0\0\0\0\0\xDA\xB0\xE7\x03"[..],
        &glyphs,
        &[0xDA, 0xB1],
        &[0; 1000],
        &[0xDA, 0xB2],
        &colours,
        &[0xDA, 0xB3, 40, 0, 25, 0],
        &map,
    ]
    .concat();
    let source = "BITMAP ENABLE (16): p := LOAD IMAGE(\"a\"): PUT IMAGE p AT 0, 0";
    let program = compile_with(source, file("a", bytes.clone()));
    assert_shows(&program, (320, 200), |x, y| {
        let character = 999 - (y / 8 * 40 + x / 8);
        let [ink, low, high] = [0, 1, 2].map(|at| colours[3 * character + at] & 15);
        [6, high, low, ink][pair(glyphs[8 * character + y % 8], x)]
    });
    let as_map = try_compile("m := LOAD TILEMAP(\"a\")", file("a", bytes), DEFAULT_LEVEL);
    assert!(as_map.err().unwrap().contains("LOAD IMAGE reads it"));
}

#[test]
fn charpads_tiles_have_tags_and_names() {
    let source = "CLS: m := LOAD TILEMAP(\"a.ctm\"): t := LOAD TILESET(\"a.ctm\")
        PRINT TILE PROPERTY(m, TILE ID(t, door), \"tag\")";
    let program = compile_with(source, file("a.ctm", ctm(9, 1, 0)));
    assert_eq!(program.run(20, "").text(), "22");
}

#[test]
fn a_map_of_characters_may_use_the_last_of_256() {
    let header = [0, 0, 0, 1, 0, 0, 255, 0, 0, 0, 1, 1, 2, 0, 1, 0];
    let glyphs = Vec::from_iter((0..=255).flat_map(|code| [code; 8]));
    let bytes = [
        &b"CTM\x05"[..],
        &header,
        &glyphs,
        &[0; 256],
        &[255, 0, 254, 0],
    ]
    .concat();
    let source = "CLS: m := LOAD TILEMAP(\"a.ctm\"): PUT TILEMAP m";
    let program = compile_with(source, file("a.ctm", bytes));
    assert!(program.warnings.contains("255 is now 253"));
    assert_shows(&program, (16, 8), |x, _| u8::from(x < 15));
}

#[test]
fn a_damaged_file_is_an_error_and_never_a_panic() {
    let mut random = Rng::with_seed(5);
    let maps = (4..=9).map(|version| ("TILEMAP", "a.ctm", ctm(version, 1, version % 3)));
    let maps = maps.chain([("IMAGE", "a.ctm", ctm(9, 1, 2))]);
    for (kind, name, bytes) in maps.chain([1, 5].map(|version| ("ATLAS", "a.spd", spd(version)))) {
        // The second line stops the compiler once the file has been read.
        let source = format!("a := LOAD {kind}(\"{name}\")\nGOTO nowhere");
        let said = |bytes: &[u8]| {
            try_compile(&source, file(name, bytes), DEFAULT_LEVEL)
                .err()
                .unwrap()
        };
        assert!(!said(&bytes).contains(name));
        for end in 4..bytes.len() {
            assert!(
                said(&bytes[..end]).contains("is damaged"),
                "{name} cut at {end}"
            );
        }
        for _ in 0..100 {
            let mut bytes = bytes.clone();
            *random.choice(&mut bytes).unwrap() = random.u8(..);
            said(&bytes);
        }
    }
}

#[test]
fn a_file_of_the_wrong_kind_is_explained() {
    for (source, bytes, why) in [
        (
            "a := LOAD IMAGE(\"a.kla\")",
            vec![0; 9000],
            "10003 bytes, not 9000",
        ),
        (
            "a := LOAD IMAGE(\"a.kla\"): PUT IMAGE a AT 0, 0",
            koala(),
            "BITMAP ENABLE (16)",
        ),
        ("a := LOAD ATLAS(\"a.kla\")", koala(), "needs a FRAME SIZE"),
        ("a := LOAD ATLAS(\"a.kla\")", spd(6), "1 to 5 are known"),
        (
            "a := LOAD TILEMAP(\"a.kla\")",
            ctm(10, 0, 0),
            "4 to 9 are known",
        ),
    ] {
        let said = try_compile(source, file("a.kla", bytes), DEFAULT_LEVEL)
            .err()
            .expect(why);
        assert!(said.contains(why), "{said}");
    }
}
