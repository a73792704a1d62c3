//! Follows the flags across blocks, and drops instructions that would set them as they are.

use cranelift_entity::SecondaryMap;

use super::Code;
use super::instruction::{Addressing, ConditionCode, Instruction, Operation, Register};
use crate::ir::{Block, Cfg, Condition, Datum, ExitKind, Function};

/// The flag that sends a block along its first edge.
pub fn branch_flag(kind: &ExitKind) -> Option<ConditionCode> {
    match kind {
        ExitKind::Branch(Condition::Equal) => Some(ConditionCode::Zero(true)),
        ExitKind::Branch(_) | ExitKind::BranchSignedLess => Some(ConditionCode::Negative(true)),
        ExitKind::BranchCarry => Some(ConditionCode::Carry(true)),
        _ => None,
    }
}

/// What is known of the flags.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Flags {
    pub carry: Option<bool>,
    pub zero: Option<bool>,
    /// The register that the zero and negative flags describe.
    describe: Option<Register>,
    /// The comparison that they all describe.
    comparison: Option<(Register, Addressing)>,
}

impl Flags {
    fn meet(self, other: Self) -> Self {
        fn common<T: PartialEq>(ours: Option<T>, theirs: Option<T>) -> Option<T> {
            ours.filter(|ours| theirs.as_ref() == Some(ours))
        }
        Self {
            carry: common(self.carry, other.carry),
            zero: common(self.zero, other.zero),
            describe: common(self.describe, other.describe),
            comparison: common(self.comparison, other.comparison),
        }
    }

    fn after(self, instruction: &Instruction) -> Self {
        use Operation::*;
        let describe = instruction.registers_written().iter().next();
        let result = Self {
            carry: self.carry,
            describe,
            ..Self::default()
        };
        match (instruction.operation, instruction.mode) {
            (SetCarry(set), _) => Self {
                carry: Some(set),
                comparison: None,
                ..self
            },
            (CarryIs(set), _) => Self {
                carry: Some(set),
                ..self
            },
            (Store(_), mode) => Self {
                comparison: self.comparison.filter(|compared| compared.1 != mode),
                ..self
            },
            (Pha | Skip { .. } | Returns(_), _) => self,
            (Compare(register), Addressing::Immediate(Datum::Byte(0))) => Self {
                describe: Some(register),
                ..Self::default()
            },
            (Compare(register), mode @ (Addressing::Immediate(_) | Addressing::Cell(_))) => Self {
                comparison: Some((register, mode)),
                ..Self::default()
            },
            (Load(_), Addressing::Immediate(Datum::Byte(byte))) => Self {
                zero: Some(byte == 0),
                ..result
            },
            (
                Load(_) | Transfer { .. } | Increment(_) | Decrement(_) | And | Ora | Eor | Pla,
                _,
            ) => result,
            (Adc | Sbc | Asl | Lsr | Rol | Ror, _) => Self {
                carry: None,
                ..result
            },
            (Compare(_) | Jsr { .. } | Assembly(_), _) => Self::default(),
        }
    }

    /// After a branch has gone the way of `flag`.
    fn given(self, flag: ConditionCode) -> Self {
        match flag {
            ConditionCode::Carry(set) => Self {
                carry: Some(set),
                ..self
            },
            ConditionCode::Zero(true) if self.comparison.is_some() => Self {
                carry: Some(true),
                zero: Some(true),
                ..self
            },
            ConditionCode::Zero(set) => Self {
                zero: Some(set),
                ..self
            },
            _ => self,
        }
    }

    /// Runs through a block. `visit` sees each instruction that always runs, with the flags before it.
    fn through(mut self, code: &[Instruction], mut visit: impl FnMut(usize, Self)) -> Self {
        let mut skips: Vec<(usize, Self)> = Vec::new();
        for (position, instruction) in code.iter().enumerate() {
            if skips.is_empty() {
                visit(position, self);
            }
            if let Operation::Skip { when, count } = instruction.operation {
                skips.push((position + usize::from(count), self.given(when)));
            }
            self = self.after(instruction);
            while let Some((_, skipping)) = skips.pop_if(|skip| skip.0 == position) {
                self = self.meet(skipping);
            }
        }
        self
    }
}

/// The flags at the start of each block.
fn flags_on_entry(graph: &Function, cfg: &Cfg, code: &Code) -> SecondaryMap<Block, Option<Flags>> {
    cfg.settle_forward(graph, Flags::meet, |block, flags| {
        let (kind, at_end) = (
            &graph.blocks[block].exit.kind,
            flags.through(&code[block], |_, _| {}),
        );
        move |edge| match (branch_flag(kind), kind) {
            (Some(flag), _) => at_end.given(if edge == 0 { flag } else { flag.negated() }),
            (None, ExitKind::Jump) => at_end,
            _ => Flags::default(),
        }
    })
}

/// Whether the rest of a block reads the carry before it sets it.
fn needs_carry(rest: &[Instruction], exit: &ExitKind) -> bool {
    use Operation::*;
    let first_use = rest
        .iter()
        .find_map(|instruction| match instruction.operation {
            Adc
            | Sbc
            | Rol
            | Ror
            | Skip {
                when: ConditionCode::Carry(_),
                ..
            } => Some(true),
            SetCarry(_) | Compare(_) | Asl | Lsr | Jsr { .. } | Assembly(_) => Some(false),
            _ => None,
        });
    first_use.unwrap_or(*exit == ExitKind::BranchCarry)
}

/// Removes what sets flags that are set already. Returns the flags at the end of each block.
pub fn run(graph: &Function, code: &mut Code) -> SecondaryMap<Block, Flags> {
    let cfg = Cfg::new(graph);
    let entries = flags_on_entry(graph, &cfg, code);
    let mut at_end = SecondaryMap::new();
    for &block in &cfg.order {
        let (list, mut redundant, mut adjusted) = (&code[block], Vec::new(), Vec::new());
        at_end[block] = entries[block]
            .unwrap_or_default()
            .through(list, |position, flags| {
                let next = list
                    .get(position + 1)
                    .map(|next| (next.operation, next.mode));
                match (list[position].operation, list[position].mode, next) {
                    (Operation::CarryIs(_) | Operation::Returns(_), ..) => {}
                    (Operation::SetCarry(set), ..) if flags.carry == Some(set) => {}
                    // With the carry the other way, one less does the same.
                    (
                        Operation::SetCarry(set),
                        _,
                        Some((op, Addressing::Immediate(Datum::Byte(byte @ 1..)))),
                    ) if flags.carry == Some(!set)
                        && op == if set { Operation::Sbc } else { Operation::Adc } =>
                    {
                        adjusted.push((position + 1, byte - 1));
                    }
                    (
                        Operation::SetCarry(true),
                        _,
                        Some((Operation::Adc, Addressing::Immediate(Datum::Byte(byte @ ..127)))),
                    ) if flags.carry == Some(false) => adjusted.push((position + 1, byte + 1)),
                    (Operation::Compare(register), Addressing::Immediate(Datum::Byte(0)), _)
                        if flags.describe == Some(register)
                            && !needs_carry(
                                &list[position + 1..],
                                &graph.blocks[block].exit.kind,
                            ) => {}
                    (Operation::Compare(register), mode, _)
                        if flags.comparison == Some((register, mode)) => {}
                    _ => return,
                }
                redundant.push(position);
            });
        for (position, byte) in adjusted {
            code[block][position].mode = Addressing::Immediate(Datum::Byte(byte));
        }
        for position in redundant.into_iter().rev() {
            code[block].remove(position);
        }
    }
    at_end
}
