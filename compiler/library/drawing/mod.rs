//! Drawing on the bitmaps.

mod colour;
mod cursor;
mod shapes;
mod simons;
mod turtle;

use super::Form;
pub use colour::Colours;
pub use colour::{is_simons_basic, pen, set_paper, use_simons_basic};
pub use cursor::Axes;
pub use cursor::{Point, point, reset_axes};

pub const FORMS: &[&[Form]] = &[
    cursor::FORMS,
    shapes::FORMS,
    turtle::FORMS,
    colour::FORMS,
    simons::FORMS,
];
