//! The rules of 4 Gravity and the computer's choice, by plain scans and a search without pruning.

use std::sync::LazyLock;

pub const COLUMNS: usize = 7;
pub const ROWS: usize = 6;
/// The worth of a line that holds so many tokens of one player and none of the other.
const WORTH: [i32; 4] = [0, 1, 4, 12];
const WIN: i32 = 1000;

/// A column, and a row counted from the bottom.
pub type Place = (usize, usize);

/// The lines of four, each as the bits of its places.
static LINES: LazyLock<Vec<u64>> = LazyLock::new(|| {
    let line = |(x, y): Place, (dx, dy): (isize, isize)| {
        [0, 1, 2, 3].map(|n| (x.wrapping_add_signed(n * dx), y.wrapping_add_signed(n * dy)))
    };
    places()
        .flat_map(|start| [(1, 0), (0, 1), (1, 1), (1, -1)].map(|way| line(start, way)))
        .filter(|line| line.iter().all(|&(x, y)| x < COLUMNS && y < ROWS))
        .map(|line| line.map(bit).iter().sum())
        .collect()
});

pub fn places() -> impl Iterator<Item = Place> {
    (0..COLUMNS).flat_map(|column| (0..ROWS).map(move |row| (column, row)))
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Player {
    #[default]
    Red,
    Yellow,
}

impl Player {
    fn other(self) -> Self {
        match self {
            Self::Red => Self::Yellow,
            Self::Yellow => Self::Red,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Level {
    Easy,
    Medium,
    Hard,
}

impl Level {
    pub const ALL: [Self; 3] = [Self::Easy, Self::Medium, Self::Hard];

    fn plies(self) -> i32 {
        [1, 2, 4][self as usize]
    }

    /// The computer may prefer a move that is this much worse than the best.
    fn whim(self) -> i32 {
        [11, 4, 2][self as usize]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    Win(Player),
    Draw,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Game {
    /// For each player, one bit for each place.
    tokens: [u64; 2],
    pub turn: Player,
}

fn bit((column, row): Place) -> u64 {
    1 << (column * ROWS + row)
}

impl Game {
    pub fn token(&self, place: Place) -> Option<Player> {
        [Player::Red, Player::Yellow]
            .into_iter()
            .find(|&player| self.tokens[player as usize] & bit(place) != 0)
    }

    pub fn free_row(&self, column: usize) -> Option<usize> {
        (0..ROWS).find(|&row| self.token((column, row)).is_none())
    }

    pub fn open_columns(self) -> impl Iterator<Item = usize> {
        (0..COLUMNS).filter(move |&column| self.free_row(column).is_some())
    }

    /// The game after a key for a column; a full one changes nothing.
    pub fn after(mut self, column: usize) -> Self {
        if let Some(row) = self.free_row(column) {
            self.tokens[self.turn as usize] |= bit((column, row));
            self.turn = self.turn.other();
        }
        self
    }

    /// The lines that the player who moved last has filled.
    fn full_lines(&self) -> impl Iterator<Item = &u64> {
        let tokens = self.tokens[self.turn.other() as usize];
        LINES.iter().filter(move |&&line| line & !tokens == 0)
    }

    pub fn is_in_winning_line(&self, place: Place) -> bool {
        self.full_lines().any(|line| line & bit(place) != 0)
    }

    pub fn outcome(&self) -> Option<Outcome> {
        if self.full_lines().next().is_some() {
            Some(Outcome::Win(self.turn.other()))
        } else {
            self.open_columns()
                .next()
                .is_none()
                .then_some(Outcome::Draw)
        }
    }

    fn winning_column(self) -> Option<usize> {
        let win = Some(Outcome::Win(self.turn));
        self.open_columns()
            .find(|&column| self.after(column).outcome() == win)
    }

    /// The first column in which the opponent could win next.
    pub fn threat(self) -> Option<usize> {
        let turn = self.turn.other();
        Self { turn, ..self }.winning_column()
    }

    /// Every move that the computer may make: a win, or else a block, or else one near the best.
    pub fn computer_choices(self, level: Level) -> Vec<usize> {
        if let Some(column) = self.winning_column().or(self.threat()) {
            return vec![column];
        }
        let worths: Vec<_> = (self.open_columns())
            .map(|column| (column, self.worth(column, level.plies())))
            .collect();
        let best = worths.iter().map(|&(_, worth)| worth).max().unwrap();
        (worths.iter())
            .filter_map(|&(column, worth)| (worth + level.whim() >= best).then_some(column))
            .collect()
    }

    /// How much a move improves the mover's standing, if both play their best for so many plies.
    fn worth(self, column: usize, plies: i32) -> i32 {
        let next = self.after(column);
        if next.full_lines().next().is_some() {
            return WIN * plies;
        }
        let placed = self.tokens[self.turn as usize] ^ next.tokens[self.turn as usize];
        let gain: i32 = (LINES.iter().filter(|&&line| line & placed != 0))
            .map(|&line| next.standing(line, self.turn) - self.standing(line, self.turn))
            .sum();
        if plies == 1 {
            return gain;
        }
        let replies = next.open_columns().map(|to| next.worth(to, plies - 1));
        gain - replies.max().unwrap_or(0)
    }

    fn standing(&self, line: u64, player: Player) -> i32 {
        let count = |player| (self.tokens[player as usize] & line).count_ones() as usize;
        match (count(player), count(player.other())) {
            (own, 0) => WORTH[own],
            (0, other) => -WORTH[other],
            _ => 0,
        }
    }
}
