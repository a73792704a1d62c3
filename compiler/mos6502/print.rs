//! A function's steps or instructions as text, for `--emit after=PASS`.

use std::fmt::{self, Display, Formatter};

use super::Compiled;
use super::cells::steps::{Action, Cell, Operand, Role, Source, Step};
use super::select::instruction::{Addressing, Instruction, Operation};
use super::select::peephole::branch_flag;
use crate::ir::{ExitKind, Op, Program};

pub(super) struct Listing<'a>(pub &'a Program, pub &'a Compiled);

fn list(items: impl Iterator<Item = String>) -> String {
    items.collect::<Vec<_>>().join(", ")
}

impl Listing<'_> {
    fn cell(&self, cell: Cell) -> String {
        match (self.1.steps.roles[cell], self.1.places.get(cell)) {
            (Role::Home(variable), _) => self.0.variable_text(variable),
            (_, Some((slot, is_high))) => format!("{slot}{}", if *is_high { "+1" } else { "" }),
            (_, None) => cell.to_string(),
        }
    }

    fn operand(&self, operand: Operand) -> String {
        match operand {
            Operand::Source(Source::Cell(cell)) => self.cell(cell),
            Operand::Source(Source::Constant(datum)) => self.0.op_text(Op::AddressByte(datum)),
            Operand::Direct(address) => self.0.address_text(address),
            Operand::Indexed(address, index) => {
                format!("{}[{}]", self.0.address_text(address), self.cell(index))
            }
            Operand::Indirect { high, index, .. } => format!(
                "({})[{}]",
                self.cell(high),
                self.operand(Operand::Source(index))
            ),
        }
    }

    fn step(&self, step: &Step) -> String {
        let action = match &step.action {
            Action::Logic(op) => self.0.op_text(Op::Binary(*op)),
            Action::Add(carry) => format!("add.{:?}", carry.input).to_lowercase(),
            Action::Subtract(carry) => format!("sub.{:?}", carry.input).to_lowercase(),
            Action::RotateLeft(carry) => format!("rol.{:?}", carry.input).to_lowercase(),
            Action::RotateRight(carry) => format!("ror.{:?}", carry.input).to_lowercase(),
            Action::Count { down } => if *down { "dec" } else { "inc" }.into(),
            Action::Runtime { routine, .. } => format!("runtime {}", routine.name()),
            Action::Call { callee, .. } => self.0.op_text(Op::Call(*callee)),
            Action::Enter(_) => "enter".into(),
            Action::Leave(_) => "leave".into(),
            other => format!("{other:?}").to_lowercase(),
        };
        let outputs = list(step.outputs.iter().map(|&cell| self.cell(cell)));
        let inputs = list(step.inputs.iter().map(|&input| self.operand(input)));
        let equals = if outputs.is_empty() { "" } else { " = " };
        format!("{outputs}{equals}{action} {inputs}")
    }

    fn instruction(&self, instruction: &Instruction) -> String {
        let operand = match (instruction.operation, instruction.mode) {
            (Operation::Skip { count, .. }, _) => format!("over {count}"),
            (Operation::CarryIs(set), _) => format!("; carry is {}", u8::from(set)),
            (Operation::Returns(set), _) => {
                format!("; returns {}", list(set.iter().map(|it| format!("{it:?}"))))
            }
            (Operation::Assembly(id), _) => id.to_string(),
            (_, Addressing::Implied) => String::new(),
            (_, Addressing::Immediate(datum)) => {
                format!("#{}", self.0.op_text(Op::AddressByte(datum)))
            }
            (_, Addressing::Cell(cell)) => self.cell(cell),
            (_, Addressing::Absolute(address)) => self.0.address_text(address),
            (_, Addressing::Indexed(address, index)) => {
                format!("{},{index:?}", self.0.address_text(address))
            }
            (_, Addressing::IndirectY { high, .. }) => format!("({}),Y", self.cell(high)),
        };
        match instruction.operation.mnemonic() {
            Some(mnemonic) => format!("{mnemonic} {operand}"),
            None => operand,
        }
    }
}

impl Display for Listing<'_> {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        let Compiled {
            steps, code, order, ..
        } = self.1;
        writeln!(out, "function {}", self.0.function_text(self.1.id))?;
        let reached = steps.graph.reachable(steps.graph.start, |_| false);
        for &block in if order.is_empty() { &reached } else { order } {
            let mut lines: Vec<String> = match code.is_empty() {
                true => steps.of[block].iter().map(|it| self.step(it)).collect(),
                false => code[block].iter().map(|it| self.instruction(it)).collect(),
            };
            let exit = &steps.graph.blocks[block].exit;
            let targets = list(exit.edges.iter().map(|edge| edge.to.to_string()));
            lines.push(match (&exit.kind, branch_flag(&exit.kind)) {
                (_, Some(flag)) => format!("{} {targets}", flag.mnemonic()),
                (ExitKind::TailCall(to), _) => format!("continue in {}", self.0.function_text(*to)),
                (kind, _) => format!("{kind:?} {targets}").to_lowercase(),
            });
            writeln!(out, "{block}:")?;
            for line in lines {
                writeln!(out, "    {}", line.trim_end())?;
            }
        }
        Ok(())
    }
}
