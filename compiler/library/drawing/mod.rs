//! Drawing on the bitmaps.

mod colour;
mod cursor;
mod shapes;
mod simons;
mod turtle;

pub use colour::{Colours, is_simons_basic, pen, set_paper, use_simons_basic};
pub use cursor::{Axes, Point, point, reset_axes};

use super::Form;

pub const FORMS: &[&[Form]] = &[
    cursor::FORMS,
    shapes::FORMS,
    turtle::FORMS,
    colour::FORMS,
    simons::FORMS,
];
