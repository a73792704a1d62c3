//! Puts a syntax mistake in BASIC terms.

use rustc_hash::FxHashSet;

use super::dialect::{Cursor, Dialect, Role, Step};
use super::keywords::{CORE_STATEMENTS, is_listed, type_names};
use super::limits::MAX_EXPRESSION_DEPTH;
use super::signature::SlotKind;
use super::token::{Flaw, Spanned, Token, is_keyword, word_at};
use super::{habits, spelling, usage};
use crate::source::{Diagnostic, Fix, SourceMap, Span};

const MOST_FORMS_SHOWN: usize = 6;
const MOST_CHOICES_SHOWN: usize = 5;

/// Why a statement did not parse. An empty span is the end of the statement.
#[derive(Debug)]
pub enum Mistake {
    Flaw(Flaw, Span),
    TooDeep(Span),
    /// A phrase that begins at `start` stops fitting any of its forms at `at`.
    NoForm {
        start: Span,
        at: Span,
        forms: Vec<usize>,
        expected: Vec<Step>,
    },
    /// The grammar wanted one of these terminals.
    Unexpected {
        at: Span,
        expected: Vec<String>,
    },
}

impl Mistake {
    pub fn no_form(cursor: &Cursor, start: Span, at: Span) -> Self {
        Self::NoForm {
            start,
            at,
            forms: cursor.forms(),
            expected: cursor.expected().collect(),
        }
    }
}

/// A statement that did not parse.
pub struct Broken<'a> {
    pub dialect: &'a Dialect,
    pub sources: &'a SourceMap,
    pub tokens: &'a [Spanned<'a>],
    /// The first token that did not fit; the length of `tokens` if the statement ended too soon.
    pub stop: usize,
    /// What a form of the library could have taken there, if one was being read.
    pub wanted: Vec<Step>,
}

pub fn explain(
    dialect: &Dialect,
    sources: &SourceMap,
    tokens: &[Spanned],
    mistake: Mistake,
) -> Diagnostic {
    let (Mistake::Flaw(_, at)
    | Mistake::TooDeep(at)
    | Mistake::NoForm { at, .. }
    | Mistake::Unexpected { at, .. }) = mistake;
    let broken = Broken {
        dialect,
        sources,
        tokens,
        stop: tokens.partition_point(|spanned| spanned.span.start < at.start),
        wanted: match &mistake {
            Mistake::NoForm { expected, .. } => expected.clone(),
            _ => Vec::new(),
        },
    };
    let misspelt = || broken.slip();
    let with_hint = |mut error: Diagnostic| {
        if let Some(hint) = spelling::accidental_short_form(sources, tokens) {
            error.notes.extend(hint.notes);
            error.fix = hint.fix;
        }
        error
    };
    match mistake {
        Mistake::Flaw(flaw, at) => describe_flaw(&broken, flaw, at),
        Mistake::TooDeep(at) => {
            let message =
                format!("this expression is more than {MAX_EXPRESSION_DEPTH} operations deep");
            Diagnostic::error(at, message).help("work out part of it in a variable first")
        }
        Mistake::NoForm { start, forms, .. } => misspelt()
            .or_else(|| broken.unbalanced())
            .unwrap_or_else(|| with_hint(broken.no_form(start, &forms))),
        Mistake::Unexpected { expected, .. } => misspelt()
            .or_else(|| broken.unbalanced())
            .or_else(|| broken.bad_start())
            .unwrap_or_else(|| with_hint(broken.unexpected(&expected))),
    }
}

fn describe_flaw(broken: &Broken, flaw: Flaw, at: Span) -> Diagnostic {
    let error = |message| Diagnostic::error(at, message);
    match flaw {
        Flaw::Character => spelling::stray_character(broken.sources, at),
        Flaw::UnknownWord => broken
            .slip()
            .unwrap_or_else(|| error("this is not a keyword")),
        Flaw::UnclosedString => error("this string has no closing quote")
            .help("end it with \" on the same line")
            .fix(Fix::insert(at.after(), "\"")),
        Flaw::UnclosedAsm => {
            let first_line = broken
                .sources
                .snippet(at)
                .lines()
                .next()
                .unwrap_or_default();
            let start = at.start as usize;
            Diagnostic::error(
                Span::new(at.file, start..start + first_line.len()),
                "BEGIN ASM has no END ASM",
            )
        }
        Flaw::NumberTooLarge => {
            error("this number is too large").note("a whole number is at most 4294967295")
        }
        Flaw::OddBuffer => error("this buffer has an odd number of hexadecimal digits")
            .note("each byte takes two digits"),
        Flaw::MissingPath => {
            error("INCLUDE needs the name of a file").help("write INCLUDE \"name.bas\"")
        }
    }
}

impl Broken<'_> {
    pub fn word(&self, index: usize) -> &'static str {
        word_at(self.tokens, index)
    }

    pub fn starts_statement(&self, index: usize) -> bool {
        index == 0 || matches!(self.word(index - 1), "THEN" | "ELSE")
    }

    pub fn begins_statements(&self, word: &'static str) -> bool {
        is_listed(CORE_STATEMENTS, word)
            || !self
                .dialect
                .forms_beginning(Role::Statement, word)
                .is_empty()
    }

    /// Whether a keyword could have stood where parsing stopped, as far as is known.
    pub fn could_take(&self, word: &'static str) -> bool {
        let is_value = !self.dialect.forms_beginning(Role::Value, word).is_empty();
        self.wanted.is_empty()
            || self.wanted.iter().any(|step| match step {
                Step::Word(wanted) => *wanted == word,
                Step::Slot(_, SlotKind::Type) => type_names().any(|name| name == word),
                Step::Slot(..) => is_value,
                _ => is_listed("AND OR MOD ELSE", word),
            })
    }

    /// A mistake in one word, which explains more than what was expected there.
    fn slip(&self) -> Option<Diagnostic> {
        habits::foreign(self).or_else(|| spelling::misspelt(self))
    }

    fn stop_span(&self) -> Span {
        let end = self.tokens[self.tokens.len() - 1].span.after();
        self.tokens
            .get(self.stop)
            .map_or(end, |spanned| spanned.span)
    }

    fn found(&self) -> String {
        match self.tokens.get(self.stop).map(|spanned| spanned.token) {
            None => "the statement ends".into(),
            Some(Token::String(_) | Token::RawString(_)) => "found a string".into(),
            Some(Token::Buffer(_)) => "found a buffer".into(),
            Some(Token::Asm(..)) => "found ASM".into(),
            Some(Token::Word(word)) => match self.sources.snippet(self.stop_span()) {
                written if written.starts_with(word) => format!("found {}", show_word(word)),
                written => format!("found `{written}` ({word})"),
            },
            Some(_) => format!("found `{}`", self.sources.snippet(self.stop_span())),
        }
    }

    fn expectation(&self, mut choices: Vec<String>) -> Diagnostic {
        let mut seen = FxHashSet::default();
        choices.retain(|choice| seen.insert(choice.clone()));
        let message = match choices.as_slice() {
            [only] => format!("expected {only}, but {}", self.found()),
            [others @ .., last] if others.len() < MOST_CHOICES_SHOWN => {
                format!(
                    "expected {} or {last}, but {}",
                    others.join(", "),
                    self.found()
                )
            }
            _ if self.stop == self.tokens.len() => "this statement is incomplete".into(),
            _ => format!("{} where it does not fit", self.found()),
        };
        let error = Diagnostic::error(self.stop_span(), message);
        let is_complete = choices.iter().any(|choice| choice == END);
        let is_assignment = self.word(self.stop + 1) == "=" && !is_keyword(self.word(self.stop));
        if is_complete && (is_assignment || self.begins_statements(self.word(self.stop))) {
            return error
                .help("put `:` between two statements on a line")
                .fix(Fix::insert(
                    self.tokens[self.stop.max(1) - 1].span.after(),
                    ":",
                ));
        }
        error
    }

    fn no_form(&self, start: Span, forms: &[usize]) -> Diagnostic {
        let choices = self.wanted.iter().filter_map(|step| match step {
            Step::Word(word) => Some(show_word(word)),
            Step::Slot(_, kind) => Some(show_slot(*kind).into()),
            Step::Finish => Some(END.into()),
            Step::OpenGroup(_) | Step::CloseGroup => None,
        });
        let mut choices: Vec<_> = choices.collect();
        choices.sort_by_key(|choice| choice == END);
        let first = self
            .tokens
            .partition_point(|spanned| spanned.span.start < start.start);
        let mut usages: Vec<_> = forms.iter().map(|form| self.dialect.usage(*form)).collect();
        usages.dedup();
        with_forms(self.expectation(choices), self.word(first), &usages)
    }

    fn unexpected(&self, terminals: &[String]) -> Diagnostic {
        let terminals: Vec<_> = terminals
            .iter()
            .map(|terminal| terminal.trim_matches('"'))
            .collect();
        let wants = |terminal| terminals.contains(&terminal);
        let mut choices = Vec::new();
        if wants("float") {
            choices.push(show_slot(SlotKind::Expr).into());
        } else {
            let classes = [
                ("type", "a type"),
                ("name", "a name"),
                ("integer", "a line number"),
                ("string", "a string"),
            ];
            let classes = classes.iter().filter(|(terminal, _)| wants(terminal));
            choices.extend(classes.map(|(_, text)| text.to_string()));
            let follows_value = wants("MOD");
            let is_shown = |terminal: &&&str| {
                let is_class = terminal.starts_with(|first: char| first.is_ascii_lowercase());
                let is_implied = is_listed(". := (", terminal) && wants(".");
                !(is_class || is_implied)
                    && (!follows_value || is_listed("THEN TO STEP OF , ) ] }", terminal))
            };
            choices.extend(
                terminals
                    .iter()
                    .filter(is_shown)
                    .map(|word| show_word(word)),
            );
        }
        if self.stop > 0
            && self.stop < self.tokens.len()
            && super::statement::parse(self.dialect, &self.tokens[..self.stop]).is_ok()
        {
            choices.push(END.into());
        }
        let mut error = self.expectation(choices);
        if wants("type") && self.stop < self.tokens.len() {
            error = error.suggest(self.sources.snippet(self.stop_span()), type_names());
        }
        let start = (0..self.stop.max(1))
            .rfind(|index| self.starts_statement(*index))
            .unwrap_or(0);
        let is_round =
            matches!(self.tokens[start].token, Token::Name(..)) && self.word(start + 1) == "(";
        if is_round && wants(":=") {
            let last = self.tokens.len() - 1;
            if self.word(last) == ")" {
                let list = self.tokens[start + 1].span.to(self.tokens[last].span);
                let round = self.sources.snippet(list);
                let square = format!("[{}]", &round[1..round.len() - 1]);
                error = error.fix(Fix::replace(list, round, square));
            }
            return error.help("to call a procedure, put its arguments in square brackets");
        }
        if wants("float") && self.stop > start + 1 {
            return error;
        }
        let usages: Vec<_> = usage::core_forms(self.word(start))
            .map(|(usage, _)| usage)
            .collect();
        with_forms(error, self.word(start), &usages)
    }

    /// The statement does not begin as any statement does.
    fn bad_start(&self) -> Option<Diagnostic> {
        if let Some(before) = self
            .stop
            .checked_sub(1)
            .filter(|before| self.starts_statement(*before))
            && let Token::Name(name, _) = self.tokens[before].token
        {
            let error = Diagnostic::error(
                self.tokens[before].span,
                format!("`{name}` does not begin a statement here"),
            );
            return Some(error.help(format!(
                "write `{name} = ...` to assign, `{name}[]` to call a procedure, or `{name}:` for a label"
            )));
        }
        let first = self
            .tokens
            .get(self.stop)
            .filter(|_| self.starts_statement(self.stop))?;
        let word = self.word(self.stop);
        let text = self.sources.snippet(first.span);
        Some(match first.token {
            Token::Include(_) => {
                Diagnostic::error(first.span, "INCLUDE must be a statement by itself")
            }
            _ if !self.dialect.forms_beginning(Role::Value, word).is_empty() => Diagnostic::error(
                first.span,
                format!("{word} gives a value, and is not a statement"),
            )
            .help("use it in an expression, such as `x = ...`"),
            _ => Diagnostic::error(
                first.span,
                format!("a statement cannot begin with `{text}`"),
            ),
        })
    }

    fn unbalanced(&self) -> Option<Diagnostic> {
        let mut open = Vec::new();
        for (index, spanned) in self.tokens.iter().enumerate() {
            match self.word(index) {
                "(" | "[" | "{" => open.push(index),
                closer @ (")" | "]" | "}") if open.pop().is_none() && index <= self.stop => {
                    return Some(Diagnostic::error(
                        spanned.span,
                        format!("this `{closer}` closes no bracket"),
                    ));
                }
                _ => {}
            }
        }
        let opener = open.into_iter().rfind(|index| *index < self.stop)?;
        let closer = match self.word(opener) {
            "(" => ')',
            "[" => ']',
            _ => '}',
        };
        let error = Diagnostic::error(
            self.stop_span(),
            format!("expected `{closer}`, but {}", self.found()),
        );
        Some(error.label(self.tokens[opener].span, "this bracket is never closed"))
    }
}

const END: &str = "the end of the statement";

fn with_forms(error: Diagnostic, keyword: &str, usages: &[impl AsRef<str>]) -> Diagnostic {
    let shown: Vec<_> = usages
        .iter()
        .take(MOST_FORMS_SHOWN)
        .map(AsRef::as_ref)
        .collect();
    match shown.as_slice() {
        [] => error,
        [only] => error.help(format!("the form is {only}")),
        _ => error.help(format!(
            "the forms of {keyword} include\n  {}",
            shown.join("\n  ")
        )),
    }
}

fn show_word(word: &str) -> String {
    if is_keyword(word) {
        word.into()
    } else {
        format!("`{word}`")
    }
}

fn show_slot(kind: SlotKind) -> &'static str {
    match kind {
        SlotKind::Expr | SlotKind::Atom => "a value",
        SlotKind::Name => "a name",
        SlotKind::Place => "a variable",
        SlotKind::Label => "a label",
        SlotKind::Call => "a procedure",
        SlotKind::String => "a string",
        SlotKind::Type => "a type",
        SlotKind::Register => "a register such as REG(A)",
    }
}
