//! Which statements ask for each part of the runtime, so that a conflict can name them.

use std::collections::BTreeMap;

use cranelift_entity::EntityRef;

use super::{Address, FunctionId, Op, Program, Symbol};
use crate::source::Span;
use crate::{abi, asm};

#[derive(Default)]
pub struct Askers {
    /// The first statement that uses each name.
    pub names: BTreeMap<abi::Symbol, Span>,
    /// The first statement that writes to each constant address.
    pub writers: BTreeMap<u16, Span>,
}

impl Program {
    pub fn askers(&self) -> Askers {
        let mut askers = Askers::default();
        for id in self.reachable_from(self.threads()).ones() {
            let function = &self.functions[FunctionId::new(id)];
            for instruction in function.instructions() {
                let (span, first) = (instruction.span, instruction.args.first());
                match (instruction.op, first.and_then(|&it| function.base(it))) {
                    (Op::Runtime { routine, .. }, _) => {
                        note(&mut askers.names, routine.into(), span)
                    }
                    (Op::Peek | Op::Poke, Some(Address { symbol, offset })) => match symbol {
                        Symbol::Name(name) => askers.name(&self.names[name], span),
                        Symbol::Absolute if instruction.op == Op::Poke => {
                            note(&mut askers.writers, offset as u16, span);
                        }
                        _ => {}
                    },
                    (Op::Assembly(id), _) => {
                        let lines = self.assembly[id].lines.iter();
                        lines.for_each(|(line, span)| askers.line(line, *span));
                    }
                    _ => {}
                }
            }
        }
        askers
    }
}

impl Askers {
    fn name(&mut self, name: &str, span: Span) {
        if let Some(symbol) = abi::Symbol::named(name) {
            note(&mut self.names, symbol, span);
        }
    }

    fn line(&mut self, line: &str, span: Span) {
        let (operand, used) = abi::operand_use(line);
        asm::names(operand).for_each(|(_, name)| self.name(name, span));
        for address in asm::addresses(line).into_iter().filter(|_| used.writes) {
            note(&mut self.writers, address, span);
        }
    }
}

fn note<K: Ord>(firsts: &mut BTreeMap<K, Span>, key: K, span: Span) {
    let first = firsts.entry(key).or_insert(span);
    *first = span.min(*first);
}
