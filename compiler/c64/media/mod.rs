//! What a finished game is released as: a program file, disks or a cartridge.

mod cartridge;
mod crt;
mod crunch;
mod disk;
mod plain_rom;
mod stub;

use std::collections::BTreeMap;

use cartridge::{Cartridge, Stored};
pub use crt::{CartridgeKind, Chip, Crt};
pub use crunch::crunch;
pub use disk::{DiskFormat, File, Volume};

use super::Image;
use crate::assets::disk::{Disk, DiskFile, FileKind, MAIN, drive_name};
use crate::assets::zx0;
use crate::source::Diagnostic;

const LOAD_ADDRESS: [u8; 2] = [0x01, 0x08];
/// What stands for the load address of a file that has none, and of a packed one.
const NO_ADDRESS: [u8; 2] = [0, 0];
const PACKED_ADDRESS: [u8; 2] = [1, 0];
const KERNAL_WITHOUT_BASIC: u8 = 0x36;
const USUAL_NAME: &str = "UGB64";

/// The contents of a `.d64` file.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct DiskImage {
    /// The name that the program gave it, if any.
    pub file_name: Option<String>,
    pub bytes: Vec<u8>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Medium {
    #[default]
    Program,
    Disk(DiskFormat),
    /// Of this kind, or else of the smallest that holds the game.
    Cartridge(Option<CartridgeKind>),
}

#[derive(Clone, Debug, Default)]
pub struct Packaging {
    pub medium: Medium,
    pub crunch: bool,
    /// Of the first disk or the cartridge.
    pub name: Option<String>,
    pub disk_id: Option<[u8; 2]>,
}

#[derive(Debug)]
pub struct Package {
    /// The first is the one that starts.
    pub files: Vec<DiskImage>,
    /// What has become of the program, to follow a comma; empty for a plain one.
    pub summary: String,
    /// Where the room on the medium went.
    pub map: String,
}

/// A name of the drive's as text for a terminal.
pub fn shown(name: &[u8]) -> String {
    let letters = name.iter().map(|&letter| match letter {
        0xA4 => '_',
        b' '..=b'~' => char::from(letter),
        _ => '?',
    });
    letters.collect()
}

/// Makes the files of one game.
struct Packager<'g> {
    game: &'g Image,
    packaging: &'g Packaging,
}

impl Image {
    /// For a cartridge, the program must have been compiled for one.
    ///
    /// # Errors
    /// If the game does not fit the medium.
    #[doc(hidden)]
    pub fn package(&self, packaging: &Packaging) -> Result<Package, Diagnostic> {
        let packager = Packager {
            game: self,
            packaging,
        };
        match packaging.medium {
            Medium::Program => Ok(packager.program_file()),
            Medium::Disk(format) => packager.disks(format),
            Medium::Cartridge(kind) => packager.cartridge(kind),
        }
    }

    /// The files of all STORAGE blocks as a drive holds them, by name.
    #[doc(hidden)]
    pub fn stored_files(&self) -> BTreeMap<Vec<u8>, Vec<u8>> {
        let volumes = self.volumes(&Packaging::default(), DiskFormat::D64);
        let files = volumes.into_iter().flat_map(|volume| volume.files).skip(1);
        files.map(|file| (file.name, file.bytes)).collect()
    }

    /// The game's disks, whether or not their files fit. The first starts with the program.
    #[doc(hidden)]
    pub fn volumes(&self, packaging: &Packaging, format: DiskFormat) -> Vec<Volume> {
        let packager = Packager {
            game: self,
            packaging,
        };
        packager.volumes(format)
    }

    /// Whether some DSAVE of the game may write a file of this name.
    #[doc(hidden)]
    pub fn may_save(&self, name: &[u8]) -> bool {
        self.saved_names.iter().any(|saved| saved.may_be(name))
    }
}

impl Packager<'_> {
    fn program(&self, image: &Image, kind: Option<CartridgeKind>) -> Vec<u8> {
        let prg = match kind {
            Some(CartridgeKind::Plain16K) => plain_rom::program_for_16k(image),
            _ => image.prg().to_vec(),
        };
        match self.packaging.crunch {
            true => crunch(
                &prg,
                kind.map_or(KERNAL_WITHOUT_BASIC, |it| it.banks_at_start()),
            ),
            false => prg,
        }
    }

    fn file(&self, file: &DiskFile, kind: Option<CartridgeKind>) -> File {
        let plain = || [&NO_ADDRESS, &file.bytes[..]].concat();
        let bytes = match &file.kind {
            FileKind::Source(path) => {
                self.program(self.game.parts.get(path).unwrap_or(self.game), kind)
            }
            FileKind::Compressed if !file.bytes.is_empty() => {
                let size = (file.bytes.len() as u16).to_le_bytes();
                let packed = [&PACKED_ADDRESS, &size, &zx0::pack(&file.bytes)[..]].concat();
                std::cmp::min_by_key(plain(), packed, Vec::len)
            }
            _ => plain(),
        };
        File::new(file.name.clone(), bytes)
    }

    fn crunching(&self, size: usize) -> Option<String> {
        self.packaging
            .crunch
            .then(|| match size < self.game.prg().len() {
                true => format!("crunched to {size}"),
                false => "which crunching would not shrink".into(),
            })
    }

    fn program_file(&self) -> Package {
        let bytes = self.program(self.game, None);
        Package {
            summary: self.crunching(bytes.len()).unwrap_or_default(),
            files: vec![DiskImage {
                file_name: None,
                bytes,
            }],
            map: String::new(),
        }
    }

    fn volumes(&self, format: DiskFormat) -> Vec<Volume> {
        let volume = |disk: &Disk| {
            let files = disk.files.iter().map(|file| self.file(file, None));
            Volume::new(format, disk.title.clone(), files.collect())
        };
        let mut volumes = Vec::from_iter(self.game.disks.iter().map(volume));
        if volumes.is_empty() {
            volumes.push(Volume::new(format, USUAL_NAME, Vec::new()));
        }
        let main = File::new(MAIN, self.program(self.game, None));
        volumes[0].files.insert(0, main);
        if let Some(name) = &self.packaging.name {
            volumes[0].title = drive_name(name);
        }
        for volume in &mut volumes {
            volume.id = self.packaging.disk_id.unwrap_or(volume.id);
        }
        volumes
    }

    fn disks(&self, format: DiskFormat) -> Result<Package, Diagnostic> {
        let volumes = self.volumes(format);
        let (mut files, mut map) = (Vec::new(), String::new());
        for (nth, volume) in volumes.iter().enumerate() {
            let bytes = volume.write().map_err(|message| {
                let larger = (format == DiskFormat::D64).then_some("write a .d81 or a .crt");
                let other = "move files to a further STORAGE block, which is another disk";
                let sizes = volume.files.iter();
                self.too_large(message, sizes, larger.into_iter().chain([other]))
            })?;
            let stem = self.game.disks.get(nth).and_then(|it| it.stem.as_ref());
            let file_name = stem.map(|stem| format!("{stem}.{}", format.extension()));
            files.push(DiskImage { file_name, bytes });
            map += &disk_map(volume);
        }
        let summary = self.crunching(volumes[0].files[0].bytes.len());
        Ok(Package {
            files,
            summary: summary.unwrap_or_default(),
            map,
        })
    }

    /// Those of all disks, after the program.
    fn cartridge_files(&self, kind: CartridgeKind) -> Result<Vec<Stored>, Diagnostic> {
        let mut wanted: Vec<&DiskFile> = Vec::new();
        for file in self.game.disks.iter().flat_map(|disk| &disk.files) {
            let namesake = wanted.iter().find(|other| other.name == file.name);
            if file.name == MAIN || namesake.is_some_and(|other| !other.is_same(file)) {
                let message = format!(
                    "two disks have a file named `{}`, and a cartridge can have only one",
                    shown(&file.name)
                );
                return Err(Diagnostic::error(None, message));
            }
            wanted.extend(namesake.is_none().then_some(file));
            if wanted.len() >= cartridge::MOST_FILES {
                let most = cartridge::MOST_FILES - 1;
                let name = shown(&file.name);
                let message =
                    format!("a cartridge has room for {most} files, and `{name}` is one more");
                let help = "join small files, and read them with DLOAD's FROM and SIZE";
                return Err(Diagnostic::error(None, message).help(help));
            }
        }
        let main = File::new(MAIN, self.program(self.game, Some(kind)));
        let others = wanted.iter().map(|file| self.file(file, Some(kind)));
        let stored = |file: File| Stored {
            may_be_saved: self.game.may_save(&file.name),
            file,
        };
        Ok([main].into_iter().chain(others).map(stored).collect())
    }

    fn cartridge(&self, chosen: Option<CartridgeKind>) -> Result<Package, Diagnostic> {
        // Only a 16 KB cartridge has programs of its own, and those are of the same size.
        let mut files = self.cartridge_files(CartridgeKind::EasyFlash)?;
        let holds = |kind: CartridgeKind| {
            Cartridge::new(kind, &files).end <= kind.capacity()
                && plain_rom::obstacle(self.game, kind).is_none()
                && plain_rom::suits_own_banking(self.game, kind)
        };
        let smallest = CartridgeKind::ALL.into_iter().find(|&kind| holds(kind));
        let mut kind = chosen.or(smallest).unwrap_or(CartridgeKind::EasyFlash);
        if kind == CartridgeKind::Plain16K {
            let own = self.cartridge_files(kind)?;
            // Crunched, they may differ by a byte or two.
            match chosen.is_none() && Cartridge::new(kind, &own).end > kind.capacity() {
                true => kind = CartridgeKind::MagicDesk,
                false => files = own,
            }
        }
        let cartridge = Cartridge::new(kind, &files);
        let other = smallest.map(|it| format!("let it be {}", it.description()));
        if cartridge.end > kind.capacity() {
            let (by, what) = (cartridge.end - kind.capacity(), kind.description());
            let message = format!("the game is too large by {by} bytes for {what}");
            let sizes = files.iter().map(|it| &it.file);
            return Err(self.too_large(message, sizes, other.as_deref()));
        }
        if let Some(error) = plain_rom::obstacle(self.game, kind) {
            return Err(error.help("a Magic Desk cartridge can be switched off"));
        }
        let title = self.game.disks.first().map(|disk| shown(&disk.title));
        let name = self.packaging.name.clone().or(title);
        let name = name.as_deref().unwrap_or(USUAL_NAME).to_ascii_uppercase();
        let on = match kind {
            CartridgeKind::Plain8K | CartridgeKind::Plain16K => String::new(),
            _ => format!(" of {} KB", cartridge.size() / 1024),
        };
        let on = format!("on {}{on}", kind.description());
        let summary = self.crunching(files[0].file.bytes.len()).into_iter();
        Ok(Package {
            files: vec![DiskImage {
                file_name: None,
                bytes: cartridge.write(&name),
            }],
            summary: Vec::from_iter(summary.chain([on])).join(", "),
            map: cartridge.map(),
        })
    }

    fn too_large<'f>(
        &self,
        message: String,
        files: impl Iterator<Item = &'f File>,
        remedies: impl IntoIterator<Item = &'f str>,
    ) -> Diagnostic {
        const FILES_NAMED: usize = 5;
        let mut files = Vec::from_iter(files);
        files.sort_by_key(|file| std::cmp::Reverse(file.bytes.len()));
        let rows = files.iter().take(FILES_NAMED);
        let rows = rows.map(|it| format!("\n{:>8} bytes: {}", it.bytes.len(), shown(&it.name)));
        let note = format!("its largest files are{}", String::from_iter(rows));
        let mut stored = self.game.disks.iter().flat_map(|disk| &disk.files);
        let has_plain_files = stored.any(|file| file.kind == FileKind::Plain);
        let packing = [
            (!self.packaging.crunch).then_some("pack the program with --crunch"),
            has_plain_files.then_some("mark files of the STORAGE block COMPRESSED"),
        ];
        let remedies = packing.into_iter().flatten().chain(remedies);
        remedies.fold(
            Diagnostic::error(None, message).note(note),
            Diagnostic::help,
        )
    }
}

fn disk_map(volume: &Volume) -> String {
    let rows = volume.files.iter().map(|file| {
        let (blocks, size) = (file.blocks(), file.bytes.len());
        format!("  {blocks:>4} blocks {size:>6}  {}\n", shown(&file.name))
    });
    format!(
        "Disk `{}`\n{}  {:>4} blocks free\n",
        shown(&volume.title),
        String::from_iter(rows),
        volume.format.blocks() - volume.blocks()
    )
}
