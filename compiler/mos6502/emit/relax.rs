//! Branch relaxation: gives each jump its shortest form that reaches, and cuts long code into sections.

use cranelift_entity::{EntityRef, SecondaryMap};
use rustc_hash::FxHashMap;

use super::names::Names;
use crate::asm::Mnemonic::{Jmp, Rts};
use crate::asm::{AddressingMode, Branch, Constant, Kind, Line, Owner, Section};
use crate::ir::Block;
use crate::mos6502::select::instruction::ConditionCode;
use crate::opt::Optimisation;
use crate::opt::analysis::HOT;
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
    /// The bytes of each item, once they are measured.
    pub sizes: Vec<usize>,
    pub frequencies: SecondaryMap<Block, f32>,
    /// Inline assembly or a debugger may count on where things are.
    pub keeps_its_shape: bool,
}

pub enum Item {
    Start(Block),
    Line(Line),
    Jump(Jump),
    /// An instruction that has moved to shared code.
    Gone,
}

#[derive(Clone, Copy)]
pub struct Jump {
    pub to: Block,
    /// The branch that would do the work, if it reaches.
    pub branch: Option<ConditionCode>,
    /// Otherwise the branch is known to be taken.
    pub is_conditional: bool,
    pub is_long: bool,
    /// The block by which other branches know its JMP.
    pub as_block: Option<Block>,
}

impl From<Section> for Draft {
    fn from(Section { name, lines, .. }: Section) -> Self {
        let items = lines
            .into_iter()
            .map(|(line, origin)| (Item::Line(line), origin));
        Self {
            name,
            items: items.collect(),
            keeps_its_shape: true,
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
            Item::Gone => {}
            Item::Line(line) => section.push(line.clone()),
            Item::Jump(jump) => {
                let target = Constant::label(self.labels[jump.to].clone().unwrap_or_default());
                match jump.branch {
                    Some(branch) if !jump.is_long => section.push(branch.mnemonic().at(target)),
                    branch => {
                        let past = Constant::HERE.plus(jump.size() as i32);
                        let branch = branch.filter(|_| jump.is_conditional);
                        section.code(branch.map(|it| it.negated().mnemonic().at(past)));
                        let label = jump.as_block.and_then(|block| self.labels[block].as_ref());
                        label.into_iter().for_each(|it| section.label(it));
                        section.push(Jmp.at(target));
                    }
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
    pub fn take_sizes(&mut self, measured: Vec<usize>) {
        let mut measured = measured.into_iter();
        let sizes = self.items.iter().map(|(item, _)| match item {
            Item::Start(block) if self.labels[*block].is_none() => 0,
            _ => measured.next().unwrap_or(0),
        });
        self.sizes = sizes.collect();
    }

    pub fn relax(mut self, goal: Optimisation, names: &mut Names) -> Vec<Section> {
        let mut sizes = std::mem::take(&mut self.sizes);
        self.lengthen_jumps(&mut sizes);
        if goal != Optimisation::Off {
            self.share_long_jumps(&mut sizes, names);
        }
        let starts = self.lengthen_jumps(&mut sizes);
        self.cut(&sizes, &starts, goal, names)
    }

    /// Has a branch that is out of reach go by way of a later jump to the same block. That saves three
    /// bytes, and a cycle unless it is taken, so a branch that closes a loop is left alone.
    fn share_long_jumps(&mut self, sizes: &mut [usize], names: &mut Names) {
        let mut spare_blocks = (self.frequencies.keys().len()..).map(Block::new);
        // For each block, the nearest long jump to it so far, and how far that is from the end.
        let mut nearest: FxHashMap<Block, (usize, usize)> = FxHashMap::default();
        let (mut is_ahead, mut to_end) = (SecondaryMap::<Block, bool>::new(), 0);
        for position in (0..self.items.len()).rev() {
            let (before, later) = self.items.split_at_mut(position + 1);
            match &mut before[position].0 {
                Item::Start(block) => is_ahead[*block] = true,
                Item::Jump(jump) if jump.is_long && is_ahead[jump.to] => {
                    if let Some(&(other, place)) = nearest.get(&jump.to)
                        && jump.is_conditional
                        && i8::try_from(to_end - place).is_ok()
                        && let Item::Jump(other) = &mut later[other - position - 1].0
                    {
                        other.as_block = other.as_block.or_else(|| spare_blocks.next());
                        (jump.to, jump.is_long) = (other.as_block.unwrap_or(jump.to), false);
                        self.labels[jump.to].get_or_insert_with(|| names.fresh("onward", ""));
                        sizes[position] = jump.size();
                    } else {
                        nearest.insert(
                            jump.to,
                            (position, to_end + AddressingMode::Absolute.size()),
                        );
                    }
                }
                _ => {}
            }
            to_end += sizes[position];
        }
    }

    /// Returns where each block starts, once all jumps reach.
    fn lengthen_jumps(&mut self, sizes: &mut [usize]) -> SecondaryMap<Block, usize> {
        loop {
            let (mut starts, mut here) = (SecondaryMap::new(), 0);
            for ((item, _), size) in self.items.iter().zip(&*sizes) {
                here += size;
                match *item {
                    Item::Start(block) => starts[block] = here,
                    Item::Jump(Jump {
                        as_block: Some(block),
                        ..
                    }) => starts[block] = here - AddressingMode::Absolute.size(),
                    _ => {}
                }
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
        goal: Optimisation,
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
        let (mut here, mut section_start, mut frequency) = (0, 0, 0.0);
        for (item, size) in self.items.iter().zip(sizes) {
            self.write(&mut section, item);
            here += size;
            match item.0 {
                Item::Start(block) => frequency = self.frequencies[block],
                Item::Jump(jump) if goal == Optimisation::Speed && !jump.is_long => {
                    let (target, runs) =
                        (starts[jump.to], frequency.min(self.frequencies[jump.to]));
                    section.branches.extend((runs >= HOT).then(|| Branch {
                        ends: [here, target].map(|end| end.saturating_sub(section_start)),
                        taken: if target < here { runs } else { runs / 2.0 },
                    }));
                }
                _ => {}
            }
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
