//! Art as artists save it. Each test makes its files, and compares the screen with what they hold.

mod characters;
mod editors;
mod maps;

use std::io::Cursor;

use ugb64::MemoryFiles;

use crate::support::*;

/// The colours as docs/graphics.md lists them.
const PALETTE: [u32; 16] = [
    0x000000, 0xFFFFFF, 0x68372B, 0x70A4B2, 0x6F3D86, 0x588D43, 0x352879, 0xB8C76F, 0x6F4F25,
    0x433900, 0x9A6759, 0x444444, 0x6C6C6C, 0x9AD284, 0x6C5EB5, 0x959595,
];

pub fn png(width: usize, height: usize, pixel: impl Fn(usize, usize) -> u8) -> Vec<u8> {
    let image = image::RgbImage::from_fn(width as u32, height as u32, |x, y| {
        let [_, rgb @ ..] = PALETTE[usize::from(pixel(x as usize, y as usize))].to_be_bytes();
        image::Rgb(rgb)
    });
    let mut file = Cursor::new(Vec::new());
    image.write_to(&mut file, image::ImageFormat::Png).unwrap();
    file.into_inner()
}

/// A map of one layer, with square tiles from `tiles.png`. `tiles` goes in its tileset, and `more`
/// after its layer.
pub fn tmx(side: usize, width: usize, cells: &[usize], tiles: &str, more: &str) -> String {
    let size = format!(r#"width="{width}" height="{}""#, cells.len() / width);
    let tile = format!(r#"tilewidth="{side}" tileheight="{side}""#);
    let cells = Vec::from_iter(cells.iter().map(|tile| (tile + 1).to_string())).join(",");
    format!(
        r#"<map {size} {tile}><tileset firstgid="1" {tile}><image source="tiles.png"/>{tiles}</tileset>
        <layer {size}><data encoding="csv">{cells}</data></layer>{more}</map>"#
    )
}

/// Adds the files that the examples of docs/art.md load.
pub fn with_manuals_art(files: MemoryFiles) -> MemoryFiles {
    let level = tmx(8, 4, &[0, 1, 2, 3], maps::TILES, maps::OBJECTS);
    files
        .with("level.tmx", level)
        .with("valley.tmx", tmx(8, 60, &[0; 60 * 20], "", ""))
        .with("tiles.png", png(56, 8, |x, _| (x / 8) as u8))
        .with("boss.tx", maps::TEMPLATE)
        .with("title.kla", editors::koala())
        .with("level.ctm", editors::ctm(9, 1, 2))
        .with("shapes.spd", editors::spd(5))
}

/// Compares the top left of the screen, once the program has run.
#[track_caller]
fn assert_shows(program: &Program, size: (usize, usize), pixel: impl Fn(usize, usize) -> u8) {
    let screen = program.run(100, "").picture().window();
    for (x, y) in (0..size.1).flat_map(|y| (0..size.0).map(move |x| (x, y))) {
        assert_eq!(screen.at(x, y), pixel(x, y), "at {x},{y}");
    }
}

fn file(name: &str, bytes: impl Into<Vec<u8>>) -> MemoryFiles {
    MemoryFiles::default().with(name, bytes)
}
