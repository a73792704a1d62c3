//! Expressions that only decide where to go.

use super::Lowering;
use super::values::width;
use crate::ir::{Block, Condition};
use crate::tree::{Comparison, Expr, ExprKind, Operator};

impl Lowering<'_> {
    /// Goes to `yes` if any bit of the value is set.
    pub(super) fn branch(&mut self, condition: &Expr, yes: Block, no: Block) {
        match &condition.kind {
            ExprKind::Constant(value) => self.ir.jump(if *value == 0 { no } else { yes }),
            ExprKind::Compare(comparison, pair) => self.compare(*comparison, pair, yes, no),
            ExprKind::After(steps, inner) => {
                self.statements(steps);
                self.branch(inner, yes, no);
            }
            ExprKind::Resize(inner)
                if inner.ty.size() <= condition.ty.size() || inner.is_truth() =>
            {
                self.branch(inner, yes, no);
            }
            ExprKind::Choose(parts) => {
                let (first, second) = (self.ir.block(), self.ir.block());
                self.branch(&parts[0], first, second);
                self.branch_from(first, &parts[1], yes, no);
                self.branch_from(second, &parts[2], yes, no);
            }
            // NOT
            ExprKind::Binary(Operator::Xor, pair)
                if pair[1].as_constant() == Some(condition.ty.wrap(-1)) =>
            {
                self.compare(Comparison::NotEqual, pair, yes, no);
            }
            ExprKind::Binary(Operator::And, pair) if may_stop_early(pair) => {
                let second = self.ir.block();
                self.branch(&pair[0], second, no);
                self.branch_from(second, &pair[1], yes, no);
            }
            ExprKind::Binary(Operator::Or, pair) if may_stop_early(pair) => {
                let second = self.ir.block();
                self.branch(&pair[0], yes, second);
                self.branch_from(second, &pair[1], yes, no);
            }
            _ => {
                let value = self.value(condition);
                let zero = self.ir.constant(width(condition.ty), 0);
                self.ir.branch(Condition::Equal, value, zero, no, yes);
            }
        }
    }

    fn branch_from(&mut self, block: Block, condition: &Expr, yes: Block, no: Block) {
        self.ir.switch_to(block);
        self.branch(condition, yes, no);
    }

    fn compare(
        &mut self,
        comparison: Comparison,
        [left, right]: &[Expr; 2],
        yes: Block,
        no: Block,
    ) {
        let is_equality = matches!(comparison, Comparison::Equal | Comparison::NotEqual);
        if is_equality
            && left.is_truth()
            && right.is_truth()
            && let Some(truth) = right.as_constant()
        {
            let agrees = (truth != 0) == (comparison == Comparison::Equal);
            let (yes, no) = if agrees { (yes, no) } else { (no, yes) };
            return self.branch(left, yes, no);
        }
        let less = match left.ty.is_signed() {
            true => Condition::LessSigned,
            false => Condition::LessUnsigned,
        };
        let (left, right) = (self.value(left), self.value(right));
        match comparison {
            Comparison::Equal => self.ir.branch(Condition::Equal, left, right, yes, no),
            Comparison::NotEqual => self.ir.branch(Condition::Equal, left, right, no, yes),
            Comparison::Less => self.ir.branch(less, left, right, yes, no),
            Comparison::GreaterOrEqual => self.ir.branch(less, left, right, no, yes),
            Comparison::Greater => self.ir.branch(less, right, left, yes, no),
            Comparison::LessOrEqual => self.ir.branch(less, right, left, no, yes),
        }
    }
}

/// With a truth value on one side, AND and OR on bits agree with AND and OR on conditions.
pub(super) fn may_stop_early([left, right]: &[Expr; 2]) -> bool {
    (left.is_truth() || right.is_truth()) && !right.has_effects()
}
