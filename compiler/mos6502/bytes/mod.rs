//! Lowers the IR to bytes, in an order that suits the 6502. One file a pass.

mod addressing;
mod bit_tests;
pub mod conventions;
mod count_down;
mod counted_loop;
mod double_loops;
mod loop_tests;
mod range_tests;
mod rematerialise;
mod scaled_tests;
mod schedule;
mod seldom_used;
mod sink;
mod split;
mod strength_reduce;
mod sum;
mod unused_signs;

use std::collections::BTreeSet;

use crate::abi;
use crate::ir::{Function, observer};
use crate::opt::analysis::{Effects, Liveness, Ranges, estimate_frequencies};
use crate::opt::{self, Optimisation, PassManager};

/// What lowering has learnt about the program.
pub struct Facts {
    pub effects: Effects,
    pub liveness: Liveness,
    /// The runtime's flags that the code asks for.
    pub flags: Vec<abi::Symbol>,
    /// The constant addresses that the program reads or writes.
    pub fixed_addresses: BTreeSet<u16>,
}

pub fn lower(passes: &mut PassManager) -> Facts {
    let goal = passes.goal;
    let (optimising, for_speed) = (goal != Optimisation::Off, goal == Optimisation::Speed);
    if optimising {
        passes.run("hoist", |program| opt::hoist::run(program, goal));
        passes.run_on_functions("range_tests", range_tests::run);
    }
    let ranges = &analyse(passes);
    let fixed_addresses = passes.run("addressing", |program| addressing::run(program, ranges));
    if for_speed {
        passes.run("loop_tests", |program| loop_tests::run(program, ranges));
    }
    if optimising {
        opt::fold_and_clean_up(passes);
        passes.run("scaled_tests", |program| scaled_tests::run(program, ranges));
        passes.run("hoist", |program| opt::hoist::run(program, goal));
        opt::fold_and_clean_up(passes);
        passes.run_on_functions("sink", sink::run);
        passes.run("unused_signs", |program| unused_signs::run(program, ranges));
    }
    let ranges = &analyse(passes);
    let mut flags = passes.run("split", |program| split::run(program, ranges, goal));
    opt::clean_up(passes);
    if optimising {
        flags.extend(seldom_used::flags(&passes.program));
        passes.run("dead_stores", |program| {
            opt::dead_stores::run(program, false)
        });
        passes.run_on_functions("bit_tests", bit_tests::run);
    }
    opt::clean_up(passes);
    passes.run("dead_code", opt::dead_code::run);
    if for_speed {
        passes.run_on_functions("strength_reduce", strength_reduce::run);
        passes.run_on_functions("rematerialise", rematerialise::run);
        passes.run_on_functions("double_loops", double_loops::run);
    }
    if optimising {
        passes.run_on_functions("count_down", count_down::run);
        opt::clean_up(passes);
    }
    passes.run_on_functions("compact", Function::compact);
    let effects = Effects::new(&passes.program);
    let liveness = Liveness::new(&passes.program, &effects);
    observer::locate(&mut passes.program);
    passes.run("conventions", conventions::run);
    passes.run_on_functions("schedule", schedule::run);
    Facts {
        effects,
        liveness,
        flags,
        fixed_addresses,
    }
}

fn analyse(PassManager { program, goal, .. }: &mut PassManager) -> Ranges {
    let effects = Effects::new(program);
    estimate_frequencies(program, &effects);
    match goal {
        Optimisation::Off => Ranges::unknown(program),
        _ => Ranges::new(program),
    }
}
