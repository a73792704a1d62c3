//! Pictures: loading them, and copying them to and from the bitmaps.

mod blit;
mod cast;
mod load;
mod put;
mod sheet;

use super::Form;
pub use blit::Formulas;
pub use cast::from_bytes;
pub use load::Sheets;
pub(crate) use load::picture_flags;
pub use load::{adjust, format};
pub use put::{Style, draw};
pub use sheet::{Format, Image, Sheet};

pub const FORMS: &[&[Form]] = &[load::FORMS, sheet::FORMS, put::FORMS, blit::FORMS];
