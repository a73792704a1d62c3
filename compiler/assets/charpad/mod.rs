//! CharPad's projects, as the same tiles and maps that Tiled's files give.

mod format;

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use format::{Cell, Display, Project};

use super::characters::{Character, MULTICOLOUR, Scheme};
use super::palette::Colour;
use super::picture::{MAX_PIXELS, MAX_SIDE, Native, Picture, has_extension, too_large};
use super::reader::damaged;
use super::tiled::{self, EMPTY, Map, Properties, Property, Tile};

pub fn is_likely(path: &Path, file: &[u8]) -> bool {
    file.starts_with(format::SIGNATURE) || has_extension(path, &["ctm"])
}

fn project(file: &[u8]) -> Result<Project, String> {
    match file.starts_with(format::SIGNATURE) {
        true => Project::read(file),
        false => Err("it is not a project of CharPad".into()),
    }
}

pub fn tileset(file: &[u8]) -> Result<Vec<Tile>, String> {
    tiles(&project(file)?)
}

/// With the old and new numbers of the tiles that had to move, because a cell holds a byte.
pub fn map(file: &[u8]) -> Result<(Map, BTreeMap<usize, u8>), String> {
    let project = project(file)?;
    let (mut tiles, (width, height)) = (tiles(&project)?, project.map_size);
    tiled::check_size(width, height, 1)?;
    let used = used_tiles(&project)?;
    if used.len() > EMPTY.into() {
        let count = used.len();
        return Err(format!(
            "a map may use {EMPTY} different tiles, and this uses {count}; LOAD IMAGE reads it as one picture"
        ));
    }
    let spare = (0..EMPTY)
        .rev()
        .filter(|&number| !used.contains(&number.into()));
    let moved = BTreeMap::from_iter(used.range(usize::from(EMPTY)..).copied().zip(spare));
    for (&old, &new) in &moved {
        tiles.swap(old, new.into());
    }
    let number = |tile: &usize| moved.get(tile).copied().unwrap_or(*tile as u8);
    let map = Map {
        width,
        height,
        cells: project.map.iter().map(number).collect(),
        shown: vec![0],
        tiles,
        has_turned_tiles: false,
        objects: Ok(Vec::new()),
    };
    Ok((map, moved))
}

/// The whole map, however many tiles it uses.
pub fn map_picture(file: &[u8]) -> Result<Picture, String> {
    let project = project(file)?;
    let ((width, height), (across, down)) = (project.map_size, project.tile_size);
    let (columns, rows) = (width * across, height * down);
    if columns.max(rows) > MAX_SIDE as usize / 8 || columns * rows > MAX_PIXELS / 64 {
        return Err(too_large());
    }
    let mut tiles = BTreeMap::new();
    for tile in used_tiles(&project)? {
        tiles.insert(tile, project.cells(tile)?);
    }
    let cell = |at| {
        let (x, y) = (at % columns, at / columns);
        tiles[&project.map[y / down * width + x / across]][y % down * across + x % across]
    };
    let cells = Vec::from_iter((0..columns * rows).map(cell));
    Ok(picture(&project, &cells, columns))
}

fn used_tiles(project: &Project) -> Result<BTreeSet<usize>, String> {
    let used = BTreeSet::from_iter(project.map.iter().copied());
    if used.last().is_none_or(|&last| last >= project.tile_count()) {
        return Err(damaged(
            "its map is empty, or has a tile that does not exist",
        ));
    }
    Ok(used)
}

fn tiles(project: &Project) -> Result<Vec<Tile>, String> {
    let tile = |number| {
        let cells = project.cells(number)?;
        let tag = project.tags.get(number);
        let tag = tag.map(|&tag| ("tag".into(), Property::Number(tag.into())));
        Ok(Tile {
            picture: picture(project, &cells, project.tile_size.0),
            class: project.names.get(number).cloned().unwrap_or_default(),
            probability: 0.0,
            properties: Properties::from_iter(tag),
            material: cells.iter().map(|cell| cell.material).max(),
        })
    };
    (0..project.tile_count()).map(tile).collect()
}

/// The colours of a cell in the order of their bits: two, or four.
fn palette(project: &Project, cell: &Cell) -> Vec<Colour> {
    let ([paper, first, second, _], [ink, low, high]) = (project.backgrounds, cell.colours);
    match project.display {
        Display::Multicolour if ink >= MULTICOLOUR => vec![paper, first, second, ink - MULTICOLOUR],
        Display::Hires | Display::Multicolour => vec![paper, ink],
        Display::Extended => vec![low, ink],
        Display::HiresBitmap => vec![low, high],
        Display::MulticolourBitmap => vec![paper, high, low, ink],
    }
}

fn picture(project: &Project, cells: &[Cell], columns: usize) -> Picture {
    let rows = cells.len() / columns;
    let palettes = Vec::from_iter(cells.iter().map(|cell| palette(project, cell)));
    // A pixel of the multicolour bitmap is one pixel of its picture; those of characters are doubled.
    let step = 1 + usize::from(project.display == Display::MulticolourBitmap);
    let picture = Picture::from_fn(8 * columns / step, 8 * rows, |x, y| {
        let (x, at) = (x * step % 8, y / 8 * columns + x * step / 8);
        let (row, colours) = (usize::from(cells[at].glyph[y % 8]), &palettes[at]);
        Some(match colours.len() {
            2 => colours[row >> (7 - x) & 1],
            _ => colours[row >> (6 - (x & 6)) & 3],
        })
    });
    let [paper, first, second, _] = project.backgrounds.map(Some);
    let is_multicolour = match project.display {
        Display::Hires => false,
        Display::Multicolour => true,
        Display::Extended | Display::HiresBitmap => return picture,
        Display::MulticolourBitmap => {
            let background = project.backgrounds[0];
            return picture.with_native(Native::MulticolourBitmap { background });
        }
    };
    let scheme = Scheme {
        is_multicolour,
        backgrounds: if is_multicolour {
            [paper, first, second]
        } else {
            [paper, None, None]
        },
    };
    let character = |(cell, colours): (&Cell, &Vec<Colour>)| {
        let is_wide = colours.len() == 4;
        let has_ink = |row: &u8| {
            if is_wide {
                row & row >> 1 & 0x55 != 0
            } else {
                *row != 0
            }
        };
        Character {
            glyph: cell.glyph,
            ink: colours
                .last()
                .copied()
                .filter(|_| cell.glyph.iter().any(has_ink)),
            is_multicolour: is_wide && cell.glyph != [0; 8],
            is_exact: true,
        }
    };
    let characters = cells.iter().zip(&palettes).map(character).collect();
    picture.with_native(Native::Characters(scheme, characters))
}
