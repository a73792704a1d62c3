//! Expressions over a halted program's variables. They are worked out here, and never wrap.

use std::cmp::Ordering;

use super::{Debuggee, Item, Result, Target, Value};
use crate::source::{Diagnostic, MemoryFiles, SourceMap, Span};
use crate::syntax::ast::{self, BinaryOp, ExprKind, Name, Part, StatementKind, UnaryOp};
use crate::tree::{Type, float, petscii, strings};
use crate::{library, syntax};

#[derive(Clone, Debug)]
pub struct Expression {
    pub text: String,
    tree: ast::Expr,
}

impl Expression {
    pub fn parse(text: &str) -> Result<Self> {
        let mut sources = SourceMap::default();
        let file = sources.add("expression", format!("WHILE {text}").as_bytes());
        let (program, said) = syntax::parse(
            &library::DIALECT,
            &mut sources,
            file,
            &MemoryFiles::default(),
        );
        match (
            &program.statements[..],
            said.into_iter().find(Diagnostic::is_error),
        ) {
            ([only], None) if let StatementKind::While(tree) = &only.kind => Ok(Self {
                text: text.trim().to_owned(),
                tree: tree.clone(),
            }),
            (_, error) => {
                let why = error.map_or(String::new(), |it| format!(": {}", it.message));
                Err(format!("`{text}` is not an expression{why}"))
            }
        }
    }

    /// Fails if it has a name that means nothing in the procedure, whatever the values may be.
    pub fn check(&self, program: &Debuggee, procedure: Option<&str>) -> Result<()> {
        let mut pending = vec![&self.tree];
        while let Some(tree) = pending.pop() {
            match &tree.kind {
                ExprKind::Name(name) if program.map.table.constants.contains_key(&name.text) => {}
                ExprKind::Field(..) if qualified(program, tree).is_some() => {}
                ExprKind::Name(name) | ExprKind::ThreadVariable(name) => {
                    variable(program, procedure, name)?;
                }
                ExprKind::Index(name, indices) => {
                    variable(program, procedure, name)?;
                    pending.extend(indices);
                }
                ExprKind::Field(inner, _)
                | ExprKind::Brackets(inner)
                | ExprKind::Cast(_, inner)
                | ExprKind::Unary(_, inner) => pending.push(inner),
                ExprKind::Binary(_, left, right) => pending.extend([&**left, right]),
                ExprKind::Phrase(phrase) => pending.extend(operands(phrase)),
                _ => {}
            }
        }
        Ok(())
    }

    /// Takes `target = value` apart.
    pub fn as_assignment(&self) -> Option<[Self; 2]> {
        let ExprKind::Binary(BinaryOp::Equal, target, value) = &self.tree.kind else {
            return None;
        };
        let part = |tree: &ast::Expr| Self {
            text: self.text.clone(),
            tree: tree.clone(),
        };
        target.is_place().then(|| [part(target), part(value)])
    }
}

fn operands(phrase: &ast::Phrase) -> impl Iterator<Item = &ast::Expr> {
    phrase.arguments.parts.iter().filter_map(|part| match part {
        Part::Expr(_, operand) => Some(operand),
        _ => None,
    })
}

/// The procedure's own, or the main program's, or else the only one of that name.
fn variable(program: &Debuggee, procedure: Option<&str>, name: &Name) -> Result<Item> {
    let all = program.map.table.variables.iter().enumerate();
    let alike = Vec::from_iter(all.filter(|(_, it)| it.name == name.text));
    let of = |owner| alike.iter().find(|it| it.1.procedure.as_deref() == owner);
    let text = &name.text;
    match (of(procedure).or(of(None)), &alike[..]) {
        (Some((found, _)), _) | (None, [(found, _)]) => Ok(Item::whole(program, *found)),
        (None, []) => Err(format!("there is no variable `{text}`")),
        (None, [(_, first), ..]) => Err(format!(
            "several procedures have a `{text}`; name one, as in `{}.{text}`",
            first.procedure.as_deref().unwrap_or_default()
        )),
    }
}

/// What `procedure.name` names.
fn qualified(program: &Debuggee, tree: &ast::Expr) -> Option<Item> {
    let ExprKind::Field(owner, name) = &tree.kind else {
        return None;
    };
    let ExprKind::Name(owner) = &owner.kind else {
        return None;
    };
    let item = variable(program, Some(&owner.text), name).ok()?;
    (item.named(program).procedure.as_ref() == Some(&owner.text)).then_some(item)
}

/// The variables as one frame of the stack sees them.
pub struct View<'a> {
    pub(super) program: &'a Debuggee,
    pub(super) c64: &'a dyn Target,
    pub(super) procedure: Option<String>,
    pub(super) task: Option<u8>,
    /// The procedure has been called again, and its variables are those of that call.
    pub(super) is_outer_call: bool,
    pub(super) is_in_handler: bool,
    /// The statement that the program is in the middle of.
    pub(super) unfinished: Option<Span>,
}

impl View<'_> {
    /// Why the value in memory may not be the one that the program has in mind.
    pub(super) fn doubt(&self, item: &Item) -> Option<&'static str> {
        let named = item.named(self.program);
        let is_in_use = |statement: Span| {
            let is_within = |it: &Span| {
                it.file == statement.file && statement.range().contains(&(it.start as usize))
            };
            named.mentions.iter().any(is_within)
        };
        if self.is_outer_call && named.procedure.is_some() && named.procedure == self.procedure {
            Some("that of the latest call")
        } else if self.is_in_handler && self.program.map.places[item.variable].is_exposed {
            Some("interrupted, so perhaps half written")
        } else {
            (self.unfinished.is_some_and(is_in_use)).then_some("in use, so perhaps half written")
        }
    }

    /// A list is cut once it is longer than `room`.
    pub fn show(&self, item: &Item, room: usize) -> String {
        let text = item.show(self.program, self.c64, room);
        match self.doubt(item) {
            Some(doubt) => format!("{text} ({doubt})"),
            None => text,
        }
    }

    pub fn show_expression(&self, expression: &Expression, room: usize) -> Result<String> {
        match self.item(expression)? {
            Some(item) => Ok(self.show(&item, room)),
            None => self.value(expression).map(|value| value.to_string()),
        }
    }

    /// The variable or the part of one that an expression is, if it is nothing more.
    pub fn item(&self, expression: &Expression) -> Result<Option<Item>> {
        let is_constant =
            matches!(&expression.tree.kind, ExprKind::Name(name) if self.constant(name).is_some());
        let is_item = expression.tree.is_place() && !is_constant;
        is_item.then(|| self.place(&expression.tree)).transpose()
    }

    pub fn value(&self, expression: &Expression) -> Result<Value> {
        self.evaluate(&expression.tree)
    }

    pub(super) fn holds(&self, condition: &Expression) -> Result<bool> {
        Ok(real(&self.value(condition)?)? != 0.0)
    }

    fn place(&self, tree: &ast::Expr) -> Result<Item> {
        let program = self.program;
        let whole = |name| variable(program, self.procedure.as_deref(), name);
        match &tree.kind {
            ExprKind::Name(name) => whole(name),
            ExprKind::Index(name, indices) => {
                indices.iter().try_fold(whole(name)?, |row, index| {
                    row.element(program, integer(&self.evaluate(index)?)?)
                })
            }
            ExprKind::ThreadVariable(name) => {
                let task = self.task.ok_or("this is not a task, so name an element")?;
                whole(name)?.element(program, task.into())
            }
            _ if let Some(item) = qualified(program, tree) => Ok(item),
            ExprKind::Field(record, name) => self.place(record)?.field(program, &name.text),
            _ => Err("a variable is needed here".into()),
        }
    }

    fn constant(&self, name: &Name) -> Option<Value> {
        let value = self.program.map.table.constants.get(&name.text)?;
        match value.ty {
            Type::String => Some(Value::Text(strings::characters(value)?.to_vec())),
            Type::Float => float::known(value).map(Value::Float),
            _ => value.as_constant().map(Value::Integer),
        }
    }

    fn evaluate(&self, tree: &ast::Expr) -> Result<Value> {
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
                item if item.count(self.program) == 0 => item.value(self.program, self.c64),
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
        let (words, values) = (
            phrase.arguments.words(),
            values.collect::<Result<Vec<_>>>()?,
        );
        let name = words.split(" (").next().unwrap_or_default();
        let peek = |address: i64| i64::from(self.c64.byte(address as u16));
        Ok(Value::Integer(match (name, &values[..]) {
            ("TRUE", []) => -1,
            ("FALSE", []) => 0,
            ("PEEK", &[Value::Integer(at)]) => peek(at),
            ("PEEKW", &[Value::Integer(at)]) => peek(at) | peek(at.wrapping_add(1)) << 8,
            ("LEN", [Value::Text(codes)]) => codes.len() as i64,
            ("ABS", [Value::Integer(number)]) => number.wrapping_abs(),
            ("ABS", [Value::Float(number)]) => return Ok(Value::Float(number.abs())),
            ("TASK" | "THREAD", []) if let Some(task) = self.task => task.into(),
            _ => return Err(format!("the debugger cannot work out {name} here")),
        }))
    }
}

fn integer(value: &Value) -> Result<i64> {
    match value {
        Value::Integer(number) => Ok(*number),
        _ => Err(format!("{value} is not an integer")),
    }
}

fn real(value: &Value) -> Result<f64> {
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
