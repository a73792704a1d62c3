//! Screen modes and colours.

mod colours;
mod display;
mod effects;
mod modes;
mod sizes;

pub use colours::colour_name;
pub use display::{Display, end_of_frame, set_bits};
pub use modes::{ScreenMode, enable, has_bitmap, mode};
pub use sizes::{halved_if_narrow, width};

use super::Form;

pub const FORMS: &[&[Form]] = &[
    display::FORMS,
    modes::FORMS,
    sizes::FORMS,
    colours::FORMS,
    effects::FORMS,
];
