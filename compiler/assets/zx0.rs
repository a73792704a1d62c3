//! Compression in Einar Saukas's ZX0 format, with the bits of its backward variant.
//!
//! A number is a 1 and a digit for each binary digit after its first, and then a 0. A stream is
//! literals, and then any of these. Bits are gathered in bytes that stand where the first is needed.
//!
//! | Block | Bits | Bytes |
//! |---|---|---|
//! | Literals, after a match | 0, length | The literals |
//! | A match at the last offset, after literals | 0, length | |
//! | A match | 1, (offset - 1) / 128 + 1, length - 1 | After the first number: (offset - 1) % 128, and the next bit |
//! | The end | 1, 256 | |
//!
//! The `zx0` crate tries every offset at every byte, which takes many seconds for a full memory.

const FARTHEST: usize = 255 * 128;
/// A match this long is taken without a look at the alternatives inside it.
const LONG_ENOUGH: usize = 300;
/// How many earlier places with the same two bytes are compared.
const SEARCH_DEPTH: usize = 400;
/// How many of those are kept although a nearer one is as long, since their offset may come again.
const SPARE_MATCHES: usize = 32;
/// How many ways to reach each byte are followed.
const PATHS: usize = 12;
/// Costs are in sixteenths of a bit.
pub const BIT: u32 = 16;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Block {
    Literals { length: usize },
    Repeat { length: usize },
    Match { offset: usize, length: usize },
}

pub struct Stream {
    pub bytes: Vec<u8>,
    /// To be unpacked in place, it has to reach this far past the end of what it becomes.
    pub margin: usize,
}

pub struct Packer<'d> {
    data: &'d [u8],
    /// The offsets and lengths that are worth a try at each byte, the nearest first.
    matches: Vec<Vec<(usize, usize)>>,
}

/// One way to have packed the data up to some byte.
#[derive(Clone, Copy)]
struct Path {
    cost: u32,
    offset: u32,
    /// The literals since the last match.
    literals: u32,
    /// Where its last block starts, and which path there it continues.
    from: (u32, u8),
}

/// The data has from 1 to 65535 bytes.
pub fn pack(data: &[u8]) -> Vec<u8> {
    let packer = Packer::new(data);
    packer.write(&packer.blocks(|_| 0)).bytes
}

impl Block {
    pub fn length(self) -> usize {
        let (Block::Literals { length } | Block::Repeat { length } | Block::Match { length, .. }) =
            self;
        length
    }

    fn bits(self) -> u32 {
        let number = |number| 2 * digits(number) + 1;
        match self {
            Block::Literals { length } => 1 + number(length) + 8 * length as u32,
            Block::Repeat { length } => 1 + number(length),
            Block::Match { offset, length } => 8 + number(high_part(offset)) + number(length - 1),
        }
    }
}

/// The digits of a number after its first.
pub fn digits(number: usize) -> u32 {
    number.ilog2()
}

/// The number that stands for all but the low seven bits of an offset.
pub fn high_part(offset: usize) -> usize {
    (offset - 1) / 128 + 1
}

fn match_length(data: &[u8], at: usize, offset: usize) -> usize {
    let pairs = data[at..].iter().zip(&data[at - offset..]);
    pairs.take_while(|(new, old)| new == old).count()
}

/// The lengths at which a match may be cut.
fn cuts(shortest: usize, longest: usize) -> std::ops::RangeInclusive<usize> {
    if longest >= LONG_ENOUGH {
        longest..=longest
    } else {
        shortest..=longest
    }
}

impl<'d> Packer<'d> {
    pub fn new(data: &'d [u8]) -> Self {
        let mut matches = vec![Vec::new(); data.len()];
        let mut latest = rustc_hash::FxHashMap::default();
        let mut earlier: Vec<Option<usize>> = Vec::new();
        let (mut long_offset, mut long_end) = (0, 0);
        for (at, pair) in data.windows(2).enumerate() {
            earlier.push(latest.insert(pair, at));
            if at + 1 < long_end {
                matches[at].push((long_offset, long_end - at));
                continue;
            }
            let places = std::iter::successors(earlier[at], |&place| earlier[place]);
            let offsets = places.map(|place| at - place).take(SEARCH_DEPTH);
            let mut longest = 0;
            for (nth, offset) in offsets.take_while(|&it| it <= FARTHEST).enumerate() {
                let may_be_longer = data.get(at + longest) == data.get(at + longest - offset);
                if nth < SPARE_MATCHES || may_be_longer {
                    let length = match_length(data, at, offset);
                    if nth < SPARE_MATCHES || length > longest {
                        matches[at].push((offset, length));
                    }
                    longest = longest.max(length);
                }
                if longest >= LONG_ENOUGH {
                    (long_offset, long_end) = (offset, at + longest);
                    break;
                }
            }
        }
        Packer { data, matches }
    }

    /// The cheapest blocks that are found, if each is charged a toll beyond its bits.
    pub fn blocks(&self, toll: impl Fn(Block) -> u32) -> Vec<Block> {
        let cost = |block: Block| block.bits() * BIT + toll(block);
        let mut paths = vec![Vec::new(); self.data.len() + 1];
        paths[0].push(Path {
            cost: 0,
            offset: 1,
            literals: 0,
            from: (0, 0),
        });
        let mut at = 0;
        while at < self.data.len() {
            let (here, ahead) = paths[at..].split_at_mut(1);
            let longest = self.continue_paths(at, &here[0], ahead, cost);
            at += if longest >= LONG_ENOUGH { longest } else { 1 };
        }

        let (mut blocks, mut nth) = (Vec::new(), 0);
        while at > 0 {
            let path = paths[at][nth];
            let start = path.from.0 as usize;
            nth = path.from.1.into();
            let (before, length, offset) = (paths[start][nth], at - start, path.offset as usize);
            blocks.push(match path.literals {
                0 if before.literals > 0 && before.offset == path.offset => {
                    Block::Repeat { length }
                }
                0 => Block::Match { offset, length },
                _ => Block::Literals { length },
            });
            at = start;
        }
        blocks.reverse();
        blocks
    }

    /// Offers each block that can start here to the byte that it leads to, and gives the longest.
    fn continue_paths(
        &self,
        at: usize,
        paths: &[Path],
        ahead: &mut [Vec<Path>],
        cost: impl Fn(Block) -> u32,
    ) -> usize {
        let after_match = |nth: usize, offset: usize, cost: u32| Path {
            cost: paths[nth].cost + cost,
            offset: offset as u32,
            literals: 0,
            from: (at as u32, nth as u8),
        };
        let mut longest = 0;
        for (nth, path) in paths.iter().enumerate() {
            let run = path.literals as usize;
            let literals = |length| cost(Block::Literals { length });
            let (paid, from) = match run {
                0 => (0, (at as u32, nth as u8)),
                _ => (literals(run), path.from),
            };
            let longer = Path {
                cost: path.cost + literals(run + 1) - paid,
                literals: path.literals + 1,
                offset: path.offset,
                from,
            };
            offer(&mut ahead[0], longer);
            if run > 0 {
                let offset = path.offset as usize;
                let most = match_length(self.data, at, offset);
                for length in cuts(1, most) {
                    let cost = cost(Block::Repeat { length });
                    offer(&mut ahead[length - 1], after_match(nth, offset, cost));
                }
                longest = longest.max(most);
            }
        }
        let mut covered = 1;
        for &(offset, most) in &self.matches[at] {
            // Just that length would cost the unpacker of programs a test that it has no room for.
            for length in cuts((covered + 1).min(most), most).filter(|&length| length != 256) {
                let cost = cost(Block::Match { offset, length });
                offer(&mut ahead[length - 1], after_match(0, offset, cost));
            }
            covered = covered.max(most);
        }
        longest.max(covered)
    }

    pub fn write(&self, blocks: &[Block]) -> Stream {
        let mut out = Writer::default();
        let (mut at, mut most_saved) = (0, 0);
        for &block in blocks {
            if at > 0 {
                out.bit(matches!(block, Block::Match { .. }));
            }
            match block {
                Block::Literals { length } => {
                    out.number(length);
                    out.bytes.extend(&self.data[at..][..length]);
                }
                Block::Repeat { length } => out.number(length),
                Block::Match { offset, length } => {
                    out.number(high_part(offset));
                    out.bytes.push(((offset - 1) << 1) as u8);
                    out.last_byte_has_room = true;
                    out.number(length - 1);
                }
            }
            at += block.length();
            most_saved = most_saved.max(at.saturating_sub(out.bytes.len()));
        }
        out.bit(true);
        out.number(256);
        Stream {
            margin: (most_saved + out.bytes.len()).saturating_sub(at),
            bytes: out.bytes,
        }
    }
}

/// Keeps the cheapest few, in order, of which no two would go on in the same way.
fn offer(paths: &mut Vec<Path>, new: Path) {
    if paths.len() == PATHS && paths[PATHS - 1].cost <= new.cost {
        return;
    }
    // A short run of literals looks cheaper than a long one, having yet to pay for its length.
    let state = |path: &Path| (path.offset, path.literals > 0, path.literals >= 16);
    let is_alike = |path: &Path| state(path) == state(&new);
    match paths.iter().position(is_alike) {
        Some(rival) if paths[rival].cost <= new.cost => return,
        Some(rival) => drop(paths.remove(rival)),
        None => paths.truncate(PATHS - 1),
    }
    paths.insert(paths.partition_point(|path| path.cost <= new.cost), new);
}

#[derive(Default)]
struct Writer {
    bytes: Vec<u8>,
    /// The byte that gathers bits, and the mask of the next.
    bits: (usize, u8),
    last_byte_has_room: bool,
}

impl Writer {
    fn bit(&mut self, is_set: bool) {
        let (at, mask) = if std::mem::take(&mut self.last_byte_has_room) {
            (self.bytes.len() - 1, 1)
        } else {
            if self.bits.1 == 0 {
                self.bits = (self.bytes.len(), 0x80);
                self.bytes.push(0);
            }
            let next = (self.bits.0, self.bits.1 >> 1);
            std::mem::replace(&mut self.bits, next)
        };
        self.bytes[at] |= mask * u8::from(is_set);
    }

    fn number(&mut self, number: usize) {
        for digit in (0..digits(number)).rev() {
            self.bit(true);
            self.bit(number >> digit & 1 == 1);
        }
        self.bit(false);
    }
}
