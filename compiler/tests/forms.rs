//! Every statement and function of the library is written in some test.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use proc_macro2::{TokenStream, TokenTree};

use crate::library::{DIALECT, FORMS, Handler};
use crate::source::{FileId, SourceMap};
use crate::{MemoryFiles, syntax};

fn files_under(path: PathBuf) -> Vec<PathBuf> {
    match fs::read_dir(&path) {
        Ok(entries) => entries
            .flat_map(|it| files_under(it.unwrap().path()))
            .collect(),
        Err(_) => vec![path],
    }
}

fn string_literals(tokens: TokenStream) -> Vec<String> {
    let within = |token| match token {
        TokenTree::Group(group) => string_literals(group.stream()),
        TokenTree::Literal(literal) => {
            let text = literal
                .to_string()
                .replace("\\n", "\n")
                .replace("\\\"", "\"");
            let inside = text
                .split_once('"')
                .and_then(|(_, rest)| rest.rsplit_once('"'));
            Vec::from_iter(inside.map(|(inside, _)| inside.to_owned()))
        }
        _ => Vec::new(),
    };
    tokens.into_iter().flat_map(within).collect()
}

fn programs_in(path: PathBuf) -> Vec<String> {
    let text = || crate::source::decode(&fs::read(&path).unwrap());
    match path.extension().and_then(|it| it.to_str()) {
        Some("bas") => vec![text()],
        Some("rs") => string_literals(text().parse().unwrap()),
        _ => Vec::new(),
    }
}

fn forms_in(program: String) -> Vec<usize> {
    let mut sources = SourceMap::default();
    sources.add(Path::new("main.bas"), program.as_bytes());
    let (tree, _) = syntax::parse(
        &DIALECT,
        &mut sources,
        FileId::default(),
        &MemoryFiles::default(),
    );
    let shown = format!("{:?}", tree.statements);
    let numbers = shown.split("Phrase { form: ").skip(1);
    numbers
        .flat_map(|rest| rest.split(',').next()?.parse().ok())
        .collect()
}

#[test]
fn every_form_is_used_by_a_test() {
    let files = files_under(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests"));
    let used: BTreeSet<usize> = files
        .into_iter()
        .flat_map(programs_in)
        .flat_map(forms_in)
        .collect();
    let unused = FORMS.iter().enumerate().filter(|(number, form)| {
        !used.contains(number) && !matches!(form.handler, Handler::Unsupported)
    });
    let unused: Vec<&str> = unused.map(|(_, form)| form.signature).collect();
    assert!(unused.is_empty(), "no test has\n{}", unused.join("\n"));
}
