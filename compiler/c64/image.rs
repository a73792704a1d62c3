//! A finished program.

use std::collections::BTreeMap;

use super::d64::{self, DiskImage};
use super::layout::Layout;
use super::listing;
use super::map::MemoryMap;
use crate::asm::{self, Section};
use crate::assets::disk::Disk;
use crate::runtime::Runtime;
use crate::source::{Diagnostic, Span};

/// A compiled program, and all that is known about where its parts went.
#[derive(Debug)]
pub struct Image {
    prg: Vec<u8>,
    sections: Vec<Section>,
    layout: Layout,
    labels: BTreeMap<String, u16>,
    origins: BTreeMap<usize, Option<Span>>,
    map: MemoryMap,
    pub(crate) disks: Vec<Disk>,
    /// What had to be given up for it to fit.
    pub(crate) warnings: Vec<Diagnostic>,
}

impl Image {
    pub(super) fn new(
        sections: Vec<Section>,
        layout: Layout,
        runtime: &Runtime,
    ) -> Result<Self, Vec<Diagnostic>> {
        let addresses: Vec<u16> = layout.slots.iter().map(|slot| slot.start as u16).collect();
        let located = asm::assemble(&sections)?.locate(&addresses)?;
        let load_address = layout.memory.load_address();
        let mut prg = Vec::from((load_address as u16).to_le_bytes());
        for (slot, bytes) in layout.slots.iter().zip(&located.bytes) {
            if let Some(address) = slot.loaded_at.filter(|_| !bytes.is_empty()) {
                let start = 2 + address - load_address;
                prg.resize(prg.len().max(start + bytes.len()), 0);
                prg[start..][..bytes.len()].copy_from_slice(bytes);
            }
        }
        Ok(Image {
            prg,
            map: MemoryMap::new(&sections, &layout, runtime),
            sections,
            layout,
            labels: located.labels,
            origins: located.origins,
            disks: Vec::new(),
            warnings: Vec::new(),
        })
    }

    /// The program file, starting with its load address.
    pub fn prg(&self) -> &[u8] {
        &self.prg
    }

    /// Source for ca65, which gives the bytes of [`prg`](Self::prg) when linked with
    /// [`linker_config`](Self::linker_config).
    pub fn assembly(&self) -> String {
        listing::assembly(&self.sections, &self.layout)
    }

    /// The configuration for ld65.
    pub fn linker_config(&self) -> String {
        listing::linker_config(&self.sections, &self.layout)
    }

    /// The assembly with the address and first bytes of each line.
    pub fn listing(&self) -> String {
        listing::with_bytes(&self.sections, &self.layout, &self.prg)
    }

    /// The disk images. The first starts with the program, and there is one for each STORAGE block.
    ///
    /// # Errors
    /// If the files do not fit.
    pub fn disks(&self) -> Result<Vec<DiskImage>, String> {
        d64::images(&self.prg, &self.disks)
    }

    /// The files of all STORAGE blocks as a drive holds them, by name.
    #[doc(hidden)]
    pub fn stored_files(&self) -> BTreeMap<Vec<u8>, Vec<u8>> {
        let files = self.disks.iter().flat_map(|disk| &disk.files);
        files
            .map(|file| (file.name.clone(), file.stored()))
            .collect()
    }

    /// Every label and equate.
    #[doc(hidden)]
    pub fn labels(&self) -> &BTreeMap<String, u16> {
        &self.labels
    }

    /// The labels as commands for VICE's monitor.
    pub fn label_file(&self) -> String {
        let labels = self.labels.iter();
        labels
            .map(|(name, address)| format!("al C:{address:04X} .{name}\n"))
            .collect()
    }

    /// The BASIC text that the byte at this address was made from.
    #[doc(hidden)]
    pub fn origin(&self, address: u16) -> Option<Span> {
        *self.origins.range(..=usize::from(address)).next_back()?.1
    }

    #[doc(hidden)]
    pub fn map(&self) -> &MemoryMap {
        &self.map
    }
}
