//! Unit tests that need several layers.

mod interpreter;
pub mod linking;
