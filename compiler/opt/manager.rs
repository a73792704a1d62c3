//! Runs passes over the IR, and checks and shows what each leaves.

use super::Optimisation;
use crate::ir::{Function, Program, verify};
use crate::source::Observer;

pub struct PassManager<'a> {
    pub program: Program,
    pub goal: Optimisation,
    pub observer: &'a mut Observer,
    /// Skips every pass but the first run of the observed one, which lets a test run a pass alone.
    pub isolates: bool,
}

impl<'a> PassManager<'a> {
    pub fn new(program: Program, goal: Optimisation, observer: &'a mut Observer) -> Self {
        Self {
            program,
            goal,
            observer,
            isolates: false,
        }
    }

    /// Debug builds, and so the tests, verify the program after each pass.
    pub fn run<T: Default>(
        &mut self,
        name: &'static str,
        pass: impl FnOnce(&mut Program) -> T,
    ) -> T {
        let is_next =
            self.observer.wanted.as_deref() == Some(name) && self.observer.dumps.is_empty();
        if self.isolates && !is_next {
            return T::default();
        }
        let result = pass(&mut self.program);
        if cfg!(debug_assertions)
            && let Err(fault) = verify(&self.program)
        {
            panic!("bad IR after {name}: {fault}\n{}", self.program);
        }
        self.observer.after(name, &self.program);
        result
    }

    pub fn run_on_functions(&mut self, name: &'static str, pass: fn(&mut Function)) {
        self.run(name, |program| {
            let functions = program.functions.values_mut();
            functions.filter(|it| !it.is_empty()).for_each(pass)
        });
    }
}
