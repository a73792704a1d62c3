//! Works an expression out from the values in memory.

use std::cmp::Ordering;

use super::expression::{operands, qualified, variable};
use super::{Item, Result, Value, View};
use crate::source::SourceMap;
use crate::syntax::ast::{self, BasicType, BinaryOp, ExprKind, Name, UnaryOp};
use crate::tree::{Type, float, petscii, strings};
use crate::{library, sema};

/// With the expression's text.
pub struct Evaluator<'a>(pub &'a View<'a>, pub &'a SourceMap);

impl Evaluator<'_> {
    pub fn place(&self, tree: &ast::Expr) -> Result<Item> {
        let program = self.0.program;
        let whole = |name| variable(program, self.0.procedure.as_deref(), name);
        match &tree.kind {
            ExprKind::Name(name) => whole(name),
            ExprKind::Index(name, indices) => {
                indices.iter().try_fold(whole(name)?, |row, index| {
                    row.element(program, integer(&self.evaluate(index)?)?)
                })
            }
            ExprKind::ThreadVariable(name) => {
                let task = self
                    .0
                    .task
                    .ok_or("this is not a task, so name an element")?;
                whole(name)?.element(program, task.into())
            }
            _ if let Some(item) = qualified(program, tree) => Ok(item),
            ExprKind::Field(record, name) => self.place(record)?.field(program, &name.text),
            _ => Err("a variable is needed here".into()),
        }
    }

    fn constant(&self, name: &Name) -> Option<Value> {
        let value = self.0.program.map.table.constants.get(&name.text)?;
        match value.ty {
            Type::String => Some(Value::Text(strings::characters(value)?.to_vec())),
            Type::Float => float::known(value).map(Value::Float),
            _ => value.as_constant().map(Value::Integer),
        }
    }

    /// Integers follow the compiler's rules, so that a condition means what it does in the program.
    pub fn evaluate(&self, tree: &ast::Expr) -> Result<Value> {
        let Some(typed) = self.integer_operation(tree) else {
            return self.exactly(tree);
        };
        let defaults = self.0.program.map.table.defaults;
        match sema::fold::<library::State>(&typed, self.1, defaults) {
            Some(number) => Ok(Value::Integer(number)),
            None => self.exactly(tree),
        }
    }

    /// An operation on integers, with each variable's value and type in its place.
    fn integer_operation(&self, tree: &ast::Expr) -> Option<ast::Expr> {
        let kind = match &tree.kind {
            ExprKind::Brackets(inner) => ExprKind::Brackets(self.operand(inner)?),
            ExprKind::Unary(op, inner) => ExprKind::Unary(*op, self.operand(inner)?),
            ExprKind::Cast(ty, inner) if Type::named(*ty, 0).is_integer() => {
                ExprKind::Cast(*ty, self.operand(inner)?)
            }
            ExprKind::Binary(BinaryOp::Divide | BinaryOp::Modulo, _, right)
                if self.evaluate(right) == Ok(Value::Integer(0)) =>
            {
                return None;
            }
            ExprKind::Binary(op, left, right) => {
                ExprKind::Binary(*op, self.operand(left)?, self.operand(right)?)
            }
            _ => return None,
        };
        Some(ast::Expr { kind, ..*tree })
    }

    fn operand(&self, tree: &ast::Expr) -> Option<Box<ast::Expr>> {
        let node = |kind| Box::new(ast::Expr { kind, ..*tree });
        let ty = match &tree.kind {
            ExprKind::Integer(_) => return Some(Box::new(tree.clone())),
            ExprKind::Name(name) if let Some(Value::Integer(number)) = self.constant(name) => {
                let mut value = node(ExprKind::Integer(number.abs()));
                if number < 0 {
                    value = node(ExprKind::Unary(UnaryOp::Negate, value));
                }
                return Some(node(ExprKind::Unary(UnaryOp::Immediate, value)));
            }
            _ if tree.is_place() => self.place(tree).ok()?.integer_type()?,
            ExprKind::Phrase(phrase) => match name_of(phrase).as_str() {
                "TRUE" | "FALSE" => return Some(Box::new(tree.clone())),
                "PEEK" | "LEN" | "TASK" | "THREAD" => BasicType::Byte,
                "PEEKW" => BasicType::Word,
                _ => BasicType::Long,
            },
            _ => return self.integer_operation(tree).map(Box::new),
        };
        let bits = integer(&self.exactly(tree).ok()?).ok()? as u32;
        Some(node(ExprKind::Cast(
            ty,
            node(ExprKind::Integer(bits.into())),
        )))
    }

    fn exactly(&self, tree: &ast::Expr) -> Result<Value> {
        let whole = |inner| integer(&self.evaluate(inner)?);
        Ok(match &tree.kind {
            ExprKind::Integer(number) => Value::Integer(*number),
            ExprKind::Float(number) => Value::Float(*number as f32),
            ExprKind::String(text) | ExprKind::RawString(text) => {
                let encoded = petscii::encode(text);
                Value::Text(
                    encoded
                        .map_err(|_| "the C64 lacks a character of this string")?
                        .0,
                )
            }
            ExprKind::Name(name) if let Some(value) = self.constant(name) => value,
            _ if tree.is_place() => match self.place(tree)? {
                item if item.count(self.0.program) == 0 => item.value(self.0.program, self.0.c64),
                item => return Err(format!("name one part of `{}`", item.name)),
            },
            ExprKind::Brackets(inner) | ExprKind::Unary(UnaryOp::Immediate, inner) => {
                self.evaluate(inner)?
            }
            ExprKind::Unary(UnaryOp::Not, inner) => Value::Integer(!whole(inner)?),
            ExprKind::Unary(UnaryOp::Negate, inner) => {
                operate(BinaryOp::Subtract, Value::Integer(0), self.evaluate(inner)?)?
            }
            ExprKind::Cast(ty, inner) if Type::named(*ty, 0).is_integer() => {
                Value::Integer(Type::named(*ty, 0).wrap(whole(inner)?))
            }
            ExprKind::Binary(op, left, right) => {
                operate(*op, self.evaluate(left)?, self.evaluate(right)?)?
            }
            ExprKind::Phrase(phrase) => self.function(phrase)?,
            _ => return Err("the debugger cannot work this out without running code".into()),
        })
    }

    fn function(&self, phrase: &ast::Phrase) -> Result<Value> {
        let values = operands(phrase).map(|it| self.evaluate(it));
        let (name, values) = (name_of(phrase), values.collect::<Result<Vec<_>>>()?);
        let peek = |address: i64| i64::from(self.0.c64.byte(address as u16));
        Ok(Value::Integer(match (name.as_str(), &values[..]) {
            ("TRUE", []) => -1,
            ("FALSE", []) => 0,
            ("PEEK", &[Value::Integer(at)]) => peek(at),
            ("PEEKW", &[Value::Integer(at)]) => peek(at) | peek(at.wrapping_add(1)) << 8,
            ("LEN", [Value::Text(codes)]) => codes.len() as i64,
            ("ABS", [Value::Integer(number)]) => number.wrapping_abs(),
            ("ABS", [Value::Float(number)]) => return Ok(Value::Float(number.abs())),
            ("TASK" | "THREAD", []) if let Some(task) = self.0.task => task.into(),
            _ => return Err(format!("the debugger cannot work out {name} here")),
        }))
    }
}

fn name_of(phrase: &ast::Phrase) -> String {
    let words = phrase.arguments.words();
    words.split(" (").next().unwrap_or_default().to_owned()
}

fn integer(value: &Value) -> Result<i64> {
    match value {
        Value::Integer(number) => Ok(*number),
        _ => Err(format!("{value} is not an integer")),
    }
}

pub fn real(value: &Value) -> Result<f64> {
    match value {
        Value::Integer(number) => Ok(*number as f64),
        Value::Float(number) => Ok((*number).into()),
        _ => Err(format!("{value} is not a number")),
    }
}

fn operate(op: BinaryOp, left: Value, right: Value) -> Result<Value> {
    let tests: Option<fn(Ordering) -> bool> = match op {
        BinaryOp::Equal => Some(Ordering::is_eq),
        BinaryOp::NotEqual => Some(Ordering::is_ne),
        BinaryOp::Less => Some(Ordering::is_lt),
        BinaryOp::LessOrEqual => Some(Ordering::is_le),
        BinaryOp::Greater => Some(Ordering::is_gt),
        BinaryOp::GreaterOrEqual => Some(Ordering::is_ge),
        _ => None,
    };
    let truth = |holds: bool| Ok(Value::Integer(-i64::from(holds)));
    match (tests, &left, &right) {
        (Some(test), Value::Text(x), Value::Text(y)) => truth(test(x.cmp(y))),
        (Some(test), ..) => truth(real(&left)?.partial_cmp(&real(&right)?).is_some_and(test)),
        (_, Value::Text(x), Value::Text(y)) if op == BinaryOp::Add => {
            Ok(Value::Text([&x[..], y].concat()))
        }
        (_, &Value::Integer(x), &Value::Integer(y)) => on_integers(op, x, y).map(Value::Integer),
        _ => {
            let (x, y) = (real(&left)?, real(&right)?);
            Ok(Value::Float(match op {
                BinaryOp::Add => x + y,
                BinaryOp::Subtract => x - y,
                BinaryOp::Multiply => x * y,
                BinaryOp::Divide => x / y,
                _ => return Err("this operator needs integers".into()),
            } as f32))
        }
    }
}

fn on_integers(op: BinaryOp, x: i64, y: i64) -> Result<i64> {
    let bit = || Some(x.checked_shr(y.try_into().ok()?)? & 1);
    let result = match op {
        BinaryOp::Divide | BinaryOp::Modulo | BinaryOp::ShiftDivide if y == 0 => {
            return Err("division by zero".into());
        }
        BinaryOp::Add => x.checked_add(y),
        BinaryOp::Subtract => x.checked_sub(y),
        BinaryOp::Multiply | BinaryOp::ShiftMultiply => x.checked_mul(y),
        BinaryOp::Divide => x.checked_div(y),
        BinaryOp::ShiftDivide => x.checked_div_euclid(y),
        BinaryOp::Modulo => x.checked_rem(y),
        BinaryOp::Power => y.try_into().ok().and_then(|times| x.checked_pow(times)),
        BinaryOp::And => Some(x & y),
        BinaryOp::Or => Some(x | y),
        BinaryOp::Xor => Some(x ^ y),
        BinaryOp::HasBit => bit().map(|bit| -bit),
        _ => bit().map(|bit| bit - 1),
    };
    result.ok_or_else(|| "the result is out of range".into())
}
