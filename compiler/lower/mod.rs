//! From the typed tree to the IR, plainly and at the dialect's full widths.

mod branches;
mod debug;
mod limit;
mod storage;
mod values;

use cranelift_entity::SecondaryMap;
pub use limit::check_least_size;

use crate::ir::{self, Block, Builder, Value};
use crate::source::{Diagnostic, Span};
use crate::tree::debug::Debugging;
use crate::tree::{KeptId, Label, ObjectId, Program, Stmt, StmtKind, VariableId};

/// The program must have no errors.
pub fn lower(program: &Program) -> Result<ir::Program, Diagnostic> {
    let mut ir = Builder::default();
    let mut lowering = Lowering {
        program,
        stop: program.debug.as_ref().map(|_| ir.block()),
        ir,
        blocks: SecondaryMap::new(),
        variables: SecondaryMap::new(),
        objects: SecondaryMap::new(),
        unfilled: Vec::new(),
        kept: SecondaryMap::new(),
    };
    lowering.statements(&program.code);
    for (name, symbol) in &program.exports {
        let symbol = lowering.symbol(*symbol);
        lowering.ir.export(name, symbol);
    }
    lowering.fill_objects();
    let lowered = match program.debug.as_ref().zip(lowering.stop) {
        Some((table, stop)) => {
            let (requests, may_set) = (
                lowering.requests(table),
                table.debugging == Debugging::Write,
            );
            lowering.ir.finish_observed(stop, requests, may_set)
        }
        None => lowering.ir.finish(),
    };
    limit::check(&lowered).map(|()| lowered)
}

/// Blocks and storage are made when they are first named.
struct Lowering<'a> {
    program: &'a Program,
    ir: Builder,
    /// In a debug build, what stands for the debugger.
    stop: Option<Block>,
    blocks: SecondaryMap<Label, Option<Block>>,
    variables: SecondaryMap<VariableId, Option<ir::Variable>>,
    objects: SecondaryMap<ObjectId, Option<ir::Object>>,
    unfilled: Vec<(ObjectId, ir::Object)>,
    kept: SecondaryMap<KeptId, Value>,
}

impl Lowering<'_> {
    fn block(&mut self, label: Label) -> Block {
        *self.blocks[label].get_or_insert_with(|| {
            let block = self.ir.block();
            if let Some(name) = &self.program.labels[label] {
                self.ir.name_block(block, name);
            }
            block
        })
    }

    /// Ends the current block by running on into another.
    fn enter(&mut self, block: Block) {
        self.ir.jump(block);
        self.ir.switch_to(block);
    }

    fn statements(&mut self, statements: &[Stmt]) {
        for statement in statements {
            self.ir.set_span(statement.span);
            self.statement(&statement.kind);
        }
    }

    fn statement(&mut self, kind: &StmtKind) {
        match kind {
            StmtKind::Store(place, value) => self.store(place, value),
            StmtKind::Keep(id, value) => self.kept[*id] = self.value(value),
            StmtKind::Runtime(call) => _ = self.call_runtime(call),
            StmtKind::Assembly(assembly) => {
                let targets: Vec<_> = assembly.leads_to.iter().map(|&to| self.block(to)).collect();
                self.ir
                    .assembly(assembly.lines.clone(), assembly.helpers.clone(), &targets);
            }
            StmtKind::Later(id) => self.statements(&self.program.later[*id]),
            StmtKind::If(condition, then, otherwise) => {
                let [yes, no, end] = [(); 3].map(|()| self.ir.block());
                self.branch(condition, yes, no);
                for (block, statements) in [(yes, then), (no, otherwise)] {
                    self.ir.switch_to(block);
                    self.statements(statements);
                    self.ir.jump(end);
                }
                self.ir.switch_to(end);
            }
            StmtKind::While(before, condition, after) => {
                let [top, again, end] = [(); 3].map(|()| self.ir.block());
                self.enter(top);
                self.statements(before);
                self.branch(condition, again, end);
                self.ir.switch_to(again);
                self.statements(after);
                self.ir.jump(top);
                self.ir.switch_to(end);
            }
            StmtKind::Label(label) => {
                let block = self.block(*label);
                self.enter(block);
            }
            StmtKind::Goto(label) => {
                let block = self.block(*label);
                self.ir.jump(block);
            }
            StmtKind::Branch(condition, yes, no) => {
                let (yes, no) = (self.block(*yes), self.block(*no));
                self.branch(condition, yes, no);
            }
            StmtKind::Switch(selector, cases, otherwise) => {
                let (selector, otherwise) = (self.value(selector), self.block(*otherwise));
                let cases: Vec<_> = cases
                    .iter()
                    .map(|&(key, to)| (key, self.block(to)))
                    .collect();
                self.ir.switch(selector, &cases, otherwise);
            }
            StmtKind::Call(label) => {
                let block = self.block(*label);
                self.ir.call(block);
            }
            StmtKind::Return => self.ir.ret(),
            StmtKind::DropReturn => self.ir.drop_return(),
            StmtKind::Stop => self.stop(),
            StmtKind::Halt => {
                // Variables are shown after the end too, which is no statement.
                if self.stop.is_some() {
                    self.ir.set_span(Span::default());
                    self.stop();
                }
                self.ir.halt();
            }
        }
    }

    fn stop(&mut self) {
        self.stop.into_iter().for_each(|stop| self.ir.call(stop));
    }
}
