//! From source text to the syntax tree, in four layers.
//!
//! The `lexer` makes tokens, which `split` groups into statements. The `classifier` gives each
//! keyword its role. The LALRPOP grammar parses control flow, declarations and expressions. The
//! `matcher` fits everything else to the library's signatures. Nothing is evaluated here.

mod arguments;
pub mod ast;
mod classifier;
mod dialect;
mod explain;
mod format;
mod habits;
mod keywords;
mod lexer;
mod limits;
mod matcher;
mod print;
mod program;
mod recover;
mod roles;
mod signature;
mod spelling;
mod split;
mod statement;
#[cfg(test)]
mod tests;
mod token;
mod usage;

pub use arguments::{Argument, argument_at};
pub use dialect::{Dialect, Role};
pub use format::{Layout, format};
pub use print::tokens;
pub use program::{BUILT_IN, parse};
pub use roles::{Meaning, meanings};
pub use usage::core_forms;
#[cfg(test)]
pub use {keywords::type_names, signature::Pattern, signature::SlotKind, usage::CORE_FORMS};
