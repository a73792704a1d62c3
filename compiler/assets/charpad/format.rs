//! The layouts of CharPad's files, from version 4 to 9.

use crate::assets::glyphs::Glyph;
use crate::assets::palette::Colour;
use crate::assets::reader::{Reader, damaged};

pub const SIGNATURE: &[u8] = b"CTM";
/// The most characters along a tile.
const MAX_SIDE: usize = 10;
const MAX_TILE_CELLS: usize = 1 << 16;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Display {
    #[default]
    Hires,
    Multicolour,
    Extended,
    HiresBitmap,
    MulticolourBitmap,
}

/// What a cell has in colour RAM and, on a bitmap, in the low and high halves of the screen's byte.
pub type Colours = [Colour; 3];

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Colouring {
    #[default]
    Global,
    PerTile,
    PerCharacter,
}

/// One place in a tile.
#[derive(Clone, Copy)]
pub struct Cell {
    pub glyph: Glyph,
    pub colours: Colours,
    pub material: u8,
}

#[derive(Default)]
pub struct Project {
    pub display: Display,
    pub backgrounds: [Colour; 4],
    /// In characters. Without a tile system, each character is a tile.
    pub tile_size: (usize, usize),
    pub tags: Vec<u8>,
    pub names: Vec<String>,
    pub map_size: (usize, usize),
    pub map: Vec<usize>,
    glyphs: Vec<Glyph>,
    /// The characters of all the tiles.
    tiles: Vec<usize>,
    colouring: Colouring,
    /// One, or one for each tile or character.
    colours: Vec<Colours>,
    materials: Vec<u8>,
}

impl Project {
    pub fn read(file: &[u8]) -> Result<Self, String> {
        let mut reader = Reader(file);
        reader.bytes(SIGNATURE.len())?;
        let mut project = Self::default();
        match reader.byte()? {
            version @ (4 | 5) => project.read_plain(&mut reader, version)?,
            version @ 6..=9 => project.read_blocks(&mut reader, version)?,
            // A few releases wrote this for the second form of version 8.
            82 => project.read_blocks(&mut reader, 8)?,
            other => {
                return Err(format!(
                    "its version of CharPad's format is {other}, and 4 to 9 are known"
                ));
            }
        }
        project.backgrounds = project.backgrounds.map(|colour| colour & 15);
        Ok(project)
    }

    pub fn tile_count(&self) -> usize {
        self.tiles.len() / (self.tile_size.0 * self.tile_size.1)
    }

    /// The cells of a tile, row by row.
    pub fn cells(&self, tile: usize) -> Result<Vec<Cell>, String> {
        let size = self.tile_size.0 * self.tile_size.1;
        let cell = |&character: &usize| {
            let owner = match self.colouring {
                Colouring::Global => 0,
                Colouring::PerTile => tile,
                Colouring::PerCharacter => character,
            };
            Some(Cell {
                glyph: *self.glyphs.get(character)?,
                colours: self.colours.get(owner)?.map(|colour| colour & 15),
                material: *self.materials.get(character)?,
            })
        };
        let mut cells = self.tiles[tile * size..][..size].iter();
        let cells = cells.by_ref().map(cell).collect::<Option<Vec<_>>>();
        let mut cells =
            cells.ok_or_else(|| damaged("a tile has a character that does not exist"))?;
        if self.display == Display::Extended {
            // The top two bits of a code choose the background, and the rest the character.
            for (cell, character) in cells.iter_mut().zip(&self.tiles[tile * size..]) {
                cell.glyph = self.glyphs[character & 63];
                cell.colours[1] = self.backgrounds[character >> 6 & 3];
            }
        }
        Ok(cells)
    }

    /// Versions 4 and 5, whose header gives every size.
    fn read_plain(&mut self, reader: &mut Reader, version: usize) -> Result<(), String> {
        let [paper, first, second, ink, colouring, flags] = reader.array()?;
        let characters = reader.word()? + 1;
        let tiles = 1 + if version == 4 {
            reader.byte()?
        } else {
            reader.word()?
        };
        let tile_size = (reader.byte()?, reader.byte()?);
        self.map_size = (reader.word()?, reader.word()?);
        let [has_tiles, is_expanded, is_multicolour] = match version {
            4 => [true, reader.array::<5>()?[0] != 0, flags != 0],
            _ => [1, 2, 4].map(|bit| flags & bit != 0),
        };
        self.backgrounds = [paper, first, second, 0];
        self.set_modes(is_multicolour.into(), colouring, has_tiles, [ink, 0, 0])?;
        self.read_glyphs(reader, characters)?;
        let mut attributes = reader.bytes(characters)?;
        if has_tiles {
            let cells = self.set_tile_size(tile_size, tiles)?;
            self.tiles = match is_expanded {
                true => (0..cells).collect(),
                false => reader.words(cells)?,
            };
        }
        if version == 4 {
            // Here colours and materials belong to the cells of tiles, so each becomes a character.
            attributes = reader.bytes(self.tiles.len())?;
            let glyphs = self.tiles.iter().map_while(|&at| self.glyphs.get(at));
            self.glyphs = glyphs.copied().collect();
            self.tiles = (0..attributes.len()).collect();
        }
        self.set_attributes(attributes);
        if self.colouring == Colouring::PerTile {
            self.read_colours(reader, tiles, false)?;
        }
        let cells = 0..self.map_size.0 * self.map_size.1;
        let cell = |_| {
            if version == 4 {
                reader.byte()
            } else {
                reader.word()
            }
        };
        self.map = cells.map(cell).collect::<Result<_, _>>()?;
        Ok(())
    }

    /// From version 6, where each block starts with a mark.
    fn read_blocks(&mut self, reader: &mut Reader, version: usize) -> Result<(), String> {
        // The first form of version 8 has four colours wherever the later ones have up to three.
        let is_early = version == 8 && reader.0.get(11..13) == Some(&[0xDA, 0xB0]);
        let has_tiles = self.read_header(reader, version, is_early)?;
        mark(reader)?;
        let characters = reader.word()? + 1;
        self.read_glyphs(reader, characters)?;
        mark(reader)?;
        let attributes = reader.bytes(characters)?;
        if version < 8 {
            self.set_attributes(attributes);
        } else {
            self.materials = attributes.iter().map(|material| material & 15).collect();
            if self.colouring == Colouring::PerCharacter {
                mark(reader)?;
                self.read_colours(reader, characters, is_early)?;
            }
        }
        if has_tiles {
            self.read_tiles(reader, is_early)?;
        }
        mark(reader)?;
        self.map_size = (reader.word()?, reader.word()?);
        self.map = reader.words(self.map_size.0 * self.map_size.1)?;
        Ok(())
    }

    /// Gives whether there is a tile system.
    fn read_header(
        &mut self,
        reader: &mut Reader,
        version: usize,
        is_early: bool,
    ) -> Result<bool, String> {
        let (display, colouring, has_tiles, colours);
        if version == 6 {
            let [paper, first, second, ink, method, flags] = reader.array()?;
            self.backgrounds = [paper, first, second, 0];
            (display, colouring, has_tiles, colours) =
                (flags & 1, method, flags & 2 != 0, [ink, 0, 0]);
        } else if version == 7 {
            self.backgrounds = reader.array()?;
            let [ink, method, mode, flags] = reader.array()?;
            (display, colouring, has_tiles, colours) = (mode, method, flags & 1 != 0, [ink, 0, 0]);
        } else {
            let [mode, method, flags] = reader.array()?;
            // The editor's grid.
            reader.bytes(if version == 9 { 5 } else { 0 })?;
            self.backgrounds = reader.array()?;
            colours = match is_early {
                true => early_colours(reader.array()?, mode == Display::HiresBitmap as u8),
                false => reader.array()?,
            };
            (display, colouring, has_tiles) = (mode, method, flags & 1 != 0);
        }
        self.set_modes(display, colouring, has_tiles, colours)?;
        Ok(has_tiles)
    }

    fn read_tiles(&mut self, reader: &mut Reader, is_early: bool) -> Result<(), String> {
        mark(reader)?;
        let tiles = reader.word()? + 1;
        let cells = self.set_tile_size((reader.byte()?, reader.byte()?), tiles)?;
        self.tiles = reader.words(cells)?;
        if self.colouring == Colouring::PerTile {
            mark(reader)?;
            self.read_colours(reader, tiles, is_early)?;
        }
        mark(reader)?;
        self.tags = reader.bytes(tiles)?.into();
        mark(reader)?;
        for _ in 0..tiles {
            let length = reader.0.iter().take_while(|&&byte| byte != 0).count();
            let name = &reader.bytes(length + 1)?[..length];
            self.names.push(String::from_utf8_lossy(name).into());
        }
        Ok(())
    }

    fn set_modes(
        &mut self,
        display: u8,
        colouring: u8,
        has_tiles: bool,
        colours: Colours,
    ) -> Result<(), String> {
        self.display = match display {
            0 => Display::Hires,
            1 => Display::Multicolour,
            2 => Display::Extended,
            3 => Display::HiresBitmap,
            4 => Display::MulticolourBitmap,
            _ => return Err(damaged("its display mode is unknown")),
        };
        self.colouring = match colouring {
            1 if has_tiles => Colouring::PerTile,
            0 | 1 => Colouring::Global,
            2 => Colouring::PerCharacter,
            _ => return Err(damaged("its colouring method is unknown")),
        };
        self.colours = vec![colours];
        Ok(())
    }

    /// Gives the number of cells in all the tiles.
    fn set_tile_size(&mut self, size: (usize, usize), tiles: usize) -> Result<usize, String> {
        let cells = size.0 * size.1 * tiles;
        if size.0.max(size.1) > MAX_SIDE || !(1..=MAX_TILE_CELLS).contains(&cells) {
            return Err(damaged(format!(
                "it has {tiles} tiles of {}x{} characters",
                size.0, size.1
            )));
        }
        self.tile_size = size;
        Ok(cells)
    }

    fn read_glyphs(&mut self, reader: &mut Reader, count: usize) -> Result<(), String> {
        self.glyphs = reader.bytes(8 * count)?.as_chunks().0.into();
        (self.tiles, self.tile_size) = ((0..count).collect(), (1, 1));
        Ok(())
    }

    /// Up to version 7, a character's material and colour share a byte.
    fn set_attributes(&mut self, attributes: &[u8]) {
        self.materials = attributes.iter().map(|byte| byte >> 4).collect();
        if self.colouring == Colouring::PerCharacter {
            self.colours = attributes.iter().map(|&byte| [byte, 0, 0]).collect();
        }
    }

    fn read_colours(
        &mut self,
        reader: &mut Reader,
        count: usize,
        is_early: bool,
    ) -> Result<(), String> {
        let display = self.display;
        let colours = |_| match display {
            _ if is_early => Ok(early_colours(
                reader.array()?,
                display == Display::HiresBitmap,
            )),
            Display::MulticolourBitmap => reader.array(),
            Display::HiresBitmap => reader.array().map(|[low, high]| [0, low, high]),
            _ => reader.array().map(|[ink]| [ink, 0, 0]),
        };
        self.colours = (0..count).map(colours).collect::<Result<_, _>>()?;
        Ok(())
    }
}

/// These are in the order of the bits that show them.
fn early_colours([paper, high, low, ink]: [u8; 4], is_hires_bitmap: bool) -> Colours {
    if is_hires_bitmap {
        [0, paper, ink]
    } else {
        [ink, low, high]
    }
}

fn mark(reader: &mut Reader) -> Result<(), String> {
    match reader.array()? {
        [0xDA, 0xB0..=0xBF] => Ok(()),
        _ => Err(damaged("a block does not start where it should")),
    }
}
