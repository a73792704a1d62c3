//! The typed tree: what is left of a program once names, types and library forms are resolved.
//!
//! The program's own control flow is flat, with labels and jumps, because BASIC's blocks may overlap
//! and GOTO may enter them. `If` and `While` serve what the library expands, and can be cloned.

pub mod debug;
mod emit;
pub mod float;
mod fold;
pub mod petscii;
mod print;
pub mod strings;
mod types;
pub mod typing;
pub mod visit;

use std::collections::{BTreeMap, BTreeSet};

use cranelift_entity::{PrimaryMap, entity_impl};
pub use emit::{Builder, Emit};
use strings::StringOp;
pub use types::Type;

use crate::abi::{self, Routine, RoutineId, Setting};
use crate::assets::disk::{Disk, SavedName};
use crate::source::Span;

macro_rules! ids {
    ($($(#[$doc:meta])* $name:ident $prefix:literal,)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
        pub struct $name(u32);
        entity_impl!($name, $prefix);
    )*};
}

ids! {
    VariableId "variable",
    ObjectId "object",
    RecordId "record",
    Label "label",
    /// A value that is computed once and used further on in the same statement.
    KeptId "kept",
    /// Code that is written once the whole program has been read.
    LaterId "later",
    /// A picture, map, font or the like, in the library's own table.
    ResourceId "resource",
}

#[derive(Debug, Default)]
pub struct Program {
    pub code: Vec<Stmt>,
    pub later: PrimaryMap<LaterId, Vec<Stmt>>,
    pub kept: PrimaryMap<KeptId, ()>,
    pub variables: PrimaryMap<VariableId, Variable>,
    pub objects: PrimaryMap<ObjectId, Object>,
    /// The names of those labels that may start a routine.
    pub labels: PrimaryMap<Label, Option<String>>,
    /// The names by which inline assembly knows parts of the program.
    pub exports: BTreeMap<String, Symbol>,
    /// Parts of the runtime that are needed although no code names them, and who first asked.
    pub requirements: BTreeMap<abi::Symbol, Span>,
    /// Numbers for the runtime's conditional assembly.
    pub settings: BTreeMap<Setting, i32>,
    pub placed: Vec<Placed>,
    /// The zero page that the players of SID tunes use in a step.
    pub player_cells: BTreeSet<u8>,
    pub loads: Vec<Load>,
    pub blocks: Vec<Block>,
    pub disks: Vec<Disk>,
    pub loads_from_disk: bool,
    pub saved_names: Vec<SavedName>,
    pub common: Vec<Common>,
    pub counted_loops: Vec<CountedLoop>,
    pub screens: Screens,
    /// Whether any string literal has a control code in it.
    pub has_control_literals: bool,
    pub keeps_ugbc_pace: bool,
    /// The subroutine that gives each task a turn.
    pub scheduler: Option<Label>,
    /// Present in a debug build.
    pub debug: Option<debug::Table>,
    /// What the passes over the whole program have found.
    pub warnings: Vec<crate::source::Diagnostic>,
}

impl Program {
    /// The value that a `setting` has so far.
    pub fn value_of(&self, setting: Setting) -> i32 {
        let given = self.settings.get(&setting).copied();
        given.unwrap_or_else(|| setting.default_value())
    }
}

/// What the parts of a game share.
#[derive(Clone, Debug, Default)]
pub struct Game {
    pub disks: Vec<Disk>,
    pub common: Vec<Common>,
}

/// A variable that CHAIN hands on.
#[derive(Clone, Debug)]
pub struct Common {
    pub name: String,
    /// Its type, in words.
    pub shape: String,
    /// How far its place starts below the end of them all.
    pub depth: u32,
    pub span: Span,
}

impl Common {
    /// The last bytes are the runtime's.
    pub const SEAL_SIZE: u32 = 4;
}

/// A FOR loop over integers.
#[derive(Debug)]
pub struct CountedLoop {
    pub index: Place,
    /// The body runs from `top` up to the stepping code, which ends at `again`.
    pub top: Label,
    pub again: Label,
    /// Where `check` goes if it is needed. It ends the loop when the index is back before the start.
    pub gap: LaterId,
    pub check: Vec<Stmt>,
}

/// The kinds of screen that mode statements name.
#[derive(Clone, Debug, Default)]
pub struct Screens {
    pub text: bool,
    pub hires: bool,
    pub multicolour: bool,
    /// The program wants to start on whatever the screens hold.
    pub keep_contents: bool,
    /// 1 while the multicolour bitmap is showing. Every mode statement sets it.
    pub narrow: Option<Place>,
}

/// Bytes that must be at a fixed address when the program starts.
#[derive(Clone, Debug)]
pub struct Placed {
    /// Shown in the assembly and the memory map.
    pub name: String,
    pub address: u16,
    pub bytes: Vec<u8>,
    pub is_code: bool,
    pub span: Span,
}

impl Placed {
    pub fn addresses(&self) -> std::ops::Range<usize> {
        self.address.into()..usize::from(self.address) + self.bytes.len()
    }
}

/// A LOAD to an address, which copies a file there.
#[derive(Clone, Copy, Debug)]
pub struct Load {
    pub file: ObjectId,
    pub address: u16,
    pub is_packed: bool,
    /// Holds the code that copies.
    pub gap: LaterId,
    pub span: Span,
}

/// Memory that a statement names by its address, and by its size if it has one.
#[derive(Clone, Debug)]
pub struct Block {
    pub address: Expr,
    pub size: Option<Expr>,
    pub span: Span,
}

/// A static scalar that starts at zero.
#[derive(Clone, Debug)]
pub struct Variable {
    pub name: String,
    pub ty: Type,
    /// What it holds from the start and for ever, if it only names a resource.
    pub fixed: Option<Expr>,
    pub sharing: abi::Sharing,
}

/// A static block of memory: an array, a record or constant data.
#[derive(Clone, Debug, Default)]
pub struct Object {
    /// Shown in the assembly and the memory map.
    pub name: String,
    /// The bytes in one element.
    pub stride: u16,
    pub count: u32,
    /// The first bytes; the others are zero.
    pub contents: Vec<Datum>,
    /// A power of two, or 0 for none.
    pub alignment: u16,
    pub is_asset: bool,
    /// Whether the program may write to its contents by their address.
    pub may_change: bool,
    pub sharing: abi::Sharing,
}

impl Object {
    pub fn zeroed(name: impl Into<String>, stride: u16, count: u32) -> Self {
        Self {
            name: name.into(),
            stride,
            count,
            ..Self::default()
        }
    }

    pub fn data(name: impl Into<String>, contents: Vec<Datum>) -> Self {
        let empty = Self::zeroed(name, 1, contents.len() as u32);
        Self { contents, ..empty }
    }

    pub fn bytes(name: impl Into<String>, bytes: &[u8]) -> Self {
        Self::data(name, bytes.iter().copied().map(Datum::Byte).collect())
    }

    /// Bytes that the memory map lists as a picture, a tune or the like.
    pub fn asset(name: impl Into<String>, bytes: &[u8]) -> Self {
        Self {
            is_asset: true,
            ..Self::bytes(name, bytes)
        }
    }

    pub fn size(&self) -> u32 {
        u32::from(self.stride).saturating_mul(self.count)
    }
}

/// One byte that is known once the program is linked.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Datum {
    Byte(u8),
    Low(Symbol, i32),
    High(Symbol, i32),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Symbol {
    Object(ObjectId),
    Variable(VariableId),
    Runtime(abi::Symbol),
    /// A subroutine that an interrupt calls.
    Handler(Label),
    /// Code that assembly calls or jumps to.
    Code(Label),
}

#[derive(Clone, Debug)]
pub struct Stmt {
    pub kind: StmtKind,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub enum StmtKind {
    /// Copies bits; the value has the size of the place.
    Store(Place, Expr),
    Keep(KeptId, Expr),
    Runtime(RuntimeCall),
    Assembly(Assembly),
    If(Expr, Vec<Stmt>, Vec<Stmt>),
    /// Runs the first list, leaves if the condition is false, runs the second list and repeats.
    While(Vec<Stmt>, Expr, Vec<Stmt>),
    Later(LaterId),
    /// A debugger may stop here, before the statement that this is part of.
    Stop,

    Label(Label),
    Goto(Label),
    /// Goes to the first label if any bit of the value is set, and else to the second.
    Branch(Expr, Label, Label),
    /// Goes to the first case that matches, and else to the last label.
    Switch(Expr, Vec<(i64, Label)>, Label),
    Call(Label),
    Return,
    /// Forgets the latest call.
    DropReturn,
    Halt,
}

#[derive(Clone, Debug)]
pub struct Assembly {
    pub lines: Vec<(String, Span)>,
    /// The labels that it may jump to or call, directly or through other assembly.
    pub leads_to: Vec<Label>,
    /// The lines of other blocks that it may run without passing such a label.
    pub helpers: Vec<String>,
}

impl Assembly {
    pub fn new(lines: Vec<(String, Span)>) -> Self {
        let (leads_to, helpers) = Default::default();
        Self {
            lines,
            leads_to,
            helpers,
        }
    }
}

/// Each argument is cut or extended to the size that the routine's header gives it.
#[derive(Clone, Debug)]
pub struct RuntimeCall {
    pub routine: RoutineId,
    pub arguments: Vec<Expr>,
}

impl RuntimeCall {
    pub fn new<const N: usize>(routine: Routine<N>, arguments: [Expr; N]) -> Self {
        Self {
            routine: routine.into(),
            arguments: arguments.into(),
        }
    }
}

#[derive(Clone, Debug)]
pub struct Expr {
    pub kind: ExprKind,
    pub ty: Type,
}

#[derive(Clone, Debug)]
pub enum ExprKind {
    /// Within the range of the type. For a type that is not an integer, these are its bits.
    Constant(i64),
    Address(Symbol, i32),
    Read(Box<Place>),
    Kept(KeptId),
    /// Drops high bits, or extends by the sign of the operand.
    Resize(Box<Expr>),
    /// Both operands have the type of the result.
    Binary(Operator, Box<[Expr; 2]>),
    ShiftLeft(Box<Expr>, u32),
    ShiftRight(Box<Expr>, u32),
    /// Gives -1 or 0. Both operands have one type.
    Compare(Comparison, Box<[Expr; 2]>),
    /// A condition and two values, of which only one is evaluated.
    Choose(Box<[Expr; 3]>),
    Runtime(RuntimeCall),
    /// An operation that takes or gives strings.
    String(StringOp, Vec<Expr>),
    /// A value that is taken after some statements have run.
    After(Vec<Stmt>, Box<Expr>),
    /// A value, and what the compiler knows of the thing that it stands for.
    Known(Description, Box<Expr>),
}

#[derive(Clone, Copy, Debug)]
pub enum Description {
    Buffer(Buffer),
    Resource(ResourceId),
}

/// The description of a BUFFER, or of an array that is used as one.
#[derive(Clone, Copy, Debug)]
pub struct Buffer {
    pub object: ObjectId,
    pub size: u32,
}

impl Buffer {
    pub fn value(self) -> Expr {
        let address = Expr::address(Symbol::Object(self.object));
        address
            .to(Type::Buffer)
            .described_by(Description::Buffer(self))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operator {
    Add,
    Subtract,
    Multiply,
    /// Truncates toward zero. Division by zero sets every bit of the magnitude.
    Divide,
    /// Of unsigned operands. The remainder of a division by zero is the dividend.
    Remainder,
    And,
    Or,
    Xor,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Comparison {
    Equal,
    NotEqual,
    Less,
    LessOrEqual,
    Greater,
    GreaterOrEqual,
}

/// Somewhere that a value is stored.
#[derive(Clone, Debug)]
pub struct Place {
    pub kind: PlaceKind,
    pub ty: Type,
}

#[derive(Clone, Debug)]
pub enum PlaceKind {
    Variable(VariableId),
    /// The index is a WORD, and `field` counts bytes within the element.
    Element {
        object: ObjectId,
        index: Expr,
        field: u16,
    },
    /// One bit of an object of bytes, at a WORD index.
    PackedBit {
        object: ObjectId,
        index: Expr,
    },
    /// At a WORD address. Every access is made, in order and low byte first.
    Memory(Expr),
}
