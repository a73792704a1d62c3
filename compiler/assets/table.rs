//! Tables of numbers: CSV as spreadsheets save it, and plain lists.

use crate::source::decode;

const MOST_NUMBERS: usize = 0xffff;
/// Beyond this, a number with an exponent is not exact.
const LARGEST_WHOLE: f64 = 1e15;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Number {
    Whole(i64),
    Real(f64),
}

#[derive(Debug, Default)]
pub struct Table {
    pub numbers: Vec<Number>,
    /// What could have been meant otherwise. Like an error, it follows the file's name.
    pub doubt: Option<String>,
}

struct Row {
    line: u64,
    cells: csv::StringRecord,
}

pub fn read(file: &[u8]) -> Result<Table, String> {
    let wrong_size = || format!("must hold from 1 to {MOST_NUMBERS} numbers");
    let text = decode(file).replace('\u{2212}', "-");
    let doubt = split_number(&text).or_else(|| gap_in_column(&text));
    let lines = text.lines().map(|line| match line.starts_with("sep=") {
        true => "",
        false => line
            .split('\'')
            .next()
            .unwrap_or_default()
            .trim_matches(' '),
    });
    let text: String = lines.flat_map(|line| [line, "\n"]).collect();
    let delimiter = [';', ',', '\t'].into_iter().find(|it| text.contains(*it));
    let mut rows = rows(&text, delimiter.unwrap_or(',')).ok_or_else(wrong_size)?;
    if let [first, second, ..] = &rows[..]
        && first
            .cells
            .iter()
            .all(|cell| cell.chars().next().is_none_or(char::is_alphabetic))
        && first.cells.iter().any(|cell| !cell.is_empty())
        && second.cells.iter().any(|cell| number(cell).is_some())
    {
        rows.remove(0);
    }
    let filled = |row: &Row| {
        Vec::from_iter(&row.cells)
            .iter()
            .rposition(|it| !it.is_empty())
            .map_or(0, |at| at + 1)
    };
    while rows.pop_if(|row| filled(row) == 0).is_some() {}
    // A spreadsheet's rows are of one length. In a list, a separator may end a line, and tabs may indent it.
    let is_sheet = rows
        .iter()
        .all(|row| row.cells.len() == rows[0].cells.len());
    let width = rows.iter().map(filled).max().unwrap_or(0);
    let has_first_column = rows.iter().any(|row| !row.cells[0].is_empty());
    let keeps_gaps = delimiter != Some('\t') || is_sheet && has_first_column && rows.len() > 1;

    let mut table = Table {
        numbers: Vec::new(),
        doubt,
    };
    for row in &rows {
        for cell in row
            .cells
            .iter()
            .take(if is_sheet { width } else { filled(row) })
        {
            match number(cell) {
                Some(number) => table.numbers.push(number),
                None if cell.is_empty() => {
                    table.numbers.extend(keeps_gaps.then_some(Number::Whole(0)))
                }
                None => table.add_loosely(cell, row.line),
            }
        }
    }
    match table.numbers.len() {
        1..=MOST_NUMBERS => Ok(table),
        _ => Err(wrong_size()),
    }
}

/// Finds thousands that are set off by an apostrophe or, as spreadsheets with `;` do, by a space.
fn split_number(text: &str) -> Option<String> {
    let has_semicolons = text.contains(';');
    let is_mark = |c| matches!(c, '\'' | '’' | '\u{a0}' | '\u{202f}') || c == ' ' && has_semicolons;
    let (_, line) = text.lines().zip(1..).find(|(line, _)| {
        line.match_indices(is_mark).any(|(at, mark)| {
            let digits = line[at + mark.len()..]
                .bytes()
                .take_while(u8::is_ascii_digit);
            line[..at].ends_with(|c: char| c.is_ascii_digit()) && digits.count() == 3
        })
    })?;
    Some(format!(
        "has a number with a thousands separator in line {line}, which is read in parts"
    ))
}

/// A spreadsheet of one column saves an empty cell as an empty line.
fn gap_in_column(text: &str) -> Option<String> {
    if text.contains([';', ',', '\t', ' ', '\'']) {
        return None;
    }
    let lines = text.trim_end().lines().zip(1..);
    let mut lines = lines.skip_while(|(line, _)| line.is_empty());
    let (_, empty) = lines.find(|(line, _)| line.is_empty())?;
    Some(format!(
        "has one column with nothing in line {empty}, which is left out"
    ))
}

/// None if there are far too many.
fn rows(text: &str, delimiter: char) -> Option<Vec<Row>> {
    let mut reader = csv::ReaderBuilder::new();
    reader
        .has_headers(false)
        .flexible(true)
        .trim(csv::Trim::All)
        .delimiter(delimiter as u8);
    let (mut rows, mut cells) = (Vec::new(), 0);
    for row in reader.from_reader(text.as_bytes()).into_records().flatten() {
        cells += row.len();
        if cells > 4 * MOST_NUMBERS {
            return None;
        }
        let line = row.position().map_or(0, csv::Position::line);
        rows.extend((row.len() > 1 || !row[0].is_empty()).then_some(Row { line, cells: row }));
    }
    Some(rows)
}

impl Table {
    /// Takes the numbers out of a cell that is not one: whatever else is in it separates them.
    fn add_loosely(&mut self, cell: &str, line: u64) {
        let words: Vec<&str> = cell.split_whitespace().collect();
        if let Some(numbers) = words.into_iter().map(number).collect::<Option<Vec<_>>>() {
            return self.numbers.extend(numbers);
        }
        let words = cell.split(|c: char| !c.is_ascii_digit() && !matches!(c, '-' | '.'));
        let before = self.numbers.len();
        self.numbers
            .extend(words.filter_map(number).take(MOST_NUMBERS + 1));
        if self.doubt.is_none()
            && cell.contains(|c: char| c.is_ascii_alphabetic() || ",%$".contains(c))
        {
            let shown: String = cell.chars().filter(|c| !c.is_control()).take(20).collect();
            let taken = match self.numbers.len() - before {
                0 => "it is left out".into(),
                1 => "only its digits are read".into(),
                count => format!("it is read as {count} numbers"),
            };
            self.doubt = Some(format!(
                "has `{shown}` in line {line}, which is not a plain number, so {taken}"
            ));
        }
    }
}

fn number(word: &str) -> Option<Number> {
    if let Ok(whole) = word.parse() {
        return Some(Number::Whole(whole));
    }
    let real = word
        .parse::<f64>()
        .ok()
        .filter(|_| word.contains(|c: char| c.is_ascii_digit()))?;
    let is_whole = word.contains(['e', 'E']) && real.fract() == 0.0 && real.abs() < LARGEST_WHOLE;
    Some(if is_whole {
        Number::Whole(real as i64)
    } else {
        Number::Real(real)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn wholes(text: &str) -> (Vec<i64>, Option<String>) {
        let table = read(text.as_bytes()).unwrap();
        let whole = |number| match number {
            Number::Whole(whole) => whole,
            Number::Real(real) => panic!("{real} in {text:?}"),
        };
        (table.numbers.into_iter().map(whole).collect(), table.doubt)
    }

    #[test]
    fn spreadsheets_and_lists_give_their_numbers() {
        for (text, numbers) in [
            ("\u{feff}x1,y1\r\n10,20\r\n", &[10, 20][..]),
            ("sep=;\na;b\n1;\n;4\n;\n", &[1, 0, 0, 4]),
            ("\"1\",\"\",\"1.00E+03\"", &[1, 0, 1000]),
            ("1\t\t3\n4\t5\t6", &[1, 0, 3, 4, 5, 6]),
            ("1,2,\n3,4,\n5,6\n", &[1, 2, 3, 4, 5, 6]),
            ("1,2,,\n3,4,,\n", &[1, 2, 3, 4]),
            ("' level 1\n\t1 2\t\t-3 ' and 9\n\n4", &[1, 2, -3, 4]),
            ("\u{2212}5,6", &[-5, 6]),
            ("{1, 2},\n{3, 4}", &[1, 2, 3, 4]),
        ] {
            assert_eq!(wholes(text), (numbers.to_vec(), None), "{text:?}");
        }
    }

    #[test]
    fn what_is_ambiguous_is_named() {
        for (text, cause) in [
            ("1;2\n1,5;2", "`1,5` in line 2"),
            ("\"1,000\",2", "read as 2 numbers"),
            ("level1,7\nlevel2,8", "only its digits"),
            ("1,n/a,3", "left out"),
            ("7;8\n1 000;2", "thousands separator in line 2"),
            ("1'000;8", "thousands separator in line 1"),
            ("1\n\n3\n", "nothing in line 2"),
        ] {
            assert!(
                wholes(text).1.is_some_and(|doubt| doubt.contains(cause)),
                "{text:?}"
            );
        }
    }
}
