//! Handlers and signatures agree on their names. Every form is written in many ways, and what its
//! handler then asks for is held against what its signature offers.

use std::collections::BTreeSet;
use std::ops::Range;
use std::path::Path;

use fastrand::Rng;

use crate::library::{DIALECT, FORMS, Handler};
use crate::syntax::ast::take_questions;
use crate::syntax::{Pattern, SlotKind};
use crate::{MemoryFiles, Options, pipeline};

const MOST_FAILURES: usize = 1500;
const MOST_SUCCESSES: usize = 200;

/// A thing of each kind, with what defines it where an operand names it.
const THINGS: &[(&str, &str)] = &[
    ("n", "DIM n AS BYTE"),
    ("row", "DIM row(4)"),
    ("s$", "DIM s$"),
    ("pic", "pic = NEW IMAGE(8, 8)"),
    ("atlas", "atlas = NEW ATLAS(2, 8, 8)"),
    ("man", "film = NEW ATLAS(2, 8, 8): man = SPRITE(film)"),
    ("man", "ANIMATION LOOP walk WITH film USING man"),
    ("man", "MOVEMENT go TO POSITION WITH film USING man"),
    ("font", "font = NEW TILESET"),
    ("map", "map = LOAD TILEMAP(\"room.tmx\")"),
    ("set", "set = LOAD TILESET(\"yard.tsx\")"),
    ("v", "v = CREATE VECTOR(1, 2)"),
    ("route", "route = CREATE PATH(0, 0, 9, 9)"),
    ("mix", "BLIT mix AS (SOURCE)"),
    ("tune", "tune = NEW MUSIC(8)"),
    ("zap", "zap = NEW EFFECT(NOISE 40, 20)"),
    ("work", "PROCEDURE work: END PROC"),
    ("job", "PARALLEL PROCEDURE job: END PROC"),
    ("here", "here:"),
];

const VALUES: &[&str] = &[
    "1",
    "1",
    "8",
    "0",
    "100",
    "n",
    "row",
    "s$",
    "pic",
    "atlas",
    "man",
    "font",
    "map",
    "set",
    "v",
    "route",
    "mix",
    "tune",
    "zap",
    "\"a.png\"",
    "\"room.tmx\"",
    "\"yard.tsx\"",
    "\"a.mid\"",
];
const NAMES: &[&str] = &[
    "n", "s$", "row", "pic", "man", "walk", "go", "mix", "work", "job", "map", "here", "fresh",
];
const SURROUNDINGS: [[&str; 2]; 3] = [
    ["", ""],
    ["STORAGE \"disk\"\n", "\nEND STORAGE"],
    ["BEGIN COPPER\n", "\nEND COPPER"],
];

fn files() -> MemoryFiles {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let read = |path: &Path| std::fs::read(root.join(path)).unwrap();
    let tiles = std::fs::read_dir(root.join("tests/conformance/tiles/assets")).unwrap();
    let tiles = tiles.map(|entry| entry.unwrap().path());
    tiles
        .fold(MemoryFiles::default(), |files, path| {
            files.with(path.file_name().unwrap(), read(&path))
        })
        .with("a.png", read("examples/4gravity/holes.png".as_ref()))
        .with(
            "a.mid",
            read("examples/tetrhex/plugins/ending.mid".as_ref()),
        )
}

/// A word, or a slot with the operands that fit it and the one that is chosen.
struct Piece(&'static [&'static str], &'static str);

fn write(rng: &mut Rng, pattern: &Pattern, pieces: &mut Vec<Piece>) {
    match pattern {
        Pattern::Word(word) => pieces.push(Piece(&[], word)),
        Pattern::Slot(_, kind) => {
            let fitting = match kind {
                SlotKind::Expr | SlotKind::Atom => VALUES,
                SlotKind::String => &["\"text\""],
                SlotKind::Type => &["BYTE"],
                SlotKind::Register => &["REG(A)"],
                _ => NAMES,
            };
            pieces.push(Piece(fitting, fitting[0]));
        }
        Pattern::Sequence(parts) => parts.iter().for_each(|part| write(rng, part, pieces)),
        Pattern::Choice(parts) => {
            let part = rng.choice(parts).unwrap();
            write(rng, part, pieces);
        }
        Pattern::Optional(_) if rng.u8(..3) == 0 => {}
        Pattern::Optional(inner) | Pattern::Repeat(inner, _) | Pattern::Group(_, inner) => {
            write(rng, inner, pieces);
        }
    }
}

fn slots(pattern: &Pattern) -> Vec<&'static str> {
    match pattern {
        Pattern::Word(_) => Vec::new(),
        Pattern::Slot(name, _) => vec![name],
        Pattern::Group(name, inner) => [vec![*name], slots(inner)].concat(),
        Pattern::Sequence(parts) | Pattern::Choice(parts) => parts.iter().flat_map(slots).collect(),
        Pattern::Optional(inner) | Pattern::Repeat(inner, _) => slots(inner),
    }
}

/// The names that the handler asks for. An operand that an error points at is changed for another.
fn questions_of(form: usize, wanted: &BTreeSet<String>, files: &MemoryFiles) -> BTreeSet<String> {
    let (mut rng, mut asked) = (Rng::with_seed(form as u64), BTreeSet::new());
    let (mut pieces, mut around) = (Vec::new(), SURROUNDINGS[0]);
    let (mut failures, mut successes) = (0, 0);
    while failures < MOST_FAILURES
        && successes < MOST_SUCCESSES
        && (successes + failures == 0 || !wanted.is_subset(&asked))
    {
        if pieces.is_empty() {
            write(&mut rng, DIALECT.pattern(form), &mut pieces);
        }
        let target = if FORMS[form].signature.starts_with('=') {
            "result = "
        } else {
            ""
        };
        let named = THINGS
            .iter()
            .filter(|thing| pieces.iter().any(|it| it.1 == thing.0));
        let things: String = named.flat_map(|thing| [thing.1, "\n"]).collect();
        let mut source = [&things, around[0], target].concat();
        let mut places: Vec<Range<usize>> = Vec::new();
        for Piece(_, text) in &pieces {
            places.push(source.len()..source.len() + text.len());
            source.extend([text, " "]);
        }
        let phrase = places[0].start..source.len();
        let files = files.clone().with("main.bas", source + around[1]);
        let analysed = pipeline::analyse("main.bas".as_ref(), &files, &Options::default());
        let questions = take_questions().into_iter();
        asked.extend(
            questions
                .filter(|(span, _)| phrase.contains(&span.range().start))
                .map(|it| it.1),
        );
        let error = analysed.diagnostics.iter().find(|found| found.is_error());
        *(if error.is_some() {
            &mut failures
        } else {
            &mut successes
        }) += 1;
        let blamed = error.and_then(|error| error.span).map(|span| span.range());
        assert!(
            blamed.as_ref().is_none_or(|it| it.start >= things.len()),
            "{error:?}"
        );
        let blamed = places
            .iter()
            .position(|place| Some(place) == blamed.as_ref());
        let operands = (0..pieces.len()).filter(|&at| pieces[at].0.len() > 1);
        let operand = blamed.or_else(|| rng.choice(operands.collect::<Vec<_>>()));
        match operand
            .filter(|_| error.is_some() && rng.u8(..if blamed.is_some() { 40 } else { 6 }) > 0)
        {
            Some(at) => pieces[at].1 = rng.choice(pieces[at].0).unwrap_or(&pieces[at].1),
            None => (pieces, around) = (Vec::new(), rng.choice(SURROUNDINGS).unwrap()),
        }
    }
    asked
}

/// A wrong name leaves its slot unread, and is usually in no signature either. Handlers that
/// several forms share may ask for the slots and words of any of them.
#[test]
fn handlers_read_every_slot_and_ask_for_no_unknown_name() {
    let offered = |form| [slots(DIALECT.pattern(form)), DIALECT.words(form)].concat();
    let known: BTreeSet<&str> = (0..FORMS.len()).flat_map(offered).collect();
    let (files, mut faults) = (files(), Vec::new());
    for (form, about) in FORMS.iter().enumerate() {
        if matches!(about.handler, Handler::Unsupported) {
            continue;
        }
        let wanted = slots(DIALECT.pattern(form)).into_iter();
        let wanted = wanted
            .filter(|slot| !slot.starts_with('_'))
            .map(String::from)
            .collect();
        let asked = questions_of(form, &wanted, &files);
        for slot in wanted.difference(&asked) {
            faults.push(format!("`{slot}` is never read: {}", about.signature));
        }
        for name in asked
            .iter()
            .flat_map(|name| name.split(' '))
            .filter(|name| !known.contains(name))
        {
            faults.push(format!("`{name}` is in no signature: {}", about.signature));
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}
