//! The intermediate representation: SSA with block parameters, over static variables.
//!
//! Functions have no parameters or results. The dialect's are static variables, and so are ours.
//! The back end lowers it through each [`Level`] in place, so that the optimiser's passes can run again.

mod askers;
mod builder;
mod cfg;
mod dominators;
mod function;
mod handlers;
#[cfg(test)]
pub mod interpret;
pub mod observer;
mod op;
mod partition;
mod pinning;
mod print;
mod recursion;
mod verify;

pub use builder::Builder;
pub use cfg::{Cfg, backward_sweep};
use cranelift_entity::{PrimaryMap, entity_impl};
pub use function::{Edge, Entry, Exit, ExitKind, Function};
pub use op::{Access, Address, Binary, ByteOp, Condition, Level, Op, Symbol, Width};
pub use verify::verify;

use crate::abi::{RoutineId, Sharing};
use crate::source::Span;

macro_rules! entities {
    ($($(#[$doc:meta])* $name:ident $prefix:literal,)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
        pub struct $name(u32);
        entity_impl!($name, $prefix);
    )*};
}

entities! {
    /// An instruction, a block parameter or a constant of one function.
    Value "v",
    Block "b",
    FunctionId "f",
    /// A static scalar that starts at zero.
    Variable "var",
    /// A static block of memory: an array, a record or constant data.
    Object "obj",
    /// A symbol that assembly code defines.
    Name "name",
    AssemblyId "asm",
}

#[derive(Clone, Debug, Default)]
pub struct Program {
    pub level: Level,
    pub functions: PrimaryMap<FunctionId, Function>,
    pub main: FunctionId,
    pub variables: PrimaryMap<Variable, VariableData>,
    pub objects: PrimaryMap<Object, ObjectData>,
    pub names: PrimaryMap<Name, String>,
    pub assembly: PrimaryMap<AssemblyId, Assembly>,
    /// Labels by which inline assembly knows objects and functions.
    pub exports: Vec<(String, Symbol)>,
    /// Present in a debug build.
    pub observer: Option<observer::Observer>,
}

#[derive(Clone, Debug)]
pub struct VariableData {
    pub name: String,
    pub width: Width,
    pub sharing: Sharing,
}

#[derive(Clone, Debug, Default)]
pub struct ObjectData {
    /// For people: it appears in the assembly and the memory map, and need not be unique.
    pub name: String,
    /// The bytes in one element.
    pub stride: u16,
    pub count: u32,
    /// The first `stride * count` bytes, element after element; what is missing is zero.
    pub contents: Vec<Datum>,
    /// A power of two, or 0 for none.
    pub alignment: u16,
    /// Whether it is a picture, a tune or the like, for the memory map.
    pub is_asset: bool,
    /// Whether it may be written to by its address, if it is pinned.
    pub may_change: bool,
    /// Code that we cannot see may use it: it keeps its layout, and each access is made as written.
    /// `Builder::finish` sets this when the address is taken.
    pub pinned: bool,
    pub sharing: Sharing,
}

impl VariableData {
    pub fn new(name: impl Into<String>, width: Width) -> Self {
        Self {
            name: name.into(),
            width,
            sharing: Sharing::default(),
        }
    }

    /// An object to keep it in.
    fn home(&self) -> ObjectData {
        ObjectData {
            sharing: self.sharing,
            ..ObjectData::zeroed(&self.name, self.width.bytes() as u16, 1)
        }
    }
}

impl ObjectData {
    /// An array of zeros.
    pub fn zeroed(name: impl Into<String>, stride: u16, count: u32) -> Self {
        Self {
            name: name.into(),
            stride,
            count,
            ..Self::default()
        }
    }

    /// An array of bytes.
    pub fn bytes(name: impl Into<String>, bytes: &[u8]) -> Self {
        Self {
            contents: bytes.iter().copied().map(Datum::Byte).collect(),
            ..Self::zeroed(name, 1, bytes.len() as u32)
        }
    }

    pub fn size(&self) -> u32 {
        u32::from(self.stride).saturating_mul(self.count)
    }

    pub fn datum(&self, at: usize) -> Datum {
        self.contents.get(at).copied().unwrap_or(Datum::Byte(0))
    }
}

/// One byte that is known once the program is linked.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Datum {
    Byte(u8),
    Low(Address),
    High(Address),
}

/// Lines of the user's inline assembly, which are never rewritten.
#[derive(Clone, Debug, Default)]
pub struct Assembly {
    pub lines: Vec<(String, Span)>,
    /// The functions that it may jump to or call.
    pub leads_to: Vec<FunctionId>,
    /// The lines of other blocks that it may run.
    pub helpers: Vec<String>,
}

impl Assembly {
    pub fn lines_run(&self) -> impl Iterator<Item = &String> {
        self.lines.iter().map(|(line, _)| line).chain(&self.helpers)
    }
}

impl Program {
    pub fn call_of(&mut self, routine: RoutineId) -> Op {
        let (label, pure) = (self.name(routine.name()), routine.signature().pure);
        Op::Runtime {
            routine,
            label,
            pure,
        }
    }

    pub fn name(&mut self, text: &str) -> Name {
        let known = self.names.iter().find(|(_, name)| *name == text);
        match known {
            Some((name, _)) => name,
            None => self.names.push(text.to_owned()),
        }
    }
}
