//! What an editor asks about a program: meanings, definitions, completions, colours and edits.
//!
//! Places are spans. Lines, columns and the protocol belong to the `lsp` command.

mod fields;
mod fixes;
mod format;
mod forms;
#[cfg(test)]
mod grammar;
mod meaning;
#[cfg(test)]
mod reference;
mod rename;
mod signatures;
#[cfg(test)]
mod tests;

use std::path::{Path, PathBuf};

pub use fixes::QuickFix;
pub use format::{format_file, format_lines};
pub use rename::{Edit, rename};
use rustc_hash::{FxHashMap, FxHashSet};
pub use signatures::Signature;

use crate::library::DIALECT;
use crate::pipeline::{self, Compilation, Options};
pub use crate::sema::{Definition, DefinitionKind};
pub use crate::source::normalise;
use crate::source::{Diagnostic, FileId, Files, SourceMap, Span, decode};
pub use crate::syntax::Layout;
use crate::syntax::ast::{Exposed, Program, StatementKind};
use crate::syntax::{self, Meaning, Role};

/// A program that has been read as far as its names and types, however many errors it has.
pub struct Document {
    pub sources: SourceMap,
    /// Those of the stages that understand BASIC.
    pub diagnostics: Vec<Diagnostic>,
    definitions: Vec<Definition>,
    /// The definition of the name at each place.
    mentions: FxHashMap<Span, usize>,
    procedures: Vec<Procedure>,
    /// The names that GLOBAL and SHARED have between quotes.
    quoted_names: Vec<Span>,
    /// The words of inline assembly that stand for names of the program.
    exports: FxHashSet<String>,
}

struct Procedure {
    name: String,
    heading: Span,
    /// From the heading to END PROC.
    extent: Span,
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
            sources,
            diagnostics,
            output,
        } = pipeline::analyse(path, files, options);
        let analysis = output?;
        let numbered = analysis.definitions.iter().enumerate();
        let mentions = numbered.flat_map(|(index, it)| it.places().map(move |span| (span, index)));
        // The typed tree keeps no extents, so the program is parsed once more.
        let (_, program) = parse(path, sources.text(FileId::default()).as_bytes(), files);
        Some(Self {
            mentions: mentions.collect(),
            procedures: procedures(&program),
            quoted_names: quoted_names(&program),
            exports: analysis.program.exports.into_keys().collect(),
            definitions: analysis.definitions,
            sources,
            diagnostics,
        })
    }

    /// The definition of the name that `at` touches.
    pub fn definition(&self, at: Span) -> Option<&Definition> {
        let (span, meaning) = self.word(at)?;
        let guess = || self.guess(span, &self.written_name(span));
        self.defined(span)
            .or_else(|| guess().filter(|_| meaning == Meaning::Name))
    }

    /// The word that `at` touches, and a description of it in Markdown.
    pub fn hover(&self, at: Span) -> Option<(Span, String)> {
        let (span, meaning) = self.word(at)?;
        let described = match meaning {
            Meaning::InPhrase(role, keywords) => forms::of_phrase(role, &keywords),
            Meaning::Keyword(keyword) => forms::of_keyword(keyword),
            Meaning::Assembly => forms::of_keyword("ASM"),
            _ => {
                let definition = self.definition(span)?;
                let owner =
                    (definition.field_of.iter()).map(|name| format!("\nA field of `{name}`."));
                let scope = definition
                    .procedure
                    .iter()
                    .map(|name| format!("\nLocal to `{name}`."));
                return Some((
                    span,
                    code(&definition.declaration) + &String::from_iter(scope.chain(owner)),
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
        let named = |definition: &Definition| Completion {
            text: self.spelling(definition),
            class: Class::Name(definition.kind),
            detail: definition.declaration.clone(),
            summary: String::new(),
        };
        if let Some(fields) = self.fields_at(at) {
            return fields.into_iter().map(named).collect();
        }
        let is_being_typed = |definition: &&Definition| {
            touches(definition.span, at) && definition.places().all(|it| it == definition.span)
        };
        let names = self
            .visible(at)
            .filter(|it| is_named(it) && !is_being_typed(it));
        names.map(named).chain(forms::completions()).collect()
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

    /// What a name may mean at a place, if no dot is before it.
    fn visible(&self, at: Span) -> impl Iterator<Item = &Definition> {
        let enclosing = self.procedures.iter().find(|it| touches(it.extent, at));
        let enclosing = enclosing.map(|procedure| &procedure.name);
        self.definitions.iter().filter(move |definition| {
            definition.kind != DefinitionKind::Field
                && (definition.procedure.is_none() || definition.procedure.as_ref() == enclosing)
        })
    }

    /// What a name most likely means where the compiler has not looked it up.
    fn guess(&self, at: Span, name: &str) -> Option<&Definition> {
        let is_named = |definition: &&Definition| definition.name == name;
        match self.fields_at(at) {
            Some(fields) => fields.into_iter().find(is_named),
            None => self
                .visible(at)
                .filter(is_named)
                .min_by_key(|it| it.procedure.is_none()),
        }
    }

    /// The name at a span, without its suffix. After PROC, spaces in it stand for `_`.
    fn written_name(&self, span: Span) -> String {
        let text = self.sources.snippet(span);
        text.trim_end_matches(|last| !is_name_character(last))
            .replace(' ', "_")
    }

    /// A name with the suffix that its definition has.
    fn spelling(&self, definition: &Definition) -> String {
        let written = self.sources.snippet(definition.span);
        let suffix = &written[written
            .trim_end_matches(|last| !is_name_character(last))
            .len()..];
        format!("{}{}", definition.name, suffix.trim_start())
    }

    fn extent(&self, definition: &Definition) -> Span {
        let own = match definition.kind {
            DefinitionKind::Procedure => (self.procedures.iter())
                .map(|procedure| procedure.extent)
                .find(|extent| touches(*extent, definition.span)),
            DefinitionKind::Record => (self.fields_of(&definition.name).last())
                .map(|field| definition.span.to(field.span)),
            _ => None,
        };
        own.unwrap_or(definition.span)
    }
}

/// The source files of the program at `path`, from that one on.
pub fn files_of(path: &Path, files: &dyn Files) -> Vec<PathBuf> {
    let Ok(bytes) = files.read(path, pipeline::MOST_BYTES_READ) else {
        return Vec::new();
    };
    // Most files include nothing, and need not be parsed.
    if !decode(&bytes).contains("INCLUDE") {
        return vec![path.into()];
    }
    let (sources, _) = parse(path, &bytes, files);
    let paths = sources
        .paths()
        .filter(|it| it.as_os_str() != syntax::BUILT_IN);
    paths.map(Path::to_owned).collect()
}

fn parse(path: &Path, bytes: &[u8], files: &dyn Files) -> (SourceMap, Program) {
    let mut sources = SourceMap::default();
    let main = sources.add(path, bytes);
    let (program, _) = syntax::parse(&DIALECT, &mut sources, main, files);
    (sources, program)
}

fn procedures(program: &Program) -> Vec<Procedure> {
    let mut procedures: Vec<Procedure> = Vec::new();
    let mut is_open = false;
    for statement in &program.statements {
        if let StatementKind::Procedure { name, .. } | StatementKind::Function { name, .. } =
            &statement.kind
        {
            procedures.push(Procedure {
                name: name.text.clone(),
                heading: statement.span,
                extent: statement.span,
            });
            is_open = matches!(statement.kind, StatementKind::Procedure { .. });
        } else if let Some(procedure) = procedures.last_mut().filter(|_| is_open) {
            procedure.extent = procedure.extent.to(statement.span);
            is_open = !matches!(statement.kind, StatementKind::EndProc(_));
        }
    }
    procedures
}

fn quoted_names(program: &Program) -> Vec<Span> {
    let items = program.statements.iter().flat_map(|it| match &it.kind {
        StatementKind::Global(items) | StatementKind::Shared(items) => items.as_slice(),
        _ => &[],
    });
    let names = items.filter_map(|item| match item {
        Exposed::Pattern(text, span) if text.chars().all(is_name_character) => {
            let end = span.end as usize - 1;
            Some(Span::new(span.file, end - text.len()..end))
        }
        _ => None,
    });
    names.collect()
}

fn is_name_character(character: char) -> bool {
    character.is_ascii_alphanumeric() || character == '_'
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
