//! SID files, which hold a tune together with the machine code that plays it. The High Voltage SID
//! Collection defines the format.

mod watch;

use std::collections::BTreeSet;
use std::ops::Range;

use watch::Watch;

const MOST_CELLS: usize = 100;
const MEMORY: usize = 0x1_0000;
/// Between the stack and the chips, and from there to the vectors.
const RAM: [Range<usize>; 2] = [0x0200..0xD000, 0xE000..0xFFFA];
/// Stretches that a player writes to are joined across a gap of this size.
const WIDEST_GAP: usize = 64;
/// The cycles in a second, on PAL and on NTSC.
const CLOCKS: [f64; 2] = [985_248.0, 1_022_727.0];
const FRAME_RATES: [f64; 2] = [50.125, 59.826];
/// As the KERNAL leaves the timer.
const USUAL_TIMER_RATE: f64 = 60.0;
/// At this rate a player would leave the program next to no time.
const HIGHEST_RATE: f64 = 750.0;

pub struct Player {
    /// The file's bytes, and any others that it writes to, by their addresses.
    pub pieces: Vec<(u16, Vec<u8>)>,
    /// The cells of zero page that it uses.
    pub cells: BTreeSet<u8>,
    pub has_samples: bool,
    start: u16,
    play: u16,
    song: u8,
    /// Its steps a second, unless it takes one every fiftieth.
    rate: Option<f64>,
}

struct Header<'f> {
    code: &'f [u8],
    address: u16,
    start: u16,
    /// 0 if it sets up an interrupt of its own.
    play: u16,
    song: u8,
    is_timed: bool,
    is_ntsc: bool,
}

pub fn is_one(file: &[u8]) -> bool {
    file.starts_with(b"PSID") || file.starts_with(b"RSID")
}

impl<'f> Header<'f> {
    fn read(file: &'f [u8]) -> Result<Self, String> {
        let damaged = || "it is damaged (it ends too soon)".to_owned();
        let word = |at: usize| {
            file.get(at..)?
                .first_chunk()
                .copied()
                .map(u16::from_be_bytes)
        };
        let words = [4, 6, 8, 10, 12, 16, 18, 20].map(word);
        let [
            Some(version),
            Some(offset),
            Some(address),
            Some(start),
            Some(play),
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
        let song = song.saturating_sub(1).min(255);
        let speeds = u32::from(high) << 16 | u32::from(low);
        Ok(Self {
            code,
            address,
            start: if start == 0 { address } else { start },
            play,
            song: song as u8,
            is_timed: speeds >> song.min(31) & 1 != 0,
            is_ntsc: flags >> 2 & 3 == 2,
        })
    }
}

impl Player {
    pub fn read(file: &[u8]) -> Result<Self, String> {
        let header = Header::read(file)?;
        let loaded = usize::from(header.address)..usize::from(header.address) + header.code.len();
        check_place(&loaded)?;
        let watch = Watch::run(&header)?;
        if watch.cells.len() > MOST_CELLS {
            return Err(format!(
                "its player uses more than {MOST_CELLS} bytes of zero page"
            ));
        }
        let standard = usize::from(header.is_ntsc);
        let rate = match (watch.is_timed, watch.period) {
            (false, _) => FRAME_RATES[standard],
            (true, None) => USUAL_TIMER_RATE,
            (true, Some(period)) => CLOCKS[standard] / (f64::from(period) + 1.0),
        };
        if rate > HIGHEST_RATE {
            return Err(format!(
                "it takes {rate:.0} steps a second, which leaves no time for a program"
            ));
        }
        let is_fiftieths = (rate / FRAME_RATES[0] - 1.0).abs() < 0.005 && !watch.changes_period;

        let mut stretches: Vec<Range<usize>> = Vec::new();
        let is_used = |address: &usize| loaded.contains(address) || watch.has_written(*address);
        for area in RAM {
            for address in area.clone().filter(is_used) {
                match stretches.last_mut() {
                    Some(last) if address <= last.end + WIDEST_GAP => last.end = address + 1,
                    _ => stretches.push(address..address + 1),
                }
            }
        }
        let piece = |it: Range<usize>| (it.start as u16, watch.image[it].to_vec());
        Ok(Self {
            pieces: stretches.into_iter().map(piece).collect(),
            start: header.start,
            play: watch.play,
            song: header.song,
            rate: (!is_fiftieths).then_some(rate),
            has_samples: watch.has_samples,
            cells: watch.cells,
        })
    }

    /// Whether it needs a timer.
    pub fn has_own_pace(&self) -> bool {
        self.rate.is_some()
    }

    /// What `sid_start` reads, after the byte that tells it from a score.
    pub fn header(&self) -> Vec<u8> {
        let periods = CLOCKS.map(|clock| self.rate.map_or(0, |rate| (clock / rate - 0.5) as u16));
        let mut header = vec![1];
        header.extend(
            [self.start, self.play]
                .into_iter()
                .flat_map(u16::to_le_bytes),
        );
        header.push(self.song);
        header.extend(periods.into_iter().flat_map(u16::to_le_bytes));
        header.push(
            self.rate
                .map_or(16, |rate| (rate * 16.0 / 50.0).round() as u8),
        );
        header.push(self.cells.len() as u8);
        header.extend(&self.cells);
        header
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
