//! A finished program.

use std::collections::BTreeMap;
use std::path::PathBuf;

use super::debug_map::DebugMap;
use super::layout::Layout;
use super::listing;
use super::map::MemoryMap;
use super::media::{DiskFormat, DiskImage, Medium, Packaging};
use crate::abi::Symbol;
use crate::asm::{self, Kind, Line, Located, Section};
use crate::assets::disk::{Disk, SavedName};
use crate::mos6502::Landmarks;
use crate::runtime::Runtime;
use crate::source::{Diagnostic, Span};
use crate::tree::debug::Table;

/// A compiled program, and all that is known about where its parts went.
#[derive(Debug)]
pub struct Image {
    prg: Vec<u8>,
    sections: Vec<Section>,
    layout: Layout,
    labels: BTreeMap<String, u16>,
    origins: BTreeMap<usize, Option<Span>>,
    map: MemoryMap,
    /// Present in a debug build.
    pub(crate) debug: Option<DebugMap>,
    pub(super) names_cpu_port: bool,
    /// These three are the whole game's, and only its main program has them.
    pub(crate) disks: Vec<Disk>,
    pub(crate) parts: BTreeMap<PathBuf, Image>,
    pub(crate) saved_names: Vec<SavedName>,
    /// What had to be given up for it to fit.
    pub(crate) warnings: Vec<Diagnostic>,
}

fn assemble(sections: &[Section], layout: &Layout) -> Result<(Vec<u8>, Located), Vec<Diagnostic>> {
    let addresses: Vec<u16> = layout.slots.iter().map(|slot| slot.start as u16).collect();
    let located = asm::assemble(sections)?.locate(&addresses)?;
    let load_address = layout.memory.load_address();
    let mut prg = Vec::from((load_address as u16).to_le_bytes());
    for (slot, bytes) in layout.slots.iter().zip(&located.bytes) {
        if let Some(address) = slot.loaded_at.filter(|_| !bytes.is_empty()) {
            let start = 2 + address - load_address;
            prg.resize(prg.len().max(start + bytes.len()), 0);
            prg[start..][..bytes.len()].copy_from_slice(bytes);
        }
    }
    Ok((prg, located))
}

impl Image {
    pub(super) fn new(
        sections: Vec<Section>,
        layout: Layout,
        runtime: &Runtime,
    ) -> Result<Self, Vec<Diagnostic>> {
        let (prg, located) = assemble(&sections, &layout)?;
        Ok(Image {
            prg,
            map: MemoryMap::new(&sections, &layout, runtime),
            sections,
            layout,
            labels: located.labels,
            origins: located.origins,
            names_cpu_port: runtime.named_addresses.contains(&1),
            debug: None,
            disks: Vec::new(),
            parts: BTreeMap::new(),
            saved_names: Vec::new(),
            warnings: Vec::new(),
        })
    }

    pub(crate) fn add_debug_map(&mut self, table: Table, landmarks: &Landmarks) {
        self.debug = Some(DebugMap::new(table, landmarks, &mut self.labels));
    }

    /// The program file, starting with its load address.
    pub fn prg(&self) -> &[u8] {
        &self.prg
    }

    /// The program file with another value for a byte that the runtime has a name for.
    pub(super) fn prg_with(&self, equate: Symbol, value: u8) -> Vec<u8> {
        let mut sections = self.sections.clone();
        let equates = sections.iter_mut().filter(|it| it.kind == Kind::Equates);
        for (line, _) in equates.flat_map(|section| &mut section.lines) {
            if matches!(line, Line::Text(text) if asm::defined_name(text) == Some(equate.name())) {
                *line = Line::Equate(equate.name().into(), usize::from(value).into());
            }
        }
        let assembled = assemble(&sections, &self.layout);
        assembled.map_or_else(|_| self.prg.clone(), |(prg, _)| prg)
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
        let packaging = Packaging {
            medium: Medium::Disk(DiskFormat::D64),
            ..Packaging::default()
        };
        let package = self.package(&packaging);
        package.map(|it| it.files).map_err(|error| error.message)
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

    /// The other programs of the game, by their sources.
    #[doc(hidden)]
    pub fn parts(&self) -> &BTreeMap<PathBuf, Image> {
        &self.parts
    }

    #[doc(hidden)]
    pub fn map(&self) -> &MemoryMap {
        &self.map
    }
}
