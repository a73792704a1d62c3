//! The change of the source that a diagnostic's help asks for, which an editor can make.

use super::Span;

#[derive(Clone, Debug, PartialEq)]
pub enum Fix {
    /// Puts `new` in the place of `old`, where that is written within the span.
    Replace {
        within: Span,
        old: String,
        new: String,
    },
    /// Adds a first statement to the procedure that the diagnostic is in.
    BeginProcedureWith(String),
}

impl Fix {
    pub(crate) fn replace(within: Span, old: &str, new: impl Into<String>) -> Self {
        let (old, new) = (old.to_owned(), new.into());
        Self::Replace { within, old, new }
    }

    /// Adds text at the start of a span.
    pub(crate) fn insert(at: Span, text: &str) -> Self {
        Self::replace(at, "", text)
    }
}
