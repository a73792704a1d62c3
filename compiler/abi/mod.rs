//! What the runtime offers to compiled code, from the `;;;` headings of `runtime-asm/`.
//!
//! `build.rs` generates the modules `routine`, `symbol`, `setting` and `hook`, with a constant for
//! each name.

pub mod catalogue;
#[allow(dead_code)]
mod names;
mod signature;

use std::sync::LazyLock;

use catalogue::Catalogue;
#[allow(unused_imports)]
pub use names::{Hook, Routine, RoutineId, Setting, Symbol};
pub use signature::{Clobbers, Place, Signature};

include!(concat!(env!("OUT_DIR"), "/abi.rs"));

pub static CATALOGUE: LazyLock<Catalogue> = LazyLock::new(|| Catalogue::new(SOURCES));

/// The first name of each unit.
pub fn units() -> impl Iterator<Item = Symbol> {
    CATALOGUE.units.iter().map(|unit| Symbol(unit.name))
}

pub fn defines(name: &str) -> bool {
    CATALOGUE.find(name).is_some()
}

/// The scratch bytes that a call may change, under any settings: bit n stands for `rn`.
pub fn scratch_reached(name: &str) -> u32 {
    CATALOGUE.scratch_reached(name)
}

/// Whether linking `from` may link the unit of `target`, under any settings.
#[allow(dead_code)]
pub fn reaches(from: impl Into<Symbol>, target: impl Into<Symbol>) -> bool {
    let target = CATALOGUE.find(target.into().name());
    target.is_some_and(|id| CATALOGUE.units_reached(from.into().name()).contains(&id))
}
