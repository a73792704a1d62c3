//! What the runtime offers to compiled code, from the `;;;` headings of `runtime-asm/`.

pub mod catalogue;
pub mod routine;

use std::sync::LazyLock;

use catalogue::{Catalogue, Contents};
pub use routine::{Place, Routine};

pub static CATALOGUE: LazyLock<Catalogue> =
    LazyLock::new(|| Catalogue::new(include!(concat!(env!("OUT_DIR"), "/runtime_sources.rs"))));

pub fn routine(name: &str) -> Option<&'static Routine> {
    CATALOGUE.routines.get(name)
}

pub fn defines(name: &str) -> bool {
    CATALOGUE.find(name).is_some()
}

pub fn is_zero_page(name: &str) -> bool {
    let unit = CATALOGUE.find(name).map(|id| &CATALOGUE.units[id]);
    catalogue::scratch_number(name).is_some()
        || unit.is_some_and(|unit| matches!(unit.contents, Contents::ZeroPage(_)))
}

/// The scratch bytes that a call may change, under any settings: bit n stands for `rn`.
pub fn scratch_reached(name: &str) -> u32 {
    CATALOGUE.scratch_reached(name)
}
