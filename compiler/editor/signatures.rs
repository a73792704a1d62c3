//! The forms of the statement, function or procedure whose arguments are being typed.

use std::ops::Range;

use super::{DefinitionKind, Document, forms, is_name_character};
use crate::library::DIALECT;
use crate::source::Span;
use crate::syntax::{self, Argument};

#[derive(Debug)]
pub struct Signature {
    /// In ASCII.
    pub text: String,
    pub summary: String,
    /// Where each is in the text.
    pub parameters: Vec<Range<usize>>,
    /// The parameter that is being typed.
    pub active: Option<usize>,
}

impl Document {
    /// Those that fit what has been typed before `at`, the likeliest first.
    pub fn signatures(&self, at: Span) -> Vec<Signature> {
        match syntax::argument_at(&DIALECT, &self.sources, at) {
            Some(Argument::OfName(name, nth)) => Vec::from_iter(self.of_name(name, nth)),
            Some(Argument::OfForms(mut slots)) => {
                slots.retain(|(form, _)| forms::is_supported(*form));
                slots.sort_by_key(|(_, slot)| slot.is_none());
                slots
                    .into_iter()
                    .map(|(form, slot)| of_form(form, slot))
                    .collect()
            }
            None => Vec::new(),
        }
    }

    /// A procedure's parameters, or an array's sizes.
    fn of_name(&self, name: Span, nth: usize) -> Option<Signature> {
        let after = self.sources.text(name.file)[name.end as usize..].trim_start();
        let (kind, brackets) = match after.starts_with('[') {
            true => (DefinitionKind::Procedure, ['[', ']']),
            false => (DefinitionKind::Array, ['(', ')']),
        };
        let written = self.written_name(name);
        let named = self
            .visible(name)
            .filter(|it| it.kind == kind && it.name == written);
        let text = named
            .max_by_key(|it| it.procedure.is_some())?
            .declaration
            .clone();
        let mut parameters = Vec::new();
        if let (Some(open), Some(close)) = (text.find(brackets[0]), text.rfind(brackets[1])) {
            let mut start = open + 1;
            for parameter in text.get(start..close)?.split_terminator(", ") {
                parameters.push(start..start + parameter.len());
                start += parameter.len() + ", ".len();
            }
        }
        Some(Signature {
            active: (nth < parameters.len()).then_some(nth),
            summary: String::new(),
            text,
            parameters,
        })
    }
}

fn of_form(form: usize, slot: Option<&str>) -> Signature {
    let text = DIALECT.usage(form);
    let (mut parameters, mut start) = (Vec::new(), 0);
    for word in text.split(|character| !is_name_character(character)) {
        if word.starts_with(|first: char| first.is_ascii_lowercase()) {
            parameters.push(start..start + word.len());
        }
        start += word.len() + 1;
    }
    let slot = slot.map(|name| name.trim_start_matches('_'));
    Signature {
        active: parameters
            .iter()
            .position(|it| Some(&text[it.clone()]) == slot),
        summary: forms::summary(form),
        text,
        parameters,
    }
}
