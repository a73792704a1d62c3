//! Sound and music.

mod effects;
mod instruments;
mod music;
mod players;
mod voices;

pub use music::Tunes;

use super::Form;

pub const FORMS: &[&[Form]] = &[
    effects::FORMS,
    voices::FORMS,
    instruments::FORMS,
    music::FORMS,
];
