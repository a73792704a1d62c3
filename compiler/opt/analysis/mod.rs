//! Facts about a program, which the passes and the back end share. Nothing here changes code.

mod effects;
mod frequency;
mod induction;
mod liveness;
mod ranges;
mod size;
mod structure;

pub use effects::Effects;
pub use frequency::{HOT, VERY_HOT, edge_frequency, estimate_frequencies};
pub use induction::trip_count;
pub use liveness::Liveness;
pub use ranges::{FunctionRanges, Interval, Ranges};
pub use size::{block_size, function_size, program_size};
pub use structure::Structure;
