//! Holds the optimiser to the interpreter, on every conformance case and kernel that loads no file.

use std::fs;
use std::path::{Path, PathBuf};

use crate::ir::Program;
use crate::ir::interpret::{Event, interpret};
use crate::opt::{self, Optimisation, PassManager};
use crate::source::Observer;
use crate::{MemoryFiles, Options, expand, lower, pipeline};

const STEPS: usize = 200_000;

fn lowered(source: &[u8]) -> Option<Program> {
    let files = MemoryFiles::default().with("main.bas", source);
    let analysed = pipeline::analyse(Path::new("main.bas"), &files, &Options::default());
    let is_sound = !analysed
        .diagnostics
        .iter()
        .any(|diagnostic| diagnostic.is_error());
    let mut program = analysed.output.filter(|_| is_sound)?.program;
    for pass in expand::PASSES {
        (pass.run)(&mut program);
    }
    Some(lower::lower(&program).unwrap())
}

fn optimise(program: Program) -> Program {
    let mut observer = Observer::default();
    let mut passes = PassManager::new(program, Optimisation::Speed, &mut observer);
    opt::prepare(&mut passes);
    opt::pursue_goal(&mut passes);
    passes.program
}

fn optimised(source: &str) -> Program {
    optimise(lowered(source.as_bytes()).unwrap())
}

fn sources() -> Vec<PathBuf> {
    let entries = |folder: PathBuf| {
        fs::read_dir(folder)
            .into_iter()
            .flatten()
            .map(|entry| entry.unwrap().path())
    };
    let tests = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests");
    let files = ["conformance", "bench"]
        .into_iter()
        .flat_map(|suite| entries(tests.join(suite)))
        .flat_map(entries);
    files
        .filter(|path| path.extension().is_some_and(|extension| extension == "bas"))
        .collect()
}

#[test]
fn optimised_programs_do_what_the_originals_do() {
    let mut compared = 0;
    for path in sources() {
        let Some(program) = lowered(&fs::read(&path).unwrap()) else {
            continue;
        };
        let mut before = interpret(&program, STEPS);
        before.events.truncate(before.defined.unwrap_or(usize::MAX));
        let mut after = interpret(&optimise(program), STEPS);
        after.events.truncate(before.events.len());
        assert!(before.events == after.events, "{}", path.display());
        compared += 1;
    }
    assert!(compared > 150, "only {compared} programs");
}

#[test]
fn the_interpreter_follows_calls_loops_and_arrays() {
    let source = "DIM t(4)\nFOR i=0 TO 3: GOSUB square: NEXT\nPOKE 2,t(2)+t(3)\nEND\nsquare:\nt(i)=i*i\nRETURN";
    let run = interpret(&lowered(source.as_bytes()).unwrap(), STEPS);
    assert_eq!(
        run.events[0],
        Event::Poke {
            address: 2,
            byte: 13
        }
    );
    assert_eq!(run.events.last(), Some(&Event::End));
}

#[test]
fn calls_with_constant_arguments_fold_away() {
    let program =
        optimised("PROCEDURE twice[n]\nRETURN n+n\nEND PROC\nx=twice[10]\nIF x>5 THEN POKE 2,x+1");
    assert_eq!(
        program.to_string().trim(),
        "function main.0\nb0:\n    poke 2, 21\n    halt"
    );
}

#[test]
fn ranges_decide_branches_across_procedures() {
    let source = "GLOBAL x\nPROCEDURE move\nINC x\nIF x>39 THEN x=0\nEND PROC\nDO\nmove[]\nPOKE 2,x\nIF PEEK(3) THEN move[]\nIF x>39 OR x<0 THEN POKE 4,99\nLOOP";
    let text = optimised(source).to_string();
    assert!(
        text.contains("poke 2") && !text.contains("poke 4"),
        "{text}"
    );
}
