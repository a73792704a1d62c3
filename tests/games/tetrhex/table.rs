//! The compiled game and the model, played side by side.

use std::sync::LazyLock;

use super::model::{Cells, Game, Hex, Rule, Signal, hexagon};
use crate::games::screen::Mode::Hires;
use crate::games::screen::{Atlas, Screen, fail};
use crate::games::{press, wait_for};
use crate::support::{Machine, Program, compile_file};

static PROGRAMS: [LazyLock<Program>; 2] = [
    LazyLock::new(|| compile_file("examples/tetrhex/tetrhex.bas")),
    LazyLock::new(|| compile_file("examples/tetrhex/columns.bas")),
];
static PATTERNS: LazyLock<[Atlas; 2]> =
    LazyLock::new(|| ["rules/tetrhex", "rules/columns"].map(|name| art(name, 16)));
static DIGITS: LazyLock<Atlas> = LazyLock::new(|| art("engine/digits", 8));
static BANNERS: LazyLock<Atlas> = LazyLock::new(|| art("engine/banners", 112));

// Frames of the patterns and the banners.
const VACANT: usize = 0;
const FLASH: usize = 1;
const GAME_OVER: usize = 2;
const PAUSED: usize = 3;

const YELLOW: u8 = 7;
const BOARD_CENTRE: Hex = (96, 88);
const PREVIEW_CENTRE: Hex = (256, 80);
const BANNER: (usize, usize) = (208, 176);
pub const LARGEST_SIDE: i32 = 6;

/// The switch for each signal, in their order.
pub type Controls = [&'static str; 5];
pub const KEYBOARD: Controls = ["A", "D", "W", "S", "SPACE"];
pub const JOYSTICK: Controls = ["JOYLEFT", "JOYRIGHT", "JOYUP", "JOYDOWN", "JOYFIRE"];

fn art(name: &str, width: u32) -> Atlas {
    Atlas::load(&format!("tetrhex/{name}.png"), Hires, width, 16)
}

pub fn program(rule: Rule) -> &'static Program {
    &PROGRAMS[rule as usize]
}

fn corner((x, y): Hex, (q, r): Hex) -> (usize, usize) {
    ((x + 16 * q) as usize, (y + 16 * r + 8 * q) as usize)
}

/// The frame in each place of a hexagon that shows one.
fn read_hexagon(screen: &impl Screen, rule: Rule, centre: Hex, side: i32) -> Cells {
    let read = |hex| PATTERNS[rule as usize].read(screen, corner(centre, hex));
    hexagon(side)
        .filter_map(|hex| Some((hex, read(hex)?)))
        .collect()
}

pub fn read_board(screen: &impl Screen, rule: Rule) -> Cells {
    read_hexagon(screen, rule, BOARD_CENTRE, LARGEST_SIDE)
}

fn read_preview(screen: &impl Screen, rule: Rule) -> Cells {
    let mut cells = read_hexagon(screen, rule, PREVIEW_CENTRE, 3);
    cells.retain(|_, &mut pattern| pattern != VACANT);
    cells
}

fn read_number(screen: &impl Screen, (left, top): (usize, usize), digits: usize) -> Option<u32> {
    (0..digits).try_fold(0, |number, index| {
        Some(10 * number + DIGITS.read(screen, (left + 8 * index, top))? as u32)
    })
}

pub fn read_score(screen: &impl Screen) -> Option<u32> {
    read_number(screen, (208, 152), 7)
}

pub fn read_high_score(screen: &impl Screen) -> Option<u32> {
    read_number(screen, (8, 8), 7)
}

/// Whether the words above the high score are yellow, as "New record!" is.
pub fn shows_new_record(screen: &impl Screen) -> bool {
    (8..96).any(|x| screen.hires(x, 3) == YELLOW)
}

pub fn shows_paused(screen: &impl Screen) -> bool {
    BANNERS.shows(screen, PAUSED, BANNER)
}

pub fn shows_game_over(screen: &impl Screen) -> bool {
    BANNERS.shows(screen, GAME_OVER, BANNER)
}

fn shows_cells(screen: &impl Screen, game: &Game, cells: &Cells) -> bool {
    hexagon(game.side).all(|hex| {
        let pattern = cells.get(&hex).copied().unwrap_or(VACANT);
        PATTERNS[game.rule as usize].shows(screen, pattern, corner(BOARD_CENTRE, hex))
    })
}

pub fn shows(screen: &impl Screen, game: &Game) -> bool {
    read_score(screen) == Some(game.score)
        && read_number(screen, (296, 152), 2) == Some(game.level())
        && shows_game_over(screen) == game.is_over
        && shows_cells(screen, game, &game.cells())
}

pub struct Table {
    pub c64: Machine,
    pub game: Game,
    controls: Controls,
    /// The pieces seen so far. They are random, so the model learns them from the preview.
    pub dealt: Vec<Cells>,
    /// The frame in which the piece last fell, or came in.
    fell_at: u64,
    /// By the side of the board.
    high_scores: [u32; LARGEST_SIDE as usize + 1],
}

impl Table {
    /// The menu.
    pub fn new(rule: Rule, controls: Controls) -> Self {
        let mut table = Self {
            c64: program(rule).start(),
            game: Game::new(rule, LARGEST_SIDE),
            controls,
            dealt: Vec::new(),
            fell_at: 0,
            high_scores: Default::default(),
        };
        table.wait_for_menu();
        table
    }

    pub fn press(&mut self, signal: Signal) {
        press(&mut self.c64, self.controls[signal as usize]);
    }

    pub fn high_score(&self) -> u32 {
        self.high_scores[self.game.side as usize]
    }

    fn wait_for_menu(&mut self) {
        let empty: Cells = hexagon(self.game.side).map(|hex| (hex, VACANT)).collect();
        wait_for(&mut self.c64, "the menu", 50, |c64| {
            BANNERS.shows(c64, 0, BANNER) && read_board(c64, self.game.rule) == empty
        });
        assert_eq!(read_high_score(&self.c64), Some(self.high_score()));
    }

    pub fn choose_side(&mut self, side: i32) {
        while self.game.side != side {
            let is_larger = side > self.game.side;
            self.press(if is_larger {
                Signal::Right
            } else {
                Signal::Left
            });
            self.game.side += if is_larger { 1 } else { -1 };
            self.wait_for_menu();
        }
    }

    pub fn start(&mut self) {
        let (rule, side) = (self.game.rule, self.game.side);
        self.press(Signal::Drop);
        // The first piece has not been in the preview, so it is read from the board.
        let first = |c64: &Machine| {
            let cells = read_board(c64, rule).into_iter();
            let cells = cells.filter(|&(_, pattern)| pattern != VACANT);
            cells
                .map(|((q, r), pattern)| ((q, r + side - 2), pattern))
                .collect()
        };
        wait_for(&mut self.c64, "a piece", 20, |c64| rule.allows(&first(c64)));
        self.dealt = vec![first(&self.c64)];
        self.next_piece();
    }

    pub fn return_to_menu(&mut self) {
        self.press(Signal::Turn);
        self.game = Game::new(self.game.rule, self.game.side);
        self.wait_for_menu();
    }

    fn next_piece(&mut self) {
        self.game.enter(self.dealt.last().unwrap().clone());
        wait_for(&mut self.c64, "the next piece", 25, |c64| {
            shows(c64, &self.game)
        });
        self.fell_at = self.c64.frame();
        self.high_scores[self.game.side as usize] = self.high_score().max(self.game.score);
        assert_eq!(read_high_score(&self.c64), Some(self.high_score()));
        if !self.game.is_over {
            let next = read_preview(&self.c64, self.game.rule);
            assert!(self.game.rule.allows(&next), "{next:?} is not a piece");
            self.dealt.push(next);
        }
    }

    fn land(&mut self) {
        for mut clearing in self.game.land() {
            clearing
                .cells
                .extend(clearing.doomed.iter().map(|&hex| (hex, FLASH)));
            wait_for(&mut self.c64, "a flash", 30, |c64| {
                shows_cells(c64, &self.game, &clearing.cells)
            });
        }
        self.next_piece();
    }

    /// Pauses, lets `meanwhile` happen, and goes on with a key. The piece must not have moved.
    pub fn pause(&mut self, meanwhile: impl FnOnce(&mut Self), resume: &str) {
        press(&mut self.c64, "P");
        let paused_at = self.c64.frame();
        wait_for(&mut self.c64, "the pause", 3, shows_paused);
        meanwhile(self);
        assert!(shows_paused(&self.c64));
        press(&mut self.c64, resume);
        wait_for(&mut self.c64, "the game", 3, |c64| {
            BANNERS.shows(c64, 0, BANNER)
        });
        self.fell_at += self.c64.frame() - paused_at + 1;
        self.expect_now("the game went on during the pause");
    }

    fn expect_now(&self, what: &str) {
        if !shows(&self.c64, &self.game) {
            fail(&self.c64, what);
        }
    }

    fn frames_to_fall(&self) -> u64 {
        (self.fell_at + self.game.frames_per_fall()).saturating_sub(self.c64.frame())
    }

    /// Lets the piece fall by one cell, or land, and checks that it does so on time.
    pub fn wait_for_fall(&mut self) {
        self.c64
            .run_frames(self.frames_to_fall().saturating_sub(3))
            .unwrap();
        self.expect_now("the piece fell too early");
        if self.game.fall() {
            wait_for(&mut self.c64, "a fall", 5, |c64| shows(c64, &self.game));
            self.fell_at = self.c64.frame();
        } else {
            self.land();
        }
    }

    /// Sends a signal and checks the answer, unless the piece lands by itself first.
    /// It keeps clear of the moment of a fall, so that the order of the two is certain.
    pub fn send(&mut self, signal: Signal) {
        let landed = self.game.landed;
        while self.frames_to_fall() < 7 {
            self.wait_for_fall();
            if self.game.landed != landed {
                return;
            }
        }
        self.press(signal);
        let before = self.game.clone();
        let has_moved = self.game.obey(signal);
        if signal != Signal::Drop {
            return self.expect_now("no right answer in two frames");
        }
        if has_moved && shows(&self.c64, &before) {
            fail(&self.c64, "no drop in two frames");
        }
        self.land();
    }
}
