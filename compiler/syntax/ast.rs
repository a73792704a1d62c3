//! The syntax tree: a flat list of statements, whose blocks are matched later.
//!
//! Control flow and declarations have nodes of their own. Every other statement, function and
//! named value is a [`Phrase`]: a use of one form from the signature table.

use std::collections::BTreeSet;

use crate::source::Span;

/// A whole program, with its includes spliced in.
#[derive(Debug, Default)]
pub struct Program {
    pub statements: Vec<Statement>,
    /// The statements that did not parse, and the names in them.
    pub(super) broken_spans: Vec<Span>,
    pub(super) broken_names: BTreeSet<String>,
    /// A whole file was not read, so any name may be missing.
    pub(super) is_incomplete: bool,
}

#[derive(Clone, Debug)]
pub struct Statement {
    pub kind: StatementKind,
    pub span: Span,
    /// The `ON C64, VIC20` or `ON ALL BUT ...` that ends the statement.
    pub guard: Option<Guard>,
    /// No other statement comes before this one on its line.
    pub starts_line: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Guard {
    pub includes_c64: bool,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub enum StatementKind {
    /// `name:`, `[name:]` or a line number.
    Label(Label),
    /// `[LET] place = value`.
    Assign {
        place: Expr,
        value: Expr,
        /// Written `:=`.
        direct: bool,
        /// From `x = #1 AS BYTE`.
        as_type: Option<Type>,
    },
    /// `ARRAY name = #{...}`.
    AssignArray {
        name: Name,
        values: Initialiser,
    },
    /// `name[...]`, `CALL name[...]` or `PROC name[...]`.
    Call {
        name: Name,
        arguments: Vec<Expr>,
    },
    Command(Phrase),

    /// `IF condition THEN`, which opens a block.
    If(Expr),
    /// `IF c THEN s [ELSE s]`. `THEN 10` and `IF c GOTO x` arrive as a GOTO.
    IfLine {
        condition: Expr,
        then: Box<Statement>,
        otherwise: Option<Box<Statement>>,
    },
    ElseIf(Expr),
    Else,
    EndIf,
    Select(Expr),
    Case(Vec<CaseValue>),
    CaseElse,
    EndSelect,

    /// The index is a variable or a thread's variable.
    For {
        index: Expr,
        from: Expr,
        to: Expr,
        step: Option<Expr>,
    },
    Next(Option<Expr>),
    Do,
    /// `LOOP [WHILE c | UNTIL c]`: closes a DO, or else opens a loop that END LOOP closes.
    Loop(Option<LoopTest>),
    EndLoop,
    While(Expr),
    Wend,
    Repeat,
    Until(Expr),
    /// `EXIT [levels] [IF c]`, `EXIT IF c, levels` or `EXITIF`.
    Exit {
        levels: Option<Expr>,
        condition: Option<Expr>,
    },
    /// `CONTINUE [levels] [IF c]`.
    Continue {
        levels: Option<Expr>,
        condition: Option<Expr>,
    },

    Goto(Label),
    Gosub(Label),
    On {
        selector: Expr,
        jump: Jump,
        targets: Vec<Label>,
    },
    Return(Option<Expr>),

    Procedure {
        name: Name,
        parameters: Vec<Parameter>,
        kind: ProcedureKind,
    },
    /// `END PROC` or `END PROC[result]`.
    EndProc(Option<Expr>),
    /// `EXIT PROC [WITH result] [IF c]` or `POP PROC`.
    ExitProc {
        result: Option<Expr>,
        condition: Option<Expr>,
    },
    /// `FUNCTION name[parameters] = value`.
    Function {
        name: Name,
        parameters: Vec<Parameter>,
        value: Expr,
    },

    /// DIM, VAR, or a bare `name AS type` (the fields of a TYPE are written that way).
    Dim(Vec<Declaration>),
    Const(Vec<Constant>),
    Global(Vec<Exposed>),
    Shared(Vec<Exposed>),
    /// `[BEGIN] TYPE name`.
    Type(Name),
    EndType,
    Data {
        as_type: Option<Type>,
        items: Vec<DataItem>,
    },
    /// `ASM ...` or `BEGIN ASM ... END ASM`. The text is exactly the source under `span`.
    Asm {
        text: String,
        span: Span,
    },
}

/// `first` or `first TO last`.
#[derive(Clone, Debug)]
pub struct CaseValue {
    pub first: Expr,
    pub last: Option<Expr>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ProcedureKind {
    Plain,
    Parallel,
    Recursive,
}

#[derive(Clone, Debug)]
pub enum LoopTest {
    While(Expr),
    Until(Expr),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Jump {
    Goto,
    Gosub,
    Proc,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Label {
    Name(Name),
    Line(u32, Span),
}

/// A name as written. The suffix (`$`, `%`...) is not part of `text`.
#[derive(Clone, Debug, PartialEq)]
pub struct Name {
    pub text: String,
    pub suffix: Option<BasicType>,
    pub span: Span,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Type {
    Basic(BasicType),
    Record(Name),
}

/// The types that keywords name. Synonyms are folded: INT is `Integer`, ATLAS is `Images`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum BasicType {
    Bit,
    Byte,
    SignedByte,
    Word,
    Integer,
    Dword,
    Long,
    Float,
    Number,
    Address,
    Position,
    Color,
    String,
    Buffer,
    Vector,
    Path,
    Image,
    Images,
    Sequence,
    ImageRef,
    Music,
    Effect,
    Blit,
    Sprite,
    Msprite,
    Tile,
    Tiles,
    Tileset,
    Tilemap,
    Dojoka,
    Thread,
}

#[derive(Clone, Debug)]
pub struct Parameter {
    pub name: Name,
    pub as_type: Option<Type>,
}

/// One variable or array of a DIM.
#[derive(Clone, Debug)]
pub struct Declaration {
    pub name: Name,
    pub as_type: Option<Type>,
    /// `None` for a simple variable. `a()` has an empty list, and its initialiser gives its size.
    pub dimensions: Option<Vec<Expr>>,
    pub initialiser: Option<Initialiser>,
    pub read_only: bool,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub enum Initialiser {
    /// `WITH value`, for every element.
    Fill(Expr),
    /// `= value`; for an array, a hexadecimal buffer.
    Value(Expr),
    /// `= #{a, b, c}`.
    List(Vec<Expr>),
    /// `= #{a, b FOR i = 0 TO 9}`. The last index varies fastest.
    Table {
        values: Vec<Expr>,
        indices: Vec<TableIndex>,
    },
    /// `= LOAD "path" AS BINARY`, or `AS TEXT` and `AS CSV`, which are the same.
    File {
        path: String,
        binary: bool,
        span: Span,
    },
}

#[derive(Clone, Debug)]
pub struct TableIndex {
    pub name: Name,
    pub from: Expr,
    pub to: Expr,
    pub step: Option<Expr>,
}

#[derive(Clone, Debug)]
pub struct Constant {
    pub name: Name,
    pub value: Expr,
    pub check: Option<ConstantCheck>,
}

#[derive(Clone, Debug)]
pub enum ConstantCheck {
    Positive,
    /// `IN (low, high]`; `square` tells which of the two ends has a square bracket.
    Range {
        low: Expr,
        high: Expr,
        square: [bool; 2],
    },
}

/// An item of GLOBAL or SHARED.
#[derive(Clone, Debug)]
pub enum Exposed {
    Name(Parameter),
    Pattern(String, Span),
}

#[derive(Clone, Debug)]
pub enum DataItem {
    Value(Expr),
    /// `[text]`: a string constant whose characters are the items.
    Characters(Expr),
    /// `LOAD "path" AS TEXT`.
    File(String, Span),
}

/// An expression. The parser bounds its depth, so walking it by recursion is safe.
#[derive(Clone, Debug, PartialEq)]
pub struct Expr {
    pub kind: ExprKind,
    pub span: Span,
}

#[derive(Clone, Debug, PartialEq)]
pub enum ExprKind {
    /// Never negative, and never above `u32::MAX`.
    Integer(i64),
    Float(f64),
    /// The text between the quotes, with `\` and `{...}` escapes still in it.
    String(String),
    /// `#"..."`.
    RawString(String),
    /// `#[00ff...]`.
    Buffer(Vec<u8>),
    /// A variable, constant, label or procedure.
    Name(Name),
    /// `name(i, j)`.
    Index(Name, Vec<Expr>),
    /// `[name]`.
    ThreadVariable(Name),
    /// `record.field`.
    Field(Box<Expr>, Name),
    /// `name[a, b]`.
    Call(Name, Vec<Expr>),
    /// A function or a named value.
    Phrase(Phrase),
    /// `(inner)`.
    Brackets(Box<Expr>),
    /// `(BYTE) inner`.
    Cast(BasicType, Box<Expr>),
    Unary(UnaryOp, Box<Expr>),
    Binary(BinaryOp, Box<Expr>, Box<Expr>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum UnaryOp {
    Negate,
    Not,
    /// `#x`, which says that x is a constant.
    Immediate,
    /// `RELATIVE x`, which has a meaning only as a coordinate.
    Relative,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BinaryOp {
    Add,
    Subtract,
    Multiply,
    Divide,
    Modulo,
    Power,
    /// `x ** k`.
    ShiftMultiply,
    /// `x \ k`.
    ShiftDivide,
    Equal,
    NotEqual,
    Less,
    LessOrEqual,
    Greater,
    GreaterOrEqual,
    And,
    Or,
    Xor,
    /// `x HAS BIT n`, `x IS n` or `BIT n OF x`; x is the left operand.
    HasBit,
    /// `x HAS NOT BIT n` or `x IS NOT n`.
    HasNotBit,
}

/// A use of a form from the signature table.
#[derive(Clone, Debug, PartialEq)]
pub struct Phrase {
    /// The position of the matched signature in the list that the parser was given.
    pub form: usize,
    pub arguments: Arguments,
}

/// What a phrase, or a named group within one, is made of, in source order.
#[derive(Clone, Debug, PartialEq)]
pub struct Arguments {
    pub parts: Vec<Part>,
    pub span: Span,
}

/// The first field of a slot or group is its name in the signature.
#[derive(Clone, Debug, PartialEq)]
pub enum Part {
    /// A keyword, in its full spelling, or a punctuation mark.
    Word(&'static str),
    Expr(&'static str, Expr),
    Type(&'static str, Type),
    /// What is inside `REG(...)`.
    Register(&'static str, String),
    Group(&'static str, Arguments),
}

impl Statement {
    pub fn new(span: Span, kind: StatementKind) -> Self {
        Self {
            kind,
            span,
            guard: None,
            starts_line: false,
        }
    }
}

impl Arguments {
    /// The expression in a slot; the first, if the slot repeats.
    pub fn get(&self, slot: &str) -> Option<&Expr> {
        #[cfg(test)]
        self.note_question(slot);
        self.parts.iter().find_map(|part| part.expr_in(slot))
    }

    /// Every expression in a repeated slot.
    pub fn all<'a>(&'a self, slot: &'a str) -> impl Iterator<Item = &'a Expr> {
        #[cfg(test)]
        self.note_question(slot);
        self.parts.iter().filter_map(move |part| part.expr_in(slot))
    }

    /// Every word and slot, for a handler that takes them all one after another.
    pub fn in_order(&self) -> &[Part] {
        #[cfg(test)]
        for part in &self.parts {
            if let Part::Expr(slot, _) = part {
                self.note_question(slot);
            }
        }
        &self.parts
    }

    /// The name in a `name` slot.
    pub fn name(&self, slot: &str) -> Option<&Name> {
        match &self.get(slot)?.kind {
            ExprKind::Name(name) => Some(name),
            _ => None,
        }
    }

    /// The name or line number in a `label` slot.
    pub fn label(&self, slot: &str) -> Option<Label> {
        self.get(slot)?.as_label()
    }

    pub fn type_in(&self, slot: &str) -> Option<&Type> {
        #[cfg(test)]
        self.note_question(slot);
        self.parts.iter().find_map(|part| match part {
            Part::Type(name, found) if *name == slot => Some(found),
            _ => None,
        })
    }

    pub fn register(&self, slot: &str) -> Option<&str> {
        #[cfg(test)]
        self.note_question(slot);
        self.parts.iter().find_map(|part| match part {
            Part::Register(name, found) if *name == slot => Some(found.as_str()),
            _ => None,
        })
    }

    /// Each occurrence of a named group.
    pub fn groups<'a>(&'a self, group: &'a str) -> impl Iterator<Item = &'a Arguments> {
        #[cfg(test)]
        self.note_question(group);
        self.parts.iter().filter_map(move |part| match part {
            Part::Group(name, inner) if *name == group => Some(inner),
            _ => None,
        })
    }

    /// Whether these words were written next to each other, as in `has("FLIP X")`.
    /// Words inside a named group belong to that group.
    pub fn has(&self, words: &str) -> bool {
        #[cfg(test)]
        self.note_question(words);
        (0..self.parts.len()).any(|start| {
            let mut parts = self.parts[start..].iter();
            let mut words = words.split(' ');
            words.all(|word| matches!(parts.next(), Some(Part::Word(found)) if *found == word))
        })
    }

    /// The keywords and punctuation, joined by spaces.
    pub fn words(&self) -> String {
        let words = self.parts.iter().filter_map(|part| match part {
            Part::Word(word) => Some(*word),
            _ => None,
        });
        words.collect::<Vec<_>>().join(" ")
    }

    /// The words that a named group matched: `"LIGHT BLUE"` for `colour:{RED | LIGHT BLUE}`.
    pub fn choice(&self, group: &str) -> Option<String> {
        self.groups(group).next().map(Arguments::words)
    }
}

#[cfg(test)]
thread_local! {
    static QUESTIONS: std::cell::RefCell<Vec<(Span, String)>> = Default::default();
}

/// The slots and words that handlers have asked phrases for since the last call.
#[cfg(test)]
pub fn take_questions() -> Vec<(Span, String)> {
    QUESTIONS.take()
}

#[cfg(test)]
impl Arguments {
    fn note_question(&self, name: &str) {
        QUESTIONS.with_borrow_mut(|asked| asked.push((self.span, name.to_owned())));
    }
}

impl Part {
    fn expr_in(&self, slot: &str) -> Option<&Expr> {
        match self {
            Part::Expr(name, expr) if *name == slot => Some(expr),
            _ => None,
        }
    }
}

impl Expr {
    /// Whether this has the shape of something that can be assigned to.
    pub fn is_place(&self) -> bool {
        use ExprKind::{Field, Index, Name, ThreadVariable};
        matches!(
            self.kind,
            Name(_) | Index(..) | ThreadVariable(_) | Field(..)
        )
    }

    pub fn as_label(&self) -> Option<Label> {
        match &self.kind {
            ExprKind::Name(name) => Some(Label::Name(name.clone())),
            ExprKind::Integer(line) => Some(Label::Line(u32::try_from(*line).ok()?, self.span)),
            _ => None,
        }
    }
}

impl Label {
    pub fn span(&self) -> Span {
        match self {
            Label::Name(name) => name.span,
            Label::Line(_, span) => *span,
        }
    }
}
