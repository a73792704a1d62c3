//! Unit tests that need several layers.

mod interpreter;
mod ir_reader;
mod linking;
mod passes;
