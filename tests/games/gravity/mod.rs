//! 4 Gravity.

mod model;

use std::collections::HashSet;
use std::sync::LazyLock;

use model::{COLUMNS, Game, Level, Outcome, Place, Player, ROWS, places};
use ugb64::internal::emulator::{Setup, Standard};

use super::screen::Mode::Multicolour;
use super::screen::{Atlas, Screen, fail};
use super::{for_seeds, key_script, press, run_in_vice, tap, wait_for};
use crate::support::{Machine, Program, compile_file};

static PROGRAM: LazyLock<Program> =
    LazyLock::new(|| compile_file("examples/4gravity/4gravity.bas"));
static HOLES: LazyLock<Atlas> = LazyLock::new(|| art("holes", 12, 24));
static ARROWS: LazyLock<Atlas> = LazyLock::new(|| art("arrows", 16, 16));
static BANNERS: LazyLock<Atlas> = LazyLock::new(|| art("banners", 96, 16));
static PLAYERS: LazyLock<Atlas> = LazyLock::new(|| art("players", 24, 48));
static LEVELS: LazyLock<Atlas> = LazyLock::new(|| art("levels", 48, 16));
static CURSORS: LazyLock<Atlas> = LazyLock::new(|| art("cursors", 12, 8));
static CAPTIONS: LazyLock<Atlas> = LazyLock::new(|| art("captions", 32, 24));

// Frames of the holes, the arrows and the captions.
const ARRIVING: usize = 1;
const SEATED: usize = 2;
const VACANT: usize = 5;
const LIT: usize = 6;
const HOLE_FRAMES: usize = 8;
const NO_ARROW: usize = 2;
const CONTROLS: usize = 3;

const TWO_HUMANS: [bool; 2] = [false, false];
const MIDDLE: usize = 3;
/// Two seconds, from the arrow's move to the sight of the computer's token.
const THINKING_FRAMES: u64 = 100;

fn art(name: &str, width: u32, height: u32) -> Atlas {
    Atlas::load(&format!("4gravity/{name}.png"), Multicolour, width, height)
}

fn shows_hole(screen: &impl Screen, (column, row): Place, player: Player, look: usize) -> bool {
    let frame = player as usize * HOLE_FRAMES + look;
    HOLES.shows(screen, frame, (36 + 12 * column, 160 - 24 * row))
}

/// `winning` is how the tokens of a winning line look just now.
fn shows_board(screen: &impl Screen, game: &Game, winning: usize) -> bool {
    places().all(|place| match game.token(place) {
        None => shows_hole(screen, place, Player::Red, VACANT),
        Some(player) if game.is_in_winning_line(place) => {
            shows_hole(screen, place, player, winning)
        }
        Some(player) => shows_hole(screen, place, player, SEATED),
    })
}

/// Whether the arrow and the banner tell whose move it is, or the result.
fn shows_status(screen: &impl Screen, game: &Game) -> bool {
    let (arrows, banner) = match (game.outcome(), game.turn) {
        (None, Player::Red) => ([0, NO_ARROW], 3),
        (None, Player::Yellow) => ([NO_ARROW, 1], 3),
        (Some(Outcome::Win(winner)), _) => ([NO_ARROW; 2], winner as usize),
        (Some(Outcome::Draw), _) => ([NO_ARROW; 2], 2),
    };
    ARROWS.shows(screen, arrows[0], (8, 64))
        && ARROWS.shows(screen, arrows[1], (132, 64))
        && BANNERS.shows(screen, banner, (32, 0))
}

fn shows_title(screen: &impl Screen, computers: [bool; 2], level: Level) -> bool {
    let shows_level = |listed: Level| {
        let frame = listed as usize + if listed == level { 3 } else { 0 };
        LEVELS.shows(screen, frame, (56, 64 + 16 * listed as usize))
    };
    PLAYERS.shows(screen, computers[0].into(), (24, 64))
        && PLAYERS.shows(screen, 2 + usize::from(computers[1]), (112, 64))
        && Level::ALL.into_iter().all(shows_level)
}

/// The column of each cursor that is in a player's colour.
fn read_cursors(screen: &impl Screen) -> Vec<(Player, usize)> {
    ([Player::Red, Player::Yellow].into_iter())
        .flat_map(|player| (0..COLUMNS).map(move |column| (player, column)))
        .filter(|&(player, column)| CURSORS.shows(screen, player as usize, (36 + 12 * column, 16)))
        .collect()
}

/// The program and the model, side by side.
struct Table {
    c64: Machine,
    game: Game,
    computers: [bool; 2],
    level: Level,
    cursor: usize,
    longest_thought: u64,
}

impl Table {
    fn new(setup: Setup) -> Self {
        let mut c64 = Machine::with_setup(&PROGRAM.prg, setup).unwrap();
        wait_for(&mut c64, "the title", 100, |c64| {
            shows_title(c64, TWO_HUMANS, Level::Medium)
        });
        Self {
            c64,
            game: Game::default(),
            computers: TWO_HUMANS,
            level: Level::Medium,
            cursor: MIDDLE,
            longest_thought: 0,
        }
    }

    fn choose_level(&mut self, level: Level) {
        tap(&mut self.c64, ["5", "6", "7"][level as usize]);
        self.c64.run_frames(3).unwrap();
        self.level = level;
    }

    fn start(&mut self, computers: [bool; 2]) {
        for (side, keys) in [["1", "2"], ["3", "4"]].into_iter().enumerate() {
            if self.computers[side] != computers[side] {
                tap(&mut self.c64, keys[usize::from(computers[side])]);
                self.c64.run_frames(3).unwrap();
            }
        }
        self.computers = computers;
        self.start_with("SPACE");
    }

    fn start_with(&mut self, key: &str) {
        assert!(shows_title(&self.c64, self.computers, self.level));
        self.game = Game::default();
        self.cursor = MIDDLE;
        tap(&mut self.c64, key);
        self.compare();
        for (is_computer, x) in self.computers.into_iter().zip([0, 124]) {
            let caption = if is_computer {
                self.level as usize
            } else {
                CONTROLS
            };
            assert!(CAPTIONS.shows(&self.c64, caption, (x, 144)));
        }
    }

    fn compare(&mut self) {
        let game = &self.game;
        wait_for(&mut self.c64, "the status", 50, |c64| {
            shows_status(c64, game)
        });
        let look = if game.outcome().is_some() {
            LIT
        } else {
            SEATED
        };
        let awaits_human = game.outcome().is_none() && !self.computers[game.turn as usize];
        let cursors = Vec::from_iter(awaits_human.then_some((game.turn, self.cursor)));
        wait_for(&mut self.c64, "the board", 4, |c64| {
            shows_board(c64, game, look) && read_cursors(c64) == cursors
        });
    }

    fn human_move(&mut self, column: usize) {
        tap(&mut self.c64, &(column + 1).to_string());
        self.expect_drop(column);
    }

    fn joystick_move(&mut self, column: usize) {
        while self.cursor != column {
            let is_left = column < self.cursor;
            press(&mut self.c64, if is_left { "JOYLEFT" } else { "JOYRIGHT" });
            self.cursor = if is_left {
                self.cursor - 1
            } else {
                self.cursor + 1
            };
            self.compare();
        }
        press(&mut self.c64, "JOYFIRE");
        self.expect_drop(column);
    }

    fn expect_drop(&mut self, column: usize) {
        if self.game.free_row(column).is_some() {
            assert_eq!(self.falling_column(3), column);
        } else {
            self.c64.run_frames(25).unwrap();
        }
        self.game = self.game.after(column);
        self.compare();
    }

    fn computer_move(&mut self) -> usize {
        let asked = self.c64.frame();
        let column = self.falling_column(THINKING_FRAMES);
        self.longest_thought = self.longest_thought.max(self.c64.frame() - asked);
        let choices = self.game.computer_choices(self.level);
        if !choices.contains(&column) {
            fail(
                &self.c64,
                &format!("column {column} is not one of {choices:?}"),
            );
        }
        self.game = self.game.after(column);
        self.compare();
        column
    }

    /// Waits for a token to be seen on its way through the top row.
    fn falling_column(&mut self, frames: u64) -> usize {
        let turn = self.game.turn;
        let find = |c64: &Machine| {
            (0..COLUMNS).find(|&column| {
                (0..=ARRIVING).any(|look| shows_hole(c64, (column, ROWS - 1), turn, look))
            })
        };
        wait_for(&mut self.c64, "a token", frames, |c64| find(c64).is_some());
        find(&self.c64).unwrap()
    }

    fn return_to_title(&mut self) {
        let (game, computers, level) = (&self.game, self.computers, self.level);
        wait_for(&mut self.c64, "a blink", 20, |c64| {
            shows_board(c64, game, SEATED)
        });
        wait_for(&mut self.c64, "the title", 300, |c64| {
            shows_title(c64, computers, level)
        });
    }

    fn play_script(&mut self, keys: &str) -> Option<Outcome> {
        self.start(TWO_HUMANS);
        columns(keys).for_each(|column| self.human_move(column));
        self.return_to_title();
        self.game.outcome()
    }
}

fn columns(keys: &str) -> impl Iterator<Item = usize> {
    keys.bytes().map(|key| usize::from(key - b'1'))
}

#[test]
fn scripted_games_follow_one_another() {
    let [red, yellow] = [Player::Red, Player::Yellow].map(Outcome::Win);
    let mut table = Table::new(Setup::default());
    for (name, keys, outcome) in [
        ("across", "5163427", red),
        ("up", "17271737", yellow),
        ("rising", "3243445555", yellow),
        ("falling", "53234632422", red),
        ("a gap across", "7244635", red),
        ("a gap rising", "561463146655", yellow),
        ("a gap falling", "74224253233", red),
        ("five across", "574615243", red),
        ("two lines", "637667577773534", red),
        (
            "the last cell",
            "567555452343641722571334167142211647237366",
            yellow,
        ),
        ("a full column", "444444441212121", red),
        (
            "a draw",
            "547125662261271266215743771576315353334444",
            Outcome::Draw,
        ),
    ] {
        assert_eq!(table.play_script(keys), Some(outcome), "{name}");
    }
}

#[test]
fn other_keys_do_nothing() {
    let mut table = Table::new(Setup::default());
    table.start(TWO_HUMANS);
    for key in ["0", "8", "A", "SPACE", "RETURN", "SHIFT+1"] {
        tap(&mut table.c64, key);
        table.c64.run_frames(25).unwrap();
        table.compare();
    }
}

#[test]
fn the_joystick_plays_from_title_to_title() {
    let mut table = Table::new(Setup::default());
    for (switch, computers, level) in [
        ("JOYLEFT", [true, false], Level::Medium),
        ("JOYRIGHT", [true, true], Level::Medium),
        ("JOYDOWN", [true, true], Level::Hard),
        ("JOYDOWN", [true, true], Level::Hard),
        ("JOYLEFT", [false, true], Level::Hard),
        ("JOYUP", [false, true], Level::Medium),
        ("JOYUP", [false, true], Level::Easy),
        ("JOYUP", [false, true], Level::Easy),
        ("JOYRIGHT", TWO_HUMANS, Level::Easy),
    ] {
        press(&mut table.c64, switch);
        table.c64.run_frames(3).unwrap();
        assert!(shows_title(&table.c64, computers, level), "{switch}");
        table.level = level;
    }
    table.start_with("JOYFIRE");
    // The seventh token finds its column full.
    columns("44444447171717").for_each(|column| table.joystick_move(column));
    assert_eq!(table.game.outcome(), Some(Outcome::Win(Player::Red)));
    table.return_to_title();
}

#[test]
fn a_held_stick_slides_to_the_edge_but_fire_drops_only_once() {
    let mut table = Table::new(Setup::default());
    table.start(TWO_HUMANS);
    for (switch, frames, cursor) in [
        ("JOYLEFT", 12, 2),
        ("JOYRIGHT", 25, 5),
        ("JOYRIGHT", 25, 6),
        ("JOYLEFT", 60, 0),
        ("JOYFIRE", 60, 0),
    ] {
        table.c64.run_frames(2).unwrap();
        table.c64.hold(switch).unwrap();
        table.c64.run_frames(frames).unwrap();
        table.c64.hold("").unwrap();
        table.cursor = cursor;
        if switch == "JOYFIRE" {
            table.game = table.game.after(cursor);
        }
        table.compare();
    }
}

#[test]
fn the_lower_levels_play_their_own_moves() {
    for (level, next) in [(Level::Easy, Level::Medium), (Level::Medium, Level::Hard)] {
        let weaker_moves = for_seeds(6, |seed| {
            let mut table = Table::new(Setup::default());
            table.c64.run_frames(seed).unwrap();
            table.choose_level(level);
            table.start([true; 2]);
            let mut count = 0;
            while table.game.outcome().is_none() {
                let stronger = table.game.computer_choices(next);
                count += usize::from(!stronger.contains(&table.computer_move()));
            }
            count
        });
        let count: usize = weaker_moves.iter().sum();
        assert!(count > 0, "{level:?} plays as {next:?} does");
    }
}

#[test]
fn each_level_of_the_model_beats_the_one_below() {
    let mut random = fastrand::Rng::with_seed(0);
    for (weak, strong) in [(Level::Easy, Level::Medium), (Level::Medium, Level::Hard)] {
        let mut wins = 0;
        for side in [Player::Red, Player::Yellow].repeat(10) {
            let mut game = Game::default();
            while game.outcome().is_none() {
                let level = if game.turn == side { strong } else { weak };
                game = game.after(random.choice(game.computer_choices(level)).unwrap());
            }
            wins += usize::from(game.outcome() == Some(Outcome::Win(side)));
        }
        println!("{strong:?} beats {weak:?} in {wins} of 20 games");
        assert!(wins > 10);
    }
}

/// The last position, and the computer's longest thought in frames.
fn play_random_game(seed: u64, computers: [bool; 2]) -> (Game, u64) {
    let mut random = fastrand::Rng::with_seed(seed);
    let mut table = Table::new(Setup {
        standard: [Standard::Pal, Standard::Ntsc][usize::from(seed % 5 == 4)],
        garbage_seed: seed as u32,
        ..Setup::default()
    });
    // The moment at which SPACE is pressed seeds the computer's whims.
    table.c64.run_frames(seed / 4).unwrap();
    table.choose_level(Level::Hard);
    table.start(computers);
    while table.game.outcome().is_none() {
        if computers[table.game.turn as usize] {
            table.computer_move();
        } else {
            // A human who mostly blocks makes for longer games.
            let block = table.game.threat().filter(|_| random.u8(..4) > 0);
            table.human_move(block.unwrap_or(random.usize(..COLUMNS)));
        }
    }
    (table.game, table.longest_thought)
}

#[test]
fn random_games_in_every_mode() {
    let computers = |seed| [seed & 1 != 0, seed & 2 != 0];
    let games = for_seeds(200, |seed| (seed, play_random_game(seed, computers(seed))));
    let longest = games.iter().map(|(_, (_, frames))| frames).max().unwrap();
    let between_computers: HashSet<_> = (games.iter())
        .filter_map(|&(seed, (game, _))| (computers(seed) == [true; 2]).then_some(game))
        .collect();
    let different = between_computers.len();
    println!("longest thought: {longest} frames; {different} different games between computers");
    assert!(different >= 30, "only {different} of 50 games differ");
}

#[test]
#[ignore = "needs VICE"]
fn a_whole_game_in_vice() {
    let keys = "561463146655";
    let game = columns(keys).fold(Game::default(), Game::after);
    assert!(game.outcome().is_some());
    let (script, last) = key_script(keys.chars(), 100, 30);
    let shot = run_in_vice(&PROGRAM, &format!("50:SPACE {script}"), last + 60);
    assert!(shows_status(&shot, &game));
    assert!(
        [LIT, SEATED]
            .iter()
            .any(|&look| shows_board(&shot, &game, look))
    );
}
