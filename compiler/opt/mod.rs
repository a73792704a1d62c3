//! The optimiser: one file a pass, in the order that `prepare` and `pursue_goal` give.

mod algebra;
pub mod analysis;
mod branches;
mod choices;
pub mod dead_code;
pub mod dead_stores;
mod flags;
mod fold;
pub mod hoist;
mod inline;
mod manager;
mod narrow;
mod promote;
mod scalars;
mod unroll;

pub use manager::PassManager;

use crate::ir::{Function, Program};

/// What the optimiser and the back end aim for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Optimisation {
    /// No optimisation: `-O0`.
    Off,
    /// The fewest bytes: `-Os`.
    Size,
    /// The fewest cycles where the code is hot, and the fewest bytes elsewhere.
    #[default]
    Speed,
}

/// The bytes that passes may still add in return for speed.
pub struct Budget(usize);

impl Budget {
    /// Small programs can afford to double; large ones need their memory.
    fn for_program(program: &Program) -> Self {
        Self(700 + analysis::program_size(program) / 20)
    }

    fn spend(&mut self, bytes: usize) -> bool {
        let left = self.0.checked_sub(bytes);
        self.0 = left.unwrap_or(self.0);
        left.is_some()
    }
}

/// Hot calls within hot calls are inlined to this depth.
const INLINING_ROUNDS: usize = 3;

/// The passes that are the same for speed and for size.
pub fn prepare(passes: &mut PassManager) {
    if passes.goal == Optimisation::Off {
        return;
    }
    simplify(passes);
    passes.run("inline", inline::where_smaller);
    passes.run("scalars", scalars::run);
    simplify(passes);
}

pub fn pursue_goal(passes: &mut PassManager) {
    if passes.goal == Optimisation::Off {
        return;
    }
    if passes.goal == Optimisation::Speed {
        let budget = &mut Budget::for_program(&passes.program);
        for _ in 0..INLINING_ROUNDS {
            if !passes.run("inline_hot", |program| inline::where_hot(program, budget)) {
                break;
            }
            simplify(passes);
        }
        passes.run("narrow", narrow::run);
        fold_and_clean_up(passes);
        if passes.run("unroll", |program| unroll::run(program, budget)) {
            simplify(passes);
        }
    }
    passes.run_on_functions("flags", flags::run);
    clean_up(passes);
    passes.run_on_functions("choices", choices::run);
    passes.run("narrow", narrow::run);
    fold_and_clean_up(passes);
    passes.run("inline", inline::where_smaller);
    simplify(passes);
}

fn simplify(passes: &mut PassManager) {
    clean_up(passes);
    passes.run("promote", promote::run);
    fold_and_clean_up(passes);
    passes.run("dead_stores", |program| dead_stores::run(program, true));
    fold_and_clean_up(passes);
    passes.run_on_functions("compact", Function::compact);
}

pub fn fold_and_clean_up(passes: &mut PassManager) {
    clean_up(passes);
    passes.run("fold", fold::run);
    clean_up(passes);
}

/// This suits every level of the IR.
pub fn clean_up(passes: &mut PassManager) {
    passes.run("dead_code", dead_code::run);
    passes.run_on_functions("branches", branches::run);
}
