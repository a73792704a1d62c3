//! The kernels under `bench/`: their results are right, and their cycles and bytes are on record.

use std::fs;
use std::path::Path;

use ugb64::internal::emulator::Machine;

use crate::support::expected::{check_shown, compare_text};
use crate::support::{
    DEFAULT_LEVEL, LEVELS, Level, case_name, is_chosen, root, sources_under, try_compile_file,
};

const LONGEST_RUN: u64 = 20_000;
const FRAMES_TO_PRINT: u64 = 50;

/// A kernel's cycles between its marks, and the bytes of its PRG.
fn measure(source: &Path, level: Level) -> Result<(u64, usize), String> {
    let program = try_compile_file(source, level)?;
    let c64 = check_shown(source, |setup| {
        let run = Machine::with_setup(&program.prg, setup).and_then(|mut c64| {
            c64.run_timed(LONGEST_RUN)?;
            c64.run_frames(FRAMES_TO_PRINT).map(|()| c64)
        });
        run.map_err(|error| error.to_string())
    })?;
    Ok((c64.marks()[1] - c64.marks()[0], program.prg.len()))
}

/// One row for each kernel: its name, cycles and bytes.
fn measure_all(level: Level) -> Vec<String> {
    let (mut rows, mut failures) = (Vec::new(), Vec::new());
    for source in sources_under(&root().join("tests/bench"))
        .iter()
        .filter(|source| is_chosen(source))
    {
        let name = case_name(source);
        match measure(source, level) {
            Ok((cycles, bytes)) => rows.push(format!("{name}\t{cycles}\t{bytes}")),
            Err(fault) => failures.push(format!("FAIL {name}: {fault}")),
        }
    }
    println!("at {level:?}:\n{}", rows.join("\n"));
    assert!(failures.is_empty(), "at {level:?}\n{}", failures.join("\n"));
    rows
}

#[test]
fn figures_are_those_on_record() {
    let path = root().join("tests/bench/figures.tsv");
    let figures = format!(
        "kernel\tcycles\tbytes\n{}\n",
        measure_all(DEFAULT_LEVEL).join("\n")
    );
    if std::env::var_os("UGB64_CASE").is_some() {
        return;
    }
    if std::env::var_os("UGB64_UPDATE").is_some() {
        fs::write(&path, &figures).unwrap();
    }
    if let Err(rows) = compare_text(&figures, &fs::read_to_string(path).unwrap_or_default()) {
        panic!(
            "the figures have changed; if that is meant, record them with UGB64_UPDATE=1\n{rows}"
        );
    }
}

#[test]
fn the_outliers_on_record_are_within_their_budgets() {
    let read = |name| fs::read_to_string(root().join("tests/bench").join(name)).unwrap();
    let figures = read("figures.tsv");
    for row in read("outliers/budgets.tsv").lines().skip(1) {
        let (name, budget) = row.split_once('\t').unwrap();
        let (_, after) = figures.split_once(&format!("outliers/{name}\t")).unwrap();
        let cycles: u64 = after.split('\t').next().unwrap().parse().unwrap();
        assert!(cycles <= budget.parse().unwrap(), "{name} takes {cycles}");
    }
}

#[test]
fn results_are_right_at_the_other_levels() {
    for level in LEVELS.into_iter().filter(|&level| level != DEFAULT_LEVEL) {
        measure_all(level);
    }
}
