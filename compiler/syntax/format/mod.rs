//! Lays a file out again: indents, spaces, and keywords in full.
//!
//! Every token stays on its line, since ERROR and `--checked` put the numbers of lines in the
//! program. Each new line is lexed again, and is used only if it gives the tokens of the old.

mod indent;
mod spacing;

use super::ast::{Label, Statement};
use super::dialect::Dialect;
use super::lexer::Lexer;
use super::limits::{MAX_ERRORS, MAX_SOURCE_BYTES};
use super::split::{self, Content};
use super::token::{Spanned, Token};
use super::{explain, spelling, statement};
use crate::source::{Diagnostic, FileId, SourceMap};

const INDENT: &str = "  ";
/// A longer line number, or longer code before a comment, does not push other lines to the right.
const WIDEST_NUMBER: usize = 10;
const WIDEST_COMMENTED_CODE: usize = 100;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Layout {
    #[default]
    SameLines,
    /// Each statement gets a line of its own.
    Split,
}

/// What stands between two line ends, not counting those that `_` or assembly carries over.
struct Line<'s> {
    text: &'s str,
    /// Where `text` starts in the file.
    start: usize,
    tokens: Vec<Spanned<'s>>,
    /// The tokens of its statements, with their roles.
    classified: Vec<Spanned<'s>>,
    statements: Vec<Statement>,
    number: Option<Spanned<'s>>,
    /// A word in it is probably not read as it was meant, and spelling it out would hide that.
    is_suspect: bool,
}

/// The new text of each line of the file, or else the file's syntax errors.
pub fn format(
    dialect: &Dialect,
    sources: &SourceMap,
    file: FileId,
    layout: Layout,
) -> Result<Vec<String>, Vec<Diagnostic>> {
    let lines = read(dialect, sources, file)?;
    let depths = indent::depths(&lines);
    let numbers = lines.iter().filter_map(|line| line.number);
    let widest_number = numbers.map(|number| number.span.range().len()).max();
    let mut gutter = 0;
    let mut written = Vec::new();
    for (line, depths) in lines.iter().zip(&depths) {
        if line.number.is_some() {
            gutter = widest_number.unwrap_or_default().min(WIDEST_NUMBER) + 1;
        }
        let margin = |depth: usize| " ".repeat(gutter) + &INDENT.repeat(depth);
        let margins: Vec<_> = depths.iter().copied().map(margin).collect();
        let new = spacing::write(dialect, line, &margins, layout);
        written.push(match !line.is_suspect && new.has_tokens_of(dialect, line) {
            true => new,
            false => Written::unchanged(line),
        });
    }
    align_comments(&mut written);
    Ok(written.into_iter().flat_map(|line| line.rows).collect())
}

fn read<'s>(
    dialect: &'s Dialect,
    sources: &'s SourceMap,
    file: FileId,
) -> Result<Vec<Line<'s>>, Vec<Diagnostic>> {
    let text = sources.text(file);
    if text.len() > MAX_SOURCE_BYTES {
        let limit = MAX_SOURCE_BYTES >> 20;
        let message = format!("the source is larger than the limit of {limit} MiB");
        return Err(vec![Diagnostic::error(None, message)]);
    }
    let mut lexer = Lexer::new(&dialect.keywords, file, text);
    let (mut lines, mut errors, mut start) = (Vec::new(), Vec::new(), 0);
    while start <= text.len() && errors.len() < MAX_ERRORS {
        let mut tokens = Vec::new();
        let mut end = text.len();
        for spanned in lexer.clone() {
            if spanned.token == Token::Newline {
                end = spanned.span.start as usize;
                break;
            }
            tokens.push(spanned);
        }
        let mut line = Line {
            text: &text[start..end],
            start,
            tokens,
            classified: Vec::new(),
            statements: Vec::new(),
            number: None,
            is_suspect: false,
        };
        for piece in split::next_line(&mut lexer).unwrap_or_default() {
            match piece.content {
                Content::Label(Label::Line(..)) => line.number = line.tokens.first().copied(),
                Content::Label(Label::Name(_)) => {}
                Content::Statement(_) if errors.len() >= MAX_ERRORS => break,
                Content::Statement(tokens) => errors.extend(line.add(dialect, sources, &tokens)),
            }
        }
        lines.push(line);
        start = end + 1;
    }
    errors.is_empty().then_some(lines).ok_or(errors)
}

impl<'s> Line<'s> {
    /// Gives the mistake, if the statement has one.
    fn add(
        &mut self,
        dialect: &Dialect,
        sources: &SourceMap,
        tokens: &[Spanned<'s>],
    ) -> Option<Diagnostic> {
        let includes = match tokens {
            [only] => matches!(only.token, Token::Include(_)),
            [first, second] => [first.token, second.token] == IMPORT_DECLARES,
            _ => false,
        };
        if includes {
            return None;
        }
        let statement = match statement::parse(dialect, tokens) {
            Ok(statement) => statement,
            Err(mistake) => return Some(explain::explain(dialect, sources, tokens, mistake)),
        };
        self.is_suspect |= spelling::may_hide_a_name(&statement)
            && spelling::accidental_short_form(sources, tokens).is_some();
        self.statements.push(statement);
        let classified = super::classifier::classify(dialect, tokens);
        self.classified.extend(classified.unwrap_or_default());
        None
    }

    fn slice(&self, start: u32, end: u32) -> &'s str {
        &self.text[start as usize - self.start..end as usize - self.start]
    }
}

const IMPORT_DECLARES: [Token; 2] = [Token::Word("IMPORT"), Token::Word("DECLARES")];

struct Written {
    /// One for each line of the file that it takes up. Only `Layout::Split` puts line ends in them.
    rows: Vec<String>,
    /// Where, in the last row, a comment starts that follows code.
    comment: Option<usize>,
}

impl Written {
    fn unchanged(line: &Line) -> Self {
        Self {
            rows: line.text.split('\n').map(str::to_owned).collect(),
            comment: None,
        }
    }

    fn has_tokens_of(&self, dialect: &Dialect, line: &Line) -> bool {
        let text = self.rows.join("\n");
        let lexer = Lexer::new(&dialect.keywords, FileId::default(), &text);
        lexer.map(plain).eq(line.tokens.iter().copied().map(plain))
    }
}

/// A token without what formatting may change in it.
fn plain(spanned: Spanned) -> Token {
    match spanned.token {
        Token::Newline => Token::Word(":"),
        Token::Asm(text, _) => Token::Asm(text.trim_end_matches([' ', '\t']), 0),
        token => token,
    }
}

/// Comments that end neighbouring lines start in one column.
fn align_comments(lines: &mut [Written]) {
    let column = |line: &Written| {
        let code = &line.rows.last()?[..line.comment?];
        let width = code.rsplit('\n').next()?.chars().count();
        (width <= WIDEST_COMMENTED_CODE).then_some(width)
    };
    let is_one_row = |line: &Written| line.rows.len() == 1 && !line.rows[0].contains('\n');
    let continues = |above: &Written, below: &Written| {
        above.comment.is_some() && below.comment.is_some() && is_one_row(below)
    };
    for run in lines.chunk_by_mut(continues) {
        let widest = run.iter().filter_map(column).max().unwrap_or_default();
        for line in run {
            if let (Some(own), Some(at)) = (column(line), line.comment)
                && let Some(row) = line.rows.last_mut()
            {
                row.insert_str(at, &" ".repeat(widest - own));
            }
        }
    }
}
