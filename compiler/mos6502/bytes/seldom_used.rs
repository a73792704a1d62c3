//! Asks for the runtime's smaller and slower routines, where the program hardly uses them.

use cranelift_entity::SecondaryMap;
use rustc_hash::FxHashMap;

use crate::abi::{self, RoutineId, Symbol, routine, symbol};
use crate::ir::{Cfg, ExitKind, FunctionId, Op, Program};
use crate::opt::analysis::Effects;

/// So many calls are over in a moment, either way.
const MOST_CALLS: f32 = 16.0;

/// Each flag, and the routines that it slows.
const FLAGS: [(Symbol, &[RoutineId]); 2] = [
    (
        symbol::LITTLE_TEXT,
        &[routine::CONSOLE_SCROLL_UP.id(), routine::FORMAT_WORD.id()],
    ),
    (symbol::FEW_CLEARS, &[routine::BITMAP_FILL.id()]),
];

pub fn flags(program: &Program) -> Vec<Symbol> {
    let calls = count_calls(program);
    // What assembly calls is not counted, and `--pace ugbc` is fitted to the usual routines.
    if !program.assembly.is_empty() || calls.contains_key(&routine::PACE_STRETCH.id()) {
        return Vec::new();
    }
    let calls_of = |slowed: &[RoutineId]| -> f32 {
        let reaching = calls
            .iter()
            .filter(|&(&from, _)| slowed.iter().any(|&to| abi::reaches(from, to)));
        reaching.map(|(_, count)| count).sum()
    };
    let seldom = FLAGS
        .into_iter()
        .filter(|(_, slowed)| calls_of(slowed) <= MOST_CALLS);
    seldom.map(|(flag, _)| flag).collect()
}

/// However many tests guard a call, it is taken to be made on each pass of the loops around it.
fn count_calls(program: &Program) -> FxHashMap<RoutineId, f32> {
    let mut calls: FxHashMap<RoutineId, f32> = FxHashMap::default();
    let mut entered: SecondaryMap<FunctionId, f32> = SecondaryMap::new();
    for id in Effects::new(program).bottom_up().rev() {
        let function = &program.functions[id];
        let cfg = Cfg::new(function);
        for &block in &cfg.order {
            let headers = cfg.loops_around(block).map(|index| cfg.loops[index].header);
            let frequencies = headers
                .chain([function.start])
                .map(|it| function.blocks[it].frequency);
            let (runs, data) = (
                frequencies.fold(entered[id], f32::max),
                &function.blocks[block],
            );
            for &value in &data.body {
                match function.op(value) {
                    Op::Runtime { routine, .. } => *calls.entry(routine).or_default() += runs,
                    Op::Call(callee) => entered[callee] += runs,
                    _ => {}
                }
            }
            if let ExitKind::TailCall(callee) = data.exit.kind {
                entered[callee] += runs;
            }
        }
    }
    calls
}
