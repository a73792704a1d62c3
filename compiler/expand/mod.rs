//! The passes over the whole typed tree, which run once every statement has been read.

mod addresses;
mod assembly;
mod blank_screens;
mod flow;
mod handlers;
mod loads;
mod moved_index;
mod pace;
pub mod probes;
mod resource_names;
mod screen_modes;
mod strings;
mod text_draws;

pub use loads::give_up_copies;
pub use text_draws::text_draws;

use crate::tree::Program;

pub struct Pass {
    pub name: &'static str,
    pub run: fn(&mut Program),
}

const fn pass(name: &'static str, run: fn(&mut Program)) -> Pass {
    Pass { name, run }
}

/// In the order that they run. The program must have no errors.
pub const PASSES: &[Pass] = &[
    pass("assembly", assembly::connect),
    pass("resource-names", resource_names::fix),
    pass("screen-modes", screen_modes::settle),
    pass("loads", loads::settle),
    pass("blank-screens", blank_screens::require),
    pass("pace", pace::slow_down),
    pass("moved-index", moved_index::add_checks),
    pass("strings", strings::expand),
    pass("handlers", handlers::warn),
];
