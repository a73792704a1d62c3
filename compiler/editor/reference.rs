//! Writes `docs/reference.md` from the signature table, and checks that it is up to date.

use std::fmt::Write;
use std::{env, fs};

use super::forms::{is_supported, summary};
use crate::library::{DIALECT, FORMS, TOPICS};
use crate::pipeline::{Options, compile};
use crate::source::MemoryFiles;
use crate::syntax::{CORE_FORMS, Role};

/// The headings of the ugBASIC 1.18.1 manual that are for every target or name the C64.
const MANUAL: &str = include_str!("manual_keywords.txt");

/// What the grammar has besides its statements.
const OPERATORS: &[&str] = &[
    "AND",
    "OR",
    "XOR",
    "NOT",
    "MOD",
    "BIT OF",
    "HAS NOT BIT",
    "IS NOT",
    "REM",
];

const INTRODUCTION: &str = "\
# Reference

Every statement, function and named value. [The language guide](language.md) explains types, operators and scope.

In a form, capitals are keywords and lower-case words stand for your own values. `[ ]` marks what may be left out,
`{ | }` a choice, and `...` repetition. A form that starts with `=` gives a value. `$` may follow the name of a string
function, COLOUR, CENTRE and GREY may be spelt either way, and ugBASIC's short forms work.

What is marked as an extension is not part of ugBASIC; `ugb64 check --portable` names each use of one.

This page is generated from the compiler's own table by `UGB64_UPDATE=1 cargo test reference`.
";

#[test]
fn the_reference_is_up_to_date() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/docs/reference.md");
    let page = page().unwrap();
    if env::var_os("UGB64_UPDATE").is_some() {
        fs::write(path, &page).unwrap();
    }
    let saved = fs::read_to_string(path).unwrap();
    assert!(
        saved.lines().eq(page.lines()),
        "run `UGB64_UPDATE=1 cargo test reference`"
    );
}

#[test]
fn every_summary_is_a_sentence() {
    for form in TOPICS.iter().flat_map(|topic| topic.forms.concat()) {
        assert!(form.summary.ends_with('.'), "{}", form.signature);
    }
}

fn page() -> Result<String, std::fmt::Error> {
    let mut chapters = vec![("Declarations and control flow", String::new())];
    for (usage, _, summary) in CORE_FORMS {
        chapters[0].1 += &row(usage, summary);
    }
    let mut numbered = FORMS.iter().enumerate();
    for topic in TOPICS {
        let forms = numbered.by_ref().take(topic.forms.concat().len());
        let rows = forms.map(|(index, _)| row(&usage(index), &summary(index)));
        chapters.push((topic.title, rows.collect()));
    }

    let mut page = format!("{INTRODUCTION}\n");
    for title in chapters.iter().map(|(title, _)| *title).chain(["Coverage"]) {
        let anchor = title.to_lowercase().replace(',', "").replace(' ', "-");
        writeln!(page, "- [{title}](#{anchor})")?;
    }
    for (title, rows) in chapters {
        write!(
            page,
            "\n## {title}\n\n| Form | What it does |\n|---|---|\n{rows}"
        )?;
    }

    let headings: Vec<_> = MANUAL.split(',').map(str::trim).collect();
    let missing: Vec<_> = headings
        .iter()
        .copied()
        .filter(|heading| !is_covered(heading))
        .collect();
    let (all, covered) = (headings.len(), headings.len() - missing.len());
    writeln!(
        page,
        "\n## Coverage\n\nThe manual of ugBASIC 1.18.1 has {all} keywords that apply to the C64. ugb64 supports {covered} of them."
    )?;
    writeln!(page, "The others are {}.", missing.join(", "))?;
    writeln!(
        page,
        "\nThese forms are recognised, and refused with an error that names them:\n"
    )?;
    for (index, _) in numbered {
        writeln!(page, "- `{}`", usage(index))?;
    }
    Ok(page)
}

fn usage(form: usize) -> String {
    let mark = if FORMS[form].signature.starts_with('=') {
        "= "
    } else {
        ""
    };
    format!("{mark}{}", DIALECT.usage(form))
}

fn row(usage: &str, summary: &str) -> String {
    let [usage, summary] = [usage, summary].map(|cell| cell.replace('|', "\\|"));
    format!("| `{usage}` | {summary} |\n")
}

fn is_covered(heading: &'static str) -> bool {
    let (name, kind) = heading.split_once(" (").unwrap_or((heading, ""));
    let roles: &[Role] = match kind {
        "type)" => return compiles(&format!("DIM x AS {name}")),
        "value)" => &[Role::Value],
        "statement)" => &[Role::Statement],
        _ => &[Role::Statement, Role::Value],
    };
    let words: Vec<_> = name
        .split(' ')
        .map(|word| DIALECT.keyword(word).unwrap_or(word))
        .collect();
    let in_library = |role, first| {
        let mut forms = DIALECT.forms_beginning(role, first).iter();
        forms.any(|form| is_supported(*form) && DIALECT.can_spell(*form, &words))
    };
    let in_grammar = |text: &str| {
        let own: Vec<_> = text
            .split(|next: char| !next.is_ascii_uppercase())
            .collect();
        words.iter().all(|word| own.contains(word))
    };
    let mut grammar = CORE_FORMS.iter().map(|(usage, ..)| usage).chain(OPERATORS);
    roles.iter().any(|role| in_library(*role, words[0]))
        || (kind == "value)" && in_library(Role::Value, "KEY"))
        || (kind != "value)" && grammar.any(|text| in_grammar(text)))
}

fn compiles(source: &str) -> bool {
    let files = MemoryFiles::default().with("main.bas", source);
    compile("main.bas".as_ref(), &files, &Options::default())
        .output
        .is_some()
}
