//! Turns the help of a diagnostic into an edit.

use super::{Document, is_name_character, touches};
use crate::source::{Diagnostic, Fix, Span};

#[derive(Debug)]
pub struct QuickFix {
    pub title: String,
    pub span: Span,
    pub text: String,
}

impl Document {
    pub fn quick_fix(&self, diagnostic: &Diagnostic) -> Option<QuickFix> {
        match diagnostic.fix.as_deref()? {
            Fix::Replace { within, old, new } => self.replacement(*within, old, new),
            Fix::BeginProcedureWith(statement) => self.first_statement(diagnostic.span?, statement),
        }
    }

    fn replacement(&self, within: Span, old: &str, new: &str) -> Option<QuickFix> {
        let written = self.sources.snippet(within);
        let is_whole = |at: &usize| {
            !written[..*at].ends_with(is_name_character)
                && !written[at + old.len()..].starts_with(is_name_character)
        };
        let mut places = written.match_indices(old).map(|(at, _)| at);
        let start = within.start as usize + places.find(is_whole)?;
        let end = start + old.len();
        let source = self.sources.text(within.file);
        // `a%b` becomes `a MOD b`.
        let is_word = new.starts_with(is_name_character) && !old.starts_with(is_name_character);
        let space = |is_joined: bool| if is_word && is_joined { " " } else { "" };
        let before = space(!source[..start].ends_with(' '));
        let after = space(!source[end..].starts_with(' '));
        Some(QuickFix {
            title: match old {
                "" => format!("Add `{new}`"),
                _ => format!("Write `{new}`"),
            },
            span: Span::new(within.file, start..end),
            text: format!("{before}{new}{after}"),
        })
    }

    fn first_statement(&self, inside: Span, statement: &str) -> Option<QuickFix> {
        let procedure = self
            .procedures
            .iter()
            .find(|it| touches(it.extent, inside))?;
        // A FUNCTION is one statement, and has no room for another.
        let heading = Some(procedure.heading).filter(|it| *it != procedure.extent)?;
        let line = self.sources.line_text(heading.after());
        let rest = &line[self.sources.text_before(heading.after()).len()..];
        let (end, text) = if rest.trim_start().starts_with(':') {
            (heading.end as usize, format!(": {statement}"))
        } else {
            let margin = &line[..line.len() - line.trim_start().len()];
            (
                heading.end as usize + rest.len(),
                format!("\n{margin}  {statement}"),
            )
        };
        Some(QuickFix {
            title: format!("Add `{statement}` to `{}`", procedure.name),
            span: Span::new(heading.file, end..end),
            text,
        })
    }
}
