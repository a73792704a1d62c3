//! Tiles and fonts.

mod characters;
mod font;
mod map_characters;
mod map_choice;
mod map_facts;
mod maps;
pub mod scroller;
mod text_colours;
mod text_pictures;

pub use font::{Font, Fonts};
pub use map_choice::Maps;
pub use map_facts::MapFacts;
pub use maps::{Map, Tilesets};
pub use scroller::Scroller;
pub use text_colours::TextColours;
pub use text_pictures::{TextPictures, draw_frame};

use super::Form;

pub const FORMS: &[&[Form]] = &[
    font::FORMS,
    characters::FORMS,
    maps::FORMS,
    map_facts::FORMS,
    scroller::FORMS,
];
