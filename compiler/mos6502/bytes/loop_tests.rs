//! Recasts comparisons of what a loop changes with what it does not, into forms that the 6502 does quickly.
//! The sums that this adds then leave the loop.

use cranelift_entity::SecondaryMap;

use crate::ir::{Binary, Block, Condition, ExitKind, Function, Op, Program, Value};
use crate::opt::analysis::{FunctionRanges, Interval, Ranges};

/// A branch on `changing < bound`, or if it is `inclusive`, on `changing <= bound`.
struct Test {
    block: Block,
    condition: Condition,
    changing: Value,
    bound: Value,
    inclusive: bool,
}

/// A header's parameter that goes up by 1 from no higher than a test's bound, and so cannot pass it.
struct Counter {
    header: Block,
    position: usize,
    range: Interval,
    /// The test comes just before the increment, and may as well come after it.
    is_tested_early: bool,
}

pub fn run(program: &mut Program, ranges: &Ranges) {
    for (id, function) in &mut program.functions {
        let (ranges, homes) = (&ranges.of[id], function.definitions());
        let tests = ranges
            .cfg
            .order
            .iter()
            .filter_map(|&block| find_test(function, ranges, &homes, block));
        let found: Vec<(Option<Counter>, Test)> = tests
            .map(|test| (find_counter(function, ranges, &test), test))
            .collect();
        for (counter, test) in found {
            recast(function, ranges, &test, counter);
        }
    }
}

fn find_test(
    function: &Function,
    ranges: &FunctionRanges,
    homes: &SecondaryMap<Value, Block>,
    block: Block,
) -> Option<Test> {
    let (exit, index) = (&function.blocks[block].exit, ranges.cfg.loop_of[block]?);
    let ExitKind::Branch(condition @ (Condition::LessSigned | Condition::LessUnsigned)) = exit.kind
    else {
        return None;
    };
    let changes = [0, 1].map(|side| ranges.cfg.in_loop(homes[exit.args[side]], index));
    let inclusive = changes[1];
    let (changing, bound) = (
        exit.args[usize::from(inclusive)],
        exit.args[usize::from(!inclusive)],
    );
    let may_wrap = inclusive
        && ranges
            .at(function, bound, block)
            .reaches_top(condition == Condition::LessSigned);
    (changes[0] != changes[1] && !function.op(bound).is_constant() && !may_wrap).then_some(Test {
        block,
        condition,
        changing,
        bound,
        inclusive,
    })
}

/// What `value` is one more than.
fn before(function: &Function, value: Value) -> Option<Value> {
    let adds_one = function.op(value) == Op::Binary(Binary::Add)
        && function.as_constant(function.arg(value, 1)) == Some(1);
    adds_one.then(|| function.arg(value, 0))
}

fn find_counter(function: &Function, ranges: &FunctionRanges, test: &Test) -> Option<Counter> {
    let cfg = &ranges.cfg;
    let index = cfg.loop_of[test.block]?;
    let (header, counter) = (
        cfg.loops[index].header,
        before(function, test.changing).unwrap_or(test.changing),
    );
    let position = function.blocks[header]
        .parameters
        .iter()
        .position(|&parameter| parameter == counter)?;
    let edges = &function.blocks[test.block].exit.edges;
    let (staying, leaving) = (
        edges[usize::from(test.inclusive)].to,
        edges[usize::from(!test.inclusive)].to,
    );
    let keeps_order = |&(from, edge): &(Block, usize)| {
        let passed = function.blocks[from].exit.edges[edge].args[position];
        match cfg.in_loop(from, index) {
            true => before(function, passed) == Some(counter) && cfg.dominates(test.block, from),
            false => ranges.is_ordered(
                function,
                from,
                test.condition,
                [passed, test.bound],
                test.changing != counter && !test.inclusive,
            ),
        }
    };
    let only_steps = |block: Block| {
        let data = &function.blocks[block];
        data.exit.kind == ExitKind::Jump
            && data.exit.edges[0].to == header
            && data
                .body
                .iter()
                .all(|&value| before(function, value) == Some(counter))
    };
    (!cfg.in_loop(leaving, index) && cfg.predecessors[header].iter().all(keeps_order)).then(|| {
        Counter {
            header,
            position,
            range: ranges.defined(function, counter),
            is_tested_early: test.changing == counter && (staying == header || only_steps(staying)),
        }
    })
}

fn recast(function: &mut Function, ranges: &FunctionRanges, test: &Test, counter: Option<Counter>) {
    let (width, span) = (
        function.width(test.bound),
        function.blocks[test.block].exit.span,
    );
    let plus = |function: &mut Function, value: Value, addend: u32| {
        let addend = function.constant(width, addend);
        function.append(
            test.block,
            Op::Binary(Binary::Add),
            &[value, addend],
            width,
            span,
        )
    };
    let early = u32::from(
        counter
            .as_ref()
            .is_some_and(|counter| counter.is_tested_early),
    );
    let args = [
        plus(function, test.changing, early),
        plus(function, test.bound, early + u32::from(test.inclusive)),
    ];
    let exit = &mut function.blocks[test.block].exit;
    exit.args = args.into();
    if test.inclusive != counter.is_some() {
        exit.edges.swap(0, 1);
    }
    let Some(counter) = counter else {
        return;
    };
    // A test for equality no longer shows the counter's range, so that is stated.
    exit.kind = ExitKind::Branch(Condition::Equal);
    let sources = ranges.cfg.predecessors[counter.header]
        .iter()
        .map(|edge| edge.0);
    for latch in sources.filter(|&from| ranges.cfg.dominates(counter.header, from)) {
        let mut edges = std::mem::take(&mut function.blocks[latch].exit.edges);
        for edge in edges.iter_mut().filter(|edge| edge.to == counter.header) {
            let next = &mut edge.args[counter.position];
            *next = function.append(latch, counter.range.as_op(), &[*next], width, span);
        }
        function.blocks[latch].exit.edges = edges;
    }
}
