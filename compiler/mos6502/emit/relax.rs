//! Branch relaxation: gives each jump its shortest form that reaches, and cuts long code into sections.

use cranelift_entity::SecondaryMap;

use super::names::Names;
use crate::asm::Mnemonic::{Jmp, Rts};
use crate::asm::{AddressingMode, Constant, Kind, Line, Owner, Section};
use crate::ir::Block;
use crate::mos6502::select::instruction::ConditionCode;
use crate::source::Span;

/// Longer code is cut, if possible where control does not run on, so that it fits between fixed areas.
const SECTION_SIZE: usize = 4096;

/// Code whose jumps between blocks have no form yet.
#[derive(Default)]
pub struct Draft {
    pub name: String,
    pub items: Vec<(Item, Option<Span>)>,
    /// Of the blocks that something jumps to.
    pub labels: SecondaryMap<Block, Option<String>>,
}

pub enum Item {
    Start(Block),
    Line(Line),
    Jump(Jump),
}

#[derive(Clone, Copy)]
pub struct Jump {
    pub to: Block,
    /// The branch that would do the work, if it reaches.
    pub branch: Option<ConditionCode>,
    /// Otherwise the branch is known to be taken.
    pub is_conditional: bool,
    pub is_long: bool,
}

impl From<Section> for Draft {
    fn from(Section { name, lines, .. }: Section) -> Self {
        let items = lines
            .into_iter()
            .map(|(line, origin)| (Item::Line(line), origin));
        Self {
            name,
            items: items.collect(),
            ..Self::default()
        }
    }
}

impl Jump {
    fn size(self) -> usize {
        let (branch, jump) = (
            AddressingMode::Relative.size(),
            AddressingMode::Absolute.size(),
        );
        match self.is_long {
            true => jump + if self.is_conditional { branch } else { 0 },
            false => branch,
        }
    }
}

impl Draft {
    fn write(&self, section: &mut Section, (item, origin): &(Item, Option<Span>)) {
        if !matches!(item, Item::Start(_)) {
            section.origin = *origin;
        }
        match item {
            Item::Start(block) => self.labels[*block].iter().for_each(|it| section.label(it)),
            Item::Line(line) => section.push(line.clone()),
            Item::Jump(jump) => {
                let target = Constant::label(self.labels[jump.to].clone().unwrap_or_default());
                match jump.branch {
                    Some(branch) if !jump.is_long => section.push(branch.mnemonic().at(target)),
                    Some(branch) if jump.is_conditional => {
                        let past = Constant::HERE.plus(jump.size() as i32);
                        section.code([branch.negated().mnemonic().at(past), Jmp.at(target)]);
                    }
                    _ => section.push(Jmp.at(target)),
                }
            }
        }
    }

    fn new_section(&self) -> Section {
        Section::new(&self.name, Kind::Code, Owner::Program)
    }

    /// All in one piece, for the assembler to measure.
    pub fn section(&self) -> Section {
        let mut section = self.new_section();
        self.items
            .iter()
            .for_each(|item| self.write(&mut section, item));
        section
    }

    /// `measured` holds the size of each line of `section`.
    pub fn relax(mut self, measured: Vec<usize>, names: &mut Names) -> Vec<Section> {
        let mut measured = measured.into_iter();
        let sizes = self.items.iter().map(|(item, _)| match item {
            Item::Start(block) if self.labels[*block].is_none() => 0,
            _ => measured.next().unwrap_or(0),
        });
        let mut sizes: Vec<usize> = sizes.collect();
        let starts = self.lengthen_jumps(&mut sizes);
        self.cut(&sizes, &starts, names)
    }

    /// Returns where each block starts, once all jumps reach.
    fn lengthen_jumps(&mut self, sizes: &mut [usize]) -> SecondaryMap<Block, usize> {
        loop {
            let (mut starts, mut here) = (SecondaryMap::new(), 0);
            for ((item, _), size) in self.items.iter().zip(&*sizes) {
                if let Item::Start(block) = item {
                    starts[*block] = here;
                }
                here += size;
            }
            let (mut settled, mut here) = (true, 0);
            for ((item, _), size) in self.items.iter_mut().zip(&mut *sizes) {
                here += *size;
                if let Item::Jump(jump @ Jump { is_long: false, .. }) = item
                    && i8::try_from(starts[jump.to] as isize - here as isize).is_err()
                {
                    (jump.is_long, settled) = (true, false);
                    *size = jump.size();
                }
            }
            if settled {
                return starts;
            }
        }
    }

    fn cut(
        &self,
        sizes: &[usize],
        starts: &SecondaryMap<Block, usize>,
        names: &mut Names,
    ) -> Vec<Section> {
        let (mut branches, mut here) = (Vec::new(), 0);
        for ((item, _), size) in self.items.iter().zip(sizes) {
            if let Item::Jump(Jump {
                to, is_long: false, ..
            }) = *item
            {
                branches.push(here.min(starts[to])..=here.max(starts[to]));
            }
            here += size;
        }
        let (mut sections, mut section) = (Vec::new(), self.new_section());
        let (mut here, mut section_start) = (0, 0);
        for (item, size) in self.items.iter().zip(sizes) {
            self.write(&mut section, item);
            here += size;
            let mut crossing = branches.iter().filter(|span| span.contains(&here));
            let leaves = match &item.0 {
                Item::Line(Line::Instruction(last)) => matches!(last.mnemonic, Jmp | Rts),
                Item::Jump(jump) => !jump.is_conditional,
                _ => false,
            };
            let length = here - section_start;
            let is_gap = leaves && length > SECTION_SIZE && crossing.next().is_none();
            let needs_bridge = matches!(item.0, Item::Start(_))
                && length > 2 * SECTION_SIZE
                && crossing.all(|span| *span.end() == here);
            if is_gap || needs_bridge {
                let mut next = self.new_section();
                if needs_bridge {
                    let label = names.fresh("continued", "");
                    section.push(Jmp.at(&label));
                    next.label(label);
                }
                sections.push(std::mem::replace(&mut section, next));
                section_start = here;
            }
        }
        sections.extend((!section.lines.is_empty()).then_some(section));
        sections
    }
}
