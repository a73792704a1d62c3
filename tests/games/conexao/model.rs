//! The rules of Conexão PvP and the computer's choice, by plain scans of the board.

use std::sync::LazyLock;

pub const SIDE: usize = 6;
/// The keys of the rows, and then of the columns.
pub const KEYS: &str = "123456ABCDEF";
/// The computer may prefer a move that is worth this much less than the best.
const WHIM: i32 = 3;

/// A row counted from the top, and a column.
pub type Place = (usize, usize);

static LINES: LazyLock<Vec<[Place; 4]>> = LazyLock::new(|| {
    let line = |(y, x): Place, (dy, dx): (isize, isize)| {
        [0, 1, 2, 3].map(|n| (y.wrapping_add_signed(n * dy), x.wrapping_add_signed(n * dx)))
    };
    places()
        .flat_map(|start| [(0, 1), (1, 0), (1, 1), (1, -1)].map(|way| line(start, way)))
        .filter(|line| line.iter().all(|&(y, x)| y < SIDE && x < SIDE))
        .collect()
});

pub fn places() -> impl Iterator<Item = Place> {
    (0..SIDE).flat_map(|row| (0..SIDE).map(move |column| (row, column)))
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Player {
    #[default]
    Blue,
    Red,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    Win(Player),
    Draw,
}

/// What a move leads to for its maker if both play their best, from the worst to the best.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Outlook {
    Loses,
    LosesNext,
    LosesLater,
    Draws,
    GoesOn,
    WinsNext,
    Wins,
}

#[derive(Clone, Copy, Default)]
pub struct Game {
    board: [[Option<Player>; SIDE]; SIDE],
    pub turn: Player,
    /// Who moved last, and the index of the key.
    pub last_move: Option<(Player, usize)>,
}

impl Game {
    pub fn token(&self, (row, column): Place) -> Option<Player> {
        self.board[row][column]
    }

    pub fn press(&mut self, key: char) {
        let index = KEYS.find(key).expect("the key of a move");
        let mut pushed = Some(self.turn);
        for along in (0..SIDE).rev() {
            let cell = match index.checked_sub(SIDE) {
                None => &mut self.board[index][along],
                Some(column) => &mut self.board[along][column],
            };
            pushed = std::mem::replace(cell, pushed);
        }
        self.last_move = Some((self.turn, index));
        self.turn = match self.turn {
            Player::Blue => Player::Red,
            Player::Red => Player::Blue,
        };
    }

    /// Every place that is part of four in a row.
    pub fn lined_up(&self) -> Vec<Place> {
        (LINES.iter().filter(|line| self.token(line[0]).is_some()))
            .filter(|line| line.iter().all(|&at| self.token(at) == self.token(line[0])))
            .flatten()
            .copied()
            .collect()
    }

    pub fn outcome(&self) -> Option<Outcome> {
        let mut owners = self.lined_up().into_iter().flat_map(|at| self.token(at));
        let first = owners.next()?;
        Some(match owners.all(|owner| owner == first) {
            true => Outcome::Win(first),
            false => Outcome::Draw,
        })
    }

    fn after(mut self, key: char) -> Self {
        self.press(key);
        self
    }

    /// Whether the player to move can force a win in so many moves of their own.
    fn can_win_in(self, moves: u32) -> bool {
        moves > 0 && KEYS.chars().any(|key| self.wins_in(key, moves))
    }

    fn wins_in(self, key: char, moves: u32) -> bool {
        let (next, win) = (self.after(key), Outcome::Win(self.turn));
        let is_lost = |reply: Self| match reply.outcome() {
            Some(outcome) => outcome == win,
            None => reply.can_win_in(moves - 1),
        };
        match next.outcome() {
            Some(outcome) => outcome == win,
            None => moves > 1 && KEYS.chars().all(|reply| is_lost(next.after(reply))),
        }
    }

    pub fn outlook(self, key: char) -> Outlook {
        let next = self.after(key);
        match next.outcome() {
            Some(Outcome::Win(winner)) if winner == self.turn => Outlook::Wins,
            Some(Outcome::Win(_)) => Outlook::Loses,
            Some(Outcome::Draw) => Outlook::Draws,
            None if next.can_win_in(1) => Outlook::LosesNext,
            None if self.wins_in(key, 2) => Outlook::WinsNext,
            None if next.can_win_in(2) => Outlook::LosesLater,
            None => Outlook::GoesOn,
        }
    }

    /// 2 for each of a player's tokens, and 4 for each two that touch across or down.
    fn standing(&self, player: Player) -> i32 {
        let owns = |&(y, x): &Place| y < SIDE && x < SIDE && self.token((y, x)) == Some(player);
        let pairs = |(y, x): Place| [(y + 1, x), (y, x + 1)].into_iter().filter(owns).count();
        (places().filter(owns).map(|at| 2 + 4 * pairs(at) as i32)).sum()
    }

    /// The mover's lead after a move and the reply that leaves the least of it.
    fn worth(self, key: char) -> i32 {
        let next = self.after(key);
        let lead = |game: Self| game.standing(self.turn) - game.standing(next.turn);
        KEYS.chars()
            .map(|reply| lead(next.after(reply)))
            .min()
            .unwrap()
    }

    /// Every move that the computer may make: of those with the best outlook, one near the best.
    pub fn computer_choices(self) -> Vec<char> {
        let judge = |key| (self.outlook(key), self.worth(key), key);
        let moves: Vec<_> = KEYS.chars().map(judge).collect();
        let &(best_outlook, best_worth, _) = moves.iter().max().unwrap();
        (moves.into_iter())
            .filter(|&(outlook, worth, _)| outlook == best_outlook && worth + WHIM >= best_worth)
            .map(|(_, _, key)| key)
            .collect()
    }
}
