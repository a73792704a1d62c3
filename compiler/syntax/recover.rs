//! Keeps one mistake from causing others: a statement that does not parse still opens its block.

use rustc_hash::FxHashSet;

use super::ast::{
    CaseValue, Expr, ExprKind, LoopTest, Name, ProcedureKind, Program, Statement, StatementKind,
};
use super::token::{Spanned, Token, word_at};
use crate::source::{Diagnostic, SourceMap, Span};

/// The commonest statements that give no name a meaning, except by an assignment within them.
const ONLY_READING: &[&str] = &[
    "PRINT", "IF", "ELSE", "WHILE", "UNTIL", "SELECT", "CASE", "GOTO", "GOSUB", "RETURN", "LOCATE",
    "POKE", "PUT",
];

/// Records what a broken statement may define, and gives a statement with its place in the blocks.
pub fn stand_in(tokens: &[Spanned], program: &mut Program) -> Option<Statement> {
    let span = tokens[0].span.to(tokens[tokens.len() - 1].span);
    let names = tokens.iter().filter_map(|spanned| match spanned.token {
        Token::Name(text, suffix) => Some(Name {
            text: text.into(),
            suffix,
            span: spanned.span,
        }),
        _ => None,
    });
    program.broken_spans.push(span);
    let may_define_any = match tokens[0].token {
        Token::Word(first) => !ONLY_READING.contains(&first),
        Token::Name(..) => word_at(tokens, 1) != "=",
        _ => true,
    };
    let is_assigned = |name: &Name| {
        let at = tokens.partition_point(|spanned| spanned.span.start <= name.span.start);
        matches!(word_at(tokens, at), "=" | ":=")
    };
    let defined = names
        .clone()
        .filter(|name| may_define_any || is_assigned(name));
    program.broken_names.extend(defined.map(|name| name.text));

    let name = names.clone().next();
    let value = || Expr {
        kind: ExprKind::Integer(1),
        span,
    };
    let then = tokens
        .iter()
        .position(|spanned| spanned.token == Token::Word("THEN"));
    let jumps = tokens
        .iter()
        .any(|spanned| spanned.token == Token::Word("GOTO"));
    let kind = match (word_at(tokens, 0), word_at(tokens, 1)) {
        ("IF", _) if then.map_or(!jumps, |at| at + 1 == tokens.len()) => StatementKind::If(value()),
        ("SELECT", _) => StatementKind::Select(value()),
        ("CASE", _) => StatementKind::Case(vec![CaseValue {
            first: value(),
            last: None,
        }]),
        ("FOR", _) => StatementKind::For {
            index: Expr {
                kind: ExprKind::Name(name.unwrap_or(Name {
                    text: "_".into(),
                    suffix: None,
                    span,
                })),
                span,
            },
            from: value(),
            to: value(),
            step: None,
        },
        ("NEXT", next) if !matches!(next, "RASTER" | "ANIMATION") => StatementKind::Next(None),
        ("DO", _) => StatementKind::Do,
        ("LOOP", _) => StatementKind::Loop(Some(LoopTest::Until(value()))),
        ("WHILE", _) => StatementKind::While(value()),
        ("WEND", _) => StatementKind::Wend,
        ("REPEAT", _) => StatementKind::Repeat,
        ("UNTIL", _) => StatementKind::Until(value()),
        ("ENDIF", _) => StatementKind::EndIf,
        (first @ ("PROCEDURE" | "PARALLEL" | "RECURSIVE"), _) => StatementKind::Procedure {
            name: name?,
            parameters: Vec::new(),
            kind: match first {
                "PARALLEL" => ProcedureKind::Parallel,
                "RECURSIVE" => ProcedureKind::Recursive,
                _ => ProcedureKind::Plain,
            },
        },
        ("END", "PROC" | "PROCEDURE") => StatementKind::EndProc(None),
        _ => return None,
    };
    Some(Statement::new(span, kind))
}

impl Program {
    /// Drops the complaints of a later stage that may be only echoes of statements that did not parse.
    pub fn drop_echoes(&self, diagnostics: &mut Vec<Diagnostic>, sources: &SourceMap) {
        if self.is_incomplete {
            return diagnostics.clear();
        }
        if self.broken_spans.is_empty() {
            return;
        }
        // What is said of a whole block is about its end, whatever names it holds.
        let openers = self.statements.iter().filter(|it| opens_block(&it.kind));
        let openers: FxHashSet<Span> = openers.map(|it| it.span).collect();
        let is_echo = |span: Span| {
            let mut words = sources
                .snippet(span)
                .split(|next: char| !next.is_alphanumeric() && next != '_');
            let overlaps = |broken: &Span| {
                broken.file == span.file && broken.start < span.end && span.start < broken.end
            };
            self.broken_spans.iter().any(overlaps)
                || !openers.contains(&span) && words.any(|word| self.broken_names.contains(word))
        };
        diagnostics
            .retain(|found| found.is_error() && found.span.is_some_and(|span| !is_echo(span)));
    }
}

fn opens_block(kind: &StatementKind) -> bool {
    use StatementKind::{For, If, Select, While};
    matches!(kind, If(_) | Select(_) | For { .. } | While(_))
}
