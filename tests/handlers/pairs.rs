//! Runs two statements together, one in the program and one that cuts in, against the two run apart.

use std::io::Cursor;

use ugb64::MemoryFiles;

use crate::support::{LEVELS, Level, Machine, Program, try_compile};

const STATEMENTS: &str = include_str!("statements.txt");
const QUICK_SEEDS: std::ops::Range<u64> = 0..48;
/// How often the second statement runs.
const TURNS: u32 = 40;

/// The program reads how often to run its own statement from here, where 0 means together.
const COUNT: u16 = 0x6000;
const RESULTS: std::ops::Range<u16> = 0x6002..0x600A;
const IS_DONE: u16 = 0x600A;

const SCREENS: [(&str, &str); 3] = [
    ("text", ""),
    ("hires", "BITMAP ENABLE (320, 200, 2)"),
    ("multicolour", "BITMAP ENABLE (160, 200, 16)"),
];

const VARIABLES: &str = "DIM v@ AS LONG, w@ AS INTEGER, f@ AS FLOAT, n@ AS NUMBER, p@ AS PATH, i@ AS BYTE, j@ AS INTEGER, d@ AS VECTOR";

/// What a pair needs if it has the word.
const SET_UP: [(&str, &str); 12] = [
    ("tiles", "tiles = LOAD TILES(\"art.png\")"),
    ("list_", "DIM list_a(20), list_b(20)"),
    ("bits(", "DIM bits(8) AS BIT"),
    ("READ", "DATA 3, 500, 70, 11, 1300, 17, 19"),
    ("bit_", "bit_a = 1: bit_b = 2"),
    (
        " s_",
        "s_a = SPRITE(NEW IMAGE(24, 21)): s_b = SPRITE(NEW IMAGE(24, 21))",
    ),
    (
        "art",
        "art := LOAD IMAGE(\"art.png\"): other := LOAD IMAGE(\"art.png\") FLIP X",
    ),
    ("packed", "packed := LOAD IMAGE(\"art.png\") COMPRESSED"),
    (
        "frames",
        "frames := LOAD IMAGES(\"art.png\") FRAME SIZE (8, 8)",
    ),
    (
        "copy_",
        "copy_a := NEW IMAGE(16, 16): copy_b := NEW IMAGE(16, 16)",
    ),
    ("toggle", "BLIT toggle AS ( SOURCE XOR DESTINATION )"),
    (
        "stencil",
        "BLIT stencil AS ( ( DESTINATION AND ( INVERSE SOURCE 2 ) ) OR SOURCE 1 )",
    ),
];

#[derive(Clone, Copy, Debug, PartialEq)]
enum Way {
    Timer,
    Raster,
    Copper,
    Task,
    /// Both call one procedure, the second from a timer.
    Procedure,
}

#[derive(Debug)]
struct Pair {
    screen: &'static str,
    first: &'static str,
    second: &'static str,
    way: Way,
    level: Level,
}

fn statements_for(screen: &str) -> Vec<&'static str> {
    let mut is_wanted = false;
    let lines = STATEMENTS.lines().filter(|line| {
        if line.starts_with('[') {
            is_wanted = *line == "[any]" || line.contains(screen);
        }
        is_wanted && !line.is_empty() && !line.starts_with('[')
    });
    lines.collect()
}

impl Pair {
    fn from_seed(seed: u64) -> Self {
        let mut random = fastrand::Rng::with_seed(seed);
        let (name, screen) = SCREENS[random.usize(..SCREENS.len())];
        let statements = statements_for(name);
        loop {
            let ways = [
                Way::Timer,
                Way::Copper,
                Way::Raster,
                Way::Task,
                Way::Procedure,
            ];
            let way = ways[random.usize(..ways.len())];
            let at = random.usize(..statements.len());
            // Neighbours in the list share the most.
            let other = match random.u8(..3) {
                _ if way == Way::Procedure => at,
                0 => at,
                1 => (at + random.usize(..7)).saturating_sub(3) % statements.len(),
                _ => random.usize(..statements.len()),
            };
            let (first, second) = (statements[at], statements[other]);
            // A task takes its turn between statements, and what it leaves set stays so.
            let draws = first != second && !statements_for("none").contains(&second);
            let is_unfit = second.contains(" | ")
                || first.starts_with('!') && draws
                || way == Way::Task && first.contains(" | ")
                || way == Way::Procedure && first.contains("_@");
            if !is_unfit {
                let level = LEVELS[[0, 0, 1, 2][random.usize(..4)]];
                return Pair {
                    screen,
                    first,
                    second,
                    way,
                    level,
                };
            }
        }
    }

    fn source(&self) -> String {
        let (once, first) = self.first.split_once(" | ").unwrap_or(("", self.first));
        let both = format!("{first}{}", self.second);
        let needed = SET_UP.iter().filter(|(word, _)| both.contains(word));
        let set_up: String = needed.flat_map(|(_, line)| [line, "\n"]).collect();
        let [variables_a, variables_b] = ["a", "b"].map(|side| VARIABLES.replace('@', side));
        let [mut a, mut b] = [(first, "a"), (self.second, "b")].map(|(it, side)| code(it, side));
        let mut procedure = String::new();
        if self.way == Way::Procedure {
            let (variables, body) = (VARIABLES.replace('@', "p"), code(first, "p"));
            procedure = format!(
                "PROCEDURE both[xp, cp, kp, last AS LONG]\n{variables}\nvp = last\n{body}\nRETURN vp\nEND PROC"
            );
            [a, b] = ["a", "b"].map(|side| "v@ = both[x@, c@, k@, v@]".replace('@', side));
        }
        // The handler comes back soon after it ends, at a moment that varies.
        let again = format!("IF turns < {TURNS} THEN");
        let (start, turn, other) = match self.way {
            Way::Timer | Way::Procedure => (
                "EVERY 1 TICKS GOSUB cut_in: EVERY ON",
                "",
                format!(
                    "cut_in: GOSUB second\nPOKE $DC05, 76\n{again} EVERY ON: POKE $DC05, 10 + (turns AND 15): \
                     POKE $DC0E, $11: ignored = PEEK($DC0D)\nRETURN"
                ),
            ),
            Way::Raster => (
                "RASTER AT 100 WITH cut_in",
                "",
                format!(
                    "cut_in: {again} GOSUB second\n\
                     NEXT RASTER AT (RASTER LINE + 50 + turns) AND 255 WITH cut_in"
                ),
            ),
            Way::Copper => (
                "COPPER USE \"list\"",
                "",
                format!(
                    "BEGIN COPPER \"list\"\n{again} GOSUB second\nCOPPER WAIT LINE 200\nEND COPPER"
                ),
            ),
            Way::Task => ("SPAWN task_b", "RUN PARALLEL", String::new()),
        };
        if self.way == Way::Task {
            procedure = format!(
                "PARALLEL PROCEDURE task_b\nWHILE turns < {TURNS}\nFORBID\n{b}\nALLOW\nINC turns\nWEND\nEND PROC"
            );
        }
        let (screen, results) = (self.screen, RESULTS.start);
        format!(
            "DEFINE NUMBER BYTES 10\nGLOBAL \"*a\", \"*b\", \"*b$\", turns, art, other, packed, frames, tiles, bits\n\
             {screen}\nCLS\n{variables_a}\n{variables_b}\nDIM turns AS BYTE\n{set_up}{procedure}\n\
             xa = 0: ca = 0: ka = 2: xb = 80: cb = 10: kb = 5\n\
             count = PEEKW({COUNT}): done = 0\n{once}\n\
             IF count = 0 THEN {start}\n\
             REPEAT\n{a}\nINC done\n{turn}\nUNTIL done = count OR turns = {TURNS}\n\
             WHILE turns < {TURNS}: GOSUB second: WEND\n\
             POKEW {COUNT}, done: POKED {results}, va: POKED {results} + 4, vb: POKE {IS_DONE}, 1\n\
             HALT\nsecond:\n{b}\nINC turns\nRETURN\n{other}\n"
        )
    }

    fn check(&self) -> Result<(), String> {
        let files = MemoryFiles::default().with("art.png", art());
        let program = try_compile(&self.source(), files, self.level)?;
        let together = run(&program, 0)?;
        let apart = run(&program, together.peek_word(COUNT))?;
        let results = |c64: &Machine| Vec::from_iter(RESULTS.map(|at| c64.peek(at)));
        if results(&together) != results(&apart) {
            let (together, apart) = (results(&together), results(&apart));
            return Err(format!("the results are {together:?}, and apart {apart:?}"));
        }
        match together.pixels() == apart.pixels() {
            true => Ok(()),
            false => Err("the pictures differ".into()),
        }
    }
}

/// A string result is folded into the number.
fn code(statement: &str, side: &str) -> String {
    let fold = "\nFOR i@ = 1 TO LEN(t@$): v@ = v@ + v@ + ASC(MID(t@$, i@, 1)): NEXT";
    let fold = if statement.contains("t@$") { fold } else { "" };
    format!("{}{fold}", statement.trim_start_matches('!')).replace('@', side)
}

fn run(program: &Program, count: u16) -> Result<Machine, String> {
    let mut c64 = program.start();
    let [low, high] = count.to_le_bytes();
    for (address, value) in [(COUNT, low), (COUNT + 1, high), (IS_DONE, 0)] {
        c64.poke(address, value);
    }
    while c64.peek(IS_DONE) != 1 && c64.frame() < 3000 {
        c64.run_frames(2).map_err(|error| error.to_string())?;
    }
    c64.run_frames(1).map_err(|error| error.to_string())?;
    match c64.peek(IS_DONE) {
        1 => Ok(c64),
        _ => Err(format!("with a count of {count}, it does not finish")),
    }
}

/// 16 by 16 pixels in black and white, with no symmetry.
fn art() -> Vec<u8> {
    let pixel = |x: u32, y: u32| image::Luma([255 * u8::from((x * x + 3 * y + x * y) % 5 < 2)]);
    let mut file = Cursor::new(Vec::new());
    image::GrayImage::from_fn(16, 16, pixel)
        .write_to(&mut file, image::ImageFormat::Png)
        .unwrap();
    file.into_inner()
}

fn check_all(pairs: impl Iterator<Item = (u64, Pair)>) {
    let mut faults = Vec::new();
    for (number, pair) in pairs {
        if let Err(fault) = pair.check() {
            let path = format!("{}/pair-{number}.bas", env!("CARGO_TARGET_TMPDIR"));
            std::fs::write(&path, pair.source()).unwrap();
            faults.push(format!("{path}: {fault}\n{pair:?}"));
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n\n"));
}

#[test]
fn two_statements_do_together_what_they_do_apart() {
    let seeds = std::env::var("UGB64_PAIRS").map_or(QUICK_SEEDS, |range| {
        let (first, last) = range.split_once("..").expect("UGB64_PAIRS is like 0..500");
        first.parse().unwrap()..last.parse().unwrap()
    });
    check_all(seeds.map(|seed| (seed, Pair::from_seed(seed))));
}

#[test]
#[ignore = "slow"]
fn each_statement_can_interrupt_itself() {
    let mut pairs = Vec::new();
    for (name, screen) in SCREENS {
        let is_new = |it: &&str| name == "text" || !statements_for("none").contains(it);
        for first in statements_for(name).into_iter().filter(is_new) {
            let ways = [Way::Timer, Way::Procedure].into_iter();
            let ways = ways.filter(|&way| way == Way::Timer || !first.contains("_@"));
            pairs.extend(ways.filter(|_| !first.contains(" | ")).map(|way| Pair {
                screen,
                first,
                second: first,
                way,
                level: Level::Speed,
            }));
        }
    }
    check_all((1_000_000..).zip(pairs));
}
