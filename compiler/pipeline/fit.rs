//! Gives up speed where a program would not fit, without compiling a hopeless one twice.

use super::{Pipeline, lowered, prepared};
use crate::c64::{self, Image, LinkError};
use crate::opt::Optimisation;
use crate::opt::analysis::program_size;
use crate::source::Diagnostic;
use crate::{ir, lower, tree};

/// Code for speed may by chance be smaller than code for size, but not by this many bytes.
const BEYOND_LUCK: usize = 4096;

pub(super) fn check_least_size(program: &ir::Program) -> Result<(), LinkError> {
    lower::check_least_size(program, c64::MEMORY.loadable.len())
        .map_err(|(error, missing)| LinkError::TooLarge(error, missing))
}

impl Pipeline<'_> {
    pub(super) fn generate_to_fit(&mut self, checked: &tree::Program) -> Result<Image, LinkError> {
        let (program, wanted) = (lowered(checked)?, self.options.optimisation);
        let warnings = program.recursion_warnings();
        let prepared = prepared(program, wanted, &mut self.observer).program;
        let mut generate = |goal| self.generate(checked, prepared.clone(), goal, warnings.clone());
        if wanted != Optimisation::Speed {
            return generate(wanted);
        }
        // The estimate is often twice the real size, so a program a little over it may well fit.
        let may_fit = program_size(&prepared) <= c64::MEMORY.loadable.len() * 5 / 4;
        let for_size = if may_fit {
            match generate(Optimisation::Speed) {
                Err(LinkError::TooLarge(..)) => generate(Optimisation::Size),
                for_speed => return for_speed,
            }
        } else {
            match generate(Optimisation::Size) {
                hopeless @ Err(LinkError::TooLarge(_, BEYOND_LUCK..)) => hopeless,
                for_size => match generate(Optimisation::Speed) {
                    Err(LinkError::TooLarge(..)) => for_size,
                    for_speed => return for_speed,
                },
            }
        };
        let message = "the program fits in memory only when optimised for size, as with -Os";
        (self.diagnostics).extend(for_size.is_ok().then(|| Diagnostic::warning(None, message)));
        for_size
    }
}
