//! Text output and INPUT.

mod console;
mod cursor;
mod input;
mod print;

pub use console::{Consoles, clear_screen};
pub use input::Separator;
pub use print::{Habits, centre_without_newline, print};

use super::prelude::*;

pub const FORMS: &[&[Form]] = &[print::FORMS, cursor::FORMS, console::FORMS, input::FORMS];

/// A byte of the runtime.
fn state(name: abi::Symbol) -> Place {
    Place::runtime(name, Type::Byte)
}
