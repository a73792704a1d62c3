//! Text output and INPUT.

mod console;
mod cursor;
mod input;
mod print;

use super::prelude::*;
pub use console::Consoles;
pub use console::clear_screen;
pub use input::Separator;
pub use print::Habits;
pub use print::{centre_without_newline, print};

pub const FORMS: &[&[Form]] = &[print::FORMS, cursor::FORMS, console::FORMS, input::FORMS];

/// A byte of the runtime.
fn state(name: abi::Symbol) -> Place {
    Place::runtime(name, Type::Byte)
}
