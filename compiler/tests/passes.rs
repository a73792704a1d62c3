//! Runs the file tests in `tests/passes/`. docs/testing.md gives their format.
#![allow(clippy::disallowed_methods, clippy::disallowed_types)]

use std::collections::BTreeSet;
use std::fs;

use super::ir_reader;
use crate::mos6502;
use crate::opt::{self, Optimisation, PassManager};
use crate::source::{Observer, SourceMap};

/// The name of each file, which is that of a pass, and its text.
fn files() -> impl Iterator<Item = (String, String)> {
    let folder = fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/passes"));
    folder.unwrap().map(|entry| {
        let path = entry.unwrap().path();
        let name = path.file_stem().unwrap().to_str().unwrap();
        (name.into(), fs::read_to_string(&path).unwrap())
    })
}

/// A pass over the IR runs alone. A later one needs those from `leave_ssa` on.
fn observe(input: &str, pass: Option<&str>) -> Observer {
    let mut observer = Observer {
        wanted: pass.map(String::from),
        ..Observer::default()
    };
    let mut passes = PassManager::new(ir_reader::read(input), Optimisation::Speed, &mut observer);
    passes.isolates = pass.is_some();
    opt::prepare(&mut passes);
    opt::pursue_goal(&mut passes);
    let facts = mos6502::lower_to_bytes(&mut passes);
    if passes.observer.dumps.is_empty() {
        let lowered = mos6502::compile_functions(passes, facts);
        let zero_page = Vec::from_iter(0x10..0x20);
        mos6502::emit(
            &lowered,
            &[],
            &zero_page,
            &[],
            &SourceMap::default(),
            &mut observer,
        );
    }
    observer
}

/// Drops blank lines and the numbers after names, and numbers values and cells as they appear.
fn normalised(text: &str) -> String {
    let lines = text.lines().filter(|line| !line.is_empty());
    let text: String = lines.flat_map(|line| [line, "\n"]).collect();
    let (mut result, mut seen) = (String::new(), Vec::new());
    for piece in text.split_inclusive(|letter: char| !letter.is_alphanumeric()) {
        let (word, end) = piece.split_at(piece.len() - 1);
        let stem = word.trim_end_matches(|letter: char| letter.is_ascii_digit());
        if stem.is_empty() && !word.is_empty() && result.ends_with('.') {
            result.pop();
        } else if ["v", "cell"].contains(&stem) {
            seen.extend((!seen.contains(&word)).then_some(word));
            result += &format!(
                "{stem}{}",
                seen.iter().position(|it| *it == word).unwrap() + 1
            );
        } else {
            result += word;
        }
        result += end;
    }
    result
}

#[test]
fn each_pass_leaves_the_expected_lines() {
    let mut failures = String::new();
    for (name, text) in files() {
        for (case, number) in text.split("\n===\n").zip(1..) {
            assert!(
                case.contains(&format!("\n--- {name}\n")),
                "{name}, case {number}"
            );
            let mut parts = case.split("\n--- ");
            let input = parts.next().unwrap();
            for (pass, expected) in parts.map(|part| part.split_once('\n').unwrap()) {
                let found = normalised(&observe(input, Some(pass)).dumps.concat());
                if found != normalised(expected) {
                    failures += &format!("\n{name}, case {number}, found:\n--- {pass}\n{found}");
                }
            }
        }
    }
    assert!(failures.is_empty(), "{failures}");
}

#[test]
fn every_pass_has_a_file() {
    let passes = observe("function main\nb0:\nhalt", None).passes;
    let passes: BTreeSet<String> = passes.into_iter().map(String::from).collect();
    assert_eq!(passes, files().map(|file| file.0).collect());
}

#[test]
#[should_panic(expected = "is not of the level Bytes")]
fn the_verifier_refuses_an_operation_of_another_level() {
    ir_reader::read("level bytes\nfunction main\nb0:\nadd 1, 2\nhalt");
}
