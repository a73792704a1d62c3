//! What the debugger shows of a random program is what the evaluator has in its memory.

use ugb64::internal::debug::{Debugging, Event, Expression, Motion, Value as Shown};

use super::evaluate::{self, Memory, Value};
use super::program::{OUTPUT_REGISTER, Program, Storage};
use super::{generate, print, seeds};
use crate::support::debugger::Debugger;

/// Each element of each variable that the source declares, by an expression that names it.
fn elements<'m>(program: &Program, memory: &'m Memory) -> Vec<(String, &'m Value)> {
    let mut all = Vec::new();
    for (index, variable) in program.variables.iter().enumerate() {
        let (named, field) = match variable.storage {
            Storage::Field(first) => (first, format!(".f{index}")),
            _ => (index, String::new()),
        };
        let scope = if variable.owner.is_some() { 'v' } else { 'g' };
        for (mut position, value) in memory[index].iter().enumerate() {
            let mut indices = Vec::new();
            for size in variable.dimensions.iter().rev() {
                indices.insert(0, (position % size).to_string());
                position /= size;
            }
            let indices = match indices.is_empty() {
                true => String::new(),
                false => format!("({})", indices.join(", ")),
            };
            all.push((format!("{scope}{named}{indices}{field}"), value));
        }
    }
    all
}

/// Gives the number of values that it has compared.
fn compare(seed: u64, debugging: Debugging) -> usize {
    let program = generate::generate(seed);
    let Ok(snapshots) = evaluate::snapshots(&program) else {
        return 0;
    };
    let source = print::source_text(&program);
    let mut debugger = Debugger::new(&source, debugging);
    let (poke, mut is_in_reporter) = (format!("POKE $D4{OUTPUT_REGISTER:02X}"), false);
    for (line, text) in (1..).zip(source.lines().map(str::trim)) {
        is_in_reporter |= text.starts_with("PROCEDURE s");
        is_in_reporter &= text != "END PROC";
        if !is_in_reporter
            && ["show[", "spell[", &poke]
                .iter()
                .any(|it| text.starts_with(it))
        {
            // One that can never run is refused; if it did run, the values would be out of step.
            _ = debugger.break_at(line, None);
        }
    }
    let (mut compared, mut expressions) = (0, Vec::new());
    for memory in &snapshots {
        let events = debugger.go(Motion::Continue);
        let place = format!("seed {seed}, {debugging:?}, {events:?}");
        assert!(
            matches!(events[..], [Event::Breakpoint(_)]),
            "{place}\n{source}"
        );
        let (view, elements) = (debugger.0.innermost_view(), elements(&program, memory));
        if expressions.is_empty() {
            expressions.extend(elements.iter().map(|it| Expression::parse(&it.0).unwrap()));
        }
        for ((name, value), expression) in elements.iter().zip(&expressions) {
            let wanted = match value {
                Value::Number(number, _) => Shown::Integer(*number),
                Value::Text(text) => Shown::Text(text.clone()),
            };
            match view.value(expression) {
                Err(why) if why.starts_with("there is no variable") => continue,
                shown => assert_eq!(shown, Ok(wanted), "{name} at {place}\n{source}"),
            }
            compared += 1;
        }
    }
    compared
}

#[test]
fn values_at_breakpoints_are_the_evaluators() {
    let some = seeds()
        .step_by(4)
        .zip([Debugging::Read, Debugging::Write].repeat(1 << 16));
    let compared: usize = some.map(|(seed, debugging)| compare(seed, debugging)).sum();
    println!("{compared} values");
    assert!(compared > 5_000, "only {compared} values");
}

#[test]
fn a_change_is_laid_to_the_statement_that_makes_it() {
    let mut changes = 0;
    for seed in seeds().step_by(10) {
        let program = generate::generate(seed);
        let source = print::source_text(&program);
        let mut debugger = Debugger::new(&source, Debugging::Read);
        let globals = debugger.0.program.variables_of(None);
        debugger.0.watch(&globals);
        debugger.go(Motion::Entry);
        for _ in 0..200 {
            let under_way = debugger.0.threads().remove(0).frames;
            let events = debugger.go(Motion::StepIn);
            for event in &events {
                if let Event::Changed(change) = event {
                    let is_it = under_way
                        .iter()
                        .any(|it| Some(it.statement) == change.statement);
                    assert!(is_it, "seed {seed}: {change:?} in {under_way:?}\n{source}");
                    changes += 1;
                }
            }
            if events.contains(&Event::Ended) {
                break;
            }
        }
    }
    assert!(changes > 100, "only {changes} changes");
}
