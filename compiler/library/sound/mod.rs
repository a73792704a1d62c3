//! Sound and music.

mod instruments;
mod music;
mod voices;

use super::Form;
pub use music::Tunes;

pub const FORMS: &[&[Form]] = &[voices::FORMS, instruments::FORMS, music::FORMS];
