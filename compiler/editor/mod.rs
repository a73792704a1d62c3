//! What an editor asks about a program: meanings, definitions, completions and colours.
//!
//! Places are spans. Lines, columns and the protocol belong to the `lsp` command.

mod forms;
#[cfg(test)]
mod reference;

use std::path::Path;

use rustc_hash::FxHashMap;

use crate::library::DIALECT;
use crate::pipeline::{self, Compilation, Options};
pub use crate::sema::{Definition, DefinitionKind};
pub use crate::source::normalise;
use crate::source::{FileId, Files, SourceMap, Span};
use crate::syntax::ast::StatementKind;
use crate::syntax::{self, Meaning, Role};

/// A program that has been read as far as its names and types, however many errors it has.
pub struct Document {
    pub sources: SourceMap,
    definitions: Vec<Definition>,
    /// The definition of the name at each place.
    mentions: FxHashMap<Span, usize>,
    /// Each procedure, from its heading to its END PROC.
    procedures: Vec<(String, Span)>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Class {
    Keyword,
    /// A function or named value of the library.
    Function,
    Type,
    Number,
    String,
    Comment,
    Assembly,
    Name(DefinitionKind),
}

#[derive(Debug)]
pub struct Completion {
    pub text: String,
    pub class: Class,
    /// A declaration or a form.
    pub detail: String,
    pub summary: String,
}

impl Document {
    /// `None` if the file cannot be read.
    pub fn analyse(path: &Path, files: &dyn Files, options: &Options) -> Option<Self> {
        let Compilation {
            sources, output, ..
        } = pipeline::analyse(path, files, options);
        let definitions = output?.definitions;
        let numbered = definitions.iter().enumerate();
        let mentions = numbered.flat_map(|(index, definition)| {
            let places = definition.uses.iter().chain([&definition.span]);
            places.map(move |span| (*span, index))
        });
        Some(Self {
            mentions: mentions.collect(),
            procedures: procedures(&sources, files),
            sources,
            definitions,
        })
    }

    /// The definition of the name that `at` touches.
    pub fn definition(&self, at: Span) -> Option<&Definition> {
        self.defined(self.word(at)?.0)
    }

    /// The word that `at` touches, and a description of it in Markdown.
    pub fn hover(&self, at: Span) -> Option<(Span, String)> {
        let (span, meaning) = self.word(at)?;
        let described = match meaning {
            Meaning::InPhrase(role, keywords) => forms::of_phrase(role, &keywords),
            Meaning::Keyword(keyword) => forms::of_keyword(keyword),
            Meaning::Assembly => forms::of_keyword("ASM"),
            _ => {
                let definition = self.defined(span)?;
                let scope = definition
                    .procedure
                    .iter()
                    .map(|name| format!("\nLocal to `{name}`."));
                return Some((
                    span,
                    code(&definition.declaration) + &String::from_iter(scope),
                ));
            }
        };
        let paragraphs = described
            .iter()
            .map(|(usage, summary)| format!("{}\n{summary}", code(usage)));
        (!described.is_empty()).then(|| (span, paragraphs.collect::<Vec<_>>().join("\n\n")))
    }

    /// The names that are visible at `at`, and the statements and functions. None in a comment or string.
    pub fn completions(&self, at: Span) -> Vec<Completion> {
        let is_text = self.word(at).is_some_and(|(span, meaning)| match meaning {
            Meaning::Comment => span.start < at.start,
            Meaning::String | Meaning::Assembly => span.start < at.start && at.start < span.end,
            _ => false,
        });
        if is_text {
            return Vec::new();
        }
        let enclosing = self
            .procedures
            .iter()
            .find(|(_, extent)| touches(*extent, at));
        let enclosing = enclosing.map(|(name, _)| name);
        let visible = self.definitions.iter().filter(|definition| {
            let is_being_typed = touches(definition.span, at)
                && definition.uses.iter().all(|used| *used == definition.span);
            !is_being_typed
                && is_named(definition)
                && (definition.procedure.is_none() || definition.procedure.as_ref() == enclosing)
        });
        let names = visible.map(|definition| Completion {
            text: self.sources.snippet(definition.span).to_owned(),
            class: Class::Name(definition.kind),
            detail: definition.declaration.clone(),
            summary: String::new(),
        });
        names.chain(forms::completions()).collect()
    }

    /// What a file defines by name, in order, each with its whole extent.
    pub fn symbols(&self, file: FileId) -> Vec<(&Definition, Span)> {
        let own = self
            .definitions
            .iter()
            .filter(|definition| definition.span.file == file && is_named(definition));
        let mut symbols: Vec<_> = own
            .map(|definition| (definition, self.extent(definition)))
            .collect();
        symbols.sort_by_key(|(_, extent)| *extent);
        symbols
    }

    /// The class of each word of a file, in order.
    pub fn highlights(&self, file: FileId) -> Vec<(Span, Class)> {
        let class = |span, meaning| match meaning {
            Meaning::Keyword(_) | Meaning::InPhrase(Role::Statement, _) => Class::Keyword,
            Meaning::InPhrase(Role::Value, _) => Class::Function,
            Meaning::Type => Class::Type,
            Meaning::Name => Class::Name(
                self.defined(span)
                    .map_or(DefinitionKind::Variable, |found| found.kind),
            ),
            Meaning::Number => Class::Number,
            Meaning::String => Class::String,
            Meaning::Comment => Class::Comment,
            Meaning::Assembly => Class::Assembly,
        };
        let meanings = syntax::meanings(&DIALECT, &self.sources, file).into_iter();
        meanings
            .map(|(span, meaning)| (span, class(span, meaning)))
            .collect()
    }

    /// Between two words, the one that starts there is meant.
    fn word(&self, at: Span) -> Option<(Span, Meaning)> {
        let mut meanings = syntax::meanings(&DIALECT, &self.sources, at.file).into_iter();
        meanings.rfind(|(span, _)| touches(*span, at))
    }

    fn defined(&self, name: Span) -> Option<&Definition> {
        self.mentions
            .get(&name)
            .map(|index| &self.definitions[*index])
    }

    fn extent(&self, definition: &Definition) -> Span {
        let mut procedures = self
            .procedures
            .iter()
            .take_while(|_| definition.kind == DefinitionKind::Procedure);
        let own = procedures.find(|(_, extent)| touches(*extent, definition.span));
        own.map_or(definition.span, |(_, extent)| *extent)
    }
}

/// The typed tree keeps no extents, so the program is parsed once more.
fn procedures(sources: &SourceMap, files: &dyn Files) -> Vec<(String, Span)> {
    let (mut again, main) = (SourceMap::default(), FileId::default());
    again.add(sources.path(main), sources.text(main).as_bytes());
    let (program, _) = syntax::parse(&DIALECT, &mut again, main, files);
    let mut procedures: Vec<(String, Span)> = Vec::new();
    let mut is_open = false;
    for statement in &program.statements {
        if let StatementKind::Procedure { name, .. } | StatementKind::Function { name, .. } =
            &statement.kind
        {
            procedures.push((name.text.clone(), statement.span));
            is_open = matches!(statement.kind, StatementKind::Procedure { .. });
        } else if let Some((_, extent)) = procedures.last_mut().filter(|_| is_open) {
            *extent = extent.to(statement.span);
            is_open = !matches!(statement.kind, StatementKind::EndProc(_));
        }
    }
    procedures
}

/// Line numbers are labels too, but not worth listing.
fn is_named(definition: &Definition) -> bool {
    !definition
        .name
        .starts_with(|first: char| first.is_ascii_digit())
}

fn touches(span: Span, at: Span) -> bool {
    span.file == at.file && (span.start..=span.end).contains(&at.start)
}

fn code(text: &str) -> String {
    format!("```ugbasic\n{text}\n```")
}
