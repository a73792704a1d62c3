//! Finds recursion that counts on each call having variables of its own.

use std::collections::BTreeMap;

use cranelift_entity::SecondaryMap;

use super::{Block, Cfg, Function, FunctionId, Op, Program, Variable};
use crate::abi::Guard;
use crate::source::{Diagnostic, Span};

/// The procedure's variables that this call has set, each with any inner call that has run since.
type Known = BTreeMap<Variable, Option<Span>>;

impl Program {
    /// One for each procedure at most. It must not have been optimised.
    pub fn recursion_warnings(&self) -> Vec<Diagnostic> {
        let functions = self.functions.iter();
        let recursive = functions.filter(|(id, it)| it.callees().any(|callee| callee == *id));
        recursive
            .filter_map(|(id, it)| self.stale_read(id, it))
            .collect()
    }

    fn stale_read(&self, id: FunctionId, function: &Function) -> Option<Diagnostic> {
        let mut at_start: SecondaryMap<Block, Option<Known>> = SecondaryMap::new();
        let mut pending = Vec::from_iter(Cfg::new(function).order.first().copied());
        while let Some(block) = pending.pop() {
            let mut known = at_start[block].clone().unwrap_or_default();
            for &value in &function.blocks[block].body {
                let span = function.values[value].span;
                match function.op(value) {
                    Op::Set(variable)
                        if self.variables[variable].sharing.guard == Guard::Working =>
                    {
                        known.insert(variable, None);
                    }
                    Op::Call(callee) if callee == id => {
                        known.values_mut().for_each(|call| *call = Some(span));
                    }
                    Op::Get(variable) if let Some(&Some(call)) = known.get(&variable) => {
                        return Some(warning(span, call));
                    }
                    _ => {}
                }
            }
            for edge in &function.blocks[block].exit.edges {
                let before = at_start[edge.to].clone();
                let merged = at_start[edge.to].get_or_insert_default();
                for (&variable, &call) in &known {
                    let entry = merged.entry(variable).or_default();
                    *entry = entry.or(call);
                }
                if before.as_ref() != Some(merged) {
                    pending.push(edge.to);
                }
            }
        }
        None
    }
}

fn warning(read: Span, call: Span) -> Diagnostic {
    let message = "this reads a variable that the procedure's call of itself has overwritten";
    let mut warning = Diagnostic::warning(read, message);
    if call != read {
        warning = warning.label(call, "this call uses the same variables");
    }
    warning
        .note("a procedure has one set of parameters and variables, which all its calls share")
        .help("write RECURSIVE PROCEDURE to give each call its own")
}
