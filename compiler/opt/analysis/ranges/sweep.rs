//! One sweep over a function, which lets the ranges of its values grow or shrink.

use cranelift_entity::SecondaryMap;
use rustc_hash::FxHashMap;

use super::queries::{NEAREST_TESTS, fallback, source_of};
use super::{Cell, Contents, FunctionRanges, Interval, TYPE_LIMITS, cell_of};
use crate::ir::{Binary, Block, Cfg, Condition, Function, Op, Value};

/// A range may grow this often before it is widened, and this often before it is given up.
const FREE_GROWTH: u8 = 1;
const MOST_GROWTH: u8 = 10;

impl FunctionRanges {
    pub(super) fn new(function: &Function) -> Self {
        let mut ranges = Self {
            cfg: Cfg::new(function),
            values: SecondaryMap::with_capacity(function.values.len()),
            growth: SecondaryMap::new(),
            reached: SecondaryMap::new(),
            tests: SecondaryMap::new(),
        };
        for (value, instruction) in &function.values {
            ranges.values[value] = instruction
                .op
                .is_constant()
                .then(|| fallback(function, value));
        }
        for &block in &ranges.cfg.order {
            for &compared in &function.blocks[block].exit.args {
                for value in [compared].into_iter().chain(source_of(function, compared)) {
                    if !function.op(value).is_constant() {
                        ranges.tests[value].push(block);
                    }
                }
            }
        }
        ranges
    }

    pub(super) fn visit(
        &mut self,
        function: &Function,
        block: Block,
        cells: &mut FxHashMap<Cell, Contents>,
        growing: bool,
    ) -> bool {
        let data = &function.blocks[block];
        let mut entries = self.cfg.predecessors[block].clone();
        let mut changed = false;
        if !(growing && self.reached[block] && data.parameters.is_empty()) {
            entries.retain(|&mut (from, edge)| self.may_take(function, from, edge));
            let reached =
                block == function.start || !entries.is_empty() || growing && self.reached[block];
            changed = std::mem::replace(&mut self.reached[block], reached) != reached;
        }
        if !self.reached[block] {
            return changed;
        }
        // Parameters change together: one may be another's argument.
        let arriving = |position: usize, back: bool| {
            let edges = entries
                .iter()
                .filter(|edge| self.cfg.retreats(edge.0, block) == back);
            let each = edges.filter_map(|&edge| {
                self.passed(
                    function,
                    function.blocks[edge.0].exit.edges[edge.1].args[position],
                    edge,
                )
            });
            each.reduce(Interval::union)
        };
        let arriving: Vec<[Option<Interval>; 2]> = (0..data.parameters.len())
            .map(|position| [false, true].map(|back| arriving(position, back)))
            .collect();
        for (position, (&parameter, [forward, back])) in
            data.parameters.iter().zip(arriving).enumerate()
        {
            let old = self.values[parameter].filter(|_| growing);
            let mut range = old.into_iter().chain(forward).reduce(Interval::union);
            // Only what comes round a cycle can grow for ever.
            if let (Some(known), Some(back), true) = (range, back, growing) {
                let sources = entries
                    .iter()
                    .map(|&(from, edge)| function.blocks[from].exit.edges[edge].args[position]);
                let mut growth = if range == old {
                    self.growth[parameter]
                } else {
                    self.growth[parameter].min(FREE_GROWTH)
                };
                range = Some(grow(known, back, &mut growth, || {
                    self.stops(function, sources.chain([parameter]))
                }));
                self.growth[parameter] = growth;
            }
            changed |= self.update(
                parameter,
                range.into_iter().chain(back).reduce(Interval::union),
                growing,
            );
        }
        for &value in &data.body {
            let contents = cell_of(function, value).and_then(|cell| cells.get_mut(&cell));
            match (function.op(value), contents) {
                (Op::Set(_) | Op::Store(_), Some(contents)) => {
                    changed |= self.write(function, value, block, contents, growing)
                }
                (_, Some(contents)) => {
                    changed |=
                        self.update(value, self.read(function, value, block, contents), growing)
                }
                // A remainder takes all its values at once, as a range that creeps up is widened too far.
                (Op::Binary(Binary::RemUnsigned), _)
                    if growing
                        && let Some(by @ 1..) = function.as_constant(function.arg(value, 1)) =>
                {
                    let all = Interval::new(function.width(value), 0, i64::from(by) - 1);
                    changed |= self.update(value, Some(all), growing)
                }
                _ => changed |= self.update(value, self.compute(function, value, block), growing),
            }
        }
        changed
    }

    /// Programs do read outside their arrays. Whatever the loaded bytes hold then must be in range,
    /// or the mistake would spread to other values.
    fn read(
        &self,
        function: &Function,
        load: Value,
        block: Block,
        contents: &Contents,
    ) -> Option<Interval> {
        let (range, Op::Load(_)) = (contents.range, function.op(load)) else {
            return Some(contents.range);
        };
        let is_inside = self
            .refined(function, function.arg(load, 0), block, true)?
            .max()
            < contents.count.into();
        Some(if is_inside {
            range
        } else {
            Interval::new(
                range.width,
                0,
                (1 << (8 * range.significant_bytes(false))) - 1,
            )
        })
    }

    fn write(
        &self,
        function: &Function,
        store: Value,
        block: Block,
        contents: &mut Contents,
        growing: bool,
    ) -> bool {
        let stored = function.values[store].args.last().copied().unwrap_or(store);
        let Some(range) = self.refined(function, stored, block, true) else {
            return false;
        };
        contents.written = contents.written.union(range);
        let old = contents.range;
        if growing && range.span() == 0 && function.op(stored).is_constant() {
            contents.range = old.union(range);
        } else if growing {
            contents.range = grow(old, range, &mut contents.growth, || {
                self.stops(function, [stored].into_iter())
            });
        }
        contents.range != old
    }

    fn update(&mut self, value: Value, range: Option<Interval>, growing: bool) -> bool {
        let old = self.values[value];
        self.values[value] = match (old, range) {
            _ if old == range => return false,
            (Some(old), Some(new)) if growing => Some(old.union(new)),
            _ => range.or(old),
        };
        self.values[value] != old
    }

    fn compute(&self, function: &Function, value: Value, block: Block) -> Option<Interval> {
        let instruction = &function.values[value];
        let arg = |index: usize| self.refined(function, instruction.args[index], block, true);
        let width = instruction.width;
        Some(match instruction.op {
            Op::Binary(op) => {
                let (left, right) = (arg(0)?, arg(1)?);
                let range = left.binary(op, right);
                let better = match op {
                    Binary::Sub => self.ordered_difference(function, value, block, left, right),
                    Binary::Mul if instruction.args[0] == instruction.args[1] => {
                        let size = left.signed().0.abs().max(left.signed().1);
                        Some(Interval::new(width, 0, size * size))
                    }
                    _ => None,
                };
                better
                    .and_then(|better| range.intersection(better))
                    .unwrap_or(range)
            }
            Op::Runtime { .. } | Op::Byte(_) => Interval::full(width),
            op if op.is_pure() => arg(0)?.unary(op, width),
            _ => Interval::full(width),
        })
    }

    /// A difference is not negative below a test that shows which operand is larger.
    fn ordered_difference(
        &self,
        function: &Function,
        value: Value,
        block: Block,
        left: Interval,
        right: Interval,
    ) -> Option<Interval> {
        let operands = [function.arg(value, 1), function.arg(value, 0)];
        let is_ordered = |&condition: &Condition| {
            !self.tests[operands[0]].is_empty()
                && self.is_ordered(function, block, condition, operands, false)
        };
        let signed = [Condition::LessUnsigned, Condition::LessSigned]
            .into_iter()
            .find(is_ordered)?
            == Condition::LessSigned;
        Some(Interval::new(
            left.width,
            0,
            (left.bounds(signed).1 - right.bounds(signed).0).max(0),
        ))
    }

    /// Where a growing range is likely to end: near what its values are compared with.
    fn stops(&self, function: &Function, values: impl Iterator<Item = Value>) -> Vec<i64> {
        let mut stops = TYPE_LIMITS.to_vec();
        for value in values {
            for &test in self.tests[value].iter().take(NEAREST_TESTS) {
                let others = function.blocks[test]
                    .exit
                    .args
                    .iter()
                    .filter(|&&arg| arg != value && source_of(function, arg) != Some(value));
                for (low, high) in others
                    .filter_map(|&other| self.values[other])
                    .map(Interval::signed)
                {
                    stops.extend([low - 1, low, low + 1, high - 1, high, high + 1]);
                }
            }
        }
        stops
    }
}

pub(super) fn grow(
    old: Interval,
    new: Interval,
    growth: &mut u8,
    stops: impl FnOnce() -> Vec<i64>,
) -> Interval {
    let both = old.union(new);
    if both == old {
        return old;
    }
    *growth = growth.saturating_add(1);
    match *growth {
        times if times <= FREE_GROWTH => both,
        times if times <= MOST_GROWTH => both.widen(old, &stops()),
        _ => Interval::full(old.width),
    }
}
