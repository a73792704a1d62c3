//! The running game, and what can be seen of it.

use std::sync::LazyLock;

use ugb64::internal::emulator::{Setup, Standard};

use crate::games::{screen, tap, wait_for};
use crate::support::{Machine, Program, compile_file};

pub static PROGRAM: LazyLock<Program> = LazyLock::new(|| compile_file("examples/ember/ember.bas"));

pub const LEVEL_NAMES: [&str; 3] = ["cinder  canyon", "glacier  caves", "the dark forge"];
const TEXT_SCREEN: usize = 0x8400;
const VALUE_ROW: usize = 22;
/// The line at which `WAIT VBL` ends.
const LAST_LINE: u64 = 256;
const SPRITE_PARTS: usize = 27;

fn label(name: &str) -> usize {
    PROGRAM.image.labels()[name].into()
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Thing {
    Ship,
    Shot { power: u8 },
    Bullet,
    Capsule,
    Foe,
    Boss,
    Harmless,
}

#[derive(Clone, Copy, Debug)]
pub struct Sprite {
    pub thing: Thing,
    pub x: i32,
    pub y: i32,
}

/// The multiplexer's parts, of which the first is the ship.
pub type Sprites = [Option<Sprite>; SPRITE_PARTS];

#[derive(Clone, Debug, PartialEq)]
pub struct Panel {
    pub score: u32,
    pub ships: usize,
    pub gun: usize,
    pub has_shield: bool,
    pub best: u32,
}

pub struct Game {
    pub c64: Machine,
}

impl Game {
    pub fn at_title(setup: Setup) -> Self {
        let mut game = Self {
            c64: Machine::with_setup(&PROGRAM.prg, setup).unwrap(),
        };
        game.wait_for_title();
        game
    }

    pub fn started(setup: Setup) -> Self {
        let mut game = Self::at_title(setup);
        game.start();
        game
    }

    pub fn wait_for_title(&mut self) {
        self.c64.hold("").unwrap();
        wait_for(&mut self.c64, "the title", 600, |c64| {
            let is_shown_bitmap = c64.peek(0xD011) & 0x30 == 0x30;
            is_shown_bitmap && c64.picture().window().pixels.iter().any(|&it| it != 0)
        });
        self.c64.run_frames(4).unwrap();
    }

    pub fn start(&mut self) {
        tap(&mut self.c64, "JOYFIRE");
        self.wait_for_text(LEVEL_NAMES[0], 100);
        self.c64.run_frames(20).unwrap();
    }

    #[track_caller]
    pub fn wait_for_text(&mut self, text: &str, frames: u64) {
        wait_for(&mut self.c64, text, frames, |c64| c64.text().contains(text));
    }

    #[track_caller]
    pub fn fail(&self, why: &str) -> ! {
        screen::fail(&self.c64, why)
    }

    fn line_length(&self) -> u64 {
        match self.c64.standard() {
            Standard::Pal => 63,
            Standard::Ntsc => 65,
        }
    }

    fn cycles_left(&self) -> u64 {
        let frame = self.c64.standard().cycles_per_frame();
        frame - (self.c64.cycles() + frame - LAST_LINE * self.line_length()) % frame
    }

    /// Runs until the picture has next been drawn. Gives the cycles that were left when the program
    /// began to wait for that, or nothing if it was still at work.
    pub fn run_frame(&mut self) -> Option<u64> {
        let (end, wait) = (
            self.c64.cycles() + self.cycles_left(),
            label("wait_vertical_blank"),
        );
        while self.c64.cycles() < end {
            if usize::from(self.c64.program_counter()) == wait {
                let spare = end - self.c64.cycles();
                self.c64.run_cycles(spare).unwrap();
                return Some(spare);
            }
            self.c64.step().unwrap();
        }
        None
    }

    /// How many sprites the video chip starts to draw in the coming frame.
    pub fn sprites_drawn(&self) -> usize {
        let (mut c64, start) = (self.c64.clone(), self.c64.cycles() + self.cycles_left());
        let at_line = |line: u64| {
            let fetch = start - (LAST_LINE - line) * self.line_length() + 52;
            c64.run_cycles(fetch.saturating_sub(c64.cycles())).unwrap();
            let starts = |&n: &u16| {
                c64.peek(0xD015) >> n & 1 == 1 && u64::from(c64.peek(0xD001 + 2 * n)) == line
            };
            (0..8).filter(starts).count()
        };
        (30..250).map(at_line).sum()
    }

    pub fn sprites(&self) -> Sprites {
        let [lines, lows, highs, shapes] = ["part_line", "part_x", "part_x_high", "part_block"]
            .map(|name| &self.c64.ram()[label(name)..]);
        let first_shape = label("FIRST_SHAPE") as u8;
        std::array::from_fn(|part| {
            // The frames of art/sprites.png, and then those of the bosses.
            let thing = match shapes[part].wrapping_sub(first_shape) {
                0..=5 => Thing::Ship,
                frame @ 6..=8 => Thing::Shot { power: frame - 6 },
                10..=11 => Thing::Bullet,
                9 | 12..=17 => Thing::Harmless,
                18..=20 => Thing::Capsule,
                21..=50 => Thing::Foe,
                _ => Thing::Boss,
            };
            let x = i32::from(lows[part]) + 256 * i32::from(highs[part]);
            let y = i32::from(lines[part]);
            ((30..250).contains(&y) && (8..336).contains(&x)).then_some(Sprite { thing, x, y })
        })
    }

    pub fn camera(&self) -> i32 {
        self.c64.peek_word(label("scroll_position") as u16).into()
    }

    fn row(&self, row: usize) -> String {
        let codes = &self.c64.ram()[TEXT_SCREEN + 40 * row..][..40];
        let letter = |&code: &u8| char::from(if code < 32 { code + 96 } else { code & 63 });
        codes.iter().map(letter).collect()
    }

    /// The line at the foot of the panel.
    pub fn message(&self) -> String {
        self.row(24).trim().to_owned()
    }

    /// The panel, while a level is being played.
    pub fn panel(&self) -> Option<Panel> {
        let values = self.row(VALUE_ROW);
        let number = |column: usize| values[column..][..6].parse().ok();
        Some(Panel {
            score: number(2)?,
            ships: values.matches('&').count(),
            gun: values.matches('*').count(),
            has_shield: values.contains('#'),
            best: number(32)?,
        })
    }
}
