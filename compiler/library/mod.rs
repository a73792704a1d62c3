//! The statements, functions and named values of the dialect, one topic a module.
//!
//! A [`Form`] puts a signature (see `syntax::signature`), a summary and a handler side by side.
//! Handlers run in source order while the program is checked, and expand their form into the typed
//! tree: `sema::arguments` reads what was written, `sema::fold` builds values and `sema::emit`
//! adds statements.
//!
//! ```text
//! Form::statement("BORDER colour", "Sets the colour of the border.", |cx, args| {
//!     let colour = cx.arg_as(args, "colour", Type::Byte)?;
//!     cx.poke(Expr::symbol("VIC_BORDER"), colour);
//!     Ok(())
//! })
//! ```

mod arithmetic;
pub mod arrays;
pub mod banks;
mod control;
pub mod data;
pub mod drawing;
pub mod faults;
pub mod float;
pub mod input;
mod machine_code;
mod memory;
pub mod number;
mod options;
pub mod pictures;
pub mod random;
pub mod raster;
pub mod screen;
pub mod sound;
pub mod sprites;
pub mod storage;
pub mod strings;
pub mod tasks;
pub mod text;
pub mod tiles;
pub mod time;
mod unsupported;

use std::sync::LazyLock;

use crate::sema::{Context, Failure, Result, error};
use crate::syntax::Dialect;
use crate::syntax::ast::{Arguments, Part, Phrase};
use crate::tree::Expr;

/// What every topic imports.
pub mod prelude {
    pub use super::Form;
    pub use crate::sema::{Context, Result, Type, error, slot};
    pub use crate::syntax::ast::{self, Arguments};
    pub use crate::tree::{Expr, Object, Place, Symbol};
}

#[derive(Clone, Copy)]
pub struct Form {
    pub signature: &'static str,
    /// One sentence, for the reference and for editors.
    pub summary: &'static str,
    pub handler: Handler,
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
        }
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
    topic("Storage", &[storage::FORMS, banks::FORMS]),
];

/// Every form, in the order by which the syntax tree numbers them.
pub static FORMS: LazyLock<Vec<Form>> = LazyLock::new(|| {
    let files = TOPICS.iter().flat_map(|topic| topic.forms);
    let refused = unsupported::SIGNATURES.iter().map(|signature| Form {
        signature,
        summary: "",
        handler: Handler::Unsupported,
    });
    files.copied().flatten().copied().chain(refused).collect()
});

/// What the parser knows of the forms.
pub static DIALECT: LazyLock<Dialect> =
    LazyLock::new(|| Dialect::new(FORMS.iter().map(|form| form.signature)));

/// The error for a form that has no handler.
pub fn refusal(phrase: &Phrase) -> Failure {
    let Arguments { parts, span } = &phrase.arguments;
    let words = parts.iter().map_while(|part| match part {
        Part::Word(word) if word.starts_with(char::is_alphabetic) => Some((*word).to_owned()),
        Part::Group(_, group) => Some(group.words()),
        _ => None,
    });
    let name = words.collect::<Vec<_>>().join(" ");
    error(*span, format!("ugb64 does not support {}", name.trim()))
}
