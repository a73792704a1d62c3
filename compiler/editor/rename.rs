//! Gives a name a new spelling in every program that shares it.
//!
//! Scopes, GLOBAL patterns and assembly give a new name many ways to capture or lose another. So
//! each program is read again with the edits made, and the rename is refused unless it means the same.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use rustc_hash::FxHashMap;

use super::meaning::{Edited, meaning};
use super::{Definition, DefinitionKind, Document, is_name_character};
use crate::asm;
use crate::library::DIALECT;
use crate::pipeline::Options;
use crate::source::{FileId, Files, Span, normalise};
use crate::syntax::{self, Meaning};

/// Where a name starts, in whichever program.
type Place = (PathBuf, u32);

/// New text for a span of one of the programs.
pub struct Edit<'d> {
    pub program: &'d Document,
    pub span: Span,
    pub text: String,
}

impl Document {
    /// The name that `at` touches, without its suffix, or else why nothing there can be renamed.
    pub fn renamable(&self, at: Span) -> Result<Span, String> {
        match self.word(at) {
            Some((span, Meaning::Name)) if self.definition(span).is_some() => Ok(Span {
                end: span.start + self.written_name(span).len() as u32,
                ..span
            }),
            _ => Err("there is no name of the program's own here".into()),
        }
    }

    fn place(&self, span: Span) -> Place {
        (normalise(self.sources.path(span.file)), span.start)
    }

    fn words(&self) -> impl Iterator<Item = (Span, Meaning)> {
        let files = self.sources.files();
        files.flat_map(|file| syntax::meanings(&DIALECT, &self.sources, file))
    }

    /// The places that hold a name but are not recorded as a use: GLOBAL above the first
    /// assignment, a line for another computer, and the like.
    fn loose(&self, name: &str) -> Vec<Span> {
        let names = self
            .words()
            .filter(|(_, meaning)| *meaning == Meaning::Name);
        let spans = names
            .map(|(span, _)| span)
            .chain(self.quoted_names.iter().copied());
        spans
            .filter(|span| !self.mentions.contains_key(span) && self.written_name(*span) == name)
            .collect()
    }

    /// Where inline assembly has the name of a definition, as a word or within one.
    fn in_assembly(&self, renamed: &[&Definition]) -> Vec<Span> {
        let mut offsets = FxHashMap::default();
        for definition in renamed {
            let name = &definition.name;
            match definition.kind {
                DefinitionKind::Label => drop(offsets.insert(name.clone(), 0)),
                DefinitionKind::Procedure => {
                    let locals = self.definitions.iter();
                    let locals = locals.filter(|it| it.procedure.as_ref() == Some(name));
                    offsets.extend(locals.map(|local| (local.assembly_name(), "_".len())));
                    offsets.insert(format!("_{name}__PARAM"), "_".len());
                    offsets.insert(format!("PROC{name}"), "PROC".len());
                }
                DefinitionKind::Variable | DefinitionKind::Parameter | DefinitionKind::Array => {
                    let word = definition.assembly_name();
                    offsets.insert(word.clone(), word.len() - name.len());
                }
                DefinitionKind::Constant | DefinitionKind::Record | DefinitionKind::Field => {}
            }
        }
        offsets.retain(|word, _| self.exports.contains(word));
        let blocks = self
            .words()
            .filter(|(_, meaning)| *meaning == Meaning::Assembly);
        let mut spans = Vec::new();
        for (block, _) in blocks {
            for (at, word) in asm::names(self.sources.snippet(block)) {
                let start = offsets
                    .get(word)
                    .map(|offset| block.start as usize + at + offset);
                spans.extend(start.map(|start| Span::new(block.file, start..start)));
            }
        }
        spans
    }
}

/// Renames what `at` touches in the first of the programs. The error says why it cannot be done.
pub fn rename<'d>(
    programs: &'d [Document],
    at: Span,
    new: &str,
    files: &dyn Files,
    options: &Options,
) -> Result<Vec<Edit<'d>>, String> {
    let own = programs.first().ok_or("there is no program")?;
    let name = own.renamable(at)?;
    let whole = own.word(name).map_or(name, |(span, _)| span);
    let old = own.written_name(name);
    let suffix = own.sources.snippet(whole)[old.len()..].trim_start();
    let new = new.strip_suffix(suffix).unwrap_or(new);
    if !new.starts_with(|first: char| first.is_ascii_lowercase() || first == '_')
        || !new.chars().all(is_name_character)
    {
        return Err(format!(
            "`{new}` is not a name: a name starts in lower case, and has only letters, digits and `_`"
        ));
    }
    let defined_at = own.definition(whole).map_or(whole, |it| it.span);
    let mut renaming = Renaming {
        programs,
        old: &old,
        new,
        places: BTreeMap::from([(own.place(defined_at), (own, defined_at))]),
    };
    if new == old {
        return Ok(Vec::new());
    }
    renaming.spread(false)?;
    let mut with_loose = renaming.clone();
    // A loose name may be something else of the same spelling, such as a class of tiles.
    let widest = with_loose
        .spread(true)
        .and_then(|()| with_loose.checked(files, options));
    widest.or_else(|refusal| renaming.checked(files, options).map_err(|_| refusal))
}

#[derive(Clone)]
struct Renaming<'d, 'n> {
    programs: &'d [Document],
    old: &'n str,
    new: &'n str,
    /// Each place at which the old name is to go, and a program that has it.
    places: BTreeMap<Place, (&'d Document, Span)>,
}

impl<'d> Renaming<'d, '_> {
    /// The definitions that are named at one of the places. `USING ship` also names `shipX`.
    fn definitions(&self, program: &'d Document) -> Vec<&'d Definition> {
        let is_named_here = |definition: &&Definition| {
            definition.name.starts_with(self.old)
                && definition
                    .places()
                    .any(|span| self.places.contains_key(&program.place(span)))
        };
        program.definitions.iter().filter(is_named_here).collect()
    }

    /// Adds every other place of the same definitions, until no program has more.
    fn spread(&mut self, with_loose: bool) -> Result<(), String> {
        let mut known = 0;
        while std::mem::replace(&mut known, self.places.len()) < self.places.len() {
            for program in self.programs {
                let renamed = self.definitions(program);
                let mut spans: Vec<_> = renamed.iter().flat_map(|it| it.places()).collect();
                let is_of_renamed = |span: &Span| {
                    (program.guess(*span, self.old))
                        .is_none_or(|guess| renamed.iter().any(|it| it.span == guess.span))
                };
                if with_loose && !renamed.is_empty() {
                    spans.extend(program.loose(self.old).into_iter().filter(is_of_renamed));
                }
                for span in spans {
                    self.refuse_if_fixed(program, span)?;
                    self.places
                        .entry(program.place(span))
                        .or_insert((program, span));
                }
            }
        }
        Ok(())
    }

    fn refuse_if_fixed(&self, program: &Document, span: Span) -> Result<(), String> {
        let (old, written) = (self.old, program.written_name(span));
        if program.sources.path(span.file).as_os_str() == syntax::BUILT_IN {
            Err(format!("`{old}` comes with IMPORT DECLARES"))
        } else if !written.starts_with(old) {
            Err(format!(
                "`{old}` takes its name from `{written}`: rename that"
            ))
        } else {
            Ok(())
        }
    }

    fn edits(&self) -> Vec<Edit<'d>> {
        let edit = |program: &'d Document, start: Span, is_basic: bool| {
            // After a short keyword, the new name could complete another: `Di` and `al`.
            let before = program.sources.text_before(start);
            let space = if is_basic && before.ends_with(is_name_character) {
                " "
            } else {
                ""
            };
            let end = start.start + self.old.len() as u32;
            let (span, text) = (Span { end, ..start }, format!("{space}{}", self.new));
            (
                program.place(span),
                Edit {
                    program,
                    span,
                    text,
                },
            )
        };
        let basic = self
            .places
            .values()
            .map(|(program, span)| edit(program, *span, true));
        let assembly = self.programs.iter().flat_map(|program| {
            let spans = program.in_assembly(&self.definitions(program)).into_iter();
            spans.map(move |span| edit(program, span, false))
        });
        BTreeMap::from_iter(basic.chain(assembly))
            .into_values()
            .collect()
    }

    /// The edits, if every program that they touch means the same after them.
    fn checked(&self, files: &dyn Files, options: &Options) -> Result<Vec<Edit<'d>>, String> {
        let (old, new, edits) = (self.old, self.new, self.edits());
        let mut edited = Edited {
            texts: FxHashMap::default(),
            others: files,
        };
        for Edit {
            program,
            span,
            text,
        } in edits.iter().rev()
        {
            let whole = edited.texts.entry(program.place(*span).0);
            let whole = whole.or_insert_with(|| program.sources.text(span.file).to_owned());
            if whole.get(span.range()).is_none() {
                return Err("a file has changed meanwhile".into());
            }
            whole.replace_range(span.range(), text);
        }
        for program in self.programs {
            let paths: BTreeSet<_> = program.sources.paths().map(normalise).collect();
            if !edited.texts.keys().any(|path| paths.contains(path)) {
                continue;
            }
            let main = program.sources.path(FileId::default());
            let shown = main.file_name().unwrap_or_default().display();
            let before = meaning(main, files, options).map_err(|error| {
                format!("`{shown}` has an error, which may hide a use of `{old}`: {error}")
            })?;
            let after = meaning(main, &edited, options)
                .map_err(|error| format!("with `{new}`, `{shown}` would have an error: {error}"))?;
            if before.common != after.common {
                return Err(format!(
                    "`{old}` is COMMON, so other parts of the game know it by name"
                ));
            }
            let is_taken = |span: &Span| program.guess(*span, new).is_none();
            if before != after || program.loose(new).iter().any(is_taken) {
                return Err(format!(
                    "`{new}` would change what `{shown}` does: that name is in use, or GLOBAL or SHARED treats it differently"
                ));
            }
        }
        Ok(edits)
    }
}
