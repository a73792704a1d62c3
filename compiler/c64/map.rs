//! Where the 64 KB went.

use std::fmt;
use std::ops::Range;

use super::layout::Layout;
use super::space::Space;
use crate::asm::{Kind, Owner, Section};
use crate::runtime::Runtime;

const HEADINGS: [(Owner, &str); 7] = [
    (Owner::Program, "Program"),
    (Owner::Runtime, "Runtime"),
    (Owner::Asset, "Assets"),
    (Owner::Constants, "Constants"),
    (Owner::Variables, "Variables"),
    (Owner::Strings, "Strings"),
    (Owner::Video, "Video memory"),
];

/// A procedure, runtime routine, asset, array or other named part of memory.
#[derive(Clone, Debug)]
pub struct Region {
    pub name: String,
    pub owner: Owner,
    pub kind: Kind,
    pub start: u16,
    pub size: usize,
}

/// Displays as a table by kind of use.
#[derive(Clone, Debug)]
pub struct MemoryMap {
    /// In order of address.
    pub regions: Vec<Region>,
    free: Space,
}

impl Region {
    pub fn addresses(&self) -> Range<usize> {
        usize::from(self.start)..usize::from(self.start) + self.size
    }
}

impl MemoryMap {
    pub(super) fn new(sections: &[Section], layout: &Layout, runtime: &Runtime) -> Self {
        let placed = sections
            .iter()
            .zip(&layout.slots)
            .map(|(section, slot)| Region {
                name: section.name.clone(),
                owner: section.owner,
                kind: section.kind,
                start: slot.start as u16,
                size: slot.size,
            });
        let claimed = runtime.claims.iter().map(|claim| {
            let is_video = layout.memory.video_bank.contains(&claim.addresses.start);
            Region {
                name: claim.name.into(),
                owner: if is_video {
                    Owner::Video
                } else {
                    Owner::Runtime
                },
                kind: Kind::Uninitialised,
                start: claim.addresses.start as u16,
                size: claim.addresses.len(),
            }
        });
        let mut regions: Vec<Region> = placed
            .chain(claimed)
            .filter(|region| region.size > 0)
            .collect();
        regions.sort_by_key(|region| region.start);
        let mut free = Space::new(&layout.memory.ram());
        for region in &regions {
            free.remove(&region.addresses());
        }
        MemoryMap { regions, free }
    }

    /// The RAM that nothing uses, not counting zero page, the stack or the RAM under the chips.
    pub fn free_bytes(&self) -> usize {
        self.free.size()
    }
}

fn row(out: &mut fmt::Formatter, addresses: &Range<usize>, name: &str) -> fmt::Result {
    let (first, last, size) = (addresses.start, addresses.end - 1, addresses.len());
    writeln!(
        out,
        "{}",
        format!("  ${first:04X}-${last:04X} {size:>6}  {name}").trim_end()
    )
}

impl fmt::Display for MemoryMap {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        for (owner, heading) in HEADINGS {
            let regions = || self.regions.iter().filter(|region| region.owner == owner);
            let total: usize = regions().map(|region| region.size).sum();
            if total > 0 {
                writeln!(out, "{heading:<13} {total:>6}")?;
            }
            for region in regions() {
                row(out, &region.addresses(), &region.name)?;
            }
        }
        writeln!(out, "{:<13} {:>6}", "Free", self.free_bytes())?;
        self.free
            .gaps()
            .iter()
            .try_for_each(|gap| row(out, gap, ""))
    }
}
