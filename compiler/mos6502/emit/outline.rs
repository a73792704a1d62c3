//! Makes a subroutine of a run of instructions that comes several times, where bytes matter more than cycles.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::{FxHashMap, FxHashSet};

use super::names::Names;
use super::relax::{Draft, Item};
use crate::asm::Mnemonic::{Jmp, Jsr, Pha, Pla, Rts};
use crate::asm::{Constant, Instruction, Kind, Line, Operand, Owner, Section};
use crate::opt::Optimisation;
use crate::opt::analysis::HOT;

const LONGEST: usize = 24;
const CALL_BYTES: usize = 3;

/// An instruction that may move into a subroutine.
struct Token<'a> {
    instruction: &'a Instruction,
    /// Its draft, and its item in that.
    at: (usize, usize),
    size: usize,
    /// Nothing leads here but the token before, and that may be followed within a subroutine.
    continues: bool,
    is_hot: bool,
}

/// The tokens at which a sequence starts, in order.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Repeat {
    length: usize,
    starts: Reverse<Vec<usize>>,
}

/// Returns the subroutines.
pub fn run(drafts: &mut [Draft], goal: Optimisation, names: &mut Names) -> Option<Section> {
    let functions = names.functions.values().map(Constant::label).collect();
    let tokens = tokens(drafts, goal, &functions);
    let mut section = Section::new("shared code", Kind::Code, Owner::Program);
    let mut changes = Vec::new();
    for Repeat { length, starts } in choose(&tokens) {
        let label = names.fresh("shared", "");
        section.label(&label);
        let body = &tokens[starts.0[0]..][..length];
        section.code(body[..length - 1].iter().map(|it| it.instruction.clone()));
        match body[length - 1].instruction.clone() {
            Instruction {
                mnemonic: Jsr,
                operand,
            } => section.push(Jmp.with(operand)),
            last => section.code([last, Rts.implied()]),
        }
        for start in starts.0 {
            changes.push((tokens[start].at, Some(Jsr.at(&label))));
            changes.extend(
                tokens[start + 1..start + length]
                    .iter()
                    .map(|it| (it.at, None)),
            );
        }
    }
    for ((draft, item), call) in changes {
        drafts[draft].sizes[item] = call.as_ref().map_or(0, |_| CALL_BYTES);
        drafts[draft].items[item].0 = call.map_or(Item::Gone, |call| Item::Line(call.into()));
    }
    (!section.lines.is_empty()).then_some(section)
}

fn tokens<'a>(
    drafts: &'a [Draft],
    goal: Optimisation,
    functions: &FxHashSet<Constant>,
) -> Vec<Token<'a>> {
    // A guess at what is cold can be far out, and a call adds 12 cycles.
    let least_hot = if goal == Optimisation::Speed {
        HOT / 8.0
    } else {
        5.0 * HOT
    };
    let mut tokens = Vec::new();
    for (number, draft) in drafts
        .iter()
        .enumerate()
        .filter(|(_, it)| !it.keeps_its_shape)
    {
        let (mut continues, mut is_hot) = (false, false);
        for (position, (item, _)) in draft.items.iter().enumerate() {
            match item {
                Item::Start(block) => {
                    is_hot = draft.frequencies[*block] >= least_hot;
                    continues = false;
                }
                Item::Line(Line::Comment(_)) => {}
                Item::Line(Line::Instruction(instruction)) if may_move(instruction) => {
                    tokens.push(Token {
                        instruction,
                        at: (number, position),
                        size: draft.sizes[position],
                        continues,
                        is_hot,
                    });
                    // A function may recurse or POP, so its call must push no more than it did.
                    continues = !matches!(instruction, Instruction { mnemonic: Jsr, operand: Operand::Direct(to) } if functions.contains(to));
                }
                _ => continues = false,
            }
        }
    }
    tokens
}

fn may_move(instruction: &Instruction) -> bool {
    !matches!(instruction.mnemonic, Jmp | Rts | Pha | Pla) && !instruction.mnemonic.is_branch()
}

/// Every sequence that comes more than once.
fn repeats(tokens: &[Token]) -> Vec<Repeat> {
    let (mut found, mut groups) = (Vec::new(), vec![Vec::from_iter(0..tokens.len())]);
    for length in 1..=LONGEST {
        let mut longer: FxHashMap<(usize, &Instruction), Vec<usize>> = FxHashMap::default();
        for (group, starts) in groups.iter().enumerate() {
            for &start in starts {
                if let Some(last) = tokens
                    .get(start + length - 1)
                    .filter(|last| length == 1 || last.continues)
                {
                    longer
                        .entry((group, last.instruction))
                        .or_default()
                        .push(start);
                }
            }
        }
        groups = longer
            .into_values()
            .filter(|starts| starts.len() > 1)
            .collect();
        found.extend(groups.iter().map(|starts| Repeat {
            length,
            starts: Reverse(starts.clone()),
        }));
    }
    found
}

impl Repeat {
    /// Keeps the places that are still to be had, and gives the bytes that they would save.
    fn reckon(&mut self, tokens: &[Token], taken: &[bool]) -> usize {
        let (length, starts) = (self.length, &mut self.starts.0);
        let body = &tokens[starts[0]..][..length];
        // A call at the end becomes a jump. That costs three cycles, which even hot code can afford beside a call.
        let ends_in_call = body[length - 1].instruction.mnemonic == Jsr;
        let mut free_from = 0;
        starts.retain(|&start| {
            let is_free = start >= free_from && !taken[start..][..length].contains(&true);
            let is_kept = is_free && (ends_in_call || !tokens[start].is_hot);
            free_from = if is_kept { start + length } else { free_from };
            is_kept
        });
        let bytes: usize = body.iter().map(|token| token.size).sum();
        (starts.len() * bytes)
            .saturating_sub(starts.len() * CALL_BYTES + bytes + usize::from(!ends_in_call))
    }
}

/// Takes the greatest saving first.
fn choose(tokens: &[Token]) -> Vec<Repeat> {
    let mut taken = vec![false; tokens.len()];
    let reckoned = repeats(tokens)
        .into_iter()
        .map(|mut it| (it.reckon(tokens, &taken), it));
    let mut queue: BinaryHeap<(usize, Repeat)> = reckoned.filter(|it| it.0 > 0).collect();
    let mut chosen = Vec::new();
    while let Some((hoped, mut repeat)) = queue.pop() {
        match repeat.reckon(tokens, &taken) {
            0 => {}
            saving if saving < hoped => queue.push((saving, repeat)),
            _ => {
                (repeat.starts.0.iter())
                    .for_each(|&start| taken[start..][..repeat.length].fill(true));
                chosen.push(repeat);
            }
        }
    }
    chosen
}
