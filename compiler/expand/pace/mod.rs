//! Slows a program down to the pace that it has with ugbc, if it asks for that.
//!
//! Each statement first spends what its operations cost there. A shape then spends by its size. Where
//! other data decides, as with a picture, the call is timed, and a multiple of that is spent after it.

mod costs;

use rustc_hash::FxHashMap;

use crate::abi::{Symbol, routine};
use crate::tree::visit::Node;
use crate::tree::{Builder, Emit, Expr, Label, Program, Stmt, StmtKind, Type};

/// What a call of `spend_cycles` takes besides its units, and what each of those takes.
const CYCLES_TO_SPEND: u32 = 26;
const CYCLES_A_UNIT: u32 = 5;

pub fn slow_down(program: &mut Program) {
    if !program.keeps_ugbc_pace {
        return;
    }
    let loops = program.counted_loops.iter();
    let passes = loops.map(|it| (it.again, costs::for_pass(it.index.ty)));
    let pacer = Pacer {
        passes: passes.collect(),
    };
    let code = std::mem::take(&mut program.code);
    Builder::extend(program, |cx| pacer.statements(cx, code));
}

struct Pacer {
    /// What each FOR loop costs on going round, by the label that it then reaches.
    passes: FxHashMap<Label, u32>,
}

impl Pacer {
    fn statements(&self, cx: &mut Builder, code: Vec<Stmt>) {
        let mut owed = 0;
        let mut code = code.into_iter().peekable();
        while let Some(first) = code.next() {
            let mut run = vec![first];
            while let Some(next) = code.next_if(|next| continues(&run[run.len() - 1], next)) {
                run.push(next);
            }
            cx.span = run[0].span;
            let costs = Vec::from_iter(run.iter().map(|it| cost_of(cx.program(), it)));
            owed += costs.iter().map(|it| it.cycles).sum::<u32>();
            if owed >= CYCLES_TO_SPEND || !run.iter().all(is_straight) {
                spend(cx, std::mem::take(&mut owed));
            }
            for (statement, cost) in run.into_iter().zip(costs) {
                if let StmtKind::Label(label) = statement.kind {
                    owed = self.passes.get(&label).copied().unwrap_or(0);
                }
                self.statement(cx, statement, cost.stretch);
            }
        }
        spend(cx, owed);
    }

    fn statement(&self, cx: &mut Builder, statement: Stmt, stretch: f32) {
        if let StmtKind::Later(gap) = statement.kind {
            let code = std::mem::take(&mut cx.program.later[gap]);
            cx.program.later[gap] = cx.capture(|cx| self.statements(cx, code)).0;
        }
        // `pace_stretch` spends 8 cycles, and 10 for each unit, for every 32 that have passed.
        let units = (((stretch - 1.0) * 32.0 - 8.0) / 10.0).round() as u8;
        let start = (units > 0).then(|| cx.keep(Expr::call(routine::PACE_CLOCK, [], Type::Word)));
        let dots = match &statement.kind {
            StmtKind::Runtime(call) => costs::dots(call),
            _ => None,
        };
        cx.append(vec![statement]);
        if let Some(dots) = dots {
            cx.call(routine::PACE_DOTS, [dots]);
        }
        if let Some(start) = start {
            cx.call(routine::PACE_STRETCH, [start, Expr::byte(units)]);
        }
    }
}

/// Whether control can only run through it. Registers and flags pass between lines of assembly.
fn is_straight(statement: &Stmt) -> bool {
    use StmtKind::{If, Keep, Runtime, Stop, Store, While};
    matches!(
        statement.kind,
        Store(..) | Keep(..) | Runtime(_) | If(..) | While(..) | Stop
    )
}

/// Whether two parts of one BASIC statement always run together.
fn continues(last: &Stmt, next: &Stmt) -> bool {
    is_straight(last) && last.span == next.span && !matches!(next.kind, StmtKind::Label(_))
}

fn cost_of(program: &Program, statement: &Stmt) -> costs::Cost {
    let mut total = costs::Cost::default();
    if matches!(statement.kind, StmtKind::Later(_)) {
        return total;
    }
    let mut may_be_timed = is_straight(statement);
    program.walk(Node::Stmt(statement), |node| {
        let cost = costs::of(program, node);
        total.cycles += cost.cycles;
        total.stretch = total.stretch.max(cost.stretch);
        may_be_timed &= match node {
            Node::Stmt(inner) if !is_straight(inner) => false,
            _ => (node.called()).is_none_or(|it| Symbol::from(it).effects().waits.is_none()),
        };
    });
    if !may_be_timed {
        total.stretch = 0.0;
    }
    total
}

fn spend(cx: &mut Builder, cycles: u32) {
    if cycles >= CYCLES_TO_SPEND / 2 {
        let units = cycles.saturating_sub(CYCLES_TO_SPEND) / CYCLES_A_UNIT;
        cx.call(routine::SPEND_CYCLES, [Expr::word(units.min(0xFE00))]);
    }
}
