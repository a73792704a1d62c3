//! Limits that keep time, memory and the depth of recursion bounded in every stage.

use super::ast::{Statement, StatementKind};
use crate::source::Diagnostic;

/// The text of the main file and of all that it includes, each time it is included.
pub const MAX_SOURCE_BYTES: usize = 4 << 20;
/// Words, numbers and marks. Ten times what fills the C64 with code.
pub const MAX_TOKENS: usize = 500_000;
pub const MAX_INCLUDE_DEPTH: usize = 32;
pub const MAX_INCLUDES: usize = 1000;
/// Brackets, functions and operators, one within another or in a chain.
pub const MAX_EXPRESSION_DEPTH: usize = 200;
pub const MAX_BLOCK_DEPTH: usize = 100;
/// After this many, the file is probably not BASIC at all.
pub const MAX_ERRORS: usize = 100;

#[derive(Clone, Copy, PartialEq)]
enum Block {
    If,
    Select,
    For,
    Do,
    Loop,
    While,
    Repeat,
    Procedure,
}

pub fn check_block_depth(statements: &[Statement]) -> Result<(), Diagnostic> {
    let mut open = Vec::new();
    for statement in statements {
        track(statement, &mut open);
        if open.len() > MAX_BLOCK_DEPTH {
            let message = format!("blocks are nested more than {MAX_BLOCK_DEPTH} deep");
            return Err(Diagnostic::error(statement.span, message)
                .help("check that each IF and each loop above is closed"));
        }
    }
    Ok(())
}

fn track(statement: &Statement, open: &mut Vec<Block>) {
    let closed = match &statement.kind {
        StatementKind::IfLine {
            then, otherwise, ..
        } => {
            let branches = std::iter::once(then).chain(otherwise);
            return branches.for_each(|branch| track(branch, open));
        }
        StatementKind::If(_) => return open.push(Block::If),
        StatementKind::Select(_) => return open.push(Block::Select),
        StatementKind::For { .. } => return open.push(Block::For),
        StatementKind::Do => return open.push(Block::Do),
        StatementKind::While(_) => return open.push(Block::While),
        StatementKind::Repeat => return open.push(Block::Repeat),
        StatementKind::Procedure { .. } => return open.push(Block::Procedure),
        StatementKind::Loop(None) if open.last() != Some(&Block::Do) => {
            return open.push(Block::Loop);
        }
        StatementKind::Loop(_) => Block::Do,
        StatementKind::EndIf => Block::If,
        StatementKind::EndSelect => Block::Select,
        StatementKind::Next(_) => Block::For,
        StatementKind::EndLoop => Block::Loop,
        StatementKind::Wend => Block::While,
        StatementKind::Until(_) => Block::Repeat,
        StatementKind::EndProc(_) => Block::Procedure,
        _ => return,
    };
    if let Some(at) = open.iter().rposition(|block| *block == closed) {
        open.remove(at);
    }
}
