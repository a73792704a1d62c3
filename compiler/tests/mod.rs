//! Unit tests that need several layers.

mod fuzz;
mod interpreter;
pub mod linking;
mod slots;
