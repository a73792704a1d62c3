//! Bounds what a program may expand into, so that a short source cannot use up the memory.

use super::Context;
use crate::source::Diagnostic;
use crate::tree::{Object, StmtKind};

/// Both are many times what could ever fit in the C64.
const MOST_STATEMENTS: usize = 1_000_000;
const MOST_DATA_BYTES: usize = 16 << 20;

#[derive(Default)]
pub(super) struct Budget {
    statements: usize,
    data_bytes: usize,
    reported: bool,
    /// Whether there is a label or a jump yet.
    pub branches: bool,
}

impl Budget {
    pub fn add_statement(&mut self, kind: &StmtKind) {
        self.branches |= matches!(kind, StmtKind::Label(_) | StmtKind::Goto(_));
        self.statements += match kind {
            StmtKind::Switch(_, cases, _) => 1 + cases.len(),
            _ => 1,
        };
    }

    pub fn add_object(&mut self, object: &Object) {
        self.data_bytes += object.contents.len();
    }
}

impl Context<'_> {
    /// Reports it the first time that the program has grown too large to read on.
    pub(super) fn is_over_budget(&mut self) -> bool {
        let budget = &mut self.budget;
        let is_over = budget.statements > MOST_STATEMENTS || budget.data_bytes > MOST_DATA_BYTES;
        if is_over && !std::mem::replace(&mut budget.reported, true) {
            let message = "by this line, the program is many times too large for the C64";
            self.report(Diagnostic::error(self.span, message));
        }
        is_over
    }
}
