//! Errors and warnings, and how they are shown.

use codespan_reporting::diagnostic as report;
use codespan_reporting::term::termcolor::Buffer;
use codespan_reporting::term::{self};

use crate::source::{Fix, SourceMap, Span};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Severity {
    Warning,
    Error,
}

/// One problem in a program, in BASIC terms.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Diagnostic {
    pub severity: Severity,
    /// The cause: lower case, with no full stop.
    pub message: String,
    /// Where it is, unless it concerns the program as a whole.
    pub span: Option<Span>,
    /// Remarks on places in the source, such as where an unclosed block began.
    pub labels: Vec<(Span, String)>,
    /// Further lines, each starting with `note:` or `help:`.
    pub notes: Vec<String>,
    pub(crate) fix: Option<Box<Fix>>,
}

impl Diagnostic {
    pub(crate) fn error(span: impl Into<Option<Span>>, message: impl Into<String>) -> Self {
        Self {
            severity: Severity::Error,
            message: message.into(),
            span: span.into(),
            labels: Vec::new(),
            notes: Vec::new(),
            fix: None,
        }
    }

    pub(crate) fn warning(span: impl Into<Option<Span>>, message: impl Into<String>) -> Self {
        Self {
            severity: Severity::Warning,
            ..Self::error(span, message)
        }
    }

    #[must_use]
    pub(crate) fn label(mut self, span: Span, text: impl Into<String>) -> Self {
        self.labels.push((span, text.into()));
        self
    }

    /// Adds background.
    #[must_use]
    pub(crate) fn note(mut self, text: impl AsRef<str>) -> Self {
        self.notes.push(format!("note: {}", text.as_ref()));
        self
    }

    /// Adds the fix.
    #[must_use]
    pub(crate) fn help(mut self, text: impl AsRef<str>) -> Self {
        self.notes.push(format!("help: {}", text.as_ref()));
        self
    }

    /// Lets an editor do what the help says.
    #[must_use]
    pub(crate) fn fix(mut self, fix: impl Into<Option<Fix>>) -> Self {
        self.fix = fix.into().map(Box::new);
        self
    }

    /// The fix is to write `new` for `old`, at the diagnostic's own place.
    #[must_use]
    pub(crate) fn rewrite(self, old: &str, new: &str) -> Self {
        match self.span {
            Some(span) => self.fix(Fix::replace(span, old, new)),
            None => self,
        }
    }

    /// Adds "did you mean" if one of the candidates is close to what was written.
    #[must_use]
    pub(crate) fn suggest<'a>(
        self,
        written: &str,
        candidates: impl IntoIterator<Item = &'a str>,
    ) -> Self {
        match closest(written, candidates) {
            Some(meant) => (self.help(format!("did you mean `{meant}`?"))).rewrite(written, meant),
            None => self,
        }
    }

    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }

    /// The text for a terminal: `file:line:column`, and the source underlined.
    pub fn render(&self, sources: &SourceMap, colour: bool) -> String {
        let mut buffer = if colour {
            Buffer::ansi()
        } else {
            Buffer::no_color()
        };
        let mut config = term::Config::default();
        let mut spans = self
            .span
            .iter()
            .chain(self.labels.iter().map(|(span, _)| span));
        if !spans.all(|span| can_be_quoted(sources, *span)) {
            config.display_style = term::DisplayStyle::Medium;
        }
        match term::emit_to_write_style(&mut buffer, &config, sources, &self.report()) {
            Ok(()) => String::from_utf8_lossy(buffer.as_slice()).into_owned(),
            Err(_) => format!("error: {}\n", self.message),
        }
    }

    fn report(&self) -> report::Diagnostic<crate::source::FileId> {
        let severity = match self.severity {
            Severity::Warning => report::Severity::Warning,
            Severity::Error => report::Severity::Error,
        };
        let is_labelled = |span: &Span| self.labels.iter().any(|(other, _)| other == span);
        let bare = self.span.filter(|span| !is_labelled(span));
        let labels = self
            .labels
            .iter()
            .map(|(span, text)| (*span, text.as_str()));
        let labels = bare.map(|span| (span, "")).into_iter().chain(labels);
        let labels = labels.map(|(span, text)| {
            let style = if Some(span) == self.span {
                report::LabelStyle::Primary
            } else {
                report::LabelStyle::Secondary
            };
            report::Label::new(style, span.file, span.range()).with_message(text)
        });
        report::Diagnostic::new(severity)
            .with_message(&self.message)
            .with_labels(labels.collect())
            .with_notes(self.notes.clone())
    }
}

/// A very long line would bury the message, and control characters would upset the terminal.
fn can_be_quoted(sources: &SourceMap, span: Span) -> bool {
    const LONGEST_LINE_QUOTED: usize = 1000;
    let is_plain = |next: char| next == '\t' || !next.is_control();
    let is_fit = |line: &str| line.len() <= LONGEST_LINE_QUOTED && line.chars().all(is_plain);
    sources.files().any(|file| file == span.file)
        && [span, span.after()]
            .iter()
            .all(|end| is_fit(sources.line_text(*end)))
}

/// The candidate that `written` is most likely a slip for. Ties go to the first in the alphabet.
pub(crate) fn closest<'a>(
    written: &str,
    candidates: impl IntoIterator<Item = &'a str>,
) -> Option<&'a str> {
    const LONGEST_COMPARED: usize = 64;
    if written.len() > LONGEST_COMPARED {
        return None;
    }
    let allowed = (written.len() / 3).min(3);
    let lower = written.to_lowercase();
    candidates
        .into_iter()
        .filter(|other| *other != written && other.len().abs_diff(written.len()) <= allowed)
        .map(|other| (strsim::osa_distance(&lower, &other.to_lowercase()), other))
        .filter(|(distance, _)| *distance <= allowed)
        .min()
        .map(|(_, other)| other)
}
