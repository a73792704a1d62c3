//! How deep in blocks each statement is. Only one file is seen, whose blocks need not all be closed.

use rustc_hash::FxHashSet;

use super::Line;
use crate::syntax::ast::{Statement, StatementKind as Kind};
use crate::syntax::limits::MAX_BLOCK_DEPTH;
use crate::syntax::program::defined_procedure;
use crate::syntax::token::Token;

#[derive(Clone, Copy, PartialEq)]
enum Block {
    If,
    Select,
    Case,
    For,
    Do,
    Loop,
    While,
    Repeat,
    Procedure,
    Type,
    /// A block of the library, by its keyword.
    Library(&'static str),
}

/// Each keyword that follows BEGIN and END, and the two joined.
const LIBRARY_BLOCKS: [(&str, &str); 3] = [
    ("GAMELOOP", "END GAMELOOP"),
    ("STORAGE", "ENDSTORAGE"),
    ("COPPER", "ENDCOPPER"),
];

/// For each line, the depth of each of its statements and then the depth that it leaves.
pub fn depths(lines: &[Line]) -> Vec<Vec<usize>> {
    let all = || lines.iter().flat_map(|line| &line.statements);
    let count = |wanted: fn(&Kind) -> bool| all().filter(|it| wanted(&it.kind)).count();
    let commented = lines.iter().map(|line| {
        let statements = line.statements.iter();
        statements.filter(|it| is_commented_if(line, it)).count()
    });
    let comments_end_ifs = count(|kind| matches!(kind, Kind::If(_)))
        == count(|kind| matches!(kind, Kind::EndIf)) + commented.sum::<usize>();
    let mut blocks = Blocks {
        open: Vec::new(),
        defined: all().filter_map(defined_procedure).collect(),
        last_end_loop: (all().rfind(|it| matches!(it.kind, Kind::EndLoop)))
            .map_or(0, |it| it.span.start),
        spare_end_procs: count(|kind| matches!(kind, Kind::EndProc(_)))
            .saturating_sub(count(|kind| matches!(kind, Kind::Procedure { .. }))),
    };
    let depths = lines.iter().map(|line| {
        let mut depths = Vec::new();
        for statement in &line.statements {
            depths.push(match comments_end_ifs && is_commented_if(line, statement) {
                true => blocks.open.len(),
                false => blocks.take(line, statement),
            });
        }
        depths.push(blocks.open.len());
        depths
    });
    depths.collect()
}

/// `IF c THEN ' comment`, which may be a whole statement.
fn is_commented_if(line: &Line, statement: &Statement) -> bool {
    matches!(statement.kind, Kind::If(_)) && token_at(line, statement.span.end) == Token::Comment
}

/// The first token that starts at this offset or after it.
fn token_at<'s>(line: &Line<'s>, offset: u32) -> Token<'s> {
    let at = line.tokens.partition_point(|it| it.span.start < offset);
    line.tokens.get(at).map_or(Token::Newline, |it| it.token)
}

struct Blocks {
    open: Vec<Block>,
    defined: FxHashSet<String>,
    last_end_loop: u32,
    /// Those that no PROCEDURE accounts for, and that so end a `PROC name`.
    spare_end_procs: usize,
}

impl Blocks {
    /// Gives the depth of the statement itself.
    fn take(&mut self, line: &Line, statement: &Statement) -> usize {
        let depth = self.open.len();
        match &statement.kind {
            Kind::IfLine {
                then, otherwise, ..
            } => {
                for branch in std::iter::once(then).chain(otherwise) {
                    self.take(line, branch);
                }
                depth
            }
            Kind::If(_) => self.begin(Block::If),
            Kind::Else | Kind::ElseIf(_) if self.open.contains(&Block::If) => {
                self.end(Block::If);
                self.begin(Block::If)
            }
            Kind::EndIf => self.end(Block::If),
            Kind::Select(_) => self.begin(Block::Select),
            Kind::Case(_) | Kind::CaseElse => {
                self.open.pop_if(|last| *last == Block::Case);
                self.begin(Block::Case)
            }
            Kind::EndSelect => {
                self.open.pop_if(|last| *last == Block::Case);
                self.end(Block::Select)
            }
            Kind::For { .. } => self.begin(Block::For),
            Kind::Next(_) => self.end(Block::For),
            Kind::Do => self.begin(Block::Do),
            Kind::Loop(None)
                if self.open.last() != Some(&Block::Do)
                    && statement.span.start < self.last_end_loop =>
            {
                self.begin(Block::Loop)
            }
            Kind::Loop(_) => self.end(Block::Do),
            Kind::EndLoop => self.end(Block::Loop),
            Kind::While(_) => self.begin(Block::While),
            Kind::Wend => self.end(Block::While),
            Kind::Repeat => self.begin(Block::Repeat),
            Kind::Until(_) => self.end(Block::Repeat),
            Kind::Type(_) => self.begin(Block::Type),
            Kind::EndType => self.end(Block::Type),
            Kind::Procedure { .. } => {
                self.end_procedure();
                self.begin(Block::Procedure)
            }
            // As in Simons' BASIC, `PROC name` begins the procedure if nothing else does.
            Kind::Call { name, .. }
                if token_at(line, statement.span.start) == Token::Word("PROC")
                    && self.spare_end_procs > 0
                    && !self.open.contains(&Block::Procedure)
                    && self.defined.insert(name.text.clone()) =>
            {
                self.spare_end_procs -= 1;
                self.begin(Block::Procedure)
            }
            Kind::EndProc(_) => self.end_procedure(),
            Kind::Command(phrase) => {
                let words = phrase.arguments.words();
                let words = words.trim_end_matches(" AS");
                for (keyword, joined) in LIBRARY_BLOCKS {
                    if words.trim_start_matches("BEGIN ") == keyword {
                        return self.begin(Block::Library(keyword));
                    } else if words == joined || words.strip_prefix("END ") == Some(keyword) {
                        return self.end(Block::Library(keyword));
                    }
                }
                depth
            }
            _ => depth,
        }
    }

    fn begin(&mut self, block: Block) -> usize {
        let depth = self.open.len();
        if depth < MAX_BLOCK_DEPTH {
            self.open.push(block);
        }
        depth
    }

    /// Blocks may overlap, so those that began later stay open.
    fn end(&mut self, block: Block) -> usize {
        if let Some(at) = self.open.iter().rposition(|open| *open == block) {
            self.open.remove(at);
        }
        self.open.len()
    }

    /// A block that was left open does not shift the rest of the file.
    fn end_procedure(&mut self) -> usize {
        if let Some(at) = self.open.iter().position(|it| *it == Block::Procedure) {
            self.open.truncate(at);
        }
        self.open.len()
    }
}
