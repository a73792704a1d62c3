//! The platform example, played with a joystick.

use ugb64::internal::emulator::{Setup, Standard};

use super::notes_played;
use crate::support::{Machine, Program, compile_file};

const REST: &str = "";
const UP: &str = "JOYUP";
const LEFT: &str = "JOYLEFT";
const RIGHT: &str = "JOYRIGHT";
const HOP_LEFT: &str = "JOYLEFT+JOYFIRE";
const HOP_RIGHT: &str = "JOYRIGHT+JOYFIRE";

/// The joystick, and for how many frames. This way passes every foe, and 18 of the map's 20 coins.
#[rustfmt::skip]
const TO_THE_FLAG: &[(&str, u64)] = &[
    (RIGHT, 48), (HOP_RIGHT, 24), (REST, 18), (RIGHT, 18), (HOP_RIGHT, 90), (RIGHT, 78),
    (REST, 12), (RIGHT, 12), (HOP_RIGHT, 30), (REST, 6), (HOP_RIGHT, 78), (RIGHT, 6),
    (UP, 132), (LEFT, 42), (HOP_LEFT, 36), (REST, 120), (LEFT, 12), (REST, 6),
    (HOP_LEFT, 30), (LEFT, 12), (HOP_LEFT, 12), (REST, 18), (HOP_LEFT, 24), (REST, 18),
    (HOP_LEFT, 36), (REST, 6), (LEFT, 6), (UP, 84), (LEFT, 72), (REST, 6),
    (LEFT, 42), (HOP_LEFT, 60), (REST, 12),
];

struct Game {
    c64: Machine,
    /// Where each pass of the game's loop begins.
    scroll_to: u16,
}

impl Game {
    fn start(program: &Program, standard: Standard) -> Self {
        let setup = Setup {
            standard,
            ..Setup::default()
        };
        let mut game = Self {
            c64: Machine::with_setup(&program.prg, setup).unwrap(),
            scroll_to: program.image.labels()["scroll_to"],
        };
        assert!(game.pass(), "the game should start");
        game
    }

    /// Runs to the start of the next pass, unless the game ends first.
    fn pass(&mut self) -> bool {
        let (deadline, c64) = (self.c64.frame() + 60, &mut self.c64);
        while c64.frame() < deadline {
            let is_entering = c64.program_counter() == self.scroll_to && !c64.interrupt_due();
            c64.step().unwrap();
            if is_entering {
                return true;
            }
        }
        false
    }

    /// Counts frames from line 256, where WAIT VBL ends.
    fn frame(&self) -> u64 {
        let standard = self.c64.standard();
        (self.c64.cycles() - 256 * standard.cycles_per_line()) / standard.cycles_per_frame()
    }

    /// Gives the number of frames in which no pass began.
    fn play(&mut self, moves: &[(&str, u64)]) -> u64 {
        let mut lost = 0;
        for &(joystick, frames) in moves {
            self.c64.hold(joystick).unwrap();
            for _ in 0..frames {
                let before = self.frame();
                if !self.pass() {
                    return lost;
                }
                lost += (self.frame() - before).saturating_sub(1);
            }
        }
        lost
    }

    fn panel(&self) -> String {
        let text = self.c64.text();
        let words = text.lines().skip(20).flat_map(str::split_whitespace);
        Vec::from_iter(words).join(" ")
    }
}

fn program() -> Program {
    let program = compile_file("examples/platform/platform.bas");
    assert_eq!(program.warnings, "");
    program
}

#[test]
fn a_play_reaches_the_flag_and_loses_no_frame_on_pal() {
    let program = program();
    // NTSC's frames are shorter, and may lose one in a hundred.
    for (standard, allowed) in [(Standard::Pal, 0), (Standard::Ntsc, 12)] {
        let mut game = Game::start(&program, standard);
        let lost = game.play(TO_THE_FLAG);
        assert_eq!(game.panel(), "coins 18 well done! lives 3", "{standard:?}");
        assert!(notes_played(&game.c64, 2) > 18);
        assert!(lost <= allowed, "{standard:?} lost {lost} frames");
    }
}

#[test]
fn the_pond_takes_three_lives_and_fire_brings_the_coins_back() {
    let mut game = Game::start(&program(), Standard::Pal);
    game.play(&[(RIGHT, 400)]);
    assert_eq!(game.panel(), "coins 3 game over lives 0");
    game.c64.run_frames(50).unwrap();
    super::tap(&mut game.c64, "JOYFIRE");
    game.c64.run_frames(100).unwrap();
    assert_eq!(game.panel(), "coins 0 lives 3");
    game.play(&[(RIGHT, 30)]);
    assert_eq!(game.panel(), "coins 2 lives 3");
}

#[test]
fn a_beetle_takes_a_life_from_a_hero_who_walks_into_it() {
    let mut game = Game::start(&program(), Standard::Pal);
    game.play(&[(RIGHT, 48), (HOP_RIGHT, 24), (RIGHT, 30)]);
    assert_eq!(game.panel(), "coins 5 lives 3");
    game.play(&[(RIGHT, 40)]);
    assert_eq!(game.panel(), "coins 5 lives 2");
}

#[test]
fn a_beetle_that_is_landed_on_does_no_more_harm() {
    // It turns at x = 232 every 160 frames, and the hero comes down at 236 and stays.
    let mut game = Game::start(&program(), Standard::Pal);
    game.play(&[(RIGHT, 48), (HOP_RIGHT, 24), (REST, 58), (HOP_RIGHT, 18)]);
    game.play(&[(REST, 250)]);
    assert_eq!(game.panel(), "coins 5 lives 3");
}
