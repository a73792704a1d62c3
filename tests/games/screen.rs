//! Recognising a game's pictures on the screen.

use image::RgbImage;
use ugb64::internal::emulator::PALETTE;

use crate::support::{Machine, root, save_picture};

/// The colours that the games' art is painted in, by their numbers; docs/graphics.md lists them.
const ART_PALETTE: [u32; 16] = [
    0x000000, 0xFFFFFF, 0x68372B, 0x70A4B2, 0x6F3D86, 0x588D43, 0x352879, 0xB8C76F, 0x6F4F25,
    0x433900, 0x9A6759, 0x444444, 0x6C6C6C, 0x9AD284, 0x6C5EB5, 0x959595,
];
const BITMAP: usize = 0xA000;
const CELL_COLOURS: usize = 0x8C00;

/// A picture in the pixels of its mode: 320 or 160 across.
pub trait Screen {
    fn hires(&self, x: usize, y: usize) -> u8;
    fn multicolour(&self, x: usize, y: usize) -> u8;
}

/// Decodes single pixels from video memory, which is far quicker than drawing every frame.
impl Screen for Machine {
    fn hires(&self, x: usize, y: usize) -> u8 {
        let (ram, cell) = (self.ram(), y / 8 * 40 + x / 8);
        let is_ink = ram[BITMAP + cell * 8 + y % 8] >> (7 - x % 8) & 1;
        ram[CELL_COLOURS + cell] >> (4 * is_ink) & 15
    }

    fn multicolour(&self, x: usize, y: usize) -> u8 {
        let (ram, cell) = (self.ram(), y / 8 * 40 + x / 4);
        15 & match ram[BITMAP + cell * 8 + y % 8] >> (6 - x % 4 * 2) & 3 {
            0 => self.peek(0xD021),
            1 => ram[CELL_COLOURS + cell] >> 4,
            2 => ram[CELL_COLOURS + cell],
            _ => self.peek(0xD800 + cell as u16),
        }
    }
}

/// The colour numbers of a 320x200 picture.
pub struct Screenshot(Vec<u8>);

impl Screenshot {
    pub fn from_png(png: &[u8]) -> Self {
        let picture = image::load_from_memory(png).unwrap().into_rgb8();
        Self(colour_numbers(&picture, &PALETTE))
    }
}

impl Screen for Screenshot {
    fn hires(&self, x: usize, y: usize) -> u8 {
        self.0[y * 320 + x]
    }

    fn multicolour(&self, x: usize, y: usize) -> u8 {
        self.hires(2 * x, y)
    }
}

fn colour_numbers(picture: &RgbImage, palette: &[[u8; 3]]) -> Vec<u8> {
    let number = |colour| palette.iter().position(|known| *known == colour);
    (picture.pixels())
        .map(|pixel| number(pixel.0).expect("a C64 colour") as u8)
        .collect()
}

#[derive(Clone, Copy)]
pub enum Mode {
    Hires,
    Multicolour,
}

/// The frames of one of a game's PNG files, numbered across and then down.
pub struct Atlas {
    mode: Mode,
    width: usize,
    frames: Vec<Vec<u8>>,
}

impl Atlas {
    pub fn load(path: &str, mode: Mode, width: u32, height: u32) -> Self {
        let sheet = image::open(root().join("examples").join(path)).unwrap();
        let palette = ART_PALETTE.map(|rgb| [16, 8, 0].map(|shift| (rgb >> shift) as u8));
        let across = sheet.width() / width;
        let frames = (0..across * (sheet.height() / height))
            .map(|n| sheet.crop_imm(n % across * width, n / across * height, width, height))
            .map(|frame| colour_numbers(&frame.into_rgb8(), &palette))
            .collect();
        Self {
            mode,
            width: width as usize,
            frames,
        }
    }

    /// Whether every pixel of a frame is on the screen, with its corner at this place.
    pub fn shows(&self, screen: &impl Screen, frame: usize, (left, top): (usize, usize)) -> bool {
        let pixel = |x, y| match self.mode {
            Mode::Hires => screen.hires(x, y),
            Mode::Multicolour => screen.multicolour(x, y),
        };
        (self.frames[frame].chunks(self.width).zip(top..))
            .all(|(line, y)| line.iter().zip(left..).all(|(&c, x)| pixel(x, y) == c))
    }

    /// The first frame that is on the screen at this place.
    pub fn read(&self, screen: &impl Screen, at: (usize, usize)) -> Option<usize> {
        (0..self.frames.len()).find(|&frame| self.shows(screen, frame, at))
    }
}

/// Fails the test, and leaves a screenshot to look at.
#[track_caller]
pub fn fail(c64: &Machine, why: &str) -> ! {
    let name = std::thread::current()
        .name()
        .unwrap_or("game")
        .replace([':', ' '], "-");
    let path = save_picture(&name, &c64.picture());
    panic!("{why}; see {}", path.display());
}
