//! Tiles and fonts.

mod characters;
mod font;
mod maps;
mod text_pictures;

use super::Form;
pub use font::Font;
pub use font::Fonts;
pub use maps::Map;
pub use maps::Tilesets;
pub use text_pictures::TextPictures;
pub use text_pictures::draw_frame;

pub const FORMS: &[&[Form]] = &[font::FORMS, characters::FORMS, maps::FORMS];
