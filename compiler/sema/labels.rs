//! Labels and line numbers, which are known before the program is read.

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Checker, Definition, DefinitionKind, Library, Point, Result};
use crate::source::{Diagnostic, Fix};
use crate::syntax::ast::{self, Statement, StatementKind};
use crate::tree::{Emit, Label};

/// A label, and its place among the definitions.
type Known = (Label, usize);

#[derive(Default)]
pub(super) struct Labels {
    /// By the number of the procedure, which is 0 for the main program.
    scoped: FxHashMap<(usize, String), Known>,
    /// The main program's label of each name, or else the first.
    anywhere: FxHashMap<String, Known>,
    lines: Vec<(u32, Label)>,
    placed: FxHashSet<Label>,
}

fn text_of(label: &ast::Label) -> String {
    match label {
        ast::Label::Name(name) => name.text.clone(),
        ast::Label::Line(number, _) => number.to_string(),
    }
}

fn described(label: &ast::Label) -> String {
    match label {
        ast::Label::Name(name) => format!("label `{}`", name.text),
        ast::Label::Line(number, _) => format!("line {number}"),
    }
}

impl<L: Library> Checker<'_, L> {
    pub fn collect_labels(&mut self, statements: &[&Statement]) {
        let (mut procedures, mut scope) = (0, 0);
        for statement in statements {
            match &statement.kind {
                StatementKind::Procedure { .. } => {
                    procedures += 1;
                    scope = procedures;
                }
                StatementKind::EndProc(_) => scope = 0,
                StatementKind::Label(label) => self.add_label(label, scope),
                _ => {}
            }
        }
    }

    fn add_label(&mut self, written: &ast::Label, scope: usize) {
        let (text, span) = (text_of(written), written.span());
        if let Some(&(_, first)) = self.labels.scoped.get(&(scope, text.clone())) {
            let message = format!("there is already a {}", described(written));
            let first = self.names.others[first].span;
            return self.report(Diagnostic::error(span, message).label(first, "the first is here"));
        }
        let label = match written {
            ast::Label::Name(_) => self.named_label(&text),
            ast::Label::Line(number, _) => {
                let label = self.named_label(format!("line_{number}"));
                self.labels.lines.push((*number, label));
                label
            }
        };
        let known = (label, self.names.others.len());
        let definition = Definition::new(&text, span, DefinitionKind::Label, described(written));
        self.names.others.push(definition);
        if scope == 0 || !self.labels.anywhere.contains_key(&text) {
            self.labels.anywhere.insert(text.clone(), known);
        }
        self.labels.scoped.insert((scope, text), known);
    }

    fn known_label(&self, text: String) -> Option<Known> {
        let elsewhere = self.labels.anywhere.get(&text).copied();
        let here = self.labels.scoped.get(&(self.procedure_number(), text));
        here.copied().or(elsewhere)
    }

    pub fn label_statement(&mut self, written: &ast::Label) {
        if let Some((label, _)) = self.known_label(text_of(written))
            && self.labels.placed.insert(label)
        {
            self.place_label(label);
            self.reach(Point::Label(label));
        }
    }

    pub fn has_label(&self, text: &str) -> bool {
        self.labels.anywhere.contains_key(text)
    }

    pub fn label_named(&mut self, written: &ast::Label) -> Result<Label> {
        let text = text_of(written);
        if let Some((label, definition)) = self.known_label(text.clone()) {
            self.names.others[definition].uses.push(written.span());
            return Ok(label);
        }
        let message = format!("there is no {}", described(written));
        let diagnostic = Diagnostic::error(written.span(), message);
        Err(match written {
            ast::Label::Name(_) if self.has_procedure(&text) => {
                let call = format!("CALL {text}");
                (diagnostic.help(format!("`{text}` is a procedure: write `{call}`")))
                    .fix(self.statement_for(&["GOSUB "], &text, call))
            }
            ast::Label::Name(_) => self.suggest_other(diagnostic, &text, DefinitionKind::Label),
            ast::Label::Line(..) => diagnostic,
        }
        .into())
    }

    /// A fix that applies if the statement is just the name after one of these words.
    pub fn statement_for(&self, words: &[&str], name: &str, new: String) -> Option<Fix> {
        let written = self.sources.snippet(self.span());
        let rest = written.strip_suffix("[]").unwrap_or(written);
        (words.contains(&rest.strip_suffix(name)?)).then(|| Fix::replace(self.span(), written, new))
    }

    /// The label of this name that inline assembly means.
    pub fn outermost_label(&self, text: &str) -> Option<Label> {
        self.labels.anywhere.get(text).map(|known| known.0)
    }

    /// Every numbered line, in source order.
    pub fn numbered_lines(&self) -> &[(u32, Label)] {
        &self.labels.lines
    }
}
