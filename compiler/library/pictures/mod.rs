//! Pictures: loading them, and copying them to and from the bitmaps.

mod blit;
mod cast;
mod load;
mod put;
mod sheet;

pub use blit::Formulas;
pub use cast::from_bytes;
pub(crate) use load::picture_flags;
pub use load::{Sheets, adjust, format};
pub use put::{Style, draw};
pub use sheet::{Format, Image, Sheet};

use super::Form;

pub const FORMS: &[&[Form]] = &[load::FORMS, sheet::FORMS, put::FORMS, blit::FORMS];
