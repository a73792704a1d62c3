//! What a debugger is to find, as storage of the IR.

use super::Lowering;
use super::values::width;
use crate::ir::Width;
use crate::ir::observer::{Request, Storage};
use crate::tree::debug::{Named, Table};
use crate::tree::{Symbol, Type};

impl Lowering<'_> {
    /// One for each part of each variable.
    pub(super) fn requests(&mut self, table: &Table) -> Vec<Request> {
        let mut requests = Vec::new();
        for named in &table.variables {
            requests.extend(named.parts.iter().map(|part| self.request(named, *part)));
        }
        requests
    }

    /// What no code uses takes no memory, and so has no fields to find.
    fn request(&mut self, named: &Named, part: Symbol) -> Request {
        let unused = (Storage::Object(Default::default()), Vec::new());
        match part {
            Symbol::Variable(id) if self.program.variables[id].fixed.is_none() => {
                let whole = (0, width(self.program.variables[id].ty));
                (Storage::Variable(self.variable(id)), vec![whole])
            }
            Symbol::Object(id) if let Some(object) = self.objects[id] => {
                let leaves = named.shape.leaves().into_iter();
                (Storage::Object(object), leaves.flat_map(fields).collect())
            }
            _ => unused,
        }
    }
}

/// As the program reads them, so that the optimiser can follow each.
fn fields((offset, ty): (u16, Type)) -> Vec<(u16, Width)> {
    match ty {
        Type::String => vec![(offset, Width::Word), (offset + 2, Width::Byte)],
        _ if ty.is_block() => Vec::from_iter((0..ty.size()).map(|at| (offset + at, Width::Byte))),
        _ => vec![(offset, width(ty))],
    }
}
