//! Tables of numbers in text files, such as CSV.

const MOST_NUMBERS: usize = 0xffff;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Number {
    Whole(i64),
    Real(f64),
}

/// Anything that is not a number separates them, and `'` starts a comment.
/// An error follows the file's name.
pub fn numbers(file: &[u8]) -> Result<Vec<Number>, String> {
    let text = String::from_utf8_lossy(file);
    let lines = text
        .split(['\n', '\r'])
        .filter_map(|line| line.split('\'').next());
    let words =
        lines.flat_map(|line| line.split(|c: char| !c.is_ascii_digit() && !matches!(c, '-' | '.')));
    let numbers: Vec<_> = words.filter_map(number).take(MOST_NUMBERS + 1).collect();
    match numbers.len() {
        1..=MOST_NUMBERS => Ok(numbers),
        _ => Err(format!("must hold from 1 to {MOST_NUMBERS} numbers")),
    }
}

fn number(word: &str) -> Option<Number> {
    let whole = word.parse().map(Number::Whole);
    whole.or_else(|_| word.parse().map(Number::Real)).ok()
}
