//! What the ranges say of a value at one place, given the branches that lead there.

use super::{FunctionRanges, Interval};
use crate::ir::{Binary, Block, Condition, ExitKind, Function, Op, Value};

/// Only this many of the nearest comparisons of a value are looked at, which keeps the time linear.
pub(super) const NEAREST_TESTS: usize = 16;
/// For the same reason, a switch with more cases than a byte has shows nothing in them.
const MOST_EDGES: usize = 257;

/// The one value that this one follows from: by extension, or by adding a constant.
pub(super) fn source_of(function: &Function, value: Value) -> Option<Value> {
    match function.op(value) {
        Op::ZeroExtend | Op::SignExtend => Some(function.arg(value, 0)),
        Op::Binary(Binary::Add) => function
            .as_constant(function.arg(value, 1))
            .map(|_| function.arg(value, 0)),
        _ => None,
    }
}

/// The range of `value` given that of its source, or `backwards`, the other way round.
fn follow(function: &Function, value: Value, range: Interval, backwards: bool) -> Interval {
    match (function.op(value), backwards) {
        (Op::Binary(_), _) => {
            let op = if backwards { Binary::Sub } else { Binary::Add };
            range.binary(op, fallback(function, function.arg(value, 1)))
        }
        (_, true) => range.unary(Op::Truncate, function.width(function.arg(value, 0))),
        (op, false) => range.unary(op, function.width(value)),
    }
}

impl FunctionRanges {
    pub fn defined(&self, function: &Function, value: Value) -> Interval {
        self.values[value].unwrap_or_else(|| fallback(function, value))
    }

    pub fn at(&self, function: &Function, value: Value, block: Block) -> Interval {
        self.refined(function, value, block, true)
            .unwrap_or_else(|| fallback(function, value))
    }

    pub fn is_reached(&self, block: Block) -> bool {
        self.reached[block]
    }

    pub fn may_take(&self, function: &Function, from: Block, edge: usize) -> bool {
        let exit = &function.blocks[from].exit;
        self.reached[from]
            && exit.args.iter().all(|&arg| {
                let range = self.refined(function, arg, from, true);
                range
                    .and_then(|range| self.along(function, arg, range, (from, edge), true))
                    .is_some()
            })
    }

    /// Whether `low` is below `high` in this block, or if not `strictly`, at most equal to it.
    pub fn is_ordered(
        &self,
        function: &Function,
        block: Block,
        condition: Condition,
        [low, high]: [Value; 2],
        strictly: bool,
    ) -> bool {
        let signed = condition == Condition::LessSigned;
        let [below, above] = [low, high].map(|value| self.at(function, value, block));
        let sign_is_moot = below.is_non_negative() && above.is_non_negative();
        let by_test = self.edges_above(function, low, block).any(|(test, edge)| {
            let exit = &function.blocks[test].exit;
            let fits = exit.kind == ExitKind::Branch(condition)
                || sign_is_moot
                    && matches!(
                        exit.kind,
                        ExitKind::Branch(Condition::LessSigned | Condition::LessUnsigned)
                    );
            fits && if edge == 0 {
                exit.args[..] == [low, high]
            } else {
                !strictly && exit.args[..] == [high, low]
            }
        });
        let by_predecessor = || {
            let is_successor = function.op(high) == Op::Binary(Binary::Add)
                && function.as_constant(function.arg(high, 1)) == Some(1);
            is_successor
                && !self
                    .at(function, function.arg(high, 0), block)
                    .reaches_top(signed)
                && self.is_ordered(
                    function,
                    block,
                    condition,
                    [low, function.arg(high, 0)],
                    false,
                )
        };
        below.bounds(signed).1 + i64::from(strictly) <= above.bounds(signed).0
            || by_test
            || strictly && by_predecessor()
    }

    /// `deep` also refines the value's source, and what it is compared with.
    pub(super) fn refined(
        &self,
        function: &Function,
        value: Value,
        block: Block,
        deep: bool,
    ) -> Option<Interval> {
        let mut range = self.values[value]?;
        if range.span() == 0 {
            return Some(range);
        }
        if let Some(source) =
            source_of(function, value).filter(|&source| deep && !self.tests[source].is_empty())
        {
            let mut known = self.values[source]?;
            for edge in self.edges_above(function, source, block) {
                known = self.along(function, source, known, edge, deep)?;
            }
            range = range.narrowed(follow(function, value, known, false))?;
        }
        for edge in self.edges_above(function, value, block) {
            range = self.along(function, value, range, edge, deep)?;
        }
        Some(range)
    }

    /// The range of an edge's argument.
    pub(super) fn passed(
        &self,
        function: &Function,
        value: Value,
        edge: (Block, usize),
    ) -> Option<Interval> {
        let on_edge = |value: Value| {
            self.along(
                function,
                value,
                self.refined(function, value, edge.0, true)?,
                edge,
                true,
            )
        };
        match source_of(function, value)
            .filter(|source| function.blocks[edge.0].exit.args.contains(source))
        {
            Some(source) => {
                on_edge(value)?.narrowed(follow(function, value, on_edge(source)?, false))
            }
            None => on_edge(value),
        }
    }

    /// The edges out of tests of `value` that every path to `block` has taken, furthest first.
    fn edges_above(
        &self,
        function: &Function,
        value: Value,
        block: Block,
    ) -> impl Iterator<Item = (Block, usize)> {
        let (cfg, tests) = (&self.cfg, &self.tests[value]);
        let end = tests.partition_point(|&test| cfg.position(test) < cfg.position(block));
        let nearest = tests[end.saturating_sub(NEAREST_TESTS)..end].iter();
        nearest
            .filter(move |&&test| cfg.dominates(test, block))
            .filter(|&&test| function.blocks[test].exit.edges.len() <= MOST_EDGES)
            .filter_map(move |&test| {
                let is_only_way_in = |to: Block| {
                    cfg.dominates(to, block)
                        && cfg.predecessors[to]
                            .iter()
                            .filter(|edge| !cfg.dominates(to, edge.0))
                            .count()
                            == 1
                        && !cfg.dominates(to, test)
                };
                let taken = function.blocks[test]
                    .exit
                    .edges
                    .iter()
                    .position(|edge| is_only_way_in(edge.to))?;
                Some((test, taken))
            })
    }

    /// What taking an edge shows about a value.
    pub(super) fn along(
        &self,
        function: &Function,
        value: Value,
        mut range: Interval,
        (from, edge): (Block, usize),
        deep: bool,
    ) -> Option<Interval> {
        let exit = &function.blocks[from].exit;
        for (side, &compared) in exit.args.iter().enumerate() {
            let seen = match source_of(function, compared) {
                _ if compared == value => range,
                Some(source) if source == value => follow(function, compared, range, false),
                _ => continue,
            };
            let shown = match &exit.kind {
                ExitKind::Branch(condition) => {
                    let other = exit.args[1 - side];
                    let other = if deep {
                        self.refined(function, other, from, false)
                    } else {
                        self.values[other]
                    }?;
                    seen.assuming(*condition, side == 0, other, edge == 0)?
                }
                ExitKind::Switch(cases) => match cases.get(edge) {
                    Some(&case) => seen.intersection(Interval::exactly(seen.width, case))?,
                    None if seen.span()
                        < cases.iter().filter(|&&case| seen.contains(case)).count() as i64 =>
                    {
                        return None;
                    }
                    None => seen,
                },
                _ => seen,
            };
            range = if compared == value {
                shown
            } else {
                range.narrowed(follow(function, compared, shown, true))?
            };
        }
        Some(range)
    }
}

/// For a value that the analysis never saw: in dead code, or made since.
pub(super) fn fallback(function: &Function, value: Value) -> Interval {
    let width = function.width(value);
    function
        .as_constant(value)
        .map_or(Interval::full(width), |constant| {
            Interval::exactly(width, constant)
        })
}
