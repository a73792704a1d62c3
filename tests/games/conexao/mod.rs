//! Conexão PvP.

mod model;

use std::sync::LazyLock;

use model::{Game, KEYS, Outcome, Outlook, Player, places};

use super::screen::Mode::Hires;
use super::screen::{Atlas, Screen, fail};
use super::{for_seeds, key_script, notes_played, press, run_in_vice, tap, wait_for};
use crate::support::{Machine, Program, compile_file};

static PROGRAM: LazyLock<Program> = LazyLock::new(|| compile_file("examples/conexao/conexao.bas"));
static TILES: LazyLock<Atlas> = LazyLock::new(|| Atlas::load("conexao/tiles.png", Hires, 24, 24));
static KEYCAPS: LazyLock<Atlas> = LazyLock::new(|| Atlas::load("conexao/keys.png", Hires, 24, 24));
static BANNERS: LazyLock<Atlas> =
    LazyLock::new(|| Atlas::load("conexao/banners.png", Hires, 112, 24));

const RED: u8 = 2;
const BLUE: u8 = 6;
const YELLOW: u8 = 7;
const BLACK: u8 = 0;

const LAST_KEY: (usize, usize) = (40, 168);
/// Two seconds, from the change of the border to the sound of the computer's move.
const THINKING_FRAMES: u64 = 100;

/// Whether the board, the banner and the last move are right, with any lines lit or not.
fn shows(screen: &impl Screen, game: &Game, is_lit: bool) -> bool {
    let banner = match game.outcome() {
        None => game.turn as usize,
        Some(Outcome::Win(winner)) => 2 + winner as usize,
        Some(Outcome::Draw) => 4,
    };
    let lit = if is_lit { game.lined_up() } else { Vec::new() };
    let tile = |place| match game.token(place) {
        None => 0,
        Some(player) if lit.contains(&place) => 3 + player as usize,
        Some(player) => 1 + player as usize,
    };
    let last_move = TILES
        .read(screen, (8, 168))
        .zip(KEYCAPS.read(screen, LAST_KEY));
    BANNERS.shows(screen, banner, (0, 80))
        && last_move
            == game
                .last_move
                .map(|(player, key)| (1 + player as usize, key))
        && places().all(|at| TILES.shows(screen, tile(at), (136 + 24 * at.1, 24 + 24 * at.0)))
}

fn compare(c64: &mut Machine, game: &Game) {
    let border = match (game.outcome(), game.turn) {
        (Some(_), _) => YELLOW,
        (None, Player::Blue) => BLUE,
        (None, Player::Red) => RED,
    };
    wait_for(c64, "the border", 50, |c64| c64.peek(0xD020) & 15 == border);
    wait_for(c64, "the board", 4, |c64| shows(c64, game, true));
}

/// Waits until one key, and no other, has the colour of the player to move.
fn expect_cursor(c64: &mut Machine, turn: Player, cursor: char) {
    let shows_key = |c64: &Machine, (index, key): (usize, char)| {
        let colour = if key == cursor { 1 + turn as usize } else { 0 };
        let at = match index.checked_sub(6) {
            None => (280, 24 + 24 * index),
            Some(column) => (136 + 24 * column, 168),
        };
        KEYCAPS.shows(c64, 12 * colour + index, at)
    };
    wait_for(c64, &format!("the cursor on {cursor}"), 10, |c64| {
        KEYS.char_indices().all(|key| shows_key(c64, key))
    });
}

/// Waits until the menu has the line for this computer player in black, and no other.
fn expect_menu(c64: &mut Machine, computer: Option<Player>) {
    let chosen = computer.map_or(0, |player| 1 + player as usize);
    let is_black =
        |c64: &Machine, line: usize| (8..24).any(|x| c64.hires(x, 115 + 16 * line) == BLACK);
    wait_for(c64, "the menu", 50, |c64| {
        (0..3).all(|line| is_black(c64, line) == (line == chosen))
    });
    compare(c64, &Game::default());
    c64.run_frames(5).unwrap();
}

/// Checks the computer's move against the model. Gives its outlook, and the frames that it took.
fn computer_move(c64: &mut Machine, game: &mut Game) -> (Outlook, u64) {
    let (asked, beeps) = (c64.frame(), notes_played(c64, 0));
    wait_for(c64, "the computer's move", THINKING_FRAMES, |c64| {
        notes_played(c64, 0) > beeps
    });
    let thought = c64.frame() - asked;
    c64.run_frames(3).unwrap();
    let key = char::from(KEYS.as_bytes()[KEYCAPS.read(c64, LAST_KEY).unwrap()]);
    let choices = game.computer_choices();
    if !choices.contains(&key) {
        fail(c64, &format!("{key} is not one of {choices:?}"));
    }
    let outlook = game.outlook(key);
    game.press(key);
    compare(c64, game);
    (outlook, thought)
}

/// Plays until the game or the keys end, and then watches the lines flash.
fn play(c64: &mut Machine, keys: impl IntoIterator<Item = char>) -> Game {
    let mut game = Game::default();
    compare(c64, &game);
    for key in keys {
        let beeps = notes_played(c64, 0);
        tap(c64, &key.to_string());
        game.press(key);
        compare(c64, &game);
        assert_eq!(notes_played(c64, 0), beeps + 1);
        if game.outcome().is_some() {
            break;
        }
    }
    for is_lit in [false, true] {
        wait_for(c64, "a flash", 20, |c64| shows(c64, &game, is_lit));
    }
    game
}

#[test]
fn scripted_games_follow_one_another() {
    let [blue, red] = [Player::Blue, Player::Red].map(Outcome::Win);
    let mut c64 = PROGRAM.start();
    for (name, keys, outcome) in [
        ("across", "C4BFDAE", blue),
        ("down", "415D3F1", blue),
        ("falling", "3F524223F34F3", blue),
        ("rising", "43614F55C", blue),
        ("two lines", "34E1C1ED422E5", blue),
        ("a gift to blue", "C14C424C", blue),
        ("a gift to red", "64CEFEAE3", red),
        ("a line each", "2533524465", Outcome::Draw),
        ("tokens pushed off", "11111111AAAAAAAA2B3B4B5", blue),
    ] {
        assert_eq!(
            play(&mut c64, keys.chars()).outcome(),
            Some(outcome),
            "{name}"
        );
        tap(&mut c64, "SPACE");
    }
}

#[test]
fn other_keys_do_nothing() {
    let mut c64 = PROGRAM.run(150, "50:0 70:7 90:G 110:SPACE 130:RETURN");
    compare(&mut c64, &Game::default());
}

#[test]
fn random_games() {
    let outcomes = for_seeds(100, |seed| {
        let mut random = fastrand::Rng::with_seed(seed);
        let keys = std::iter::from_fn(|| random.choice(KEYS.bytes()).map(char::from));
        play(&mut PROGRAM.start(), keys).outcome()
    });
    for winner in [Player::Blue, Player::Red] {
        assert!(outcomes.contains(&Some(Outcome::Win(winner))));
    }
}

#[test]
fn the_joystick_plays_from_menu_to_menu() {
    let mut c64 = PROGRAM.start();
    expect_menu(&mut c64, None);
    let [blue, red] = [Player::Blue, Player::Red].map(Some);
    for (switch, computer) in [
        ("JOYDOWN", blue),
        ("JOYDOWN", red),
        ("JOYDOWN", red),
        ("JOYUP", blue),
        ("JOYUP", None),
        ("JOYUP", None),
    ] {
        press(&mut c64, switch);
        expect_menu(&mut c64, computer);
    }
    press(&mut c64, "JOYFIRE");
    let mut game = Game::default();
    expect_cursor(&mut c64, game.turn, '6');
    // For each move: the ways that the stick goes, and where each takes the cursor.
    for (ways, cursors) in [
        ("UP UP RIGHT", "544"),
        ("LEFT LEFT DOWN", "FEE"),
        ("UP UP", "65"),
        ("DOWN DOWN LEFT LEFT", "6FED"),
        ("RIGHT RIGHT RIGHT", "EF6"),
        ("LEFT LEFT LEFT LEFT LEFT LEFT LEFT", "FEDCBAA"),
        ("UP UP UP UP UP UP UP DOWN DOWN", "654321123"),
    ] {
        for (way, cursor) in ways.split(' ').zip(cursors.chars()) {
            press(&mut c64, &format!("JOY{way}"));
            expect_cursor(&mut c64, game.turn, cursor);
        }
        press(&mut c64, "JOYFIRE");
        game.press(cursors.chars().last().unwrap());
        compare(&mut c64, &game);
    }
    assert_eq!(game.outcome(), Some(Outcome::Win(Player::Blue)));
    press(&mut c64, "JOYFIRE");
    expect_menu(&mut c64, None);
}

#[test]
fn a_held_stick_slides_on_but_fire_pushes_only_once() {
    let script = "50:JOYFIRE:30 90:JOYUP:12 110:JOYLEFT:25 140:JOYFIRE:60";
    let mut c64 = PROGRAM.run(105, script);
    expect_cursor(&mut c64, Player::Blue, '5');
    c64.run_frames(100).unwrap();
    let mut game = Game::default();
    game.press('D');
    compare(&mut c64, &game);
    expect_cursor(&mut c64, Player::Red, 'D');
}

/// The moves of a player who never loses at once or to the reply, if that can be helped.
fn careful_keys(game: Game) -> Vec<char> {
    let is_careful = |&key: &char| game.outlook(key) > Outlook::LosesNext;
    KEYS.chars().filter(is_careful).collect()
}

/// Gives the outlook and the frames of each of the computer's moves.
fn play_the_computer(seed: u64, computer: Player) -> Vec<(Outlook, u64)> {
    let mut random = fastrand::Rng::with_seed(seed);
    let mut c64 = PROGRAM.start();
    expect_menu(&mut c64, None);
    tap(&mut c64, ["F3", "F5"][computer as usize]);
    expect_menu(&mut c64, Some(computer));
    // The moment at which SPACE is pressed seeds the computer's whims.
    c64.run_frames(seed).unwrap();
    tap(&mut c64, "SPACE");
    c64.run_frames(4).unwrap();
    let (mut game, mut moves) = (Game::default(), Vec::new());
    // Two careful players could push for ever.
    while game.outcome().is_none() && moves.len() < 25 {
        if game.turn == computer {
            moves.push(computer_move(&mut c64, &mut game));
            continue;
        }
        let keys = match seed % 4 {
            0 | 1 => careful_keys(game),
            _ => game.computer_choices(),
        };
        let key = random.choice(keys).unwrap_or('1');
        tap(&mut c64, &key.to_string());
        game.press(key);
        compare(&mut c64, &game);
    }
    moves
}

#[test]
fn the_computer_plays_either_side() {
    let side = |seed: u64| [Player::Blue, Player::Red][seed as usize % 2];
    let games = for_seeds(24, |seed| play_the_computer(seed, side(seed)));
    let (outlooks, thoughts): (Vec<_>, Vec<_>) = games.into_iter().flatten().unzip();
    let (longest, total) = (thoughts.iter().max().unwrap(), thoughts.iter().sum::<u64>());
    println!(
        "{} moves in {total} frames; the longest {longest}",
        thoughts.len()
    );
    for outlook in [Outlook::GoesOn, Outlook::WinsNext, Outlook::Wins] {
        assert!(outlooks.contains(&outlook), "the games should test more");
    }
}

#[test]
fn the_model_of_the_computer_beats_a_careful_player() {
    let mut random = fastrand::Rng::with_seed(0);
    let mut wins = 0;
    for computer in [Player::Blue, Player::Red].repeat(10) {
        let mut game = Game::default();
        while game.outcome().is_none() {
            let keys = match game.turn == computer {
                true => game.computer_choices(),
                false => careful_keys(game),
            };
            game.press(random.choice(keys).unwrap_or('1'));
        }
        wins += usize::from(game.outcome() == Some(Outcome::Win(computer)));
    }
    println!("{wins} wins in 20 games");
    assert!(wins >= 15);
}

#[test]
#[ignore = "needs VICE"]
fn a_whole_game_in_vice() {
    let keys = "2533524465";
    let mut game = Game::default();
    keys.chars().for_each(|key| game.press(key));
    assert_eq!(game.outcome(), Some(Outcome::Draw));
    let (script, last) = key_script(keys.chars(), 50, 20);
    let shot = run_in_vice(&PROGRAM, &script, last + 20);
    assert!(shows(&shot, &game, true) || shows(&shot, &game, false));
}
