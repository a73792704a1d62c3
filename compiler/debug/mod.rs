//! The debugger, in terms of BASIC. It knows no protocol, and reaches a C64 through [`Target`].

mod embedded;
mod evaluate;
mod expression;
mod program;
mod session;
mod stack;
mod target;
mod values;

pub use embedded::Embedded;
pub use expression::{Expression, View};
pub use program::{Debuggee, Position};
pub use session::{Breakpoint, Change, Event, Motion, Session};
pub use stack::{Context, Frame, Thread};
pub use target::{Cause, Halt, Target, Traps};
pub use values::{Item, Value};

pub use crate::tree::debug::Debugging;

/// The error is a message for the user.
pub type Result<T> = std::result::Result<T, String>;
