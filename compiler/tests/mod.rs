//! Unit tests that need several layers.

mod forms;
mod fuzz;
mod interpreter;
mod ir_reader;
mod linking;
mod passes;
mod slots;
