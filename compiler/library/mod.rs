//! The statements, functions and named values of the dialect, one topic a module.
//!
//! A [`Form`] puts a signature (see `syntax::signature`), a summary and a handler side by side.
//! Handlers run in source order while the program is checked, and expand their form into the typed
//! tree: `arguments` reads what was written, `tree::fold` builds values and `tree::Emit` adds
//! statements. `sema::interface` lists all else that they may ask.
//!
//! ```text
//! Form::statement("BORDER colour", "Sets the colour of the border.", |cx, args| {
//!     let colour = cx.arg_as(args, "colour", Type::Byte)?;
//!     cx.poke(Expr::symbol(symbol::VIC_BORDER), colour);
//!     Ok(())
//! })
//! ```

mod arguments;
mod arithmetic;
mod arrays;
mod banks;
mod common;
mod control;
mod data;
mod drawing;
mod faults;
mod float;
mod hooks;
mod input;
mod machine_code;
mod memory;
mod number;
mod options;
mod pictures;
mod random;
mod raster;
mod screen;
mod sound;
mod sprites;
mod state;
mod storage;
mod strings;
mod tasks;
mod text;
mod tiles;
mod time;
mod unsupported;

use std::sync::LazyLock;

pub use state::State;

use crate::sema::{self, Result};
use crate::syntax::Dialect;
use crate::syntax::ast::Arguments;
use crate::tree::Expr;

pub type Context<'c, 'a> = sema::Context<'c, 'a, State>;

/// What every topic imports.
mod prelude {
    pub use super::arguments::slot;
    pub use super::state::Resource;
    pub use super::{Context, Form};
    pub(crate) use crate::abi::{self, Routine, Setting, routine, setting, symbol};
    pub use crate::sema::{Result, error};
    pub use crate::syntax::ast::{self, Arguments};
    pub use crate::tree::{Comparison, Emit, Expr, Object, Place, Symbol, Type};
}

#[derive(Clone, Copy)]
pub struct Form {
    pub signature: &'static str,
    /// One sentence, for the reference and for editors.
    pub summary: &'static str,
    pub handler: Handler,
    /// ugBASIC has no such form.
    pub is_extension: bool,
}

#[derive(Clone, Copy)]
pub enum Handler {
    Statement(fn(&mut Context, &Arguments) -> Result<()>),
    /// What it emits runs each time that the value is evaluated.
    Function(fn(&mut Context, &Arguments) -> Result<Expr>),
    /// The form is part of the dialect, and is refused by name.
    Unsupported,
}

impl Form {
    pub const fn statement(
        signature: &'static str,
        summary: &'static str,
        handler: fn(&mut Context, &Arguments) -> Result<()>,
    ) -> Self {
        Self {
            signature,
            summary,
            handler: Handler::Statement(handler),
            is_extension: false,
        }
    }

    /// The signature starts with `=`.
    pub const fn function(
        signature: &'static str,
        summary: &'static str,
        handler: fn(&mut Context, &Arguments) -> Result<Expr>,
    ) -> Self {
        Self {
            signature,
            summary,
            handler: Handler::Function(handler),
            is_extension: false,
        }
    }

    /// Marks a form that ugBASIC lacks, for the reference, for editors and for `check --portable`.
    /// Where it lacks only a variant, the summary says so and the handler calls `cx.note_extension`.
    #[must_use]
    pub const fn extension(mut self) -> Self {
        self.is_extension = true;
        self
    }
}

/// A chapter of the reference.
pub struct Topic {
    #[cfg_attr(not(test), expect(dead_code, reason = "a test writes the reference"))]
    pub title: &'static str,
    /// One list for each file.
    pub forms: &'static [&'static [Form]],
}

const fn topic(title: &'static str, forms: &'static [&'static [Form]]) -> Topic {
    Topic { title, forms }
}

/// Where two signatures match a phrase, the earlier one is used.
pub const TOPICS: &[Topic] = &[
    topic("Control", &[control::FORMS, faults::FORMS]),
    topic("Options", &[options::FORMS]),
    topic("Arithmetic", &[arithmetic::FORMS, random::FORMS]),
    topic(
        "Memory and machine code",
        &[memory::FORMS, machine_code::FORMS],
    ),
    topic("Parallel procedures", &[tasks::FORMS]),
    topic("Arrays and DATA", &[arrays::FORMS, data::FORMS]),
    topic("Strings", strings::FORMS),
    topic("FLOAT", &[float::FORMS]),
    topic("NUMBER", &[number::FORMS]),
    topic("Text", text::FORMS),
    topic("Keyboard and joysticks", &[input::FORMS]),
    topic("Time", &[time::FORMS, raster::FORMS]),
    topic("Screen and colours", screen::FORMS),
    topic("Drawing", drawing::FORMS),
    topic("Pictures", pictures::FORMS),
    topic("Sprites", sprites::FORMS),
    topic("Tiles and fonts", tiles::FORMS),
    topic("Sound", sound::FORMS),
    topic("Storage", &[storage::FORMS, common::FORMS, banks::FORMS]),
];

/// Every form, in the order by which the syntax tree numbers them.
pub static FORMS: LazyLock<Vec<Form>> = LazyLock::new(|| {
    let files = TOPICS.iter().flat_map(|topic| topic.forms);
    let refused = unsupported::SIGNATURES.iter().map(|signature| Form {
        signature,
        summary: "",
        handler: Handler::Unsupported,
        is_extension: false,
    });
    files.copied().flatten().copied().chain(refused).collect()
});

/// What the parser knows of the forms.
pub static DIALECT: LazyLock<Dialect> =
    LazyLock::new(|| Dialect::new(FORMS.iter().map(|form| form.signature)));
