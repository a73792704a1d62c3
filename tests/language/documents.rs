//! The examples in the manual.

use std::fs;
use std::io::Cursor;

use image::{ImageFormat, Rgb, RgbImage};
use ugb64::MemoryFiles;

use crate::art::with_manuals_art;
use crate::support::{compile_with, root, screen};

/// The fenced blocks of a page, each with its language.
fn blocks(page: &str) -> Vec<(&str, &str)> {
    let fenced = page.split("```").skip(1).step_by(2);
    fenced.filter_map(|block| block.split_once('\n')).collect()
}

/// The files that the examples load.
fn assets() -> MemoryFiles {
    let white = |width, height| {
        let mut png = Cursor::new(Vec::new());
        let picture = RgbImage::from_pixel(width, height, Rgb([255; 3]));
        picture.write_to(&mut png, ImageFormat::Png).unwrap();
        png.into_inner()
    };
    let file = |path: &str| fs::read(root().join(path)).unwrap();
    let platform = ["hills.tmx", "land.tsx", "land.png", "hero.png", "foes.png"];
    let files = platform
        .into_iter()
        .fold(MemoryFiles::default(), |files, name| {
            files.with(name, file(&format!("examples/platform/{name}")))
        });
    with_manuals_art(files)
        .with("ship.png", file("docs/ship.png"))
        .with("title.mid", file("examples/tetrhex/plugins/theme.mid"))
        .with(
            "level2.bas",
            "DIM lives AS BYTE: COMMON score, player$, lives",
        )
        .with("wall.png", white(8, 8))
        .with("walk.png", white(48, 21))
}

#[test]
fn every_example_compiles_and_shows_the_screen_that_follows_it() {
    let pages = fs::read_dir(root().join("docs"))
        .unwrap()
        .map(|entry| entry.unwrap().path());
    let mut pages: Vec<_> = pages
        .filter(|path| path.extension().is_some_and(|it| it == "md"))
        .collect();
    pages.push(root().join("README.md"));
    let mut examples = 0;
    for path in pages {
        let page = fs::read_to_string(&path).unwrap();
        let blocks = blocks(&page);
        for (index, (_, source)) in blocks
            .iter()
            .enumerate()
            .filter(|(_, block)| block.0 == "basic")
        {
            let warnings = compile_with(source, assets()).warnings;
            assert_eq!(warnings, "", "in {}", path.display());
            if let Some(("screen", shown)) = blocks.get(index + 1) {
                assert_eq!(
                    screen(source).trim_end(),
                    shown.trim_end(),
                    "in {}:\n{source}",
                    path.display()
                );
            }
            examples += 1;
        }
    }
    assert!(examples > 10);
}

#[test]
fn the_last_step_of_the_platform_game_is_the_example() {
    let read = |path| fs::read_to_string(root().join(path)).unwrap();
    let page = read("docs/platform.md");
    let last = blocks(&page).into_iter().rfind(|block| block.0 == "basic");
    assert_eq!(last.unwrap().1, read("examples/platform/platform.bas"));
}
