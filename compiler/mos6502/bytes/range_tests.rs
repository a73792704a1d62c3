//! Makes one unsigned comparison of `x < 0 OR x > c`, and of `ABS(x) < c`. Two other
//! bounds stay two comparisons, but lose their signs.

use crate::ir::{Binary, Block, Cfg, Condition, Edge, Exit, ExitKind, Function, Op, Value};
use crate::opt::analysis::Structure;

/// ABS tests its operand, and passes it on or negates it.
const USES_IN_ABS: u32 = 3;

/// A branch on whether a value is below a constant that is not negative.
struct Test {
    value: Value,
    limit: u32,
    signed: bool,
    below: Edge,
    otherwise: Edge,
}

pub fn run(function: &mut Function) {
    let facts = Structure::of(function);
    for &block in &facts.cfg.order {
        let Some(first) = test_of(function, block) else {
            continue;
        };
        if let Some(test) = both_ends(function, &facts.cfg, &first)
            .or_else(|| magnitude(function, &facts, block, &first))
        {
            end_with(function, block, test);
        } else if let Some([upper, lower]) = between(function, &facts.cfg, &first) {
            end_with(function, upper.below.to, lower);
            end_with(function, block, upper);
        }
    }
    function.clear_unreachable();
}

fn end_with(function: &mut Function, block: Block, test: Test) {
    let limit = function.constant(function.width(test.value), test.limit);
    let exit = &mut function.blocks[block].exit;
    *exit = Exit::new(
        ExitKind::Branch(Condition::LessUnsigned),
        &[test.value, limit],
        [test.below, test.otherwise],
        exit.span,
    );
}

/// The test of the same value that this edge, and nothing else, leads straight to.
fn next_test(function: &Function, cfg: &Cfg, first: &Test, edge: &Edge) -> Option<Test> {
    let is_bare = cfg.predecessors[edge.to].len() == 1
        && function.blocks[edge.to].body.is_empty()
        && edge.args.is_empty();
    test_of(function, edge.to).filter(|second| is_bare && second.value == first.value)
}

/// With the upper bound first, negative numbers fail it, and the lower one meets only small numbers.
fn between(function: &Function, cfg: &Cfg, first: &Test) -> Option<[Test; 2]> {
    let sides = [
        (&first.below, &first.otherwise),
        (&first.otherwise, &first.below),
    ];
    sides
        .into_iter()
        .zip([true, false])
        .find_map(|((onward, outside), is_upper)| {
            let second = next_test(function, cfg, first, onward).filter(|_| first.signed)?;
            let (limits, inside, fails) = match is_upper {
                true => ([first.limit, second.limit], second.otherwise, second.below),
                false => ([second.limit, first.limit], second.below, second.otherwise),
            };
            let test = |limit, below: &Edge, otherwise: &Edge| Test {
                value: first.value,
                limit,
                signed: false,
                below: below.clone(),
                otherwise: otherwise.clone(),
            };
            (fails == *outside && (second.signed || !is_upper)).then(|| {
                [
                    test(limits[0], onward, outside),
                    test(limits[1], outside, &inside),
                ]
            })
        })
}

fn test_of(function: &Function, block: Block) -> Option<Test> {
    let exit = &function.blocks[block].exit;
    let ExitKind::Branch(condition @ (Condition::LessSigned | Condition::LessUnsigned)) = exit.kind
    else {
        return None;
    };
    let (side, limit) = match function.as_constant(exit.args[1]) {
        Some(limit) => (0, limit),
        None => (1, function.as_constant(exit.args[0])?.checked_add(1)?),
    };
    (limit <= function.width(exit.args[0]).mask() / 2).then(|| Test {
        value: exit.args[side],
        limit,
        signed: condition == Condition::LessSigned,
        below: exit.edges[side].clone(),
        otherwise: exit.edges[1 - side].clone(),
    })
}

impl Test {
    fn is_of_sign(&self) -> bool {
        self.signed && self.limit == 0
    }
}

/// Without its sign, a negative number is above the limit too.
fn both_ends(function: &Function, cfg: &Cfg, first: &Test) -> Option<Test> {
    let (inside, outside) = match first.is_of_sign() {
        true => (&first.otherwise, &first.below),
        false => (&first.below, &first.otherwise),
    };
    let second = next_test(function, cfg, first, inside)?;
    if first.is_of_sign() {
        return (second.otherwise == *outside).then_some(second);
    }
    (second.is_of_sign() && second.below == *outside).then_some(Test {
        limit: first.limit,
        below: second.otherwise,
        otherwise: second.below,
        ..second
    })
}

/// `ABS(x) < c` is `x + c - 1 < 2 * c - 1`.
fn magnitude(
    function: &mut Function,
    facts: &Structure,
    block: Block,
    sign: &Test,
) -> Option<Test> {
    let (value, join) = (sign.value, sign.otherwise.to);
    let (negating, joined) = (&function.blocks[sign.below.to], &function.blocks[join]);
    let (&[negated], &[size]) = (&negating.body[..], &joined.parameters[..]) else {
        return None;
    };
    let is_absolute = sign.is_of_sign()
        && sign.otherwise.args[..] == [value]
        && function.negates(negated, value)
        && matches!(&negating.exit.edges[..], [edge] if edge.to == join && edge.args[..] == [negated]);
    let is_only_tested = facts.cfg.predecessors[sign.below.to].len() == 1
        && facts.cfg.predecessors[join].len() == 2
        && joined.body.is_empty()
        && facts.uses[size] == 1;
    // The lowest number is its own negation, and so passes a signed test.
    let test = test_of(function, join)
        .filter(|test| is_absolute && is_only_tested && test.value == size && !test.signed)?;
    let reach = test.limit.checked_sub(1)?;
    Some(Test {
        value: plus(function, facts, block, value, reach),
        limit: 2 * reach + 1,
        ..test
    })
}

/// In a difference that nothing else needs, the constant joins the side that the loop does not
/// change, to be hoisted with it.
fn plus(
    function: &mut Function,
    facts: &Structure,
    block: Block,
    value: Value,
    addend: u32,
) -> Value {
    let (width, span) = (function.width(value), function.blocks[block].exit.span);
    let addend = function.constant(width, addend);
    let is_fixed = |side: &usize| {
        let home = facts.homes[function.arg(value, *side)];
        facts.cfg.loop_of[block].is_some_and(|index| !facts.cfg.in_loop(home, index))
    };
    let is_needless = facts.uses[value] <= USES_IN_ABS;
    let sides = 0..2 * usize::from(is_needless && function.op(value) == Op::Binary(Binary::Sub));
    let Some(side) = sides.into_iter().find(is_fixed) else {
        return function.append(
            block,
            Op::Binary(Binary::Add),
            &[value, addend],
            width,
            span,
        );
    };
    let mut args = function.values[value].args.clone();
    let op = Op::Binary([Binary::Add, Binary::Sub][side]);
    args[side] = function.append(block, op, &[args[side], addend], width, span);
    function.append(block, Op::Binary(Binary::Sub), &args, width, span)
}
