//! Makes a program file that unpacks itself.

use super::stub::Stub;
use crate::assets::zx0::{BIT, Block, Packer, digits, high_part};

/// The load address and the line `0 SYS2061`, which stay as they are.
const FIRST_LINE: usize = 14;
const ENTRY: usize = 2061;
/// The most that the code at the entry takes.
const ENTRY_SIZE: usize = 8;
/// The bytes from the entry on that are not packed. The stream can start that much below the rest,
/// and so be unpacked from where LOAD has put it.
const HEAD_SIZES: [usize; 2] = [ENTRY_SIZE + 4, ENTRY_SIZE + 24];
const ZERO_PAGE: usize = 0x02;
const STACK: usize = 0x100;
const BASIC_ROM: usize = 0xA000;
/// Short matches save a bit or two and take long, so they are given up until this pace is kept.
const MOST_CYCLES_A_BYTE: usize = 35;
/// The most bits that are paid to save this many cycles.
const HIGHEST_PRICE: u32 = 188;
const PRICED_CYCLES: u32 = 4000;

/// Gives the program as it is if it would not shrink. `banks` is the processor's port meanwhile.
pub fn crunch(prg: &[u8], banks: u8) -> Vec<u8> {
    let crunched = (HEAD_SIZES.iter()).find_map(|&size| with_head(prg, size, banks));
    crunched
        .filter(|crunched| crunched.len() < prg.len())
        .unwrap_or_else(|| prg.to_vec())
}

fn with_head(prg: &[u8], head_size: usize, banks: u8) -> Option<Vec<u8>> {
    let (line, program) = prg.split_at_checked(FIRST_LINE)?;
    let (head, rest) = (program.split_at_checked(head_size)).filter(|it| !it.1.is_empty())?;
    let backwards = Vec::from_iter(rest.iter().rev().copied());
    let packer = Packer::new(&backwards);
    let blocks = quick_blocks(&packer, prg.len());
    let mut stream = packer.write(&blocks);
    stream.bytes.reverse();

    // No ROM lies over a shorter program, so any banks will do for it.
    let end = ENTRY + program.len();
    let (banks, entry_size) = match end > BASIC_ROM {
        true => (banks, ENTRY_SIZE),
        false => (0, ENTRY_SIZE - 4),
    };
    let stream_end = ENTRY + entry_size + stream.bytes.len();
    let values = [
        ("BANKS", banks.into()),
        ("ENTRY", ENTRY),
        ("HEAD_SIZE", head_size),
        ("HAS_LONG_BLOCKS", blocks.iter().any(is_long).into()),
        ("LAST_PACKED", stream_end - 1),
        ("LAST_UNPACKED", end - 1),
    ];
    let [entry, install, blocks, helpers] =
        Stub::new(include_str!("crunch.s"), &values).at([ENTRY, stream_end, ZERO_PAGE, STACK]);
    (entry_size + stream.margin <= head_size).then(|| {
        [
            line,
            &entry,
            &stream.bytes,
            &install,
            &helpers,
            head,
            &blocks,
        ]
        .concat()
    })
}

fn is_long(block: &Block) -> bool {
    block.length() > 255
}

/// Halves its way to the lowest price at which the unpacker keeps its pace.
fn quick_blocks(packer: &Packer, size: usize) -> Vec<Block> {
    // Installing it, and the rows that the video chip reads before it notices the blank screen.
    const SETTING_UP: usize = 4800;
    const FOR_LONG_BLOCKS: usize = 1400;
    let at_price =
        |price: u32| packer.blocks(|block| cycles(block) as u32 * price * BIT / PRICED_CYCLES);
    let keeps_pace = |blocks: &[Block]| {
        let own: usize = blocks.iter().map(|&it| cycles(it) + copying(it)).sum();
        let long = FOR_LONG_BLOCKS * usize::from(blocks.iter().any(is_long));
        own + SETTING_UP + long <= size * MOST_CYCLES_A_BYTE
    };
    let (mut best, mut prices) = (None, 0..HIGHEST_PRICE);
    while !prices.is_empty() {
        // Most long programs need no price at all.
        let price = if prices == (0..HIGHEST_PRICE) {
            0
        } else {
            prices.start.midpoint(prices.end)
        };
        let blocks = at_price(price);
        match keeps_pace(&blocks) {
            true => (best, prices.end) = (Some(blocks), price),
            false => prices.start = price + 1,
        }
    }
    best.unwrap_or_else(|| at_price(HIGHEST_PRICE))
}

/// What `crunch.s` takes to set a block up, counted from its instructions.
fn cycles(block: Block) -> usize {
    // Each pair of bits brings a quarter of a refill with it.
    const PAIR: usize = 8;
    let number = |number| match digits(number) as usize {
        0 => 0,
        1 => 26 + PAIR,
        digits => 14 + digits * (17 + PAIR),
    };
    PAIR + match block {
        Block::Literals { length } => 46 + number(length),
        Block::Repeat { length } => 45 + number(length),
        Block::Match { offset, length } => {
            let high = number(high_part(offset)) + 2 * usize::from(offset > 128);
            79 + high + number(length - 1) + 9 * usize::from(length > 2)
        }
    }
}

fn copying(block: Block) -> usize {
    let length = block.length();
    // A byte beyond the page of its pointer takes a cycle more, as does each change of page.
    let pages = length.min(255) * length / 512 + length / 16;
    pages
        + match block {
            _ if is_long(&block) => 150 + 16 * length,
            Block::Literals { .. } => 15 * length,
            _ => 14 * length,
        }
}
