//! The pixels of one raster line, and the collisions in it.

use super::CHARACTER_ROM_SIZE;
use super::Standard;
use super::picture::{WIDTH, WINDOW_LEFT};
use super::vic::{
    BACKGROUND, BITMAP_MODE, BORDER, CONTROL_1, CONTROL_2, POINTERS, SPRITE_BEHIND, SPRITE_COLOURS,
    SPRITE_MULTICOLOUR, SPRITE_SHARED_COLOURS, SPRITE_WIDE, SPRITE_X_HIGH,
};

const EXTENDED_COLOUR: u8 = 0x40;
const MULTICOLOUR: u8 = 0x10;
const COLUMNS_40: u8 = 0x08;
const SPRITE_POINTERS: u16 = 0x3F8;
/// The sprite coordinate of the window's left edge.
const SPRITE_LEFT: usize = 24;
const SPRITE_COORDINATES: usize = 512;

/// Memory as the video chip sees it.
pub struct VideoMemory<'a> {
    pub ram: &'a [u8; 0x10000],
    pub colours: &'a [u8; 0x400],
    pub character_rom: &'a [u8; CHARACTER_ROM_SIZE],
    pub bank: u16,
}

impl VideoMemory<'_> {
    fn read(&self, offset: u16) -> u8 {
        let address = usize::from(self.bank | offset);
        if address & 0x7000 == 0x1000 {
            self.character_rom[address & 0xFFF]
        } else {
            self.ram[address]
        }
    }
}

pub fn screen_offset(registers: &[u8; 0x40]) -> u16 {
    u16::from(registers[POINTERS] >> 4) * 0x400
}

pub fn font_offset(registers: &[u8; 0x40]) -> u16 {
    u16::from(registers[POINTERS] & 0x0E) * 0x400
}

/// Where the beam is in a row of cells.
#[derive(Clone, Copy)]
pub struct TextRow {
    pub screen: u16,
    pub first_cell: u16,
    pub glyph_line: u16,
}

/// The sprites that touched another sprite, and those that touched the foreground.
#[derive(Default)]
pub struct Collisions {
    pub sprites: u8,
    pub background: u8,
}

/// Eight pixels: a pattern of single bits or of pairs, and the colour of each value of a pair.
struct Cell {
    pattern: u8,
    pairs: bool,
    colours: [u8; 4],
}

impl Cell {
    /// A pixel as a pair; a single bit counts as 00 or 10.
    fn pixel(&self, x: usize) -> usize {
        usize::from(if self.pairs {
            self.pattern >> (6 - (x & 6)) & 3
        } else {
            (self.pattern >> (7 - x) & 1) * 2
        })
    }
}

pub struct Line<'a> {
    pub standard: Standard,
    pub registers: &'a [u8; 0x40],
    pub memory: &'a VideoMemory<'a>,
    pub row: Option<TextRow>,
    pub in_border: bool,
    /// The row that each sprite shows on this line.
    pub sprite_rows: [Option<u8>; 8],
}

impl Line<'_> {
    /// Finds the line's collisions and, if there is somewhere to put them, its pixels.
    pub fn draw(&self, pixels: Option<&mut [u8]>) -> Collisions {
        let Some(pixels) = pixels else {
            return self.scan_sprites(|_, _| {});
        };
        pixels.fill(self.colour(BACKGROUND));
        let cells = pixels[self.graphics_left()..].chunks_mut(8);
        for (column, pixels) in (0..40).zip(cells) {
            let cell = self.cell(column);
            for (x, pixel) in pixels.iter_mut().enumerate() {
                *pixel = cell.colours[cell.pixel(x)] & 0xF;
            }
        }
        let collisions = self.scan_sprites(|x, colour| {
            if let Some(pixel) = pixels.get_mut(x) {
                *pixel = colour;
            }
        });
        let (left, right) = match self.registers[CONTROL_2] & COLUMNS_40 {
            _ if self.in_border => (WIDTH, WIDTH),
            0 => (WINDOW_LEFT + 7, WINDOW_LEFT + 311),
            _ => (WINDOW_LEFT, WINDOW_LEFT + 320),
        };
        pixels[..left].fill(self.colour(BORDER));
        pixels[right..].fill(self.colour(BORDER));
        collisions
    }

    fn colour(&self, register: usize) -> u8 {
        self.registers[register] & 0xF
    }

    fn graphics_left(&self) -> usize {
        WINDOW_LEFT + usize::from(self.registers[CONTROL_2] & 7)
    }

    fn cell(&self, column: u16) -> Cell {
        let bitmap = self.registers[CONTROL_1] & BITMAP_MODE != 0;
        let extended = self.registers[CONTROL_1] & EXTENDED_COLOUR != 0;
        let multicolour = self.registers[CONTROL_2] & MULTICOLOUR != 0;
        let font = font_offset(self.registers);
        let (code, ink, address) = self.row.map_or((0, 0, 0x3FFF), |row| {
            let cell = (row.first_cell + column) & 0x3FF;
            let code = self.memory.read(row.screen + cell);
            let glyph = if bitmap {
                (font & 0x2000) + cell * 8
            } else {
                font + u16::from(code) * 8
            };
            (
                code,
                self.memory.colours[usize::from(cell)],
                glyph + row.glyph_line,
            )
        });
        let background = |number: u8| self.colour(BACKGROUND + usize::from(number));
        let colours = match (extended, bitmap, multicolour) {
            (false, false, false) => [background(0), 0, ink, 0],
            (false, false, true) if ink < 8 => [background(0), 0, ink, 0],
            (false, false, true) => [background(0), background(1), background(2), ink & 7],
            (false, true, false) => [code, 0, code >> 4, 0],
            (false, true, true) => [background(0), code >> 4, code, ink],
            (true, false, false) => [background(code >> 6), 0, ink, 0],
            (true, _, _) => [0; 4],
        };
        Cell {
            pattern: self
                .memory
                .read(if extended { address & 0x39FF } else { address }),
            pairs: multicolour && (bitmap || ink >= 8),
            colours,
        }
    }

    fn is_foreground(&self, x: usize) -> bool {
        let x = x.wrapping_sub(self.graphics_left());
        !self.in_border && x < 320 && self.cell(x as u16 / 8).pixel(x % 8) >= 2
    }

    /// Calls `show` with the place and colour of each sprite pixel that is on top.
    fn scan_sprites(&self, mut show: impl FnMut(usize, u8)) -> Collisions {
        let mut collisions = Collisions::default();
        let mut sprites_at = [0_u8; SPRITE_COORDINATES];
        for (sprite, row) in self.sprite_rows.iter().enumerate() {
            let Some(row) = *row else { continue };
            let bit = 1 << sprite;
            self.for_sprite_pixels(sprite, row, |x, colour| {
                let on_foreground = self.is_foreground(x);
                if on_foreground {
                    collisions.background |= bit;
                }
                if sprites_at[x] != 0 {
                    collisions.sprites |= sprites_at[x] | bit;
                } else if !on_foreground || self.registers[SPRITE_BEHIND] & bit == 0 {
                    show(x, colour);
                }
                sprites_at[x] |= bit;
            });
        }
        collisions
    }

    fn for_sprite_pixels(&self, sprite: usize, row: u8, mut visit: impl FnMut(usize, u8)) {
        let flag = |register: usize| usize::from(self.registers[register] >> sprite & 1);
        let left = usize::from(self.registers[2 * sprite]) + 256 * flag(SPRITE_X_HIGH);
        // A PAL line is too short for the last eight.
        let wrap = SPRITE_COORDINATES.min(8 * self.standard.cycles_per_line() as usize);
        if left >= wrap {
            return;
        }
        let pointer = screen_offset(self.registers) + SPRITE_POINTERS + sprite as u16;
        let shape = u16::from(self.memory.read(pointer)) * 64 + u16::from(row) * 3;
        let colours = [
            0,
            SPRITE_SHARED_COLOURS,
            SPRITE_COLOURS + sprite,
            SPRITE_SHARED_COLOURS + 1,
        ]
        .map(|register| self.colour(register));
        let pairs = flag(SPRITE_MULTICOLOUR) != 0;
        let cells = [0, 1, 2].map(|byte| Cell {
            pattern: self.memory.read(shape + byte),
            pairs,
            colours,
        });
        let stretch = flag(SPRITE_WIDE);
        for offset in 0..24 << stretch {
            let x = offset >> stretch;
            let value = cells[x / 8].pixel(x % 8);
            if value != 0 {
                visit(
                    (left + offset + WINDOW_LEFT - SPRITE_LEFT) % wrap,
                    colours[value],
                );
            }
        }
    }
}
