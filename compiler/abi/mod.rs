//! What the runtime offers to compiled code, from the `;;;` headings of `runtime-asm/`.
//!
//! `build.rs` generates the modules `routine`, `symbol`, `setting` and `hook`, with a constant for
//! each name.

pub mod catalogue;
mod effects;
#[allow(dead_code)]
mod names;
mod signature;

use std::sync::LazyLock;

use catalogue::Catalogue;
pub use catalogue::Guard;
pub use effects::{Effects, State, Use, Wait, address_of, operand_use};
#[cfg(test)]
pub use names::made_up;
#[allow(unused_imports)]
pub use names::{Hook, Routine, RoutineId, Setting, Symbol};
pub use signature::{Clobbers, Place, Signature};

include!(concat!(env!("OUT_DIR"), "/abi.rs"));

/// What a handler does to a variable of the program that it shares.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Sharing {
    /// `Working` is for a subroutine's own, which are saved if the handler sets them before use.
    pub guard: Guard,
    /// It holds the address or the length of a string.
    pub is_text: bool,
}

pub static CATALOGUE: LazyLock<Catalogue> = LazyLock::new(|| Catalogue::new(SOURCES));

/// The first name of each unit.
pub fn units() -> impl Iterator<Item = Symbol> {
    CATALOGUE.units.iter().map(|unit| Symbol(unit.name))
}

/// The scratch bytes that a call may change, under any settings: bit n stands for `rn`.
pub fn scratch_reached(symbol: Symbol) -> u32 {
    CATALOGUE.scratch_reached(symbol.name())
}

/// Whether linking `from` may link the unit of `target`, under any settings.
pub fn reaches(from: impl Into<Symbol>, target: impl Into<Symbol>) -> bool {
    let target = CATALOGUE.find(target.into().name());
    target.is_some_and(|id| CATALOGUE.units_reached(from.into().name()).contains(&id))
}
