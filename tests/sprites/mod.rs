//! Sprites, tiles and animation, beyond what the pictures of the conformance cases show.

mod arrays;
mod assets;
mod motion;
mod multiplexer;

use std::io::Cursor;

use ugb64::MemoryFiles;

use crate::support::{Machine, compile_with};

/// A PNG file that is white where `is_lit` says so, and black elsewhere.
fn png(width: u32, height: u32, is_lit: impl Fn(u32, u32) -> bool) -> Vec<u8> {
    let pixel = |x, y| image::Luma([255 * u8::from(is_lit(x, y))]);
    let mut file = Cursor::new(Vec::new());
    image::GrayImage::from_fn(width, height, pixel)
        .write_to(&mut file, image::ImageFormat::Png)
        .unwrap();
    file.into_inner()
}

/// `block.png` fills a sprite. `dots.png` has five frames of 8x8, with one more dot in each.
fn pictures() -> MemoryFiles {
    MemoryFiles::default()
        .with("block.png", png(24, 21, |_, _| true))
        .with("dots.png", png(40, 8, |x, y| y == 0 && x % 8 <= x / 8))
}

#[track_caller]
fn run(source: &str, frames: u64) -> Machine {
    compile_with(&format!("CLS\n{source}"), pictures()).run(frames, "")
}

fn white_pixels(c64: &Machine) -> usize {
    let picture = c64.picture().window();
    (0..320 * 200)
        .filter(|at| picture.at(at % 320, at / 320) == 1)
        .count()
}
