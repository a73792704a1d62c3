//! Gives one function's instructions their labels and addresses, and adds its blocks' exits.

use super::Emitter;
use super::relax::{Draft, Item, Jump};
use crate::abi::symbol;
use crate::asm::Mnemonic::{Adc, Asl, Jmp, Lda, Pha, Pla, Rts, Sta};
use crate::asm::{self, Constant, Index, Kind, Line, Operand, Owner, Placement, Section};
use crate::ir::observer::begins_statement;
use crate::ir::{Address, Block, Exit, ExitKind, Program, Symbol};
use crate::mos6502::Compiled;
use crate::mos6502::cells::allocate::called;
use crate::mos6502::cells::steps::Action;
use crate::mos6502::select::instruction::{
    Addressing, ConditionCode, Instruction, Operation, Register,
};
use crate::mos6502::select::peephole::branch_flag;
use crate::opt::Optimisation;
use crate::opt::analysis::HOT;
use crate::source::Span;

struct FunctionWriter<'a, 'b> {
    emitter: &'a mut Emitter<'b>,
    function: &'a Compiled,
    draft: Draft,
    origin: Option<Span>,
    /// False for the library's subroutines in a debug build, which belong to no one statement.
    has_origins: bool,
    /// The positions of the labels at which a debugger may stop.
    stops: Vec<usize>,
}

/// `opening` comes before the first block.
pub fn write(emitter: &mut Emitter, function: &Compiled, opening: Vec<asm::Instruction>) -> Draft {
    let draft = Draft {
        name: function.steps.graph.name.clone(),
        keeps_its_shape: emitter.lowered.facts.effects.of[function.id].has_assembly
            || emitter.program.observer.is_some(),
        ..Draft::default()
    };
    let program = emitter.program;
    let has_stop = |it: &Instruction| is_stop(program, it) && begins_statement(it.span);
    let mut writer = FunctionWriter {
        has_origins: program.observer.is_none() || function.instructions().any(has_stop),
        stops: Vec::new(),
        emitter,
        function,
        draft,
        origin: None,
    };
    writer.label(writer.emitter.names.functions[function.id].clone());
    writer.code(opening);
    for (position, &block) in function.order.iter().enumerate() {
        writer.draft.frequencies[block] = function.steps.graph.blocks[block].frequency;
        writer.draft.items.push((Item::Start(block), None));
        writer.write_block(block, function.order.get(position + 1).copied());
    }
    writer.draft.separate_stops(&writer.stops);
    writer.draft
}

fn is_stop(program: &Program, instruction: &Instruction) -> bool {
    called(instruction).is_some_and(|callee| program.is_observer(callee))
}

impl<'a> FunctionWriter<'a, '_> {
    fn set_origin(&mut self, span: Span) {
        if span != Span::default() && self.has_origins {
            self.origin = Some(span);
        }
    }

    fn push(&mut self, item: Item) {
        let comment = self.emitter.comment(self.origin).map(Item::Line);
        let items = comment.into_iter().chain([item]);
        self.draft.items.extend(items.map(|it| (it, self.origin)));
    }

    fn code(&mut self, instructions: impl IntoIterator<Item = asm::Instruction>) {
        for instruction in instructions {
            self.push(Item::Line(instruction.into()));
        }
    }

    fn label(&mut self, name: String) {
        self.push(Item::Line(Line::Label(name)));
    }

    fn target(&mut self, block: Block) -> Constant {
        let fresh = || self.emitter.names.fresh("in_", &self.draft.name);
        Constant::label(&*self.draft.labels[block].get_or_insert_with(fresh))
    }

    fn exit(&self, block: Block) -> &'a Exit {
        &self.function.steps.graph.blocks[block].exit
    }

    fn write_block(&mut self, block: Block, next: Option<Block>) {
        let (exit, code) = (self.exit(block), &self.function.code[block][..]);
        if self.draft.frequencies[block] >= HOT && self.emitter.lowered.goal == Optimisation::Speed
        {
            for instruction in code {
                if let Addressing::Indexed(
                    Address {
                        symbol: Symbol::Object(object),
                        ..
                    },
                    _,
                ) = instruction.mode
                {
                    self.emitter.is_hot_table[object] = true;
                }
            }
        }
        let returns = exit.kind == ExitKind::Return
            || exit.kind == ExitKind::Jump && self.is_bare_return(exit.edges[0].to);
        if let [rest @ .., call] = code
            && returns
            && self.may_jump_instead(call)
        {
            self.write_instructions(rest);
            self.set_origin(call.span);
            let target = self.operand(call);
            return self.code([Jmp.with(target)]);
        }
        self.write_instructions(code);
        self.set_origin(exit.span);
        let flags = self.function.flags[block];
        match (&exit.kind, branch_flag(&exit.kind)) {
            (_, Some(mut flag)) => {
                let (mut taken, mut other) = (exit.edges[0].to, exit.edges[1].to);
                let frequency = |block: Block| self.function.steps.graph.blocks[block].frequency;
                if Some(taken) == next || Some(other) != next && frequency(other) > frequency(taken)
                {
                    (flag, taken, other) = (flag.negated(), other, taken);
                }
                self.jump(taken, Some(flag), true);
                self.go_on(other, next, Some(flag.negated()));
            }
            (ExitKind::Jump, _) => {
                let carry = flags.carry.map(ConditionCode::Carry);
                let holds = carry.or(flags.zero.map(ConditionCode::Zero));
                self.go_on(exit.edges[0].to, next, holds);
            }
            (ExitKind::Switch(cases), _) => {
                self.write_switch(block, cases.first().map_or(0, |&first| first as i32))
            }
            (ExitKind::TailCall(callee), _) => {
                self.code([Jmp.at(&self.emitter.names.functions[*callee])])
            }
            (ExitKind::Halt, _) => self.code([Jmp.at(Constant::label(symbol::HALT.name()))]),
            _ => self.code([Rts.implied()]),
        }
    }

    fn is_bare_return(&self, block: Block) -> bool {
        self.exit(block).kind == ExitKind::Return && self.function.code[block].is_empty()
    }

    /// Whether a call before a return can be a jump.
    fn may_jump_instead(&self, call: &Instruction) -> bool {
        let effects = &self.emitter.lowered.facts.effects;
        matches!(call.operation, Operation::Jsr { .. })
            && self.emitter.program.observer.is_none()
            && self.inline_code(call).is_none()
            && !effects.of[self.function.id].needs_frame()
            && called(call).is_none_or(|callee| !effects.of[callee].needs_frame())
    }

    fn inline_code(
        &self,
        call: &Instruction,
    ) -> Option<impl Iterator<Item = &'static str> + use<>> {
        let (Operation::Jsr { .. }, Addressing::Absolute(address)) = (call.operation, call.mode)
        else {
            return None;
        };
        self.emitter
            .lowered
            .runtime_symbol(address)?
            .routine()?
            .inline_code()
    }

    fn go_on(&mut self, to: Block, next: Option<Block>, holds: Option<ConditionCode>) {
        match self.is_bare_return(to) {
            _ if Some(to) == next => {}
            true => self.code([Rts.implied()]),
            false => self.jump(to, holds, false),
        }
    }

    fn jump(&mut self, to: Block, branch: Option<ConditionCode>, is_conditional: bool) {
        self.target(to);
        self.push(Item::Jump(Jump {
            to,
            branch,
            is_conditional,
            is_long: branch.is_none(),
            as_block: None,
        }));
    }

    fn write_instructions(&mut self, code: &[Instruction]) {
        let mut skips: Vec<(usize, String)> = Vec::new();
        for (position, instruction) in code.iter().enumerate() {
            self.set_origin(instruction.span);
            match instruction.operation {
                Operation::Assembly(id) => {
                    self.emitter.placed_assembly[id] = true;
                    for (text, span) in &self.emitter.program.assembly[id].lines {
                        self.set_origin(*span);
                        if !text.is_empty() {
                            self.push(Item::Line(Line::Text(text.clone())));
                        }
                    }
                }
                Operation::Skip { when, count } => {
                    let label = self.emitter.names.fresh("skip", "");
                    self.code([when.mnemonic().at(&label)]);
                    skips.push((position + usize::from(count), label));
                }
                _ if is_stop(self.emitter.program, instruction) => self.stop(instruction.span),
                _ if let Some(lines) = self.inline_code(instruction) => {
                    lines.for_each(|line| self.push(Item::Line(Line::Text(line.into()))));
                }
                operation => {
                    let operand = self.operand(instruction);
                    self.code(operation.mnemonic().map(|it| it.with(operand)));
                }
            }
            while let Some((_, label)) = skips.pop_if(|skip| skip.0 == position) {
                self.label(label);
            }
        }
    }

    fn stop(&mut self, span: Span) {
        if begins_statement(span) {
            let label = self.emitter.names.fresh("statement", "");
            self.emitter.landmarks.stops.push((label.clone(), span));
            self.label(label);
            self.stops.push(self.draft.items.len() - 1);
        }
    }

    /// A pointer outside zero page is first copied there.
    fn operand(&mut self, instruction: &Instruction) -> Operand {
        let names = &mut self.emitter.names;
        if let Some(callee) = called(instruction) {
            return Operand::Direct(Constant::label(&names.functions[callee]));
        }
        match instruction.mode {
            Addressing::Implied => Operand::Implied,
            Addressing::Immediate(datum) => Operand::Immediate(names.datum(datum)),
            Addressing::Absolute(address) => Operand::Direct(names.address(address)),
            Addressing::Cell(cell) => {
                let (slot, is_high) = self.function.places[cell];
                Operand::Direct(self.emitter.slot(slot).plus(is_high.into()))
            }
            Addressing::Indexed(address, register) => {
                let index = if register == Register::X {
                    Index::X
                } else {
                    Index::Y
                };
                let may_be_low = matches!(address.symbol, Symbol::Name(_))
                    || address.symbol == Symbol::Absolute && (0..256).contains(&address.offset);
                match may_be_low {
                    true => Operand::AbsoluteIndexed(names.address(address), index),
                    false => Operand::Indexed(names.address(address), index),
                }
            }
            Addressing::IndirectY { high, .. } => {
                let slot = self.function.places[high].0;
                let pointer = self.emitter.slot(slot);
                if self.emitter.zero_page[slot].is_some() {
                    return Operand::IndirectY(pointer);
                }
                let spare = Constant::label(&self.emitter.spare_pointer);
                let copy = |byte| {
                    [
                        Lda.at(pointer.clone().plus(byte)),
                        Sta.at(spare.clone().plus(byte)),
                    ]
                };
                self.code([Pha.implied()]);
                self.code((0..2).flat_map(copy).chain([Pla.implied()]));
                Operand::IndirectY(spare)
            }
        }
    }

    fn write_switch(&mut self, block: Block, first: i32) {
        let edges = self.exit(block).edges.iter();
        let targets: Vec<Constant> = edges.map(|edge| self.target(edge.to)).collect();
        let (name, count) = (self.emitter.names.fresh("cases", ""), targets.len());
        let mut table = Section::new(&name, Kind::Data, Owner::Program);
        table.label(&name);
        let entry = |offset: i32| Constant::label(&name).plus(offset);
        let last = self.function.steps.of[block].last();
        if last.is_some_and(|step| step.action == Action::Dispatch { quick: true }) {
            // The table lies within a page, so only the low byte of the jump's operand changes.
            table.placement = Placement::Aligned((2 * count as u16).next_power_of_two());
            targets
                .into_iter()
                .for_each(|it| table.push(Line::Word(it)));
            let jump = self.emitter.names.fresh("dispatch", "");
            let (start, operand) = (entry(-2 * first).low(), Constant::label(&jump).plus(1));
            self.code([Asl.implied(), Adc.immediate(start), Sta.at(operand)]);
            self.label(jump);
            self.code([Jmp.with(Operand::Indirect(entry(0)))]);
        } else {
            // RTS goes to one past the address that is pushed.
            for (half, start) in [Constant::high, Constant::low]
                .into_iter()
                .zip([0, count as i32])
            {
                table.bytes(targets.iter().map(|it| half(it.clone().plus(-1))));
                self.code([Lda.at_x(entry(start - first)), Pha.implied()]);
            }
            self.code([Rts.implied()]);
        }
        self.emitter.sections.push(table);
    }
}
