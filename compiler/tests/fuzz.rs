//! Seeded fuzzing: no text makes the compiler panic, and every diagnostic can be shown.
//!
//! `UGB64_FUZZ_SECONDS=600` runs each test for that long, from the seed in `UGB64_FUZZ_SEED`.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::PathBuf;
use std::time::Instant;
use std::{env, fs};

use fastrand::Rng;

use crate::editor::{Document, Layout, format_file, rename};
use crate::library::{DIALECT, FORMS};
use crate::syntax::ast::{Expr, ExprKind, StatementKind};
use crate::syntax::{Pattern, SlotKind, parse, tokens, type_names};
use crate::{MemoryFiles, Options, SourceMap};

const FRAGMENTS: &[&str] = &[
    "(", ")", "[", "]", "{", "}", ",", ";", ":", ".", "=", ":=", "<", "-", "+", "*", "/", "\\",
    "^", "#", "$", "%", "&", "@", "?", "\"", "'", "_\n", "\n", " ", "#[", "é", "“", "\0", "\r",
    "a", "a$", "a(1)", "a[1]", "[a]", "a.b", "REG(A)", " ON C64",
];
const OPERANDS: &[&str] = &[
    "0",
    "1",
    "2",
    "3",
    "-1",
    "7",
    "8",
    "40",
    "255",
    "256",
    "32767",
    "-32768",
    "65535",
    "65536",
    "2147483647",
    "4294967295",
    "-2147483648",
    "1.5",
    "1E38",
    "\"\"",
    "\"a\"",
    "\"{300}\"",
    "\"{\"",
    "#[00]",
    "n",
    "n",
    "b",
    "f",
    "s$",
    "t",
    "t(1)",
    "t(n)",
    "k",
    "p",
    "p[1]",
    "here",
    "new",
    "picture",
    "frames",
    "#1",
    "n + 1",
    "RELATIVE 1",
];
const NAMES: &[&str] = &[
    "n", "b", "f", "s$", "t", "k", "p", "here", "new", "picture", "frames",
];
const DECLARATIONS: &str = "DIM n, b AS BYTE, f AS FLOAT, t(4)\nn = PEEK(2): s$ = \"s\"\nCONST k = 3\n\
    PROCEDURE p[a]\nRETURN a\nEND PROC\nhere:\n";
const PICTURES: &str =
    "BITMAP ENABLE(16)\npicture := NEW IMAGE(8, 8)\nframes := NEW IMAGES(2, 8, 8)\n";

#[test]
fn the_parser_survives_any_text() {
    let mutator = Mutator::new();
    fuzz(
        3000,
        |rng| mutator.scramble(rng),
        |source| {
            let mut sources = SourceMap::default();
            let main = sources.add("main.bas", source);
            let (program, diagnostics) =
                parse(&DIALECT, &mut sources, main, &MemoryFiles::default());
            assert!(program.to_string().lines().count() >= program.statements.len());
            tokens(&DIALECT, &sources, main);
            for diagnostic in diagnostics {
                assert!(
                    diagnostic
                        .render(&sources, false)
                        .contains(&diagnostic.message)
                );
            }
        },
    );
}

#[test]
fn the_compiler_survives_edited_programs() {
    let mutator = Mutator::new();
    fuzz(150, |rng| mutator.edit(rng), compiles_or_says_why);
}

#[test]
fn the_compiler_survives_any_arguments() {
    let make = |rng: &mut Rng| {
        let form = rng.usize(..FORMS.len());
        let text = sample(rng, DIALECT.pattern(form));
        let pictures = if rng.bool() { PICTURES } else { "" };
        let target = if FORMS[form].signature.starts_with('=') {
            *pick(rng, &["v = ", "PRINT ", "CONST v = "])
        } else {
            ""
        };
        format!("{DECLARATIONS}{pictures}{target}{text}\n").into_bytes()
    };
    fuzz(600, make, compiles_or_says_why);
}

#[test]
fn the_editor_survives_any_text() {
    let mutator = Mutator::new();
    fuzz(
        300,
        |rng| mutator.scramble(rng),
        |source| {
            let files = MemoryFiles::default().with("main.bas", source);
            let document =
                Document::analyse("main.bas".as_ref(), &files, &Options::default()).unwrap();
            let highlights = document.highlights(Default::default());
            assert!(highlights.is_sorted_by(|(left, _), (right, _)| left.end <= right.start));
            for (span, _) in highlights.iter().step_by(20) {
                document.hover(*span);
                document.completions(*span);
                document.signatures(span.after());
            }
            for diagnostic in &document.diagnostics {
                document.quick_fix(diagnostic);
            }
            let mut spans = highlights.iter().map(|(span, _)| *span);
            if let Some(name) = spans.find(|span| document.renamable(*span).is_ok()) {
                drop(rename(
                    &[document],
                    name,
                    "fresh",
                    &files,
                    &Options::default(),
                ));
            }
        },
    );
}

#[test]
fn the_formatter_survives_any_text() {
    let mutator = Mutator::new();
    let make = |rng: &mut Rng| {
        if rng.bool() {
            mutator.edit(rng)
        } else {
            mutator.scramble(rng)
        }
    };
    fuzz(1000, make, |source| {
        for layout in [Layout::SameLines, Layout::Split] {
            let format = |text: &[u8]| format_file("main.bas".as_ref(), text, layout).output;
            if let Some(once) = format(source) {
                let twice = format(&once).expect("it has become an error");
                assert_eq!(
                    String::from_utf8_lossy(&twice),
                    String::from_utf8_lossy(&once)
                );
            }
        }
    });
}

/// A signature is hidden if an earlier one takes all that it would, as when it gains a handler.
#[test]
fn every_form_can_be_written() {
    let mut rng = Rng::with_seed(0);
    let mut is_reached = |form: usize| {
        let target = if FORMS[form].signature.starts_with('=') {
            "v = "
        } else {
            ""
        };
        let source = target.to_owned() + &sample(&mut rng, DIALECT.pattern(form));
        let mut sources = SourceMap::default();
        let main = sources.add("main.bas", source.as_bytes());
        let (program, _) = parse(&DIALECT, &mut sources, main, &MemoryFiles::default());
        program
            .statements
            .first()
            .is_some_and(|statement| match &statement.kind {
                StatementKind::Command(phrase)
                | StatementKind::Assign {
                    value:
                        Expr {
                            kind: ExprKind::Phrase(phrase),
                            ..
                        },
                    ..
                } => phrase.form == form,
                _ => false,
            })
    };
    let hidden = (0..FORMS.len()).filter(|form| !(0..100).any(|_| is_reached(*form)));
    let hidden: Vec<_> = hidden.map(|form| FORMS[form].signature).collect();
    assert!(
        hidden.is_empty(),
        "these never match, so remove them:\n{}",
        hidden.join("\n")
    );
}

/// Text that fits a pattern.
fn sample(rng: &mut Rng, pattern: &Pattern) -> String {
    match pattern {
        Pattern::Word(word) => format!("{word} "),
        Pattern::Slot(_, kind) => {
            let text = match kind {
                SlotKind::Expr | SlotKind::Atom => *pick(rng, OPERANDS),
                SlotKind::Name | SlotKind::Label | SlotKind::Call | SlotKind::Place => {
                    *pick(rng, NAMES)
                }
                SlotKind::String => "\"text\"",
                SlotKind::Type => pick(rng, &Vec::from_iter(type_names())),
                SlotKind::Register => pick(
                    rng,
                    &["REG(A)", "REG(YX)", "REG(CARRY)", "REG(2,3)", "REG(HL)"],
                ),
            };
            format!("{text} ")
        }
        Pattern::Sequence(parts) => parts.iter().map(|part| sample(rng, part)).collect(),
        Pattern::Choice(parts) => {
            let part = pick(rng, parts);
            sample(rng, part)
        }
        Pattern::Optional(_) if rng.bool() => String::new(),
        Pattern::Repeat(inner, separator) if rng.bool() => {
            sample(rng, inner) + separator.unwrap_or_default() + &sample(rng, pattern)
        }
        Pattern::Optional(inner) | Pattern::Repeat(inner, _) | Pattern::Group(_, inner) => {
            sample(rng, inner)
        }
    }
}

fn compiles_or_says_why(source: &[u8]) {
    let files = MemoryFiles::default().with("main.bas", source);
    let compilation = crate::compile("main.bas".as_ref(), &files, &Options::default());
    let errors = compilation
        .diagnostics
        .iter()
        .filter(|diagnostic| diagnostic.is_error());
    assert_eq!(compilation.output.is_none(), errors.count() > 0);
    for diagnostic in &compilation.diagnostics {
        let shown = diagnostic.render(&compilation.sources, false);
        assert!(
            shown.contains(&diagnostic.message) && !diagnostic.message.starts_with("internal"),
            "{shown}"
        );
    }
}

fn fuzz(quick_runs: u64, make: impl Fn(&mut Rng) -> Vec<u8>, check: impl Fn(&[u8])) {
    let setting = |name| {
        env::var(name)
            .ok()
            .map(|value| value.parse::<u64>().unwrap())
    };
    let (seconds, first) = (
        setting("UGB64_FUZZ_SECONDS"),
        setting("UGB64_FUZZ_SEED").unwrap_or(0),
    );
    let started = Instant::now();
    let goes_on = |run: &u64| {
        seconds.map_or(*run < quick_runs, |limit| {
            started.elapsed().as_secs() < limit
        })
    };
    let (mut runs, mut failures) = (0, 0);
    for seed in (0..).take_while(goes_on).map(|run| first + run) {
        let source = make(&mut Rng::with_seed(seed));
        runs += 1;
        if catch_unwind(AssertUnwindSafe(|| check(&source))).is_err() {
            eprintln!(
                "seed {seed} made this input:\n{}",
                String::from_utf8_lossy(&source)
            );
            failures += 1;
        }
    }
    println!("{runs} inputs");
    assert_eq!(failures, 0);
}

fn pick<'a, T>(rng: &mut Rng, items: &'a [T]) -> &'a T {
    &items[rng.usize(..items.len())]
}

/// Makes inputs from the conformance cases.
struct Mutator {
    programs: Vec<String>,
    keywords: Vec<&'static str>,
}

impl Mutator {
    fn new() -> Self {
        let entries = |folder: PathBuf| {
            fs::read_dir(folder)
                .into_iter()
                .flatten()
                .map(|entry| entry.unwrap().path())
        };
        let cases = entries(PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("tests/conformance"))
            .flat_map(entries);
        let mut paths: Vec<_> = cases
            .filter(|path| path.extension() == Some("bas".as_ref()))
            .collect();
        paths.sort();
        Self {
            programs: paths
                .iter()
                .map(|path| fs::read_to_string(path).unwrap())
                .collect(),
            keywords: DIALECT.keywords(),
        }
    }

    /// A program with many bytes changed, or a soup of tokens.
    fn scramble(&self, rng: &mut Rng) -> Vec<u8> {
        let mut text = if rng.bool() {
            pick(rng, &self.programs).clone().into_bytes()
        } else {
            Vec::new()
        };
        for _ in 0..rng.usize(1..60) {
            let start = rng.usize(..=text.len());
            let end = text.len().min(start + rng.usize(..4));
            let new = match rng.u8(..12) {
                0 => vec![rng.u8(..)],
                1 => Vec::new(),
                2..6 => pick(rng, FRAGMENTS).as_bytes().into(),
                6 | 7 => pick(rng, OPERANDS).as_bytes().into(),
                _ => format!(" {} ", pick(rng, &self.keywords)).into(),
            };
            text.splice(start..end, new);
        }
        text
    }

    /// A program with a few words or lines changed, which often still compiles.
    fn edit(&self, rng: &mut Rng) -> Vec<u8> {
        let mut lines: Vec<_> = pick(rng, &self.programs)
            .lines()
            .map(String::from)
            .collect();
        for _ in 0..rng.usize(1..4) {
            let (at, other) = (rng.usize(..lines.len()), rng.usize(..lines.len()));
            match rng.u8(..8) {
                0 => lines[at].clear(),
                1 => lines.swap(at, other),
                2 => {
                    let donor: Vec<_> = pick(rng, &self.programs).lines().collect();
                    lines.insert(at, pick(rng, &donor).to_string());
                }
                _ => lines[at] = replace_word(rng, &lines[at], &lines[other]),
            }
        }
        lines.join("\n").into_bytes()
    }
}

/// Replaces a name or number with an operand, or with one from another line.
fn replace_word(rng: &mut Rng, line: &str, other: &str) -> String {
    fn words(line: &str) -> Vec<&str> {
        let all = line.split(|next: char| !next.is_ascii_alphanumeric());
        all.filter(|word| word.starts_with(|first: char| !first.is_ascii_uppercase()))
            .collect()
    }
    let new = rng
        .choice(words(other))
        .filter(|_| rng.bool())
        .unwrap_or(*pick(rng, OPERANDS));
    rng.choice(words(line))
        .map_or(line.into(), |old| line.replacen(old, new, 1))
}
