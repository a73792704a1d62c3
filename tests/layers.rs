//! A folder of `compiler/` imports only from those before it.

use std::fs;
use std::path::{Path, PathBuf};

use proc_macro2::{Delimiter, TokenStream, TokenTree};

use crate::support::root;

const LAYERS: [&str; 19] = [
    "source", "asm", "abi", "assets", "syntax", "tree", "sema", "library", "expand", "ir", "lower",
    "opt", "mos6502", "runtime", "c64", "pipeline", "emulator", "debug", "editor",
];
/// `cli` is a crate of its own, and sees only what the library exports; `tests` has the unit
/// tests that span layers.
const NOT_LAYERS: [&str; 4] = ["lib", "build", "cli", "tests"];

#[test]
fn no_folder_imports_from_a_later_one() {
    let compiler = root().join("compiler");
    let files = sources(&compiler);
    assert!(files.iter().any(|file| file.ends_with("grammar.lalrpop")));
    let faults: Vec<_> = files
        .iter()
        .flat_map(|file| {
            let text = fs::read_to_string(file).unwrap();
            faults(file.strip_prefix(&compiler).unwrap(), &text)
        })
        .collect();
    assert!(faults.is_empty(), "\n{}", faults.join("\n"));
}

#[test]
fn every_way_to_name_a_later_folder_is_seen() {
    for (file, text) in [
        ("sema/mod.rs", "use crate::library::Form;"),
        ("sema/mod.rs", "use crate::{tree::{a, b}, library};"),
        ("sema/mod.rs", "use super::library;"),
        (
            "sema/a/b.rs",
            "fn f() { super::super::super::library::f() }",
        ),
        ("sema/a.rs", "use super::{b, super::{tree, library}};"),
        ("sema/a.rs", "mod tests { use crate::compile; }"),
        ("sema/a.rs", "use crate::*;"),
        ("sema/a.rs", "use crate as everything;"),
        ("sema/a.rs", "macro_rules! m { () => { $crate::opt::f() } }"),
        ("syntax/grammar.lalrpop", "use crate::sema::X; grammar;"),
        ("pipeline.rs", "use super::emulator;"),
        ("unlisted/mod.rs", ""),
    ] {
        assert_eq!(faults(file.as_ref(), text).len(), 1, "{file}: {text}");
    }
    let harmless = "// crate::library\npub(crate) use crate::{sema, tree::library};
        const A: &str = \"crate::library\"; mod tests { use super::super::opt; }";
    assert!(faults("sema/a.rs".as_ref(), harmless).is_empty());
}

fn sources(path: &Path) -> Vec<PathBuf> {
    match fs::read_dir(path) {
        Ok(entries) => entries
            .flat_map(|entry| sources(&entry.unwrap().path()))
            .collect(),
        Err(_) => {
            let is_code = (path.extension()).is_some_and(|kind| kind == "rs" || kind == "lalrpop");
            Vec::from_iter(is_code.then(|| path.into()))
        }
    }
}

fn faults(file: &Path, text: &str) -> Vec<String> {
    let module = file.with_extension("");
    let module: Vec<_> = module.iter().filter(|part| *part != "mod").collect();
    let folder = module[0].to_str().unwrap();
    let Some(rank) = LAYERS.iter().position(|layer| *layer == folder) else {
        let fault = format!("{}: `{folder}` is not in the list", file.display());
        return Vec::from_iter((!NOT_LAYERS.contains(&folder)).then_some(fault));
    };
    let mut names = Vec::new();
    find_names_in_root(text.parse().unwrap(), module.len(), &mut names);
    names.retain(|name| !LAYERS[..=rank].contains(&name.as_str()));
    let fault = |name| format!("{} names `crate::{name}`", file.display());
    names.iter().map(fault).collect()
}

/// Adds what paths name in the crate's root, from code that is `depth` modules below it.
fn find_names_in_root(code: TokenStream, depth: usize, names: &mut Vec<String>) {
    let tokens: Vec<_> = code.into_iter().collect();
    for (at, token) in tokens.iter().enumerate() {
        let before = |back, word| at >= back && is(&tokens[at - back], word);
        let continues_path = before(1, ":") && before(2, ":");
        match token {
            TokenTree::Group(group) if !(continues_path && at > 2 && before(3, "super")) => {
                find_names_in_root(group.stream(), depth + usize::from(before(2, "mod")), names);
            }
            _ if is(token, "crate") || is(token, "super") && !continues_path => {
                follow(&tokens[at..], depth, names);
            }
            _ => {}
        }
    }
}

fn follow(path: &[TokenTree], depth: usize, names: &mut Vec<String>) {
    match path {
        [first, rest @ ..] if is(first, ":") => follow(rest, depth, names),
        [first, rest @ ..] if is(first, "crate") => follow(rest, 0, names),
        [first, rest @ ..] if is(first, "super") => follow(rest, depth.saturating_sub(1), names),
        [TokenTree::Group(group), ..] if group.delimiter() == Delimiter::Brace => {
            let tokens: Vec<_> = group.stream().into_iter().collect();
            for branch in tokens.split(|token| is(token, ",")) {
                follow(branch, depth, names);
            }
        }
        [first, ..] if depth == 0 => names.push(first.to_string()),
        _ => {}
    }
}

fn is(token: &TokenTree, word: &str) -> bool {
    !matches!(token, TokenTree::Group(_)) && token.to_string() == word
}
