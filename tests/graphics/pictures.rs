//! Pictures drawn, read back, mirrored and packed, also over the edges of the screen.

use std::io::Cursor;

use fastrand::Rng;
use ugb64::MemoryFiles;

use super::canvas::{Canvas, HEIGHT, SETUPS, Setup};
use crate::support::*;

/// Black, white, red, cyan and violet, as artwork has them.
const PALETTE: [u32; 5] = [0x000000, 0xFFFFFF, 0x68372B, 0x70A4B2, 0x6F3D86];

#[derive(Clone)]
struct Art {
    width: i32,
    pixels: Vec<u8>,
}

impl Art {
    /// Each cell has as many colours as it can hold, and some are plain, so that packing gains.
    fn random(random: &mut Rng, setup: Setup, columns: i32, rows: i32, highest: u8) -> Self {
        let width = columns * setup.cell_width();
        let mut pixels = vec![0; (width * rows * 8) as usize];
        for (column, row) in (0..rows).flat_map(|row| (0..columns).map(move |column| (column, row)))
        {
            let mut colours = vec![random.u8(..=highest)];
            if random.bool() {
                colours.push(random.u8(..=highest));
                if setup.multicolour {
                    colours.extend([0, random.u8(..=highest)]);
                }
            }
            for at in 0..setup.cell_width() * 8 {
                let (x, y) = (column * setup.cell_width() + at / 8, row * 8 + at % 8);
                pixels[(y * width + x) as usize] = colours[random.usize(..colours.len())];
            }
        }
        Self { width, pixels }
    }

    fn height(&self) -> i32 {
        self.pixels.len() as i32 / self.width
    }

    fn png(&self) -> Vec<u8> {
        let image = image::RgbImage::from_fn(self.width as u32, self.height() as u32, |x, y| {
            let colour = self.pixels[(y * self.width as u32 + x) as usize];
            let [_, rgb @ ..] = PALETTE[usize::from(colour)].to_be_bytes();
            image::Rgb(rgb)
        });
        let mut file = Cursor::new(Vec::new());
        image.write_to(&mut file, image::ImageFormat::Png).unwrap();
        file.into_inner()
    }

    fn rows(&self) -> impl DoubleEndedIterator<Item = &[u8]> {
        self.pixels.chunks(self.width as usize)
    }

    fn flip(&mut self, direction: u8) {
        if direction & 1 != 0 {
            self.pixels = self
                .rows()
                .flat_map(|row| row.iter().rev())
                .copied()
                .collect();
        }
        if direction & 2 != 0 {
            self.pixels = self.rows().rev().flatten().copied().collect();
        }
    }

    fn put(&self, canvas: &mut Canvas, x: i32, y: i32, transparent: bool) {
        let (left, top) = (
            x - x.rem_euclid(canvas.setup.cell_width()),
            y - y.rem_euclid(8),
        );
        for (at, &colour) in (0..)
            .zip(&self.pixels)
            .filter(|(_, colour)| !transparent || **colour != 0)
        {
            canvas.set(left + at % self.width, top + at / self.width, colour);
        }
    }
}

/// `draw` adds statements to a program in which `art.png` is the art that it is given.
fn check(sizes: &[(i32, i32)], highest: u8, draw: impl Fn(&mut Canvas, Art, &mut Rng) -> String) {
    let mut random = Rng::with_seed(64);
    for (setup, &(columns, rows)) in SETUPS
        .into_iter()
        .flat_map(|setup| sizes.iter().map(move |size| (setup, size)))
    {
        let (mut canvas, art) = (
            Canvas::new(setup),
            Art::random(&mut random, setup, columns, rows, highest),
        );
        let files = MemoryFiles::default().with("art.png", art.png());
        let source = setup.opening() + &draw(&mut canvas, art, &mut random);
        let program = compile_with(&source, files);
        assert_eq!(program.warnings, "");
        canvas.assert_drawn_by(&source, &program);
    }
}

/// Somewhere from wholly off one side of the screen to wholly off the other.
fn anywhere(canvas: &Canvas, art: &Art, random: &mut Rng) -> (i32, i32) {
    (
        random.i32(-art.width - 9..canvas.setup.width() + 9),
        random.i32(-art.height() - 9..HEIGHT + 9),
    )
}

#[test]
fn images_are_cut_at_every_edge_packed_or_not() {
    for flag in ["", "COMPRESSED"] {
        check(&[(6, 5), (32, 2), (50, 30)], 4, |canvas, art, random| {
            let mut source =
                format!("art := LOAD IMAGE(\"art.png\") {flag}\nPUT IMAGE art AT 0,0\n");
            art.put(canvas, 0, 0, false);
            for _ in 0..8 {
                let (x, y) = anywhere(canvas, &art, random);
                let at = if random.bool() {
                    format!("{x},{y}")
                } else {
                    "x,y".into()
                };
                source += &format!("x = {x}: y = {y}: PUT IMAGE art AT {at}\n");
                art.put(canvas, x, y, false);
            }
            source + "x = 2048: PUT IMAGE art AT x,0: PUT IMAGE art AT 0,-x"
        });
    }
}

#[test]
fn flips_mirror_when_loading_and_when_running() {
    check(
        &[(1, 1), (3, 3), (4, 2), (36, 4)],
        4,
        |canvas, mut art, _| {
            let mut source = String::from("art := LOAD IMAGE(\"art.png\") FLIP Y\n");
            art.flip(2);
            for (direction, name) in (1..).zip(["X", "Y", "XY"]) {
                let y = i32::from(direction) * 40;
                source += &format!("FLIP {name} IMAGE art: PUT IMAGE art AT 0,{y}\n");
                art.flip(direction);
                art.put(canvas, 0, y, false);
            }
            source
        },
    );
}

#[test]
fn frames_are_found_by_number_and_through_references() {
    for flag in ["", "COMPRESSED"] {
        check(&[(8, 12)], 4, |canvas, art, _| {
            let (width, height) = (art.width / 2, art.height() / 3);
            for y in [0, 96] {
                art.put(canvas, 0, y, false);
            }
            format!(
                "poses := LOAD SEQUENCE(\"art.png\") FRAME SIZE ({width},{height}) {flag}
                 DIM any AS IMAGEREF: any = IMAGEREF(poses)
                 FOR s = 0 TO 2: FOR f = 0 TO FRAMES(any) - 1
                   PUT IMAGE poses STRIP s FRAME f AT f * {width}, s * {height}
                   PUT IMAGE any STRIP s FRAME f AT f * IMAGE WIDTH(any), 96 + s * IMAGE HEIGHT(any)
                 NEXT: NEXT"
            )
        });
    }
}

#[test]
fn get_image_copies_what_put_image_drew() {
    check(&[(3, 2), (34, 3)], 4, |canvas, art, _| {
        art.put(canvas, 8, 8, false);
        art.put(canvas, 16, 96, false);
        format!(
            "art := LOAD IMAGE(\"art.png\"): copy := NEW IMAGE({},{})
             PUT IMAGE art AT 8,8: GET IMAGE copy FROM 8,8: PUT IMAGE copy AT 16,96",
            art.width,
            art.height()
        )
    });
}

#[test]
fn multicolour_transparency_keeps_the_colours_of_both_layers() {
    check(&[(10, 10)], 3, |canvas, art, random| {
        let mut source = String::from("art := LOAD IMAGE(\"art.png\")\n");
        for _ in 0..if canvas.setup.multicolour { 12 } else { 0 } {
            let (x, y) = (random.i32(-20..40), random.i32(-20..40));
            source += &format!("PUT IMAGE art AT {x},{y} WITH TRANSPARENCY\n");
            art.put(canvas, x, y, true);
        }
        source
    });
}

fn with_art(source: &str, art: &Art) -> Result<Program, String> {
    try_compile(
        source,
        MemoryFiles::default().with("art.png", art.png()),
        DEFAULT_LEVEL,
    )
}

#[test]
fn a_cell_with_too_many_colours_is_named() {
    let pixels = (0..128)
        .map(|at| if at % 16 < 8 { 0 } else { at % 3 })
        .collect();
    let program = with_art(
        "BITMAP ENABLE\nart := LOAD IMAGE(\"art.png\")\nPUT IMAGE art",
        &Art { width: 16, pixels },
    );
    let warnings = program.unwrap().warnings;
    assert!(
        warnings.contains("art.png has too many colours in the cell at 8,0"),
        "{warnings}"
    );
    assert!(warnings.contains("main.bas:2"), "{warnings}");
}

#[test]
fn pictures_that_cannot_be_used_are_refused() {
    let art = Art {
        width: 16,
        pixels: vec![0; 256],
    };
    for (source, cause) in [
        (
            "a := LOAD IMAGE(\"main.bas\")",
            "not a PNG, GIF, BMP, JPEG, TGA, PNM or Koala",
        ),
        (
            "a := LOAD ATLAS(\"art.png\") FRAME SIZE (24,8)",
            "no frame of 24x8 fits",
        ),
        (
            "a := LOAD IMAGE(\"art.png\") COMPRESSED\nFLIP X IMAGE a",
            "cannot be changed",
        ),
        (
            "a := NEW ATLAS(200,64,64)",
            "more than the C64 has room for",
        ),
        ("a = 1\nPUT IMAGE a AT 0,0", "an image is needed"),
    ] {
        let said = with_art(source, &art).err().expect(source);
        assert!(said.contains(cause), "{said}");
    }
}

#[test]
fn a_picture_that_only_other_computers_make_is_not_copied_into() {
    let source = "BITMAP ENABLE\nPROCEDURE prepare ON CPC\nSHARED under\nunder := NEW IMAGE(8,8)\nEND PROC\nGET IMAGE under FROM 0,0";
    let warnings = compile(source).warnings;
    assert!(warnings.contains("nothing is copied"), "{warnings}");
}

#[test]
fn only_a_picture_that_fills_the_screen_sets_the_background() {
    for (width, background) in [(160, 0), (156, 6)] {
        let pixels = vec![0; width as usize * 200];
        let files = MemoryFiles::default().with("a.png", Art { width, pixels }.png());
        let source = "BITMAP ENABLE (16)\nCLS BLUE\na := LOAD IMAGE(\"a.png\")\nPUT IMAGE a AT 0,0";
        let c64 = compile_with(source, files).run(50, "");
        assert_eq!(c64.peek(0xD021) & 15, background);
    }
}

#[test]
fn a_hires_cell_without_black_is_not_clear() {
    let pixels = (0..128).map(|at| if at % 16 < 14 { 2 } else { 3 });
    let art = Art {
        width: 16,
        pixels: pixels.collect(),
    };
    let [plain, transparent] = ["", "WITH TRANSPARENCY"].map(|flag| {
        let source = format!(
            "BITMAP ENABLE: CLS: DRAW 0, 0 TO 20, 7\nPUT IMAGE LOAD IMAGE(\"art.png\") AT 0, 0 {flag}"
        );
        with_art(&source, &art).unwrap().run(20, "").picture().pixels
    });
    assert!(plain == transparent);
}

#[test]
fn put_with_or_takes_the_colours_of_the_picture() {
    let art = Art {
        width: 8,
        pixels: (0..64).map(|at| if at < 20 { 2 } else { 3 }).collect(),
    };
    let [plain, combined] = ["PSET", "OR"].map(|action| {
        let source = format!(
            "BITMAP ENABLE: CLS: art := LOAD IMAGE(\"art.png\"): PUT (8, 8), art, {action}"
        );
        with_art(&source, &art)
            .unwrap()
            .run(20, "")
            .picture()
            .pixels
    });
    assert!(plain == combined);
}
