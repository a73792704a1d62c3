//! Sprites, and things that move by themselves.

mod actions;
mod actor;
mod animation;
mod collisions;
mod create;
mod movement;
mod path;
mod shapes;
mod troupe;
pub mod vector;

pub use actor::Cast;
pub use animation::Backgrounds;
pub use create::{Sprites, is_multiplexed};
pub use shapes::Store;
pub use shapes::warn_if_over_shapes;

use super::Form;

pub const FORMS: &[&[Form]] = &[
    create::FORMS,
    actions::FORMS,
    collisions::FORMS,
    animation::FORMS,
    movement::FORMS,
    path::FORMS,
    vector::FORMS,
];
