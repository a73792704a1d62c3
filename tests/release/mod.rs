//! A finished game: crunched, in parts, on disks and on cartridges.

mod cartridges;
mod command;
mod crunching;
mod packed_files;
mod parts;

use ugb64::internal::emulator::{Machine, Setup};
use ugb64::internal::media::{CartridgeKind, Crt, DiskFormat, Medium, Packaging};
use ugb64::{Image, MemoryFiles, Options};

use crate::support::{Program, start_cartridge, try_compile_with_options};

#[derive(Clone, Copy, Debug)]
enum On {
    Disk,
    Cartridge(Option<CartridgeKind>),
}

const DISK_AND_BANKS: [On; 3] = [
    On::Disk,
    On::Cartridge(Some(CartridgeKind::MagicDesk)),
    On::Cartridge(Some(CartridgeKind::EasyFlash)),
];

fn noise(seed: u64, size: usize) -> Vec<u8> {
    let mut random = fastrand::Rng::with_seed(seed);
    (0..size).map(|_| random.u8(..)).collect()
}

/// Noise, runs and copies of all lengths and from all distances, in a mixture of the seed's choice.
fn mixture(seed: u64, size: usize) -> Vec<u8> {
    let mut random = fastrand::Rng::with_seed(seed);
    let (longest, alphabet) = (1 << random.u32(1..12), 1 << random.u32(1..=8));
    let mut data = vec![random.u8(..)];
    while data.len() < size {
        let length = match random.u8(..8) {
            0 => 256 * random.usize(1..=2) + random.usize(..3) - 1,
            _ => random.usize(1..=longest),
        };
        let reach = data.len().min(1 << random.u32(..16));
        let (offset, is_copy) = (random.usize(1..=reach), random.u8(..3) > 0);
        for _ in 0..length {
            let copied = data[data.len() - offset];
            data.push(if is_copy {
                copied
            } else {
                random.u32(..alphabet) as u8
            });
        }
    }
    data.truncate(size);
    data
}

fn try_build(files: &MemoryFiles, on: On) -> Result<Program, String> {
    let mut options = Options::default();
    options.cartridge = matches!(on, On::Cartridge(_));
    try_compile_with_options("main.bas".as_ref(), files, &options)
}

#[track_caller]
fn build(files: &MemoryFiles, on: On) -> Image {
    try_build(files, on)
        .unwrap_or_else(|said| panic!("{said}"))
        .image
}

fn packaging(on: On, crunch: bool) -> Packaging {
    let medium = match on {
        On::Disk => Medium::Disk(DiskFormat::D81),
        On::Cartridge(kind) => Medium::Cartridge(kind),
    };
    Packaging {
        medium,
        crunch,
        ..Packaging::default()
    }
}

/// The game's own files go beside those that `setup` has in the drive.
#[track_caller]
fn start(files: &MemoryFiles, on: On, crunch: bool, mut setup: Setup) -> Machine {
    let (image, packaging) = (build(files, on), packaging(on, crunch));
    if let On::Cartridge(_) = on {
        let file = &image.package(&packaging).unwrap().files[0].bytes;
        return start_cartridge(&Crt::read(file).unwrap(), setup).unwrap();
    }
    for file in image.volumes(&packaging, DiskFormat::D81).remove(0).files {
        setup.disk.entry(file.name).or_insert(file.bytes);
    }
    Machine::with_setup(&setup.disk[&b"MAIN"[..]].clone(), setup).unwrap()
}

#[track_caller]
fn run_to_end(mut c64: Machine) -> Machine {
    let outcome = c64.run_until(3000, Machine::has_ended);
    assert_eq!(outcome, Ok(()), "{}", c64.text());
    c64
}

#[track_caller]
fn play(files: &MemoryFiles, on: On) -> Machine {
    run_to_end(start(files, on, false, Setup::default()))
}

fn game(source: &str) -> MemoryFiles {
    MemoryFiles::default().with("main.bas", source)
}
