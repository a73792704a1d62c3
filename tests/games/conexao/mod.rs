//! Conexão PvP.

mod model;

use std::sync::LazyLock;

use model::{Game, KEYS, Outcome, Player, places};

use super::screen::Mode::Hires;
use super::screen::{Atlas, Screen};
use super::{for_seeds, key_script, notes_played, run_in_vice, tap, wait_for};
use crate::support::{Machine, Program, compile_file};

static PROGRAM: LazyLock<Program> = LazyLock::new(|| compile_file("examples/conexao/conexao.bas"));
static TILES: LazyLock<Atlas> = LazyLock::new(|| Atlas::load("conexao/tiles.png", Hires, 24, 24));
static KEYCAPS: LazyLock<Atlas> = LazyLock::new(|| Atlas::load("conexao/keys.png", Hires, 24, 24));
static BANNERS: LazyLock<Atlas> =
    LazyLock::new(|| Atlas::load("conexao/banners.png", Hires, 112, 24));

const RED: u8 = 2;
const BLUE: u8 = 6;
const YELLOW: u8 = 7;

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
        .zip(KEYCAPS.read(screen, (40, 168)));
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
