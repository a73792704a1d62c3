//! Writes one function as assembly text, with the shortest branches that reach.

use cranelift_entity::SecondaryMap;

use super::Emitter;
use crate::abi;
use crate::asm::{Kind, Owner, Placement, Section};
use crate::ir::{Address, Block, ExitKind, Symbol};
use crate::mos6502::Compiled;
use crate::mos6502::cells::allocate::called;
use crate::mos6502::cells::steps::Action;
use crate::mos6502::select::instruction::{
    Addressing, ConditionCode, Instruction, Operation, Register,
};
use crate::mos6502::select::peephole::branch_flag;
use crate::source::Span;

/// Stands for the unknown size of inline assembly: no short branch crosses it.
const UNKNOWN_SIZE: i32 = 200;
/// Longer code is cut, if possible where control does not run on, so that it fits between fixed areas.
const SECTION_SIZE: i32 = 4096;

enum Line {
    Label(Block),
    /// Text, its size in bytes, and whether control can run on past it.
    Text(String, i32, bool),
    /// `when` is empty for a jump; `sure` is then a flag that is known to hold.
    Branch {
        when: Option<ConditionCode>,
        sure: Option<ConditionCode>,
        to: Block,
        is_far: bool,
    },
    Origin(Span),
}

impl Line {
    fn size(&self) -> i32 {
        match self {
            Self::Label(_) | Self::Origin(_) => 0,
            Self::Text(_, size, _) => *size,
            Self::Branch { is_far: false, .. } => 2,
            Self::Branch { when, .. } => 3 + 2 * i32::from(when.is_some()),
        }
    }
}

pub struct FunctionWriter<'a, 'b> {
    pub emitter: &'a mut Emitter<'b>,
    pub function: &'a Compiled,
    lines: Vec<Line>,
    labels: SecondaryMap<Block, Option<String>>,
}

impl<'a, 'b> FunctionWriter<'a, 'b> {
    pub fn new(emitter: &'a mut Emitter<'b>, function: &'a Compiled) -> Self {
        Self {
            emitter,
            function,
            lines: Vec::new(),
            labels: SecondaryMap::new(),
        }
    }

    /// `opening` comes before the first block.
    pub fn write(mut self, opening: Vec<String>) {
        opening.into_iter().for_each(|text| self.text(text, 0));
        let order = &self.function.order;
        for (position, &block) in order.iter().enumerate() {
            self.lines.push(Line::Label(block));
            self.write_block(block, order.get(position + 1).copied());
        }
        let addresses = self.settle_branches();
        self.write_sections(&addresses);
    }

    fn text(&mut self, text: impl Into<String>, size: i32) {
        self.lines.push(Line::Text(text.into(), size, true));
    }

    fn leave(&mut self, text: impl Into<String>, size: i32) {
        self.lines.push(Line::Text(text.into(), size, false));
    }

    fn label(&mut self, block: Block) -> String {
        let stem = &self.function.steps.graph.name;
        self.labels[block]
            .get_or_insert_with(|| self.emitter.names.fresh("in_", stem))
            .clone()
    }

    fn write_block(&mut self, block: Block, next: Option<Block>) {
        let exit = &self.function.steps.graph.blocks[block].exit;
        let mut code = &self.function.code[block][..];
        let mut tail = None;
        if let (true, [rest @ .., last]) = (self.is_bare_return(block, false), code)
            && self.emitter.may_jump_instead(self.function, last)
        {
            (code, tail) = (rest, Some(last));
        }
        self.write_instructions(code);
        if let Some(call) = tail {
            self.lines.push(Line::Origin(call.span));
            let target = self.operand(call).0;
            return self.leave(format!("    jmp {target}"), 3);
        }
        self.lines.push(Line::Origin(exit.span));
        let flags = self.function.flags[block];
        match (&exit.kind, branch_flag(&exit.kind)) {
            (_, Some(mut flag)) => {
                let (mut taken, mut other) = (exit.edges[0].to, exit.edges[1].to);
                let frequency = |block: Block| self.function.steps.graph.blocks[block].frequency;
                if Some(taken) == next || Some(other) != next && frequency(other) > frequency(taken)
                {
                    (flag, taken, other) = (flag.negated(), other, taken);
                }
                self.lines.push(Line::Branch {
                    when: Some(flag),
                    sure: None,
                    to: taken,
                    is_far: false,
                });
                self.jump(other, next, Some(flag.negated()));
            }
            (ExitKind::Jump, _) => self.jump(
                exit.edges[0].to,
                next,
                flags
                    .carry
                    .map(ConditionCode::Carry)
                    .or(flags.zero.map(ConditionCode::Zero)),
            ),
            (ExitKind::Switch(cases), _) => {
                self.write_switch(block, cases.first().copied().unwrap_or(0))
            }
            (ExitKind::TailCall(callee), _) => self.leave(
                format!("    jmp {}", self.emitter.names.functions[*callee]),
                3,
            ),
            (ExitKind::Halt, _) => self.leave("    jmp halt", 3),
            _ => self.leave("    rts", 1),
        }
    }

    /// Whether nothing but a return follows the block's code, which must be `empty` if asked.
    fn is_bare_return(&self, block: Block, empty: bool) -> bool {
        let exit = &self.function.steps.graph.blocks[block].exit;
        match exit.kind {
            _ if empty && !self.function.code[block].is_empty() => false,
            ExitKind::Return => true,
            ExitKind::Jump => !empty && self.is_bare_return(exit.edges[0].to, true),
            _ => false,
        }
    }

    fn jump(&mut self, to: Block, next: Option<Block>, sure: Option<ConditionCode>) {
        if Some(to) == next {
        } else if self.is_bare_return(to, true) {
            self.leave("    rts", 1);
        } else {
            self.lines.push(Line::Branch {
                when: None,
                sure,
                to,
                is_far: sure.is_none(),
            });
        }
    }

    fn write_instructions(&mut self, code: &[Instruction]) {
        let mut skips: Vec<(usize, String)> = Vec::new();
        for (position, instruction) in code.iter().enumerate() {
            self.lines.push(Line::Origin(instruction.span));
            match instruction.operation {
                Operation::Assembly(id) => {
                    self.emitter.placed_assembly[id] = true;
                    self.text("", UNKNOWN_SIZE);
                    for (text, span) in &self.emitter.program.assembly[id].lines {
                        self.lines
                            .extend([Line::Origin(*span), Line::Text(text.clone(), 0, true)]);
                    }
                }
                Operation::Skip { when, count } => {
                    let label = self.emitter.names.fresh("skip", "");
                    self.text(format!("    {} {label}", when.mnemonic()), 2);
                    skips.push((position + usize::from(count), label));
                }
                operation => {
                    let (operand, size) = self.operand(instruction);
                    self.text(
                        format!("    {} {operand}", operation.text()).trim_end(),
                        size,
                    );
                }
            }
            while let Some((_, label)) = skips.pop_if(|skip| skip.0 == position) {
                self.text(format!("{label}:"), 0);
            }
        }
    }

    /// The operand's text, and the size of the whole instruction, or more.
    fn operand(&mut self, instruction: &Instruction) -> (String, i32) {
        let emitter = &mut *self.emitter;
        let is_short = |address: Address| match address.symbol {
            Symbol::Name(name) => {
                address.offset == 0 && abi::is_zero_page(&emitter.program.names[name])
            }
            _ => false,
        };
        match instruction.mode {
            Addressing::Implied => (
                if instruction.operation.is_shift() {
                    "a"
                } else {
                    ""
                }
                .to_owned(),
                1,
            ),
            Addressing::Immediate(datum) => (format!("#{}", emitter.names.datum(datum)), 2),
            Addressing::Cell(cell) => {
                let (slot, is_high) = self.function.places[cell];
                (
                    format!(
                        "{}{}",
                        emitter.slot_names[slot],
                        if is_high { "+1" } else { "" }
                    ),
                    3 - i32::from(emitter.zero_page[slot].is_some()),
                )
            }
            Addressing::Absolute(address) => match called(instruction) {
                Some(callee) => (emitter.names.functions[callee].clone(), 3),
                None => {
                    let size = 3 - i32::from(is_short(address));
                    (emitter.names.address(address), size)
                }
            },
            Addressing::Indexed(address, register) => {
                // Indexing from zero page must not wrap within it.
                let may_be_low = matches!(address.symbol, Symbol::Name(_))
                    || address.symbol == Symbol::Absolute && (0..256).contains(&address.offset);
                let (force, register) = (
                    if may_be_low { "a:" } else { "" },
                    if register == Register::X { 'x' } else { 'y' },
                );
                (
                    format!("{force}{},{register}", emitter.names.address(address)),
                    3,
                )
            }
            Addressing::IndirectY { high, .. } => {
                let slot = self.function.places[high].0;
                let name = emitter.slot_names[slot].clone();
                if emitter.zero_page[slot].is_some() {
                    return (format!("({name}),y"), 2);
                }
                let spare = emitter.spare_pointer.clone();
                self.text(format!("    pha\n    lda {name}\n    sta {spare}\n    lda {name}+1\n    sta {spare}+1\n    pla"), 12);
                (format!("({spare}),y"), 2)
            }
        }
    }

    fn write_switch(&mut self, block: Block, first: u32) {
        let edges = &self.function.steps.graph.blocks[block].exit.edges;
        let targets: Vec<String> = edges.iter().map(|edge| self.label(edge.to)).collect();
        let name = self.emitter.names.fresh("cases", "");
        let mut table = Section::new(&name, Kind::Data, Owner::Program);
        table.line(format!("{name}:"));
        let last = self.function.steps.of[block].last();
        if last.is_some_and(|step| step.action == Action::Dispatch { quick: true }) {
            // The table lies within a page, so only the low byte of the jump's operand changes.
            table.placement = Placement::Aligned((2 * targets.len() as u16).next_power_of_two());
            targets
                .iter()
                .for_each(|target| table.line(format!("    .word {target}")));
            let jump = self.emitter.names.fresh("dispatch", "");
            self.leave(
                format!(
                    "    asl a\n    adc #<({name}-{})\n    sta {jump}+1\n{jump}:\n    jmp ({name})",
                    2 * first
                ),
                9,
            );
        } else {
            for half in ['>', '<'] {
                targets
                    .iter()
                    .for_each(|target| table.line(format!("    .byte {half}({target}-1)")));
            }
            let (high, low) = (-i64::from(first), targets.len() as i64 - i64::from(first));
            self.leave(
                format!(
                    "    lda {name}{high:+},x\n    pha\n    lda {name}{low:+},x\n    pha\n    rts"
                ),
                9,
            );
        }
        self.emitter.sections.push(table);
    }

    /// Lengthens branches until all reach. Returns where each block starts.
    fn settle_branches(&mut self) -> SecondaryMap<Block, i32> {
        loop {
            let (mut addresses, mut here) = (SecondaryMap::new(), 0);
            for line in &self.lines {
                if let Line::Label(block) = line {
                    addresses[*block] = here;
                }
                here += line.size();
            }
            let (mut settled, mut here) = (true, 0);
            for line in &mut self.lines {
                here += line.size();
                if let Line::Branch {
                    to,
                    is_far: is_far @ false,
                    ..
                } = line
                {
                    *is_far = !(-128..128).contains(&(addresses[*to] - here));
                    settled &= !*is_far;
                }
            }
            if settled {
                return addresses;
            }
        }
    }

    fn write_sections(mut self, addresses: &SecondaryMap<Block, i32>) {
        let lines = std::mem::take(&mut self.lines);
        let (mut near_branches, mut here) = (Vec::new(), 0);
        for line in &lines {
            if let Line::Branch { to, is_far, .. } = line {
                self.label(*to);
                near_branches.extend(
                    (!is_far).then_some(here.min(addresses[*to])..=here.max(addresses[*to])),
                );
            }
            here += line.size();
        }
        let new_section =
            || Section::new(&self.function.steps.graph.name, Kind::Code, Owner::Program);
        let mut section = new_section();
        section.line(format!(
            "{}:",
            self.emitter.names.functions[self.function.id]
        ));
        let (mut here, mut section_start, mut origin) = (0, 0, None);
        for line in lines {
            here += line.size();
            let is_label = matches!(line, Line::Label(_));
            let runs_on = !matches!(
                line,
                Line::Text(.., false) | Line::Branch { when: None, .. }
            );
            match line {
                Line::Origin(span) => {
                    origin = Some(span)
                        .filter(|&span| span != Span::default())
                        .or(origin)
                }
                Line::Label(block) => self.labels[block]
                    .iter()
                    .for_each(|label| section.line(format!("{label}:"))),
                Line::Text(text, ..) if text.is_empty() => {}
                Line::Text(text, ..) => self.emitter.write_line(&mut section, origin, &text),
                Line::Branch {
                    when,
                    sure,
                    to,
                    is_far,
                } => {
                    let target = self.labels[to].as_deref().unwrap_or_default();
                    let text = match (when.or(sure), when) {
                        (Some(flag), _) if !is_far => format!("    {} {target}", flag.mnemonic()),
                        (_, Some(flag)) => {
                            format!("    {} *+5\n    jmp {target}", flag.negated().mnemonic())
                        }
                        _ => format!("    jmp {target}"),
                    };
                    self.emitter.write_line(&mut section, origin, &text);
                }
            }
            let length = here - section_start;
            let is_gap = !runs_on
                && length > SECTION_SIZE
                && !near_branches.iter().any(|span| span.contains(&here));
            let needs_bridge = is_label
                && length > 2 * SECTION_SIZE
                && !(near_branches.iter()).any(|span| span.contains(&here) && *span.end() > here);
            if is_gap || needs_bridge {
                let mut next = new_section();
                if needs_bridge {
                    let label = self.emitter.names.fresh("continued", "");
                    section.line(format!("    jmp {label}"));
                    next.line(format!("{label}:"));
                }
                self.emitter
                    .sections
                    .push(std::mem::replace(&mut section, next));
                section_start = here;
            }
        }
        self.emitter.sections.push(section);
    }
}
