//! TETRHEX, with each of its rules.

mod model;
mod table;

use std::collections::BTreeSet;

use model::Signal::{self, Drop, Left, Other, Right, Turn};
use model::{Cells, Game, Rule};
use table::{
    JOYSTICK, KEYBOARD, Table, program, read_board, read_high_score, read_score, shows,
    shows_game_over, shows_new_record, shows_paused,
};

use super::screen::Screen;
use super::{for_seeds, key_script, notes_played, press, run_in_vice, tap, wait_for};

const RULES: [Rule; 2] = [Rule::Tetrhex, Rule::Columns];

#[test]
fn scripted_games_follow_one_another() {
    let scripts: [(i32, &[Signal]); 5] = [
        (4, &[]),
        (5, &[Drop]),
        (6, &[Left, Left, Left, Left, Left, Left, Turn, Drop]),
        (5, &[Right, Right, Right, Right, Right, Other, Other, Drop]),
        (4, &[Turn, Turn, Turn, Turn, Turn, Turn, Other, Left, Right]),
    ];
    for (rule, controls) in RULES
        .into_iter()
        .flat_map(|rule| [(rule, KEYBOARD), (rule, JOYSTICK)])
    {
        let mut table = Table::new(rule, controls);
        for (side, script) in scripts {
            table.choose_side(side);
            table.start();
            while !table.game.is_over {
                play_piece(&mut table, script);
            }
            table.return_to_menu();
        }
    }
}

/// Sends signals to one piece, and lets it fall the rest of the way.
fn play_piece(table: &mut Table, signals: &[Signal]) {
    let (landed, mut signals) = (table.game.landed, signals.iter());
    while table.game.landed == landed {
        match signals.next() {
            Some(&signal) => table.send(signal),
            None => table.wait_for_fall(),
        }
    }
}

fn random_plan(random: &mut fastrand::Rng) -> Vec<Signal> {
    let mut plan = Vec::new();
    for (signal, most) in [(Other, 2), (Turn, 5), ([Left, Right][random.usize(..2)], 5)] {
        plan.extend(vec![signal; random.usize(..=most)]);
    }
    plan.push(Drop);
    plan
}

/// The best of some random plans, so that games last and cells are cleared.
fn careful_plan(game: &Game, random: &mut fastrand::Rng) -> Vec<Signal> {
    let worth = |plan: &Vec<Signal>| {
        let mut game = game.clone();
        for &signal in plan {
            game.obey(signal);
        }
        game.land();
        let height = |&(q, r): &(i32, i32)| 2 * game.side - 2 * r - q;
        -game.settled.keys().map(height).sum::<i32>()
    };
    (0..16)
        .map(|_| random_plan(random))
        .max_by_key(worth)
        .unwrap()
}

fn play_random_game(rule: Rule, seed: u64) -> (Game, Vec<Cells>) {
    let mut random = fastrand::Rng::with_seed(seed);
    let mut table = Table::new(rule, [KEYBOARD, JOYSTICK][seed as usize % 2]);
    table.choose_side(4 + seed as i32 % 3);
    // This seeds the pieces, and moves the key presses to another moment of the frame.
    table.c64.run_cycles(seed * 20_000).unwrap();
    table.start();
    let careful_pieces = if seed < 6 { 150 } else { random.u32(..20) };
    while !table.game.is_over {
        let plan = if table.game.landed < careful_pieces {
            careful_plan(&table.game, &mut random)
        } else {
            let mut plan = random_plan(&mut random);
            random.shuffle(&mut plan);
            plan
        };
        play_piece(&mut table, &plan);
    }
    (table.game, table.dealt)
}

/// Gives how many different pieces were dealt.
fn play_random_games(rule: Rule) -> usize {
    let (games, dealt): (Vec<_>, Vec<_>) =
        (for_seeds(102, |seed| play_random_game(rule, seed)).into_iter()).unzip();
    let pieces: u32 = games.iter().map(|game| game.landed).sum();
    let cleared: u32 = games.iter().map(|game| game.lines).sum();
    let chain = games.iter().map(|game| game.longest_chain).max().unwrap();
    let level = games.iter().map(Game::level).max().unwrap();
    println!("{rule:?}: {pieces} pieces, {cleared} cleared, chain {chain}, level {level}");
    assert!(cleared >= 50 && level >= 3, "the games should test more");
    assert!(
        rule == Rule::Tetrhex || chain >= 3,
        "no long chain reaction"
    );
    dealt.iter().flatten().collect::<BTreeSet<_>>().len()
}

#[test]
fn random_games_of_tetrhex() {
    assert_eq!(play_random_games(Rule::Tetrhex), 10);
}

#[test]
fn random_games_of_columns() {
    assert_eq!(play_random_games(Rule::Columns), 5 * 5 * 5);
}

#[test]
fn a_key_is_answered_within_two_frames_at_any_moment() {
    for (rule, signal) in RULES
        .into_iter()
        .flat_map(|rule| [(rule, Left), (rule, Turn)])
    {
        let mut table = Table::new(rule, KEYBOARD);
        table.start();
        table.game.obey(signal);
        let frame = table.c64.standard().cycles_per_frame();
        let delay = |moment| {
            let mut c64 = table.c64.clone();
            c64.run_cycles(2 * frame + moment).unwrap();
            c64.hold(KEYBOARD[signal as usize]).unwrap();
            let pressed = c64.cycles();
            while !shows(&c64, &table.game) && c64.cycles() <= pressed + 2 * frame {
                c64.run_cycles(500).unwrap();
            }
            c64.cycles() - pressed
        };
        let longest = (0..frame).step_by(500).map(delay).max().unwrap();
        println!("{rule:?} answers {signal:?} in at most {longest} cycles");
        assert!(longest <= 2 * frame);
    }
}

#[test]
fn a_held_key_slides_on_but_drops_only_once() {
    let mut table = Table::new(Rule::Columns, KEYBOARD);
    table.start();
    table.c64.schedule_keys("2:A:17").unwrap();
    table.c64.run_frames(25).unwrap();
    for _ in 0..3 {
        table.game.obey(Left);
    }
    assert!(shows(&table.c64, &table.game));
    table.c64.hold("SPACE").unwrap();
    table.c64.run_frames(100).unwrap();
    let gems = read_board(&table.c64, Rule::Columns).into_values();
    assert!(gems.filter(|&pattern| pattern != 0).count() <= 6);
}

#[test]
fn events_make_music_and_effects() {
    let music = |table: &Table| notes_played(&table.c64, 0) + notes_played(&table.c64, 1);
    let effects = |table: &Table| notes_played(&table.c64, 2);
    let mut table = Table::new(Rule::Tetrhex, KEYBOARD);
    assert_eq!(music(&table) + effects(&table), 0, "the menu is silent");
    table.start();
    table.wait_for_fall();
    assert!(music(&table) >= 4 && effects(&table) == 0);
    table.send(Left);
    assert_eq!(effects(&table), 1, "a move");
    play_piece(&mut table, &[]);
    assert_eq!(effects(&table), 2, "a landing");
    while !table.game.is_over {
        play_piece(&mut table, &[Drop]);
    }
    let at_the_end = music(&table);
    table.c64.run_frames(150).unwrap();
    let after_the_ending = music(&table);
    table.c64.run_frames(500).unwrap();
    assert!(after_the_ending > at_the_end && music(&table) == after_the_ending);
}

#[test]
fn the_computer_clears_cells_under_both_rules() {
    for rule in RULES {
        let mut table = Table::new(rule, KEYBOARD);
        table.press(Turn);
        table.press(Drop);
        // Without clearing, 91 cells are full before the score passes 100.
        wait_for(&mut table.c64, "a good score", 5000, |c64| {
            read_score(c64) > Some(200)
        });
    }
}

#[test]
fn a_pause_holds_the_piece_and_the_music() {
    let notes = |table: &Table| [0, 1, 2].map(|voice| notes_played(&table.c64, voice));
    for (controls, resume) in [(KEYBOARD, "P"), (KEYBOARD, "SPACE"), (JOYSTICK, "JOYFIRE")] {
        let mut table = Table::new(Rule::Tetrhex, controls);
        table.start();
        table.c64.run_frames(15).unwrap();
        let meanwhile = |table: &mut Table| {
            let before = notes(table);
            for signal in [Left, Turn, Other] {
                table.press(signal);
            }
            table.c64.run_frames(60).unwrap();
            assert_eq!(notes(table), before);
        };
        table.pause(meanwhile, resume);
        let before = notes(&table);
        table.wait_for_fall();
        table.send(Left);
        assert!(notes(&table)[0] > before[0], "the music goes on");
    }
}

#[test]
fn the_pause_key_counts_once_at_any_moment() {
    let mut table = Table::new(Rule::Tetrhex, KEYBOARD);
    table.start();
    let mut held = table.c64.clone();
    held.hold("P").unwrap();
    held.run_frames(5).unwrap();
    for _ in 0..100 {
        held.run_frames(1).unwrap();
        assert!(shows_paused(&held), "a held key repeats");
    }
    // The engine does not look at the keys between a landing and the next piece.
    table.press(Drop);
    for _ in 0..8 {
        let mut c64 = table.c64.clone();
        tap(&mut c64, "P");
        wait_for(&mut c64, "the pause", 25, shows_paused);
        table.c64.run_frames(1).unwrap();
    }
}

#[test]
fn the_computer_waits_in_a_pause_and_sets_no_record() {
    let mut table = Table::new(Rule::Tetrhex, KEYBOARD);
    table.press(Turn);
    table.press(Drop);
    let c64 = &mut table.c64;
    wait_for(c64, "a score", 200, |c64| read_score(c64) > Some(0));
    press(c64, "P");
    wait_for(c64, "the pause", 50, shows_paused);
    let (board, score) = (read_board(c64, Rule::Tetrhex), read_score(c64));
    c64.run_frames(100).unwrap();
    assert!(shows_paused(c64) && read_board(c64, Rule::Tetrhex) == board);
    press(c64, "P");
    // Left to fall, the piece would take far longer to land.
    wait_for(c64, "a drop", 80, |c64| read_score(c64) > score);
    assert_eq!(read_high_score(c64), Some(0));
}

/// The table checks the high score itself, in each menu and at each piece.
#[test]
fn each_size_of_board_keeps_its_high_score() {
    let mut table = Table::new(Rule::Tetrhex, JOYSTICK);
    let spread: &[&[Signal]] = &[&[Left, Left, Drop], &[Right, Right, Drop], &[Drop]];
    let piled: &[&[Signal]] = &[&[Drop]];
    let mut records = Vec::new();
    for (side, plans) in [(5, spread), (4, piled), (5, piled)] {
        table.choose_side(side);
        let to_beat = table.high_score();
        table.start();
        while !table.game.is_over {
            let plan = plans[table.game.landed as usize % plans.len()];
            play_piece(&mut table, plan);
        }
        records.push(table.game.score > to_beat);
        assert_eq!(shows_new_record(&table.c64), table.game.score > to_beat);
        table.return_to_menu();
    }
    assert_eq!(records, [true, true, false], "the games should test more");
}

/// The pieces depend on the tick in which the game starts. VICE may be a frame early or late with
/// the keys, so it has to agree with the embedded machine on one of those games.
#[test]
#[ignore = "needs VICE"]
fn whole_games_in_vice() {
    fn ending(screen: &impl Screen, rule: Rule) -> (bool, Option<u32>, Cells) {
        (
            shows_game_over(screen),
            read_score(screen),
            read_board(screen, rule),
        )
    }
    let keys = "A A SPACE A SPACE D S SPACE"
        .split(' ')
        .chain(["SPACE"; 14]);
    for rule in RULES {
        let (script, last) = key_script(keys.clone(), 50, 25);
        let frames = last + 100;
        let in_vice = ending(&run_in_vice(program(rule), &script, frames), rule);
        assert!(in_vice.0, "the game of {rule:?} is not over");
        let embedded = |first| program(rule).run(frames, &key_script(keys.clone(), first, 25).0);
        assert!((49..=51).any(|first| ending(&embedded(first), rule) == in_vice));
    }
}
