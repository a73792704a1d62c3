//! Makes the labels, branches and calls of inline assembly part of the program's flow.
//!
//! Each block of assembly learns which BASIC labels it may lead to. Where control can come into a
//! block from elsewhere and run on into the BASIC after it, that becomes such a label too.

use std::collections::BTreeSet;

use rustc_hash::{FxHashMap, FxHashSet};

use super::flow::Flow;
use crate::asm::{self, Effect, Outline};
use crate::tree::{Assembly, Label, Program, Stmt, StmtKind, Symbol};

pub fn connect(program: &mut Program) {
    if blocks(&program.code).next().is_none() {
        return;
    }
    join_neighbours(program);
    let texts: Vec<Assembly> = blocks(&program.code).cloned().collect();
    let graph = Graph::new(&texts, program);
    let mut around = vec![None; texts.len()];
    for block in graph.blocks_entered_and_left() {
        around[block] = Some([(); 2].map(|()| program.labels.push(Some("assembly".into()))));
    }
    let mut rewritten = graph.with_veneers(&texts).into_iter().enumerate();
    for Stmt { kind, span } in std::mem::take(&mut program.code) {
        let Some((block, mut assembly)) = as_block(&kind).and_then(|_| rewritten.next()) else {
            program.code.push(Stmt { kind, span });
            continue;
        };
        (assembly.leads_to, assembly.helpers) = graph.reached(block, &around);
        let mut kinds = vec![StmtKind::Assembly(assembly)];
        if let Some([before, after]) = around[block] {
            kinds.insert(0, StmtKind::Label(before));
            kinds.push(StmtKind::Label(after));
        }
        program
            .code
            .extend(kinds.into_iter().map(|kind| Stmt { kind, span }));
    }
}

fn as_block(kind: &StmtKind) -> Option<&Assembly> {
    match kind {
        StmtKind::Assembly(assembly) => Some(assembly),
        _ => None,
    }
}

fn blocks(code: &[Stmt]) -> impl Iterator<Item = &Assembly> {
    code.iter().filter_map(|stmt| as_block(&stmt.kind))
}

/// ASM lines with nothing between them but unused labels, such as line numbers, are one block.
fn join_neighbours(program: &mut Program) {
    let used = Flow::new(program).labels_in_use();
    let mut open: Option<usize> = None;
    for stmt in std::mem::take(&mut program.code) {
        match (&stmt.kind, open.map(|at| &mut program.code[at].kind)) {
            (StmtKind::Assembly(next), Some(StmtKind::Assembly(block))) => {
                block.lines.extend_from_slice(&next.lines);
                continue;
            }
            (StmtKind::Assembly(_), _) => open = Some(program.code.len()),
            (StmtKind::Label(label), _) if !used.contains(label) => {}
            _ => open = None,
        }
        program.code.push(stmt);
    }
}

#[derive(Clone, Copy)]
enum Target {
    Line(usize),
    Basic(Label),
}

struct Line<'a> {
    text: &'a str,
    outline: Outline<'a>,
    block: usize,
    /// Which ordinary label its `@labels` belong to; none inside a macro.
    scope: Option<usize>,
    targets: Vec<Target>,
}

/// All the lines of all the blocks, in the order of the source.
struct Graph<'a> {
    lines: Vec<Line<'a>>,
    /// The first line of each block, and the end.
    starts: Vec<usize>,
}

impl<'a> Graph<'a> {
    fn new(blocks: &'a [Assembly], program: &Program) -> Self {
        let (mut lines, mut starts) = (Vec::new(), vec![0]);
        let (mut defined, mut unnamed) = (FxHashMap::default(), Vec::new());
        let (mut scope, mut in_macro) = (0, false);
        let key = |name: &'a str, scope| (name, name.starts_with('@').then_some(scope));
        for (block, assembly) in blocks.iter().enumerate() {
            for (text, _) in &assembly.lines {
                let outline = asm::outline(text);
                if let (Some(name), false) = (outline.label, in_macro) {
                    scope += usize::from(!name.starts_with('@'));
                    defined.insert(key(name, Some(scope)), lines.len());
                }
                unnamed.extend((outline.has_unnamed_label && !in_macro).then_some(lines.len()));
                in_macro = outline.effect == Effect::OpenMacro
                    || in_macro && outline.effect != Effect::CloseMacro;
                let (scope, targets) = ((!in_macro).then_some(scope), Vec::new());
                lines.push(Line {
                    text,
                    outline,
                    block,
                    scope,
                    targets,
                });
            }
            starts.push(lines.len());
        }
        for (at, line) in lines.iter_mut().enumerate() {
            let named = line.outline.names.iter().filter_map(|&name| {
                match (
                    defined.get(&key(name, line.scope)),
                    program.exports.get(name),
                ) {
                    (Some(&to), _) => Some(Target::Line(to)),
                    (_, Some(&Symbol::Code(label))) => Some(Target::Basic(label)),
                    _ => None,
                }
            });
            let passed = unnamed.partition_point(|&other| other <= at);
            let counted = line
                .outline
                .unnamed
                .filter(|_| line.scope.is_some())
                .and_then(|steps| {
                    unnamed.get(passed.checked_add_signed(steps as isize - isize::from(steps > 0))?)
                });
            line.targets = named.chain(counted.map(|&to| Target::Line(to))).collect();
        }
        Self { lines, starts }
    }

    fn is_last(&self, at: usize) -> bool {
        self.starts[self.lines[at].block + 1] == at + 1
    }

    fn proceeds(&self, at: usize) -> bool {
        use Effect::{CloseMacro, IndirectJump, Jump, Return};
        !matches!(
            self.lines[at].outline.effect,
            Jump | IndirectJump | Return | CloseMacro
        )
    }

    fn lines_named(&self, at: usize) -> impl Iterator<Item = usize> {
        self.lines[at]
            .targets
            .iter()
            .filter_map(|target| match target {
                Target::Line(to) => Some(*to),
                Target::Basic(_) => None,
            })
    }

    /// Whether a line's label is its address, and not a number such as `CHROUT = $FFD2`.
    fn is_place(&self, at: usize) -> bool {
        let Line { text, outline, .. } = &self.lines[at];
        !outline.is_equate
            || text
                .split_once('=')
                .is_some_and(|(_, value)| value.trim_start().starts_with('*'))
    }

    /// Whether a line's label stands on instructions, and not on data or a macro.
    fn is_code(&self, at: usize) -> bool {
        let rest = &self.lines[at..self.starts[self.lines[at].block + 1]];
        let mut effects = rest.iter().map(|line| line.outline.effect);
        let first = effects.find(|effect| *effect != Effect::Nothing);
        !matches!(first, Some(Effect::Data | Effect::OpenMacro))
    }

    /// The blocks whose end control can reach without having come in at their start.
    fn blocks_entered_and_left(&self) -> BTreeSet<usize> {
        let mut pending = Vec::new();
        for (at, line) in self.lines.iter().enumerate() {
            let named = self.lines_named(at).filter(|&to| self.is_place(to));
            pending.extend(named.filter(|&to| match line.outline.effect {
                Effect::Branch | Effect::Jump => self.lines[to].block != line.block,
                Effect::Call => true,
                _ => line.outline.takes_address && self.is_code(to),
            }));
        }
        let (mut seen, mut left) = (FxHashSet::default(), BTreeSet::new());
        while let Some(at) = pending.pop() {
            let line = &self.lines[at];
            if !seen.insert(at) {
                continue;
            }
            let jumps = matches!(line.outline.effect, Effect::Branch | Effect::Jump);
            pending.extend(
                self.lines_named(at)
                    .filter(|&to| jumps && self.is_place(to)),
            );
            // A target such as `*+5` may be anywhere in the block.
            if self.proceeds(at) && self.is_last(at)
                || jumps && line.outline.operand.trim_start().starts_with('*')
            {
                left.insert(line.block);
            } else if self.proceeds(at) {
                pending.push(at + 1);
            }
        }
        left
    }

    /// The labels that a block leads to, by way of any other assembly and of tables of addresses,
    /// and the lines of that assembly.
    fn reached(&self, block: usize, around: &[Option<[Label; 2]>]) -> (Vec<Label>, Vec<String>) {
        let mut labels: BTreeSet<Label> = around[block].into_iter().flatten().collect();
        let mut pending: Vec<usize> = (self.starts[block]..self.starts[block + 1]).collect();
        let (mut seen, mut helpers) = (FxHashSet::default(), Vec::new());
        while let Some(at) = pending.pop() {
            let line = &self.lines[at];
            if let Some([before, _]) = around[line.block].filter(|_| line.block != block) {
                labels.insert(before);
            } else if seen.insert(at) {
                helpers.extend((line.block != block).then(|| line.text.to_owned()));
                for target in &line.targets {
                    match *target {
                        Target::Line(to) => pending.push(to),
                        Target::Basic(label) => _ = labels.insert(label),
                    }
                }
                pending.extend((self.proceeds(at) && !self.is_last(at)).then_some(at + 1));
            }
        }
        (labels.into_iter().collect(), helpers)
    }

    /// Where a line outside any macro goes or looks, if that is not in its own block.
    fn far_target(&self, at: usize) -> Option<Target> {
        let line = &self.lines[at];
        let is_far = |target: &Target| match *target {
            Target::Line(to) => self.lines[to].block != line.block && self.is_place(to),
            Target::Basic(_) => true,
        };
        line.scope.and(line.targets.iter().copied().find(is_far))
    }

    /// Compiled code may be put anywhere, so a branch out of its block goes by way of a JMP, and
    /// the labels whose meaning depends on their neighbours get names that do not.
    fn with_veneers(&self, blocks: &[Assembly]) -> Vec<Assembly> {
        let all = 0..self.lines.len();
        let depends_on_place = |&at: &usize| {
            let Outline {
                effect,
                names,
                unnamed,
                ..
            } = &self.lines[at].outline;
            let is_local = unnamed.is_some() || names.iter().any(|name| name.starts_with('@'));
            (is_local || *effect == Effect::Branch) && self.far_target(at).is_some()
        };
        let far: BTreeSet<usize> = all.filter(depends_on_place).collect();
        let mut blocks = blocks.to_vec();
        if far.is_empty() {
            return blocks;
        }
        let named_from_afar: FxHashSet<usize> =
            far.iter().flat_map(|&at| self.lines_named(at)).collect();
        for (block, assembly) in blocks.iter_mut().enumerate() {
            let spans: Vec<_> = assembly.lines.drain(..).map(|(_, span)| span).collect();
            let mut veneers = [Vec::new(), Vec::new()];
            for (at, span) in (self.starts[block]..).zip(spans) {
                let line = &self.lines[at];
                let qualified = |text| {
                    asm::rename(text, |name| {
                        Some(format!("local{}__{}", line.scope?, name.strip_prefix('@')?))
                    })
                };
                let head = &line.text[..line.text.len() - line.outline.operand.len()];
                let mut operand = qualified(line.outline.operand);
                if let Some(target) = self.far_target(at).filter(|_| far.contains(&at)) {
                    if let (Target::Line(to), Some(_)) = (target, line.outline.unnamed) {
                        operand = format!(" unnamed__{to}");
                    }
                    if line.outline.effect == Effect::Branch {
                        let is_near_end = at - self.starts[block] >= self.starts[block + 1] - at;
                        veneers[usize::from(is_near_end)]
                            .push((format!("veneer__{at}: jmp{operand}"), span));
                        operand = format!(" veneer__{at}");
                    }
                }
                if line.outline.has_unnamed_label && named_from_afar.contains(&at) {
                    assembly.lines.push((format!("unnamed__{at}:"), span));
                }
                assembly.lines.push((qualified(head) + &operand, span));
            }
            for (side, mut veneers) in veneers.into_iter().enumerate() {
                if let Some(&(_, span)) = veneers.first() {
                    veneers.insert(0, (format!("    jmp past__{block}_{side}"), span));
                    veneers.push((format!("past__{block}_{side}:"), span));
                    let at = side * assembly.lines.len();
                    assembly.lines.splice(at..at, veneers);
                }
            }
        }
        blocks
    }
}
