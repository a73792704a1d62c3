//! The three ways to evaluate a string: as a view, as a single character, or by appending it to the
//! temporary being built.

use super::Expander;
use super::facts::Class;
use crate::abi::{Routine, routine, symbol};
use crate::tree::strings::{StringOp, exactly};
use crate::tree::visit::Node;
use crate::tree::{Builder, Emit, Expr, ExprKind, Object, RuntimeCall, StmtKind, Type};

/// An address or a code, and a length. Either may still read a variable, so they are used at once.
pub type Pair = [Expr; 2];

impl Expander {
    pub(super) fn class(&self, text: &Expr) -> Class {
        self.knowledge.facts(text).class
    }

    /// Evaluates from left to right, and gives two values for each string and one for each number.
    pub(super) fn operands(&self, cx: &mut Builder, operands: Vec<Expr>) -> Vec<Expr> {
        let last_upset = operands.iter().rposition(|it| self.upsets_views(cx, it));
        let mut values = Vec::new();
        let mut held = 0;
        for (index, operand) in operands.into_iter().enumerate() {
            if operand.ty != Type::String {
                values.push(self.settle(cx, operand));
            } else if last_upset > Some(index) && self.class(&operand) == Class::Pooled {
                self.build(cx, operand);
                values.extend(view_from(cx, routine::STRING_BUILT, []));
                held += 1;
            } else if last_upset > Some(index) {
                values.extend(self.view(cx, operand).map(|part| cx.keep(part)));
            } else {
                values.extend(self.view(cx, operand));
            }
        }
        for _ in 0..held {
            cx.call(routine::STRING_RELEASE, []);
        }
        values
    }

    /// Whether evaluating this may move text in the pool, or reuse a freed temporary.
    pub(super) fn upsets_views(&self, cx: &Builder, value: &Expr) -> bool {
        any_node(cx, value, |node| match node {
            Node::Stmt(_) => changes_variables(node),
            Node::Expr(expr) => is_built(expr) || changes_variables(node),
        })
    }

    /// The address and the length. Those of a pooled string last until the next temporary is
    /// opened or the next variable is assigned, and so a temporary is freed before it is read.
    pub(super) fn view(&self, cx: &mut Builder, text: Expr) -> Pair {
        if let ExprKind::String(StringOp::Literal(codes), _) = &text.kind {
            return [
                self.literal_address(cx, codes),
                Expr::byte(codes.len() as i64),
            ];
        }
        if self.class(&text) == Class::Single {
            let [code, length] = self.character(cx, text);
            return [Expr::symbol(symbol::CHARACTER_TABLE) + code, length];
        }
        if is_built(&text) {
            self.build(cx, text);
            return view_from(cx, routine::STRING_CLOSE, []);
        }
        match text.kind {
            ExprKind::String(StringOp::Slice, operands) => {
                let [address, length, skip, count] = exactly(self.operands(cx, operands));
                if skip.as_constant() != Some(0) {
                    return view_from(cx, routine::STRING_SLICE, [address, length, skip, count]);
                }
                let shorter = Expr::choose(count.clone().below(length.clone()), count, length);
                [address, cx.keep(shorter)]
            }
            ExprKind::String(StringOp::Tail, operands) => {
                let operands = self.operands(cx, operands);
                view_from(cx, routine::STRING_TAIL, exactly(operands))
            }
            ExprKind::String(_, operands) => exactly(self.operands(cx, operands)),
            _ => self.pair(cx, text, Type::Word, Self::view),
        }
    }

    fn literal_address(&self, cx: &mut Builder, codes: &[u8]) -> Expr {
        if codes.is_empty() {
            return Expr::word(0);
        }
        let mut literals = self.literals.borrow_mut();
        let known = literals.entry(codes.to_vec());
        known
            .or_insert_with(|| cx.data(Object::bytes("text", codes)))
            .clone()
    }

    /// The code and the length of a string of at most one character.
    pub(super) fn character(&self, cx: &mut Builder, text: Expr) -> Pair {
        let ExprKind::String(op, operands) = text.kind else {
            return self.pair(cx, text, Type::Byte, Self::character);
        };
        match op {
            StringOp::Literal(codes) => {
                let code = codes.first().copied().unwrap_or(0);
                [Expr::byte(code), Expr::byte(codes.len() as i64)]
            }
            StringOp::Character => {
                let [code] = exactly(self.operands(cx, operands));
                [code, Expr::byte(1)]
            }
            StringOp::CharacterIfAny => {
                let [code] = exactly(self.operands(cx, operands));
                let length = Expr::choose(code.clone(), Expr::byte(1), 0);
                [code, cx.keep(length)]
            }
            StringOp::Tail => {
                let [address, length, count] = exactly(self.operands(cx, operands));
                let last = cx.keep(length.clone() - 1);
                character_at(cx, [address, length], last, count)
            }
            _ => {
                let [address, length, skip, count] = exactly(self.operands(cx, operands));
                character_at(cx, [address, length], skip, count)
            }
        }
    }

    /// What `view` and `character` share: variables, and the nodes that only pass a string on.
    fn pair(
        &self,
        cx: &mut Builder,
        text: Expr,
        first_type: Type,
        evaluate: fn(&Self, &mut Builder, Expr) -> Pair,
    ) -> Pair {
        if let Some(parts) = self.variable_in(cx, &text) {
            return [parts.text.read(), parts.length.read()];
        }
        match text.kind {
            ExprKind::Known(_, inner) => evaluate(self, cx, *inner),
            ExprKind::After(steps, inner) => {
                self.statements(cx, steps);
                evaluate(self, cx, *inner)
            }
            ExprKind::Choose(three) => {
                let [condition, yes, no] = *three;
                let result = [first_type, Type::Byte].map(|ty| cx.local("temporary", ty));
                let store = |cx: &mut Builder, text| {
                    for (place, value) in result.iter().zip(evaluate(self, cx, text)) {
                        cx.store(place, value);
                    }
                };
                let condition = self.number(cx, condition);
                cx.either(condition, |cx| store(cx, yes), |cx| store(cx, no));
                result.map(|place| cx.keep(place.read()))
            }
            // A zero of any type, as in a default result.
            _ => [Expr::constant(first_type, 0), Expr::byte(0)],
        }
    }

    /// Opens a temporary and fills it with the string.
    pub(super) fn build(&self, cx: &mut Builder, text: Expr) {
        cx.call(routine::STRING_OPEN, []);
        self.append(cx, text);
    }

    fn append(&self, cx: &mut Builder, text: Expr) {
        if self.class(&text) == Class::Single {
            let [code, length] = self.character(cx, text);
            return cx.when(length, |cx| cx.call(routine::APPEND_CHARACTER, [code]));
        }
        if !is_built(&text) {
            let view = self.view(cx, text);
            return cx.call(routine::APPEND_TEXT, view);
        }
        let ExprKind::String(op, operands) = text.kind else {
            return;
        };
        if op == StringOp::Join {
            return operands.into_iter().for_each(|it| self.append(cx, it));
        }
        let operands = self.operands(cx, operands);
        match op {
            StringOp::Appended { routine, .. } => cx.emit(StmtKind::Runtime(RuntimeCall {
                routine,
                arguments: operands,
            })),
            StringOp::Repeat => cx.call(routine::APPEND_REPEATED, exactly(operands)),
            StringOp::Control(control) => {
                for code in [Expr::byte(control as u8)].into_iter().chain(operands) {
                    cx.call(routine::APPEND_CHARACTER, [code]);
                }
            }
            _ => {
                let [number] = exactly(operands);
                let (format, _) = decimal_routines(number.ty);
                let length = Expr::call(format, [number, Expr::byte(0)], Type::Byte);
                cx.call(routine::APPEND_NUMBER, [length]);
            }
        }
    }
}

/// The routines that format and that print a number of this type.
pub fn decimal_routines(ty: Type) -> (Routine<2>, Routine<1>) {
    match (ty.size(), ty.is_signed()) {
        _ if ty == Type::Float => (routine::FORMAT_FLOAT, routine::PRINT_FLOAT),
        (1, false) => (routine::FORMAT_BYTE, routine::PRINT_BYTE),
        (1, true) => (routine::FORMAT_SIGNED_BYTE, routine::PRINT_SIGNED_BYTE),
        (2, false) => (routine::FORMAT_WORD, routine::PRINT_WORD),
        (2, true) => (routine::FORMAT_INTEGER, routine::PRINT_INTEGER),
        (_, false) => (routine::FORMAT_DWORD, routine::PRINT_DWORD),
        (_, true) => (routine::FORMAT_LONG, routine::PRINT_LONG),
    }
}

/// Whether the characters are nowhere until they are put in a temporary.
pub fn is_built(text: &Expr) -> bool {
    use StringOp::{Appended, Control, Decimal, Join, Repeat};
    matches!(
        text.kind,
        ExprKind::String(Join | Repeat | Decimal | Control(_) | Appended { .. }, _)
    )
}

pub fn any_node(cx: &Builder, value: &Expr, test: impl Fn(Node) -> bool) -> bool {
    let mut found = false;
    cx.program.walk(Node::Expr(value), |it| found |= test(it));
    found
}

/// Whether the node may assign to a string variable, or move the text of one.
pub fn changes_variables(node: Node) -> bool {
    match node {
        Node::Stmt(statement) => match &statement.kind {
            StmtKind::Store(_, value) | StmtKind::Keep(_, value) => value.ty == Type::String,
            StmtKind::Call(_) => true,
            _ => false,
        },
        Node::Expr(expr) => match &expr.kind {
            ExprKind::String(op, _) => matches!(op, StringOp::Address | StringOp::Exchange),
            ExprKind::Runtime(call) => call.routine == routine::STRING_SPACE_LEFT.id(),
            _ => false,
        },
    }
}

/// Calls a routine that gives a view as the low three bytes of its result.
fn view_from<const N: usize>(cx: &mut Builder, routine: Routine<N>, arguments: [Expr; N]) -> Pair {
    let packed = cx.keep(Expr::call(routine, arguments, Type::Dword));
    [packed.clone().to(Type::Word), (packed >> 16).to(Type::Byte)]
}

/// The character at an offset, or none if that is past the end or the count is 0.
pub fn character_at(cx: &mut Builder, [address, length]: Pair, offset: Expr, count: Expr) -> Pair {
    let result = [Expr::byte(0), Expr::byte(0)].map(|none| cx.temporary(none));
    cx.when(count, |cx| {
        cx.when(offset.clone().below(length), |cx| {
            cx.store(&result[0], (address + offset).peek(Type::Byte));
            cx.store(&result[1], 1);
        });
    });
    result.map(|place| cx.keep(place.read()))
}
