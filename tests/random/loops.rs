//! Random loops: mostly short and from 0 or 1, sometimes across a byte or at the edge of a type.

use super::expressions::{binary, literal};
use super::generate::Generator;
use super::program::{Action, Block, Expr, Node, Statement, Storage};
use super::rules::Operator::*;
use super::rules::{BYTE, INTEGER, LONG};

impl Generator {
    /// A variable to count with, and the lowest and highest values that it should take.
    fn counter(&mut self) -> (usize, i64, i64) {
        let spare = self.targets().into_iter().filter(|&target| {
            self.program.variables[target].dimensions.is_empty()
                && !matches!(self.program.variables[target].storage, Storage::Field(_))
        });
        let reused = self
            .rng
            .choice(spare.collect::<Vec<_>>())
            .filter(|_| self.chance(3));
        let counter = reused.unwrap_or_else(|| self.declare_number());
        let ty = self.program.variables[counter].ty.unwrap();
        let outermost =
            self.scope.loops == 0 && !self.scope.may_return && self.scope.owner.is_none();
        let span = if outermost && self.chance(3) {
            self.pick(&[39, 127, 128, 129, 254, 255, 256, 299])
        } else {
            self.rng.i64(0..10)
        };
        let (lowest, highest) = (
            (*ty.range().start()).max(-i64::from(i32::MAX)),
            (*ty.range().end()).min(i32::MAX.into()),
        );
        let low = match self.rng.u8(..12) {
            0 => highest - span,
            1 => self.edge_value(ty) - span / 2,
            2 => lowest,
            3..6 => 1,
            _ => 0,
        };
        (
            counter,
            low.clamp(lowest, highest),
            (low + span).clamp(lowest, highest),
        )
    }

    fn loop_body(&mut self, counter: usize, low: i64, high: i64) -> Block {
        self.scope
            .counters
            .push((counter, if low < 0 { i64::MAX } else { high }));
        self.scope.loops += 1;
        let body = self.block(4);
        self.scope.loops -= 1;
        self.scope.counters.pop();
        body
    }

    /// A bound from `low` to `high`: mostly the usual one as a constant, else a computed one.
    fn bound(&mut self, usual: i64, low: i64, high: i64) -> Expr {
        if low < 0 || high > 1000 || !self.chance(4) {
            return literal(usual);
        }
        // A literal that the counter cannot hold would be an error, with or without a sign.
        let is_literal = |expr: &Expr| match expr.node {
            Node::Negate => expr.operands[0].literal().is_some(),
            _ => expr.literal().is_some(),
        };
        Some(self.without_calls(|this| this.index(high + 1, 0)))
            .filter(|computed| !is_literal(computed))
            .unwrap_or_else(|| literal(usual))
    }

    pub fn for_loop(&mut self) -> Statement {
        let (counter, low, high) = self.counter();
        let downwards = self.chance(4);
        let (start, limit) = if downwards { (high, low) } else { (low, high) };
        let mut exprs = vec![
            self.variable(counter).0,
            self.bound(start, low, high),
            self.bound(limit, low, high),
        ];
        let step = self.pick(&[1, 1, 1, 1, 2, 3, 8, 40]) * if downwards { -1 } else { 1 };
        if step == 2 && self.chance(2) {
            let varying = self.without_calls(|this| Node::Cast(BYTE).of([this.index(4, 0)]));
            exprs.push(binary(varying, Add, literal(1)));
        } else if step != 1 {
            exprs.push(literal(step));
        }
        let blocks = vec![self.loop_body(counter, low, high)];
        Statement {
            exprs,
            blocks,
            ..self.make(Action::For, [])
        }
    }

    /// A WHILE, REPEAT or DO loop, after the assignment that starts its counter.
    pub fn counted_loop(&mut self) -> Block {
        let (counter, low, high) = self.counter();
        let mut body = self.loop_body(counter, low, high);
        let counter = self.variable(counter).0;
        let (start, limit, step, going, done) = match self.rng.u8(..6) {
            0 => (high, low, Action::Decrement, Greater, AtMost),
            1 => (high, low, Action::Decrement, Unequal, Equal),
            2 => (low, high, Action::Increment, Unequal, Equal),
            3 => (low, high, Action::Increment, AtMost, Greater),
            _ => (low, high, Action::Increment, Less, AtLeast),
        };
        let (start, limit) = (self.bound(start, low, high), self.bound(limit, low, high));
        let limit = if limit.literal().is_some() {
            limit
        } else {
            Node::Cast(if high > 1000 || low < -1000 {
                LONG
            } else {
                INTEGER
            })
            .of([limit])
        };
        let step = self.make(step, [counter.clone()]);
        body.insert(if self.chance(4) { 0 } else { body.len() }, step);
        let test = |operator| binary(counter.clone(), operator, limit.clone());
        let repetition = match self.rng.u8(..5) {
            0 => self.around(Action::Repeat, [test(done)], body),
            1 => {
                let exit = self.make(Action::Exit(1), [test(done)]);
                body.insert(self.rng.usize(..=body.len()), exit);
                self.around(Action::Do, [], body)
            }
            2 => {
                let condition = binary(test(going), And, self.comparison(1));
                self.around(Action::While, [condition], body)
            }
            _ => self.around(Action::While, [test(going)], body),
        };
        vec![self.make(Action::Assign, [counter, start]), repetition]
    }
}
