//! Byte-level code after SSA: steps that read and write cells, each a few instructions' worth.
//!
//! A cell is a byte with a place in memory that it may never need, as selection keeps it in
//! registers where it can.

use cranelift_entity::{PrimaryMap, SecondaryMap, entity_impl};
use smallvec::SmallVec;

use super::interference::CellUser;
use super::passing::InRegisters;
use crate::abi::RoutineId;
use crate::ir::{Address, AssemblyId, Binary, Block, Datum, Function, FunctionId, Name, Variable};
use crate::mos6502::select::instruction::{Register, RegisterSet};
use crate::source::Span;

#[derive(Clone, Copy, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Cell(u32);
entity_impl!(Cell, "cell");

/// What ties a cell to a place in memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Temporary,
    /// Where other functions expect a variable.
    Home(Variable),
    /// The low byte of a zero-page pointer, whose high byte is given.
    PointerLow(Cell),
    /// The high byte of a zero-page pointer. A constant low byte is set once, at start-up.
    PointerHigh(Option<Datum>),
}

/// What a register can hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Source {
    Cell(Cell),
    Constant(Datum),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operand {
    Source(Source),
    Direct(Address),
    Indexed(Address, Cell),
    Indirect {
        low: Option<Cell>,
        high: Cell,
        index: Source,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CarryIn {
    Clear,
    Set,
    /// From the last step that gave one. Only steps that leave the carry alone come between.
    Chained,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Carry {
    pub input: CarryIn,
    /// A later step or the branch needs the carry that this step leaves.
    pub is_used: bool,
    /// The carry that it leaves, if the ranges tell.
    pub output: Option<bool>,
}

/// Unless it says otherwise, an action has at most one output, and only its last input may be in memory.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Action {
    Move,
    /// Copies each input to its output, all at once.
    Shuffle,
    /// Writes the first input to the second.
    Store,
    Logic(Binary),
    Add(Carry),
    Subtract(Carry),
    RotateLeft(Carry),
    RotateRight(Carry),
    /// Gives 255 if the input is negative, else 0.
    Sign,
    /// Adds or subtracts 1 in place; the inputs are the bytes of a number, and the cells among them are outputs too.
    Count {
        down: bool,
    },
    /// Sets the zero flag if the inputs are equal. Against 0 it also sets the negative flag.
    Test,
    /// Subtracts, and sets the negative flag if the first input is less as a signed number.
    TestLess(CarryIn),
    /// Prepares a jump through a table, whose index is the input.
    Dispatch {
        quick: bool,
    },
    Runtime {
        routine: RoutineId,
        label: Name,
        inputs: SmallVec<[Register; 3]>,
        outputs: SmallVec<[Register; 3]>,
        clobbers: RegisterSet,
    },
    /// The inputs and outputs are the homes that the callee uses. It may leave the first `kept` outputs as they were.
    Call {
        callee: FunctionId,
        kept: usize,
        /// Those that go in registers. Homes are never renamed.
        arguments: InRegisters<Cell>,
        results: InRegisters<Cell>,
    },
    /// The outputs are the homes whose values arrive in registers.
    Enter(InRegisters<Cell>),
    /// This and `Leave` take the homes that must be in memory, or else in these registers.
    Assembly(AssemblyId),
    Leave(InRegisters<Cell>),
    DropReturn,
    Push,
    Pull,
}

#[derive(Clone, Debug)]
pub struct Step {
    pub action: Action,
    pub outputs: SmallVec<[Cell; 2]>,
    pub inputs: SmallVec<[Operand; 2]>,
    pub span: Span,
}

/// One function. Of `graph`, only the blocks' exits and frequencies still count.
#[derive(Default)]
pub struct Steps {
    pub graph: Function,
    pub of: SecondaryMap<Block, Vec<Step>>,
    pub roles: PrimaryMap<Cell, Role>,
    /// The cells that carry a variable from block to block.
    pub carriers: Vec<(Cell, Variable)>,
}

impl Source {
    pub fn cell(self) -> Option<Cell> {
        match self {
            Self::Cell(cell) => Some(cell),
            Self::Constant(_) => None,
        }
    }
}

impl From<Cell> for Operand {
    fn from(cell: Cell) -> Self {
        Self::Source(Source::Cell(cell))
    }
}

impl Operand {
    pub fn source(self) -> Option<Source> {
        match self {
            Self::Source(source) => Some(source),
            _ => None,
        }
    }

    pub fn cell(self) -> Option<Cell> {
        self.source()?.cell()
    }

    pub fn byte(self) -> Option<u8> {
        match self {
            Self::Source(Source::Constant(Datum::Byte(byte))) => Some(byte),
            _ => None,
        }
    }

    /// The cells that it is, or that it is addressed by.
    pub fn cells(self) -> impl Iterator<Item = Cell> {
        let cells = match self {
            Self::Source(source) => [source.cell(), None, None],
            Self::Direct(_) => [None; 3],
            Self::Indexed(_, index) => [Some(index), None, None],
            Self::Indirect { low, high, index } => [low, Some(high), index.cell()],
        };
        cells.into_iter().flatten()
    }

    fn rename(&mut self, new: &impl Fn(Cell) -> Cell) {
        let source = |source: Source| source.cell().map_or(source, |cell| Source::Cell(new(cell)));
        *self = match *self {
            Self::Source(plain) => Self::Source(source(plain)),
            Self::Direct(_) => return,
            Self::Indexed(address, index) => Self::Indexed(address, new(index)),
            Self::Indirect { low, high, index } => Self::Indirect {
                low: low.map(new),
                high: new(high),
                index: source(index),
            },
        };
    }
}

impl Step {
    pub fn new(
        action: Action,
        outputs: impl IntoIterator<Item = Cell>,
        inputs: impl IntoIterator<Item = Operand>,
        span: Span,
    ) -> Self {
        Self {
            action,
            outputs: outputs.into_iter().collect(),
            inputs: inputs.into_iter().collect(),
            span,
        }
    }

    pub fn output(&self) -> Option<Cell> {
        self.outputs.first().copied()
    }

    /// The outputs that may stay as they were.
    pub fn kept(&self) -> &[Cell] {
        match self.action {
            Action::Call { kept, .. } => &self.outputs[..kept],
            _ => &[],
        }
    }

    pub fn rename(&mut self, new: &impl Fn(Cell) -> Cell) {
        self.outputs.iter_mut().for_each(|cell| *cell = new(*cell));
        self.inputs.iter_mut().for_each(|input| input.rename(new));
    }
}

impl CellUser for Step {
    fn reads(&self) -> impl Iterator<Item = Cell> {
        self.inputs.iter().flat_map(|input| input.cells())
    }

    fn writes(&self) -> impl Iterator<Item = Cell> {
        self.outputs.iter().copied()
    }

    fn replaces(&self) -> impl Iterator<Item = Cell> {
        self.writes().skip(self.kept().len())
    }

    fn copied_to(&self, output: usize) -> Option<Cell> {
        matches!(self.action, Action::Move | Action::Shuffle).then(|| self.inputs[output].cell())?
    }
}
