//! Which argument of what is being written at a place, in a statement that need not be whole.

use super::classifier::{classify_unfinished, could_start};
use super::dialect::{Cursor, Dialect, Role};
use super::lexer::Lexer;
use super::signature::SlotKind;
use super::token::{Spanned, Token};
use crate::source::{SourceMap, Span};

#[derive(Debug, PartialEq)]
pub enum Argument {
    /// In the brackets after the name at this place, after so many commas.
    OfName(Span, usize),
    /// Each form of the library that still fits, with the slot that is being filled.
    OfForms(Vec<(usize, Option<&'static str>)>),
}

enum Open<'d> {
    Brackets {
        name: Option<Span>,
        commas: usize,
    },
    Phrase {
        role: Role,
        cursor: Cursor<'d>,
        in_slot: bool,
    },
}

pub fn argument_at(dialect: &Dialect, sources: &SourceMap, at: Span) -> Option<Argument> {
    let before = sources.text(at.file).get(..at.start as usize)?;
    let mut statement = Vec::new();
    for spanned in Lexer::new(&dialect.keywords, at.file, before) {
        match spanned.token {
            Token::Newline | Token::Word(":") | Token::Comment => statement.clear(),
            // A line number.
            Token::Integer(_) if statement.is_empty() => {}
            _ => statement.push(spanned),
        }
    }
    let open = still_open(dialect, &classify_unfinished(dialect, &statement));
    open.iter().rev().find_map(|open| match open {
        Open::Brackets { name, commas } => Some(Argument::OfName((*name)?, *commas)),
        // `RND(2)` is over, though only the next token would close it.
        Open::Phrase {
            role: Role::Value,
            cursor,
            in_slot: false,
        } if cursor.can_finish() => None,
        Open::Phrase {
            cursor, in_slot, ..
        } => Some(Argument::OfForms(cursor.slots(*in_slot))),
    })
}

/// The brackets and phrases that the tokens leave open, from the outermost.
fn still_open<'d>(dialect: &'d Dialect, tokens: &[Spanned]) -> Vec<Open<'d>> {
    let mut open = Vec::new();
    for (index, spanned) in tokens.iter().enumerate() {
        match (spanned.token, open.last_mut()) {
            (Token::Open(role, keyword), _) => open.push(Open::Phrase {
                role,
                cursor: Cursor::new(dialect, role, keyword),
                in_slot: false,
            }),
            (Token::Word("(" | "[" | "{"), _) => {
                let before = tokens[..index].last();
                let name = before.filter(|it| matches!(it.token, Token::Name(..)));
                open.push(Open::Brackets {
                    name: name.map(|it| it.span),
                    commas: 0,
                });
            }
            (Token::Close, _) | (Token::Word(")" | "]" | "}"), Some(Open::Brackets { .. })) => {
                open.pop();
            }
            (Token::Word(","), Some(Open::Brackets { commas, .. })) => *commas += 1,
            (
                token,
                Some(Open::Phrase {
                    cursor, in_slot, ..
                }),
            ) => {
                let first = tokens.get(index + 1).map_or(token, |next| next.token);
                *in_slot = match token {
                    Token::Particle(word) => !cursor.take_word(word),
                    Token::Argument => cursor.take_slot(|kind| could_start(kind, first)),
                    Token::Type(_) => cursor.take_slot(|kind| kind == SlotKind::Type),
                    Token::Register(_) => cursor.take_slot(|kind| kind == SlotKind::Register),
                    _ => *in_slot,
                };
            }
            _ => {}
        }
    }
    open
}
