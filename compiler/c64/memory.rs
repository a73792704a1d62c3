//! Where a machine has room for a program.

use std::ops::Range;

#[derive(Debug)]
pub struct Memory {
    /// The KERNAL's zero page starts here.
    pub kernal_cells: usize,
    pub low_ram: Range<usize>,
    /// From where BASIC programs start, up to the chips' registers, which LOAD cannot pass.
    pub loadable: Range<usize>,
    /// Up to the processor's vectors.
    pub under_kernal: Range<usize>,
    pub video_bank: Range<usize>,
    pub bitmap_pages: Range<usize>,
    /// Where ugbc keeps variables, and so where programs do not expect to find free memory.
    pub usual_variables: Range<usize>,
}

/// A C64 with its BASIC ROM switched out.
pub const MEMORY: Memory = Memory {
    kernal_cells: 0x90,
    low_ram: 0x0200..0x0800,
    loadable: 0x0801..0xD000,
    under_kernal: 0xE000..0xFFFA,
    video_bank: 0x8000..0xC000,
    bitmap_pages: 0xA000..0xBF00,
    usual_variables: 0xC000..0xD000,
};

impl Memory {
    pub fn load_address(&self) -> usize {
        self.loadable.start
    }

    pub fn ram(&self) -> [Range<usize>; 3] {
        [&self.low_ram, &self.loadable, &self.under_kernal].map(Range::clone)
    }

    /// The best first.
    pub fn variable_zones(&self) -> [Range<usize>; 4] {
        let [low, loadable, high] = self.ram();
        [self.usual_variables.clone(), loadable, low, high]
    }
}
