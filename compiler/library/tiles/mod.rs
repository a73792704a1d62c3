//! Tiles and fonts.

mod characters;
mod font;
mod maps;
mod text_pictures;

use super::Form;
pub use text_pictures::draw_frame;

pub const FORMS: &[&[Form]] = &[font::FORMS, characters::FORMS, maps::FORMS];
