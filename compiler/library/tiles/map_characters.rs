//! The tiles of a map as characters, for a scroller to copy.

use std::rc::Rc;

use super::font::Font;
use super::maps::Map;
use super::text_colours::{TextScreen, codes_and_colours, warn_of_inexact};
use crate::assets::picture::{Native, Picture};
use crate::assets::tiled::EMPTY;
use crate::library::prelude::*;

pub struct MapCharacters {
    /// The size of a tile in characters.
    pub tile_columns: usize,
    pub tile_rows: usize,
    /// For each tile, the screen code and the colour of its cells, row by row.
    pub tiles: Vec<Vec<(u8, u8)>>,
    pub is_multicolour: bool,
    /// For $D021 to $D023.
    pub backgrounds: [u8; 3],
}

impl Map {
    pub fn characters(&self, cx: &mut Context, screen: TextScreen) -> Result<Rc<MapCharacters>> {
        let known = self.characters.borrow();
        if let Some((_, characters)) = known.iter().find(|known| known.0 == screen) {
            return Ok(characters.clone());
        }
        drop(known);
        let characters = Rc::new(self.convert(cx, screen)?);
        (self.characters.borrow_mut()).push((screen, characters.clone()));
        Ok(characters)
    }

    fn convert(&self, cx: &mut Context, screen: TextScreen) -> Result<MapCharacters> {
        let name = &self.tileset.name;
        let tiles = self.tileset.tiles.iter().take(EMPTY.into());
        let pictures: Vec<&Picture> = tiles.map(|tile| &tile.picture).collect();
        let (width, height) = (pictures[0].width(), pictures[0].height());
        if let Some(Native::MulticolourBitmap { .. }) = pictures[0].native() {
            let message = format!("the {name} are for a bitmap, and not characters");
            return Err(error(cx.span(), message));
        }
        if width % 8 != 0 || height % 8 != 0 {
            let message =
                format!("the {name} are {width}x{height}, which is not whole characters of 8x8");
            return Err(error(cx.span(), message));
        }
        let is_used = |number: usize| self.used.contains(&(number as u8));
        let weighed = (pictures.iter().enumerate()).map(|(number, it)| (*it, is_used(number)));
        let scheme = screen.choose(cx, weighed, true);
        let mut tiles: Vec<_> = pictures.iter().map(|it| scheme.convert(it)).collect();
        if !Font::has_room(cx, tiles.iter().flatten()) {
            let blank = scheme.convert(&Picture::from_fn(width, height, |_, _| None));
            for number in (0..tiles.len()).filter(|&number| !is_used(number)) {
                tiles[number] = blank.clone();
            }
            let message = format!(
                "the {name} need more characters than are free, so those that the map does not use are blank"
            );
            cx.warn(cx.span(), message);
        }
        let place = |number| format!("tile {number} of the {name}");
        warn_of_inexact(cx, scheme, pictures.into_iter().zip(&tiles), place);
        Ok(MapCharacters {
            tile_columns: width / 8,
            tile_rows: height / 8,
            tiles: codes_and_colours(cx, &tiles)?,
            is_multicolour: scheme.is_multicolour,
            backgrounds: screen.registers(scheme),
        })
    }
}
