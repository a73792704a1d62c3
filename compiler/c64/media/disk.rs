//! Writes and reads images of the 1541's and the 1581's disks.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use crate::assets::disk::LONGEST_NAME;

const SECTOR_SIZE: usize = 256;
/// Each sector starts with the place of the next.
const SECTOR_PAYLOAD: usize = SECTOR_SIZE - 2;
const ENTRY_SIZE: usize = 32;
const ENTRIES_A_SECTOR: usize = SECTOR_SIZE / ENTRY_SIZE;
const CLOSED: u8 = 0x80;
const PROGRAM: u8 = CLOSED | 2;
/// Sequential, program and user files, which are no more than their bytes.
const PLAIN_KINDS: RangeInclusive<u8> = 1..=3;
const PADDING: u8 = 0xA0;

/// A track and a sector.
type Block = (u8, u8);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DiskFormat {
    D64,
    D81,
}

/// What is on a disk.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Volume {
    pub format: DiskFormat,
    pub title: Vec<u8>,
    pub id: [u8; 2],
    pub files: Vec<File>,
    /// Whether it was read from a disk that has more than these, such as relative files.
    pub has_other_files: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct File {
    pub name: Vec<u8>,
    pub bytes: Vec<u8>,
    /// As the directory has it.
    kind: u8,
}

impl File {
    pub fn new(name: impl Into<Vec<u8>>, bytes: Vec<u8>) -> Self {
        let (name, kind) = (name.into(), PROGRAM);
        File { name, bytes, kind }
    }

    pub fn is_program(&self) -> bool {
        self.kind & 7 == PROGRAM & 7
    }

    pub fn blocks(&self) -> usize {
        self.bytes.len().div_ceil(SECTOR_PAYLOAD).max(1)
    }
}

impl DiskFormat {
    pub fn extension(self) -> &'static str {
        self.either("d64", "d81")
    }

    /// The blocks that files can have.
    pub fn blocks(self) -> usize {
        self.either(664, 3160)
    }

    pub fn most_files(self) -> usize {
        self.either(144, 296)
    }

    fn either<T>(self, for_1541: T, for_1581: T) -> T {
        match self {
            Self::D64 => for_1541,
            Self::D81 => for_1581,
        }
    }

    fn tracks(self) -> u8 {
        self.either(35, 80)
    }

    /// The sectors before it on its track have the title and the map of free blocks.
    fn directory(self) -> Block {
        self.either((18, 1), (40, 3))
    }

    /// Where the title is in the first of those.
    fn title_offset(self) -> usize {
        self.offset((self.directory().0, 0)) + self.either(0x90, 4)
    }

    fn sectors_in(self, track: u8) -> u8 {
        match (self, track) {
            (Self::D81, _) => 40,
            (_, ..=17) => 21,
            (_, 18..=24) => 19,
            (_, 25..=30) => 18,
            _ => 17,
        }
    }

    fn offset(self, (track, sector): Block) -> usize {
        let before = (1..track).map(|track| usize::from(self.sectors_in(track)));
        (before.sum::<usize>() + usize::from(sector)) * SECTOR_SIZE
    }

    /// The sectors of a track from `first` on, in the order of their use. A 1541 reads fastest when
    /// they are `step` apart; a 1581 takes in a track at once.
    fn interleaved(self, (track, first): Block, step: u8) -> Vec<Block> {
        let mut left: Vec<u8> = (first..self.sectors_in(track)).collect();
        let mut blocks = Vec::new();
        let mut wanted = first;
        while !left.is_empty() {
            let sector = left.remove(left.iter().position(|&free| free >= wanted).unwrap_or(0));
            blocks.push((track, sector));
            wanted = (sector + self.either(step, 1)) % self.sectors_in(track);
        }
        blocks
    }
}

fn padded(name: &[u8]) -> impl Iterator<Item = u8> {
    name.iter()
        .copied()
        .chain(std::iter::repeat(PADDING))
        .take(LONGEST_NAME)
}

fn unpadded(name: &[u8]) -> Vec<u8> {
    let letters = name.iter().copied().take(LONGEST_NAME);
    letters.take_while(|&letter| letter != PADDING).collect()
}

impl Volume {
    pub fn new(format: DiskFormat, title: impl Into<Vec<u8>>, files: Vec<File>) -> Self {
        Volume {
            format,
            title: title.into(),
            id: *b"01",
            files,
            has_other_files: false,
        }
    }

    pub fn blocks(&self) -> usize {
        self.files.iter().map(File::blocks).sum()
    }

    /// # Errors
    /// If the files do not fit.
    pub fn write(&self) -> Result<Vec<u8>, String> {
        const FILE_INTERLEAVE: u8 = 10;
        const DIRECTORY_INTERLEAVE: u8 = 3;
        self.check_room()?;
        let format = self.format;
        let (middle, first_sector) = format.directory();
        let mut image = vec![0; format.offset((format.tracks() + 1, 0))];
        // Outwards from the directory, which keeps the head's travel short.
        let tracks = (1..middle).rev().chain(middle + 1..=format.tracks());
        let mut used: Vec<Block> = tracks
            .flat_map(|track| format.interleaved((track, 0), FILE_INTERLEAVE))
            .take(self.blocks())
            .collect();
        let mut directory = Vec::new();
        let mut blocks = &used[..];
        for file in &self.files {
            let (own, rest) = blocks.split_at(file.blocks());
            self.write_chain(&mut image, own, &file.bytes);
            directory.extend([0, 0, file.kind, own[0].0, own[0].1]);
            directory.extend(padded(&file.name).chain([0; 9]));
            directory.extend((own.len() as u16).to_le_bytes());
            blocks = rest;
        }

        // An entry's first two bytes are where a sector has its link.
        let count = self.files.len().div_ceil(ENTRIES_A_SECTOR).max(1);
        directory.resize(count * SECTOR_SIZE, 0);
        let sectors = directory.chunks(SECTOR_SIZE);
        let entries = Vec::from_iter(sectors.flat_map(|sector| &sector[2..]).copied());
        let blocks = &format.interleaved(format.directory(), DIRECTORY_INTERLEAVE)[..count];
        self.write_chain(&mut image, blocks, &entries);
        used.extend(blocks);
        used.extend((0..first_sector).map(|sector| (middle, sector)));

        let header = self.header(&used.into_iter().collect());
        image[format.offset((middle, 0))..][..header.len()].copy_from_slice(&header);
        Ok(image)
    }

    fn check_room(&self) -> Result<(), String> {
        let limits = [
            ("blocks", self.blocks(), self.format.blocks()),
            ("files", self.files.len(), self.format.most_files()),
        ];
        match limits.into_iter().find(|(_, needed, most)| needed > most) {
            Some((what, needed, most)) => Err(format!(
                "the disk `{}` is too full by {} {what}: it needs {needed}, and has room for {most}",
                super::shown(&self.title),
                needed - most
            )),
            None => Ok(()),
        }
    }

    fn write_chain(&self, image: &mut [u8], blocks: &[Block], bytes: &[u8]) {
        let mut chunks = bytes.chunks(SECTOR_PAYLOAD);
        for (index, &block) in blocks.iter().enumerate() {
            let chunk = chunks.next().unwrap_or_default();
            let last = (0, chunk.len() as u8 + 1);
            let sector = &mut image[self.format.offset(block)..];
            (sector[0], sector[1]) = blocks.get(index + 1).copied().unwrap_or(last);
            sector[2..][..chunk.len()].copy_from_slice(chunk);
        }
    }

    /// The link to the directory, the title, and the map of free blocks.
    fn header(&self, used: &BTreeSet<Block>) -> Vec<u8> {
        let (format, [first, second]) = (self.format, self.id);
        let free_on = |track| {
            let free = (0..format.sectors_in(track)).filter(|&it| !used.contains(&(track, it)));
            let bits: u64 = free.map(|sector| 1 << sector).sum();
            let entry = (bits << 8 | u64::from(bits.count_ones())).to_le_bytes();
            entry.into_iter().take(format.either(4, 6))
        };
        let label = padded(&self.title).chain([PADDING, PADDING, first, second, PADDING]);
        let (track, sector) = format.directory();
        let mut header = vec![track, sector, format.either(b'A', b'D'), 0];
        if format == DiskFormat::D64 {
            header.extend((1..=35).flat_map(free_on).chain(label));
            header.extend(b"2A\xA0\xA0\xA0\xA0");
            return header;
        }
        header.extend(label.chain(*b"3D\xA0\xA0"));
        header.resize(SECTOR_SIZE, 0);
        for (link, tracks) in [([track, 2], 1..=40), ([0, 0xFF], 41..=80)] {
            const VERIFY_AND_CHECK_HEADERS: u8 = 0xC0;
            header.extend(link);
            header.extend([b'D', !b'D', first, second, VERIFY_AND_CHECK_HEADERS]);
            header.extend([0; 9].into_iter().chain(tracks.flat_map(free_on)));
        }
        header
    }

    /// # Errors
    /// Why it is no disk, or a damaged one.
    pub fn read(image: &[u8]) -> Result<Self, String> {
        // A 1541 may have 40 tracks, and any image a byte of errors for each sector.
        let shapes = [
            (DiskFormat::D64, 35),
            (DiskFormat::D64, 40),
            (DiskFormat::D81, 80),
        ];
        let reader = shapes.into_iter().find_map(|(format, tracks)| {
            let size = format.offset((tracks + 1, 0));
            let reader = Reader {
                format,
                sectors: image.get(..size)?,
                budget: 4 * size / SECTOR_SIZE,
            };
            [size, size + size / SECTOR_SIZE]
                .contains(&image.len())
                .then_some(reader)
        });
        reader
            .ok_or("it has not the size of a D64 (174848 bytes) or a D81 (819200)")?
            .volume()
    }
}

struct Reader<'i> {
    format: DiskFormat,
    sectors: &'i [u8],
    /// How many more sectors may be read. Files may share some, but not without end.
    budget: usize,
}

impl<'i> Reader<'i> {
    fn volume(mut self) -> Result<Volume, String> {
        let label = &self.sectors[self.format.title_offset()..];
        let mut volume = Volume::new(self.format, unpadded(label), Vec::new());
        volume.id = [label[LONGEST_NAME + 2], label[LONGEST_NAME + 3]];
        let directory = self.chain(self.format.directory(), "its directory")?;
        for entry in directory.iter().flat_map(|it| it.chunks(ENTRY_SIZE)) {
            let (kind, name) = (entry[2], unpadded(&entry[5..]));
            if kind & CLOSED == 0 || !PLAIN_KINDS.contains(&(kind & 7)) {
                volume.has_other_files |= kind & CLOSED != 0;
                continue;
            }
            let what = format!("its file `{}`", super::shown(&name));
            let sectors = self.chain((entry[3], entry[4]), &what)?;
            let payloads = sectors.iter().flat_map(|sector| match sector[0] {
                0 => &sector[2..=usize::from(sector[1].max(1))],
                _ => &sector[2..],
            });
            let bytes = payloads.copied().collect();
            volume.files.push(File { name, bytes, kind });
        }
        Ok(volume)
    }

    fn chain(&mut self, mut block: Block, what: &str) -> Result<Vec<&'i [u8]>, String> {
        let mut sectors = Vec::new();
        loop {
            let (track, sector) = block;
            let found = (self.sectors.get(self.format.offset(block)..))
                .and_then(|rest| rest.get(..SECTOR_SIZE))
                .filter(|_| track > 0 && sector < self.format.sectors_in(track))
                .ok_or_else(|| {
                    format!("{what} leads to track {track}, sector {sector}, which no disk has")
                })?;
            self.budget = (self.budget.checked_sub(1)).ok_or(format!("{what} has no end"))?;
            sectors.push(found);
            block = (found[0], found[1]);
            if block.0 == 0 {
                return Ok(sectors);
            }
        }
    }
}
