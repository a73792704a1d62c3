//! Random programs, compiled at every level and compared with an evaluator of their own.

mod arithmetic;
mod debugger;
mod evaluate;
mod expressions;
mod generate;
mod loops;
mod print;
mod program;
mod rules;
mod shrink;
mod statements;

use std::ops::Range;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;

use program::{OUTPUT_REGISTER, Program};
use ugb64::MemoryFiles;

use crate::support::{self, LEVELS, Level, Machine};

const QUICK_SEEDS: Range<u64> = 0..100;
const LONGEST_RUN: u64 = 20_000;
const MOST_FAILURES: usize = 6;

/// How a program failed. Shrinking keeps the `kind` and lets the `detail` change.
struct Failure {
    kind: String,
    detail: String,
}

/// Runs a program up to its mark, and gives the bytes it reported.
fn reported(mut c64: Machine) -> Result<Vec<u8>, String> {
    c64.run_until(LONGEST_RUN, |c64| !c64.marks().is_empty())
        .map_err(|error| error.to_string())?;
    let reports = c64
        .sid_writes()
        .iter()
        .filter(|write| write.register == OUTPUT_REGISTER);
    Ok(reports.map(|write| write.value).collect())
}

/// None if the program behaves, or has no defined meaning.
fn failure(program: &Program, level: Level) -> Option<Failure> {
    let wanted = evaluate::evaluate(program).ok()?;
    let source = print::source_text(program);
    let fail = |kind: &str, detail| {
        Some(Failure {
            kind: kind.to_owned(),
            detail,
        })
    };
    let compile = || support::try_compile(&source, MemoryFiles::default(), level);
    let compiled = match catch_unwind(AssertUnwindSafe(compile)) {
        Ok(Ok(compiled)) => compiled,
        Ok(Err(said)) => {
            return fail(
                said.lines().find(|line| line.starts_with("error"))?,
                said.clone(),
            );
        }
        Err(panic) => {
            let message = panic
                .downcast_ref::<String>()
                .map(String::as_str)
                .or(panic.downcast_ref().copied());
            return fail(
                "the compiler panics",
                message.unwrap_or_default().to_owned(),
            );
        }
    };
    match reported(compiled.start()) {
        Ok(got) if got == wanted => None,
        Ok(got) => {
            let same = got
                .iter()
                .zip(&wanted)
                .take_while(|(got, wanted)| got == wanted)
                .count();
            let [got, wanted] = [got, wanted]
                .map(|bytes| Vec::from_iter(bytes.into_iter().skip(same / 4 * 4).take(12)));
            fail(
                "it runs wrongly",
                format!(
                    "from byte {} it reports {got:?}, not {wanted:?}",
                    same / 4 * 4
                ),
            )
        }
        Err(why) => fail("it runs wrongly", why),
    }
}

/// The smallest failing form of a seed's program, headed by what goes wrong.
fn check(seed: u64) -> Option<String> {
    let program = generate::generate(seed);
    let (level, Failure { kind, .. }) = LEVELS
        .into_iter()
        .rev()
        .find_map(|level| Some((level, failure(&program, level)?)))?;
    let program = shrink::shrink(program, |smaller| {
        failure(smaller, level).is_some_and(|failure| failure.kind == kind)
    });
    let levels: Vec<_> = LEVELS
        .into_iter()
        .filter(|&level| failure(&program, level).is_some())
        .collect();
    let detail = failure(&program, level)?.detail.replace('\n', "\n' ");
    let report = format!(
        "' seed {seed} at {levels:?}: {kind}: {detail}\n{}",
        print::source_text(&program)
    );
    std::fs::write(
        Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("seed-{seed}.bas")),
        &report,
    )
    .unwrap();
    Some(report)
}

/// `UGB64_SEEDS=100..20100` chooses other seeds.
fn seeds() -> Range<u64> {
    let Ok(range) = std::env::var("UGB64_SEEDS") else {
        return QUICK_SEEDS;
    };
    let (first, end) = range.split_once("..").expect("UGB64_SEEDS is FIRST..END");
    first.parse().unwrap()..end.parse().unwrap()
}

#[test]
fn programs_do_what_the_evaluator_says() {
    let failures: Vec<_> = seeds().filter_map(check).take(MOST_FAILURES).collect();
    assert!(failures.is_empty(), "\n{}", failures.join("\n"));
}

#[test]
fn shrinking_leaves_only_what_a_failure_needs() {
    let has_loop = |program: &Program| {
        evaluate::evaluate(program).is_ok() && print::source_text(program).contains("WEND")
    };
    let program = QUICK_SEEDS.map(generate::generate).find(has_loop).unwrap();
    let before = program.statements().len();
    let source = print::source_text(&shrink::shrink(program, has_loop));
    assert!(
        before > 15 && source.lines().count() < 10,
        "{before} statements became\n{source}"
    );
}
