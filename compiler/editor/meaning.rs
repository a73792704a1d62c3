//! What a program does, in a form that its names play no part in.

use std::io;
use std::path::{Path, PathBuf};

use rustc_hash::FxHashMap;

use crate::asm;
use crate::pipeline::{self, Options};
use crate::sema::DefinitionKind;
use crate::source::{Diagnostic, Files, normalise};
use crate::tree::{Program, StmtKind};

#[derive(PartialEq)]
pub struct Meaning {
    code: String,
    /// Each definition, and how often it is used. Two equal constants would not show in the code.
    bindings: Vec<(DefinitionKind, usize)>,
    /// Other parts of the game know these by name.
    pub common: Vec<String>,
}

/// Some files with new text, in front of all the others.
pub struct Edited<'f> {
    pub texts: FxHashMap<PathBuf, String>,
    pub others: &'f dyn Files,
}

impl Files for Edited<'_> {
    fn read(&self, path: &Path, limit: usize) -> io::Result<Vec<u8>> {
        match self.texts.get(&normalise(path)) {
            Some(text) => Ok(text.bytes().take(limit).collect()),
            None => self.others.read(path, limit),
        }
    }

    fn list(&self, folder: &Path) -> Vec<String> {
        self.others.list(folder)
    }
}

/// The error is the program's first.
pub fn meaning(main: &Path, files: &dyn Files, options: &Options) -> Result<Meaning, String> {
    let analysed = pipeline::analyse(main, files, options);
    let error = analysed.diagnostics.into_iter().find(Diagnostic::is_error);
    match (analysed.output, error) {
        (Some(analysis), None) => Ok(Meaning {
            bindings: (analysis.definitions.iter())
                .map(|it| (it.kind, it.uses.len()))
                .collect(),
            common: analysis
                .program
                .common
                .iter()
                .map(|it| it.name.clone())
                .collect(),
            code: nameless(analysis.program),
        }),
        (_, error) => Err(error.map(|it| it.message).unwrap_or_default()),
    }
}

fn nameless(mut program: Program) -> String {
    for (id, variable) in &mut program.variables {
        variable.name = id.to_string();
    }
    for (id, object) in &mut program.objects {
        object.name = id.to_string();
    }
    program.labels.values_mut().for_each(|name| *name = None);
    for statement in &mut program.code {
        let StmtKind::Assembly(assembly) = &mut statement.kind else {
            continue;
        };
        for (line, _) in &mut assembly.lines {
            let words: Vec<_> = asm::names(line)
                .map(|(at, word)| at..at + word.len())
                .collect();
            for word in words.into_iter().rev() {
                if let Some(symbol) = program.exports.get(&line[word.clone()]) {
                    line.replace_range(word, &format!("{symbol:?}"));
                }
            }
        }
    }
    format!("{program}{:?}{:?}", program.variables, program.objects)
}
