//! Gives up speed where a program would not fit, without compiling a hopeless one twice.

use super::Pipeline;
use crate::c64::{self, Image, LinkError};
use crate::opt::Optimisation;
use crate::source::Diagnostic;
use crate::{ir, lower, tree};

/// Code for speed may by chance be smaller than code for size, but not by this many bytes.
const BEYOND_LUCK: usize = 4096;

/// What one try at compiling a program aims for.
pub(super) struct Attempt {
    pub goal: Optimisation,
    /// If the code looks larger than this, the goal becomes size on the way.
    pub room_for_speed: usize,
}

impl Attempt {
    pub fn at(goal: Optimisation) -> Self {
        Self {
            goal,
            room_for_speed: usize::MAX,
        }
    }
}

pub(super) fn check_least_size(program: &ir::Program) -> Result<(), LinkError> {
    lower::check_least_size(program, c64::MEMORY.loadable.len())
        .map_err(|(error, missing)| LinkError::TooLarge(error, missing))
}

impl Pipeline<'_> {
    pub(super) fn generate_to_fit(&mut self, checked: &tree::Program) -> Result<Image, LinkError> {
        let mut first = Attempt {
            goal: self.options.optimisation,
            room_for_speed: c64::MEMORY.loadable.len(),
        };
        let result = self.generate(checked, &mut first);
        let for_size = match (first.goal, result) {
            (Optimisation::Speed, Err(LinkError::TooLarge(..))) => {
                self.generate(checked, &mut Attempt::at(Optimisation::Size))
            }
            (goal, result) if goal == self.options.optimisation => return result,
            (_, result @ Err(LinkError::TooLarge(_, BEYOND_LUCK..))) => result,
            (_, result) => match self.generate(checked, &mut Attempt::at(Optimisation::Speed)) {
                Err(LinkError::TooLarge(..)) => result,
                for_speed => return for_speed,
            },
        };
        let message = "the program fits in memory only when optimised for size, as with -Os";
        (self.diagnostics).extend(for_size.is_ok().then(|| Diagnostic::warning(None, message)));
        for_size
    }
}
