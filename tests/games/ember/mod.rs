//! Ember Run, played with the joystick.

mod game;
mod pilot;

use std::collections::BTreeSet;
use std::fs;

use ugb64::internal::emulator::{DriveFault, Setup, Standard};
use ugb64::internal::media::{Crt, DiskFormat, Medium, Packaging, Volume};

use super::screen::{Atlas, Mode};
use super::{notes_played, press, run_in_vice};
use crate::support::{Disk, Machine, root, sources_under, try_compile_with_options};
use game::{Game, PROGRAM, Panel, Sprite, Thing};
use pilot::Pilot;

const FIRST_RECORD: u32 = 10_000;
const SCORE_FILE: &[u8] = b"EMBER SCORE";

/// What happened between the title and the ending.
#[derive(Debug, Default)]
struct Flight {
    frames: usize,
    /// Frames that ended before the program had come to its `WAIT VBL`.
    lost_frames: usize,
    /// Frames in which the map stood still before its end.
    stalls: usize,
    least_spare_cycles: Option<u64>,
    most_sprites: usize,
    /// Frames with more sprites side by side than the C64 can show.
    frames_short_of_a_sprite: usize,
    bosses: BTreeSet<usize>,
    ships_lost: usize,
    ships_won: usize,
}

fn fly_to_the_ending(standard: Standard) -> (Game, Flight) {
    const CAMERA_END: i32 = 176 * 16 - 304;
    let mut game = Game::started(Setup {
        standard,
        ..Setup::default()
    });
    let (mut pilot, mut flight) = (Pilot::new(), Flight::default());
    let (mut ships, mut was_lost) = (game.panel().unwrap().ships, false);
    game.run_frame();
    for _ in 0..20_000 {
        let (camera, spare) = (game.camera(), game.run_frame());
        pilot.steer(&mut game);
        let sprites = Vec::from_iter(game.sprites().into_iter().flatten());
        let Some(panel) = game.panel().filter(|_| game.camera() > 16) else {
            let text = game.c64.text();
            if text.contains("the sun burns again!") {
                println!("{standard:?}: {flight:#?}");
                return (game, flight);
            } else if text.contains("game over") {
                game.fail(&format!("the pilot lost: {flight:?}"));
            }
            was_lost = false;
            continue;
        };
        // The sprites go when a level is over.
        if sprites.is_empty() {
            was_lost = false;
            continue;
        }
        flight.frames += 1;
        flight.lost_frames += usize::from(was_lost);
        was_lost = spare.is_none();
        flight.stalls += usize::from(game.camera() == camera && camera < CAMERA_END);
        flight.least_spare_cycles = flight.least_spare_cycles.into_iter().chain(spare).min();
        if sprites.len() > 8 && !was_lost {
            let drawn = game.sprites_drawn();
            flight.most_sprites = flight.most_sprites.max(drawn.min(sprites.len()));
            if drawn < sprites.len() {
                flight.frames_short_of_a_sprite += 1;
                if !is_crowded(&sprites) {
                    game.fail("a sprite is missing");
                }
            }
        }
        if sprites.iter().any(|sprite| sprite.thing == Thing::Boss) {
            flight.bosses.insert(pilot.level);
        }
        flight.ships_lost += usize::from(panel.ships < ships);
        flight.ships_won += usize::from(panel.ships > ships);
        ships = panel.ships;
    }
    game.fail("the game never ended")
}

/// Whether nine sprites are so near in height that the multiplexer may leave one out.
fn is_crowded(sprites: &[Sprite]) -> bool {
    let mut lines = Vec::from_iter(sprites.iter().map(|sprite| sprite.y));
    lines.sort();
    lines.windows(9).any(|nine| nine[8] - nine[0] < 35)
}

#[test]
fn a_whole_game_loses_no_frame_on_pal() {
    let (mut game, flight) = fly_to_the_ending(Standard::Pal);
    assert_eq!(flight.bosses.len(), 3);
    assert_eq!((flight.lost_frames, flight.stalls), (0, 0));
    assert!(flight.most_sprites >= 20);
    assert!(flight.frames_short_of_a_sprite < flight.frames / 100);
    assert_eq!(flight.ships_won, 1);

    game.wait_for_text("a new record!", 10);
    let score = final_score(&game);
    game.c64.run_frames(300).unwrap();
    game.wait_for_title();
    assert_eq!(game.c64.disk()[SCORE_FILE][2..], score_file(score)[2..]);
}

#[test]
fn a_whole_game_can_be_won_on_ntsc() {
    let (_, flight) = fly_to_the_ending(Standard::Ntsc);
    // Its frames are shorter, so the game slows down a little in the largest waves.
    assert!(flight.lost_frames.max(flight.stalls) < flight.frames / 100);
    assert_eq!(flight.bosses.len(), 3);
    assert!(flight.most_sprites >= 20);
    assert!(flight.frames_short_of_a_sprite < flight.frames / 100);
}

/// The score that is shown after a game.
fn final_score(game: &Game) -> u32 {
    let text = game.c64.text();
    let (_, rest) = text.split_once("score").unwrap();
    rest.split_whitespace().next().unwrap().parse().unwrap()
}

fn score_file(score: u32) -> Vec<u8> {
    [[0, 0xC0], ((score / 10) as u16).to_le_bytes()].concat()
}

fn fly_until(game: &mut Game, pilot: &mut Pilot, what: &str, done: impl Fn(&Panel) -> bool) {
    for _ in 0..4000 {
        if game.panel().is_some_and(|panel| done(&panel)) {
            return;
        }
        game.run_frame();
        pilot.steer(game);
    }
    game.fail(&format!("the pilot never had {what}"))
}

/// Dives into the ground until the panel changes.
fn crash(game: &mut Game) -> Panel {
    let state = |game: &Game| game.panel().map(|panel| (panel.ships, panel.has_shield));
    let before = state(game);
    game.c64.hold("JOYDOWN").unwrap();
    for _ in 0..400 {
        game.run_frame();
        if state(game) != before {
            game.c64.run_frames(10).unwrap();
            return game.panel().unwrap();
        }
    }
    game.fail("the ground did no harm")
}

/// Throws away every ship, and gives the score.
fn give_up(game: &mut Game) -> u32 {
    game.c64.hold("JOYDOWN").unwrap();
    game.wait_for_text("game over", 2000);
    game.c64.run_frames(10).unwrap();
    let score = final_score(game);
    game.wait_for_title();
    score
}

#[test]
fn capsules_give_a_better_gun_and_a_shield_and_crashes_take_them() {
    let (mut game, mut pilot) = (Game::started(Setup::default()), Pilot::new());
    for gun in 1..=3 {
        fly_until(&mut game, &mut pilot, "the gun", |panel| panel.gun == gun);
        let shot = Thing::Shot {
            power: gun as u8 - 1,
        };
        let mut has_fired = false;
        for _ in 0..40 {
            game.run_frame();
            pilot.steer(&mut game);
            has_fired |= game.sprites().iter().flatten().any(|it| it.thing == shot);
        }
        assert!(has_fired, "{shot:?}");
    }
    fly_until(&mut game, &mut pilot, "a shield", |panel| panel.has_shield);
    let Panel { ships, gun, .. } = game.panel().unwrap();
    let after = crash(&mut game);
    assert_eq!(
        (after.ships, after.gun, after.has_shield),
        (ships, gun, false)
    );
    let after = crash(&mut game);
    assert_eq!((after.ships, after.gun), (ships - 1, gun - 1));
}

#[test]
fn the_game_is_over_with_the_last_ship_and_starts_afresh() {
    let mut game = Game::started(Setup::default());
    let at_first = game.panel().unwrap();
    for ships in (0..4).rev() {
        assert_eq!(crash(&mut game).ships, ships);
    }
    assert!(give_up(&mut game) < FIRST_RECORD);
    assert!(game.c64.disk().is_empty());
    game.start();
    assert_eq!(game.panel().unwrap(), at_first);
    assert!(game.camera() < 30);
}

#[test]
fn a_pause_holds_the_picture_and_the_music() {
    let mut game = Game::started(Setup::default());
    game.c64.run_frames(120).unwrap();
    for resume in ["P", "JOYFIRE"] {
        press(&mut game.c64, "P");
        game.c64.run_frames(5).unwrap();
        assert_eq!(game.message(), "paused");
        let state = |game: &Game| (game.c64.pixels(), notes_played(&game.c64, 0));
        let (before, camera) = (state(&game), game.camera());
        game.c64.hold("JOYUP").unwrap();
        game.c64.run_frames(100).unwrap();
        assert!(state(&game) == before);

        press(&mut game.c64, resume);
        game.c64.run_frames(50).unwrap();
        assert_eq!(game.message(), game::LEVEL_NAMES[0]);
        assert!((45..55).contains(&(game.camera() - camera)));
        assert!(notes_played(&game.c64, 0) > before.1);
    }
}

#[test]
fn the_record_is_read_from_the_disk_and_a_better_one_is_written() {
    let mut game = Game::started(Setup {
        disk: [(SCORE_FILE.to_vec(), score_file(250))].into(),
        ..Setup::default()
    });
    assert_eq!(game.panel().unwrap().best, 250);
    fly_until(&mut game, &mut Pilot::new(), "points", |it| it.score > 250);
    let score = give_up(&mut game);
    assert_eq!(game.c64.disk()[SCORE_FILE][2..], score_file(score)[2..]);

    let next_day = Game::started(Setup {
        disk: game.c64.disk().clone(),
        ..Setup::default()
    });
    assert_eq!(next_day.panel().unwrap().best, score);
}

#[test]
fn a_disk_and_a_cartridge_of_the_same_source_share_the_record() {
    let source = root().join("examples/ember/ember.bas");
    let mut options = ugb64::Options::default();
    options.cartridge = true;
    let for_cartridge = try_compile_with_options(&source, &Disk, &options).unwrap();
    let package = |image: &ugb64::Image, medium, crunch| {
        let packaging = Packaging {
            medium,
            crunch,
            ..Packaging::default()
        };
        image.package(&packaging).unwrap().files.remove(0).bytes
    };
    let disk = package(&PROGRAM.image, Medium::Disk(DiskFormat::D64), true);
    let crunched = Volume::read(&disk).unwrap().files.remove(0).bytes;
    assert!(crunched.len() * 100 <= PROGRAM.prg.len() * 66);
    let crt = Crt::read(&package(
        &for_cartridge.image,
        Medium::Cartridge(None),
        false,
    ))
    .unwrap();

    let mut setup = Setup::default();
    setup.disk.insert(SCORE_FILE.to_vec(), score_file(10));
    let mut record = 10;
    for is_cartridge in [true, false] {
        let c64 = match is_cartridge {
            true => Machine::with_cartridge(&crt, setup.clone()),
            false => Machine::with_setup(&crunched, setup.clone()),
        };
        let mut game = Game { c64: c64.unwrap() };
        game.c64.run_frames(100).unwrap();
        game.wait_for_title();
        game.start();
        assert_eq!(game.panel().unwrap().best, record);
        if is_cartridge {
            game.c64.hold("JOYFIRE").unwrap();
            game.c64.run_frames(600).unwrap();
            record = give_up(&mut game);
            assert!(record > 10);
            setup.disk = game.c64.disk().clone();
        }
    }
}

#[test]
fn without_a_drive_the_record_lasts_while_the_game_runs() {
    let mut game = Game::at_title(Setup {
        drive_fault: Some(DriveFault::SwitchedOff),
        ..Setup::default()
    });
    assert!(game.c64.frame() <= Game::at_title(Setup::default()).c64.frame());
    game.start();
    assert_eq!(game.panel().unwrap().best, FIRST_RECORD);
    fly_until(&mut game, &mut Pilot::new(), "a record", |panel| {
        panel.score > FIRST_RECORD
    });
    let score = give_up(&mut game);
    game.start();
    assert_eq!(game.panel().unwrap().best, score);
    assert!(game.c64.disk().is_empty());
}

#[test]
fn the_source_is_plain_basic_and_has_no_warnings() {
    assert_eq!(PROGRAM.warnings, "");
    let sources = sources_under(&root().join("examples/ember"));
    assert!(sources.len() > 1);
    for path in sources {
        let text = fs::read_to_string(&path).unwrap().to_uppercase();
        for word in text.split(|letter: char| !letter.is_ascii_alphabetic()) {
            let is_low_level = ["POKE", "PEEK"].iter().any(|it| word.starts_with(it))
                || ["SYS", "EXEC", "ASM", "DECLARE", "MMOVE"].contains(&word);
            assert!(!is_low_level, "{} has {word}", path.display());
        }
    }
}

#[test]
#[ignore = "needs VICE"]
fn the_title_shows_in_vice_which_has_no_drive() {
    let title = Atlas::load("ember/art/title.png", Mode::Multicolour, 160, 200);
    assert!(title.shows(&run_in_vice(&PROGRAM, "", 200), 0, (0, 0)));
}
