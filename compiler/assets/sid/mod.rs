//! SID files, which hold a tune together with the machine code that plays it. The High Voltage SID
//! Collection defines the format.

mod copies;
mod detours;
mod watch;

use std::ops::Range;

pub use detours::{Byte, Detours};
use watch::{Pace, Traces};

/// A player with more cells of zero page than this is slow to call.
const MANY_CELLS: usize = 100;
/// To set one aside and put it back.
const CYCLES_A_CELL: usize = 66;
const MOST_TIME_FOR_CELLS: f64 = 0.75;
const MEMORY: usize = 0x1_0000;
/// Between the stack and the chips, and from there to the vectors.
const RAM: [Range<usize>; 2] = [0x0200..0xD000, 0xE000..0xFFFA];
/// Stretches that a player writes to are joined across a gap of this size.
const WIDEST_GAP: usize = 64;
/// The cycles in a second, on PAL and on NTSC.
pub(super) const CLOCKS: [f64; 2] = [985_248.0, 1_022_727.0];
const FRAME_RATES: [f64; 2] = [50.125, 59.826];
/// As the KERNAL leaves the timer.
const USUAL_TIMER_RATE: f64 = 60.0;
/// At this rate a player would leave the program next to no time.
const HIGHEST_RATE: f64 = 750.0;

/// A file's player, and what it has been seen to do in the songs that the program may play.
pub struct Player {
    header: Header,
    traces: Traces,
    /// The default comes first.
    songs: Vec<Song>,
}

struct Song {
    /// From 0.
    number: u8,
    play: u16,
    /// Its steps a second, unless it takes one every fiftieth.
    rate: Option<f64>,
}

struct Header {
    /// All memory, with the file in its place.
    image: Vec<u8>,
    loaded: Range<usize>,
    start: u16,
    /// 0 if it sets up an interrupt of its own.
    play: u16,
    songs: u16,
    default_song: u8,
    /// A bit for each song that a timer calls; the last stands for all later ones.
    speeds: u32,
    is_ntsc: bool,
}

pub fn is_one(file: &[u8]) -> bool {
    file.starts_with(b"PSID") || file.starts_with(b"RSID")
}

impl Header {
    fn read(file: &[u8]) -> Result<Self, String> {
        let damaged = || "it is damaged (it ends too soon)".to_owned();
        let word = |at: usize| {
            file.get(at..)?
                .first_chunk()
                .copied()
                .map(u16::from_be_bytes)
        };
        let words = [4, 6, 8, 10, 12, 14, 16, 18, 20].map(word);
        let [
            Some(version),
            Some(offset),
            Some(address),
            Some(start),
            Some(play),
            Some(songs),
            Some(song),
            Some(high),
            Some(low),
        ] = words
        else {
            return Err(damaged());
        };
        let (address, code) = match (address, file.get(usize::from(offset).max(0x76)..)) {
            (0, Some([low, high, code @ ..])) => (u16::from_le_bytes([*low, *high]), code),
            (1.., Some(code)) => (address, code),
            _ => return Err(damaged()),
        };
        let [flags, second_chip] =
            [0x76, 0x7A].map(|at| word(at).filter(|_| version > 1).unwrap_or(0));
        if flags & 1 != 0 {
            return Err("it holds a Sidplayer score, with no code to play it".into());
        }
        if flags & 2 != 0 && file.starts_with(b"RSID") {
            return Err("it is a program for the BASIC ROM".into());
        }
        if version > 2 && second_chip != 0 {
            return Err("it is for a machine with several sound chips".into());
        }
        let loaded = usize::from(address)..usize::from(address) + code.len();
        check_place(&loaded)?;
        let mut image = vec![0; MEMORY];
        image[loaded.clone()].copy_from_slice(code);
        Ok(Self {
            image,
            loaded,
            start: if start == 0 { address } else { start },
            play,
            songs: songs.clamp(1, 255),
            default_song: song.saturating_sub(1).min(255) as u8,
            speeds: u32::from(high) << 16 | u32::from(low),
            is_ntsc: flags >> 2 & 3 == 2,
        })
    }
}

impl Player {
    /// Reads a file, and watches its default song.
    pub fn read(file: &[u8]) -> Result<Self, String> {
        let mut player = Self {
            header: Header::read(file)?,
            traces: Traces::default(),
            songs: Vec::new(),
        };
        player.add_song(player.header.default_song)?;
        Ok(player)
    }

    pub fn song_count(&self) -> u16 {
        self.header.songs
    }

    /// Watches another song, counting from 0.
    pub fn add_song(&mut self, number: u8) -> Result<(), String> {
        if self.songs.iter().any(|song| song.number == number) {
            return Ok(());
        }
        let (play, pace) = self.traces.watch(&self.header, number)?;
        let standard = usize::from(self.header.is_ntsc);
        let rate = match pace {
            Pace::Frames => FRAME_RATES[standard],
            Pace::Timer(None) | Pace::Changing(None) => USUAL_TIMER_RATE,
            Pace::Timer(Some(period)) | Pace::Changing(Some(period)) => {
                CLOCKS[standard] / (f64::from(period) + 1.0)
            }
        };
        if rate > HIGHEST_RATE {
            return Err(format!(
                "it takes {rate:.0} steps a second, which leaves no time for a program"
            ));
        }
        let (_, cells) = self.cells();
        if (cells * CYCLES_A_CELL) as f64 * rate > MOST_TIME_FOR_CELLS * CLOCKS[0] {
            return Err(format!(
                "it uses {cells} bytes of zero page {rate:.0} times a second, which leaves no time for a program"
            ));
        }
        let is_fiftieths =
            (rate / FRAME_RATES[0] - 1.0).abs() < 0.005 && !matches!(pace, Pace::Changing(_));
        let rate = (!is_fiftieths).then_some(rate);
        self.songs.push(Song { number, play, rate });
        Ok(())
    }

    /// The file's bytes, and any others that it writes to, by their addresses.
    pub fn pieces(&self) -> Result<Vec<(u16, Vec<u8>)>, String> {
        let mut image = self.header.image.clone();
        self.traces.patch(&mut image)?;
        let mut stretches: Vec<Range<usize>> = Vec::new();
        let is_used = |at: &usize| self.header.loaded.contains(at) || self.traces.has_written(*at);
        for area in RAM {
            for address in area.clone().filter(is_used) {
                match stretches.last_mut() {
                    Some(last) if address <= last.end + WIDEST_GAP => last.end = address + 1,
                    _ => stretches.push(address..address + 1),
                }
            }
        }
        let piece = |it: Range<usize>| (it.start as u16, image[it].to_vec());
        Ok(stretches.into_iter().map(piece).collect())
    }

    /// What makes it share the chip with effects.
    pub fn detours(&self) -> Result<Detours, String> {
        Detours::plan(&self.header, &self.traces)
    }

    /// Whether it needs a timer.
    pub fn has_own_pace(&self) -> bool {
        self.songs.iter().any(|song| song.rate.is_some())
    }

    /// Whether a step switches banks, or to decimal arithmetic.
    pub fn upsets_processor(&self) -> bool {
        self.traces.upsets_processor
    }

    pub fn covers_vectors(&self) -> bool {
        self.traces.covers_vectors
    }

    pub fn warnings(&self) -> Vec<String> {
        let mut warnings = Vec::new();
        if self.traces.has_samples {
            let why = "since they need an interrupt of their own";
            warnings.push(format!("this tune's samples are left out, {why}"));
        }
        let (cells, in_steps) = self.cells();
        if cells.len() > MANY_CELLS {
            warnings.push(format!(
                "this tune's player uses {} bytes of zero page; setting them aside takes {} cycles as it starts, and {} at each step",
                cells.len(),
                cells.len() * CYCLES_A_CELL,
                in_steps * CYCLES_A_CELL
            ));
        }
        warnings
    }

    /// Its cells of zero page, and how many of them, from the first, are set aside for a step.
    pub fn cells(&self) -> (Vec<u8>, usize) {
        let used = (2..=255).filter(|&it| self.traces.cells[usize::from(it)]);
        let (mut cells, only_at_start): (Vec<u8>, Vec<u8>) =
            used.partition(|&it| self.traces.cells_in_steps[usize::from(it)]);
        let in_steps = cells.len();
        cells.extend(only_at_start);
        // A later part of the song may use the others too, so they are kept while that is cheap.
        let count = cells.len();
        (cells, if count > MANY_CELLS { in_steps } else { count })
    }

    /// What `sid_start` reads, after the byte that tells it from a score: the record of the default
    /// song, the cells, and the records of the other songs up to one that starts in zero page.
    pub fn header(&self) -> Vec<u8> {
        let mut records = self.songs.iter().map(|song| song.record(self.header.start));
        let (cells, in_steps) = self.cells();
        let mut header = vec![1];
        header.extend(records.next().into_iter().flatten());
        header.extend([cells.len() as u8, in_steps as u8]);
        header.extend(cells);
        header.extend(records.flatten());
        header.extend([0, 0]);
        header
    }
}

impl Song {
    fn record(&self, start: u16) -> Vec<u8> {
        let periods = CLOCKS.map(|clock| self.rate.map_or(0, |rate| (clock / rate - 0.5) as u16));
        let steps = self
            .rate
            .map_or(16, |rate| (rate * 16.0 / 50.0).round() as u8);
        let mut record = [start, self.play].map(u16::to_le_bytes).concat();
        record.push(self.number);
        record.extend(periods.into_iter().flat_map(u16::to_le_bytes));
        record.push(steps);
        record
    }
}

fn check_place(addresses: &Range<usize>) -> Result<(), String> {
    let Range { start, end } = *addresses;
    match RAM
        .iter()
        .any(|area| area.start <= start && end <= area.end)
    {
        true => Ok(()),
        false => Err(format!(
            "it needs the memory from ${start:04X} to ${end:04X}; move it to $1000 with a tool such as sidreloc"
        )),
    }
}
