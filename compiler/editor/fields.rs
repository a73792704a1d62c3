//! The fields that may follow a dot. The statement does not parse yet, so its text is read backwards.

use super::{Definition, Document, is_name_character};
use crate::source::Span;

impl Document {
    /// `None` unless `at` is in the name after a dot.
    pub(super) fn fields_at(&self, at: Span) -> Option<Vec<&Definition>> {
        let before = self.sources.text_before(at);
        let path = before
            .trim_end_matches(is_name_character)
            .strip_suffix('.')?;
        let record = self.record_at(path, at);
        Some(record.map_or_else(Vec::new, |record| self.fields_of(record).collect()))
    }

    /// The TYPE of the place that `text` ends with, such as `foes(i + 1).home`.
    fn record_at(&self, mut text: &str, at: Span) -> Option<&String> {
        let mut fields = Vec::new();
        let variable = loop {
            let whole = without_index(text)?;
            let before = whole.trim_end_matches(is_name_character);
            // A keyword may be joined to the front of the name.
            let name = whole[before.len()..].trim_start_matches(|it: char| it.is_ascii_uppercase());
            match before.strip_suffix('.') {
                Some(outer) => text = outer,
                None => break name,
            }
            fields.push(name);
        };
        let named = self
            .visible(at)
            .filter(|it| it.name == variable && it.record.is_some());
        let outermost = named
            .max_by_key(|it| it.procedure.is_some())?
            .record
            .as_ref()?;
        fields.iter().rev().try_fold(outermost, |record, field| {
            self.fields_of(record)
                .find(|it| it.name == *field)?
                .record
                .as_ref()
        })
    }

    pub(super) fn fields_of<'d>(
        &'d self,
        record: &'d String,
    ) -> impl Iterator<Item = &'d Definition> {
        (self.definitions.iter()).filter(move |it| it.field_of.as_ref() == Some(record))
    }
}

/// `foes` for `foes(i + 1)`.
fn without_index(text: &str) -> Option<&str> {
    if !text.ends_with(')') {
        return Some(text);
    }
    let mut depth = 0;
    let opening = text.rfind(|character| {
        depth += i32::from(character == ')') - i32::from(character == '(');
        depth == 0
    })?;
    Some(text[..opening].trim_end())
}
