//! The text of `--emit tokens` and `--emit ast`.

use std::fmt::{self, Display, Formatter, Write};

use super::ast::*;
use super::dialect::{Dialect, Role};
use super::keywords::SUFFIXES;
use super::roles;
use super::split::Content;
use super::token::Token;
use crate::source::{FileId, SourceMap};

/// The classified tokens of one file, a statement to a line. `<...>` is a phrase of the library.
pub fn tokens(dialect: &Dialect, sources: &SourceMap, file: FileId) -> String {
    let mut text = String::new();
    for statement in roles::statements(dialect, sources, file) {
        let (span, shown) = match statement {
            Content::Label(label) => (label.span(), format!("label({label})")),
            Content::Statement(tokens) => {
                let shown = tokens
                    .iter()
                    .filter(|spanned| spanned.token != Token::Argument);
                let shown =
                    shown.map(|spanned| show_token(spanned.token, sources.snippet(spanned.span)));
                (tokens[0].span, shown.collect::<Vec<_>>().join(" "))
            }
        };
        let _ = writeln!(text, "{:>5}  {shown}", sources.line_number(span));
    }
    text
}

fn show_token(token: Token, source: &str) -> String {
    match token {
        Token::Word(word) | Token::Particle(word) => word.into(),
        Token::Open(Role::Statement, _) => "command<".into(),
        Token::Open(Role::Value, _) => "value<".into(),
        Token::Close => ">".into(),
        Token::Name(..) => format!("name({source})"),
        Token::Integer(value) => format!("integer({value})"),
        Token::Float(value) => format!("float({value})"),
        Token::Type(basic) => format!("type({basic})"),
        Token::Cast(basic) => format!("cast({basic})"),
        Token::Guard(_) => format!("guard({source})"),
        Token::Asm(text, _) => format!("assembly({text:?})"),
        Token::Invalid(_) => format!("invalid({source:?})"),
        _ => source.into(),
    }
}

/// A statement to a line, as nested lists: `(assign x (+ 1 2))`.
impl Display for Program {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        self.statements
            .iter()
            .try_for_each(|statement| writeln!(out, "{statement}"))
    }
}

/// One bracketed list.
struct Node(String);

fn node(head: impl Display) -> Node {
    Node(head.to_string())
}

impl Node {
    fn with(self, item: impl Display) -> Self {
        self.each([item])
    }

    fn each(mut self, items: impl IntoIterator<Item = impl Display>) -> Self {
        for item in items {
            let _ = write!(self.0, " {item}");
        }
        self
    }

    fn named(self, name: &str, item: Option<impl Display>) -> Self {
        self.each(item.map(|item| format!("{name}:{item}")))
    }

    fn flag(self, name: &str, is_set: bool) -> Self {
        self.each(is_set.then_some(name))
    }
}

impl Display for Node {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        write!(out, "({})", self.0)
    }
}

impl Display for Statement {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        let is_elsewhere = self.guard.is_some_and(|guard| !guard.includes_c64);
        statement(&self.kind)
            .flag("other-target", is_elsewhere)
            .fmt(out)
    }
}

fn statement(kind: &StatementKind) -> Node {
    use StatementKind as Kind;
    match kind {
        Kind::Label(label) => node("label").with(label),
        Kind::Assign {
            place,
            value,
            direct,
            as_type,
        } => node("assign")
            .with(place)
            .with(value)
            .flag("direct", *direct)
            .named("as", as_type.as_ref()),
        Kind::AssignArray { name, values } => {
            node("assign-array").with(name).with(initialiser(values))
        }
        Kind::Call { name, arguments } => node("call").with(name).each(arguments),
        Kind::Command(phrase) => node(&phrase.arguments),
        Kind::If(condition) => node("if").with(condition),
        Kind::IfLine {
            condition,
            then,
            otherwise,
        } => node("if").with(condition).with(then).each(otherwise),
        Kind::ElseIf(condition) => node("else-if").with(condition),
        Kind::Else => node("else"),
        Kind::EndIf => node("end-if"),
        Kind::Select(value) => node("select").with(value),
        Kind::Case(values) => node("case").each(values.iter().map(|value| match &value.last {
            Some(last) => node("range").each([&value.first, last]).to_string(),
            None => value.first.to_string(),
        })),
        Kind::CaseElse => node("case-else"),
        Kind::EndSelect => node("end-select"),
        Kind::For {
            index,
            from,
            to,
            step,
        } => node("for").each([index, from, to]).each(step),
        Kind::Next(index) => node("next").each(index),
        Kind::Do => node("do"),
        Kind::Loop(None) => node("loop"),
        Kind::Loop(Some(LoopTest::While(condition))) => node("loop-while").with(condition),
        Kind::Loop(Some(LoopTest::Until(condition))) => node("loop-until").with(condition),
        Kind::EndLoop => node("end-loop"),
        Kind::While(condition) => node("while").with(condition),
        Kind::Wend => node("wend"),
        Kind::Repeat => node("repeat"),
        Kind::Until(condition) => node("until").with(condition),
        Kind::Exit { levels, condition } => {
            node("exit").each(levels).named("if", condition.as_ref())
        }
        Kind::Continue { levels, condition } => node("continue")
            .each(levels)
            .named("if", condition.as_ref()),
        Kind::Goto(target) => node("goto").with(target),
        Kind::Gosub(target) => node("gosub").with(target),
        Kind::On {
            selector,
            jump,
            targets,
        } => node("on")
            .with(selector)
            .with(lower_case(jump))
            .each(targets),
        Kind::Return(value) => node("return").each(value),
        Kind::Procedure {
            name,
            parameters,
            kind,
        } => node("procedure")
            .with(name)
            .each(parameters)
            .flag(&lower_case(kind), *kind != ProcedureKind::Plain),
        Kind::EndProc(result) => node("end-proc").each(result),
        Kind::ExitProc { result, condition } => node("exit-proc")
            .each(result)
            .named("if", condition.as_ref()),
        Kind::Function {
            name,
            parameters,
            value,
        } => node("function").with(name).each(parameters).with(value),
        Kind::Dim(declarations) => node("dim").each(declarations.iter().map(declaration)),
        Kind::Const(constants) => node("const").each(constants.iter().map(constant)),
        Kind::Global(names) => node("global").each(names),
        Kind::Shared(names) => node("shared").each(names),
        Kind::Type(name) => node("type").with(name),
        Kind::EndType => node("end-type"),
        Kind::Data { as_type, items } => node("data").named("as", as_type.as_ref()).each(items),
        Kind::Asm { text, .. } => node("asm").with(format_args!("{text:?}")),
    }
}

fn declaration(declared: &Declaration) -> Node {
    node(&declared.name)
        .named("as", declared.as_type.as_ref())
        .each(
            declared
                .dimensions
                .iter()
                .map(|sizes| node("sizes").each(sizes)),
        )
        .each(declared.initialiser.iter().map(initialiser))
        .flag("read-only", declared.read_only)
}

fn initialiser(initialiser: &Initialiser) -> Node {
    match initialiser {
        Initialiser::Fill(value) => node("fill").with(value),
        Initialiser::Value(value) => node("value").with(value),
        Initialiser::List(values) => node("list").each(values),
        Initialiser::Table { values, indices } => {
            node("table").each(values).each(indices.iter().map(|index| {
                node("for")
                    .with(&index.name)
                    .each([&index.from, &index.to])
                    .each(&index.step)
            }))
        }
        Initialiser::File { path, binary, .. } => node("file")
            .with(format_args!("{path:?}"))
            .flag("binary", *binary),
    }
}

fn constant(constant: &Constant) -> Node {
    let named = node(&constant.name).with(&constant.value);
    match &constant.check {
        None => named,
        Some(ConstantCheck::Positive) => named.with("positive"),
        Some(ConstantCheck::Range { low, high, square }) => {
            let left = if square[0] { '[' } else { '(' };
            let right = if square[1] { ']' } else { ')' };
            named.with(format_args!("in:{left}{low} {high}{right}"))
        }
    }
}

fn lower_case(variant: impl fmt::Debug) -> String {
    format!("{variant:?}").to_lowercase()
}

impl Display for Expr {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        match &self.kind {
            ExprKind::Integer(value) => value.fmt(out),
            ExprKind::Float(value) => write!(out, "{value:?}"),
            ExprKind::String(text) => write!(out, "\"{text}\""),
            ExprKind::RawString(text) => write!(out, "#\"{text}\""),
            ExprKind::Buffer(bytes) => node("buffer").each(bytes).fmt(out),
            ExprKind::Name(name) => name.fmt(out),
            ExprKind::Index(name, indices) => node("index").with(name).each(indices).fmt(out),
            ExprKind::ThreadVariable(name) => write!(out, "[{name}]"),
            ExprKind::Field(record, field) => write!(out, "{record}.{field}"),
            ExprKind::Call(name, arguments) => node("call").with(name).each(arguments).fmt(out),
            ExprKind::Phrase(phrase) => node(&phrase.arguments).fmt(out),
            ExprKind::Brackets(inner) => inner.fmt(out),
            ExprKind::Cast(basic, value) => node("cast").with(basic).with(value).fmt(out),
            ExprKind::Unary(op, value) => node(lower_case(op)).with(value).fmt(out),
            ExprKind::Binary(op, left, right) => node(op).with(left).with(right).fmt(out),
        }
    }
}

impl Display for BinaryOp {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        out.write_str(match self {
            Self::Add => "+",
            Self::Subtract => "-",
            Self::Multiply => "*",
            Self::Divide => "/",
            Self::Modulo => "MOD",
            Self::Power => "^",
            Self::ShiftMultiply => "**",
            Self::ShiftDivide => "\\",
            Self::Equal => "=",
            Self::NotEqual => "<>",
            Self::Less => "<",
            Self::LessOrEqual => "<=",
            Self::Greater => ">",
            Self::GreaterOrEqual => ">=",
            Self::And => "AND",
            Self::Or => "OR",
            Self::Xor => "XOR",
            Self::HasBit => "HAS BIT",
            Self::HasNotBit => "HAS NOT BIT",
        })
    }
}

/// The keywords and the named arguments, without the punctuation.
impl Display for Arguments {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        let parts = self.parts.iter().filter_map(|part| match part {
            Part::Word("(" | ")" | ",") => None,
            Part::Word(word) => Some(word.to_string()),
            Part::Expr(slot, value) => Some(format!("{slot}:{value}")),
            Part::Type(slot, named) => Some(format!("{slot}:{named}")),
            Part::Register(slot, register) => Some(format!("{slot}:REG({register})")),
            Part::Group(group, inner) => Some(format!("{group}:{{{inner}}}")),
        });
        out.write_str(&parts.collect::<Vec<_>>().join(" "))
    }
}

impl Display for Name {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        let suffix = SUFFIXES
            .iter()
            .find(|(_, basic)| Some(*basic) == self.suffix);
        write!(
            out,
            "{}{}",
            self.text,
            suffix.map_or("", |(suffix, _)| suffix)
        )
    }
}

impl Display for Label {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        match self {
            Label::Name(name) => name.fmt(out),
            Label::Line(line, _) => line.fmt(out),
        }
    }
}

impl Display for BasicType {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        match self {
            BasicType::SignedByte => out.write_str("SIGNED BYTE"),
            _ => out.write_str(&format!("{self:?}").to_uppercase()),
        }
    }
}

impl Display for Type {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        match self {
            Type::Basic(basic) => basic.fmt(out),
            Type::Record(name) => name.fmt(out),
        }
    }
}

impl Display for Parameter {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        self.name.fmt(out)?;
        self.as_type
            .iter()
            .try_for_each(|named| write!(out, ":{named}"))
    }
}

impl Display for Exposed {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        match self {
            Exposed::Name(name) => name.fmt(out),
            Exposed::Pattern(pattern, _) => write!(out, "{pattern:?}"),
        }
    }
}

impl Display for DataItem {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        match self {
            DataItem::Value(value) => value.fmt(out),
            DataItem::Characters(text) => node("characters").with(text).fmt(out),
            DataItem::File(path, _) => node("file").with(format_args!("{path:?}")).fmt(out),
        }
    }
}
