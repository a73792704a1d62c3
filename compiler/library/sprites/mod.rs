//! Sprites, and things that move by themselves.

mod actions;
mod actor;
mod animation;
mod create;
mod movement;
mod path;
pub mod vector;

pub use actor::Cast;
pub use animation::Backgrounds;
pub use create::Sprites;

use super::Form;

pub const FORMS: &[&[Form]] = &[
    create::FORMS,
    actions::FORMS,
    animation::FORMS,
    movement::FORMS,
    path::FORMS,
    vector::FORMS,
];
