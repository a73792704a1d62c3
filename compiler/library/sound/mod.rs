//! Sound and music.

mod instruments;
mod music;
mod voices;

pub use music::Tunes;

use super::Form;

pub const FORMS: &[&[Form]] = &[voices::FORMS, instruments::FORMS, music::FORMS];
