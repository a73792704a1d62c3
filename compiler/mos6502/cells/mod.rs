//! Storage: takes a function out of SSA into steps on cells, and gives each cell a place.

pub mod allocate;
pub mod coalesce;
pub mod increments;
pub mod interference;
pub mod leave_ssa;
pub mod passing;
pub mod sequence_copies;
pub mod spill;
pub mod steps;
pub mod thread_jumps;
