//! Expressions over a halted program's variables. They run no code on the C64.

use std::sync::Arc;

use super::evaluate::{Evaluator, real};
use super::{Debuggee, Item, Result, Target, Value};
use crate::source::{Diagnostic, MemoryFiles, SourceMap, Span};
use crate::syntax::ast::{self, BinaryOp, ExprKind, Name, Part, StatementKind};
use crate::{library, syntax};

#[derive(Clone, Debug)]
pub struct Expression {
    pub text: String,
    tree: ast::Expr,
    sources: Arc<SourceMap>,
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
                sources: Arc::new(sources),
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
            tree: tree.clone(),
            ..self.clone()
        };
        target.is_place().then(|| [part(target), part(value)])
    }
}

pub(super) fn operands(phrase: &ast::Phrase) -> impl Iterator<Item = &ast::Expr> {
    phrase.arguments.parts.iter().filter_map(|part| match part {
        Part::Expr(_, operand) => Some(operand),
        _ => None,
    })
}

/// The procedure's own, or the main program's, or else the only one of that name.
pub(super) fn variable(program: &Debuggee, procedure: Option<&str>, name: &Name) -> Result<Item> {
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
pub(super) fn qualified(program: &Debuggee, tree: &ast::Expr) -> Option<Item> {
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
        let is_constant = matches!(&expression.tree.kind, ExprKind::Name(name) if self.program.map.table.constants.contains_key(&name.text));
        let is_item = expression.tree.is_place() && !is_constant;
        is_item
            .then(|| Evaluator(self, &expression.sources).place(&expression.tree))
            .transpose()
    }

    pub fn value(&self, expression: &Expression) -> Result<Value> {
        Evaluator(self, &expression.sources).evaluate(&expression.tree)
    }

    pub(super) fn holds(&self, condition: &Expression) -> Result<bool> {
        Ok(real(&self.value(condition)?)? != 0.0)
    }
}
