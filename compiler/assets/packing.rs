//! Compression of one row of a picture, for `picture_unpack_row` in the runtime.
//!
//! A row is too short for ZX0 to make up for its slower and larger unpacker.
//!
//! A packed row is a list of commands and then a zero. A command below 128 is followed by that many
//! bytes as they are. One of 128 + n is followed by a distance: it repeats n bytes from that far back.

const LONGEST: usize = 127;
const FARTHEST: usize = 255;
/// A shorter repeat saves nothing.
const SHORTEST: usize = 3;

pub fn pack(row: &[u8]) -> Vec<u8> {
    let mut packed = Vec::new();
    let (mut at, mut packed_up_to) = (0, 0);
    while at < row.len() {
        let (length, distance) = longest_repeat(row, at);
        if length < SHORTEST {
            at += 1;
            continue;
        }
        copy_literally(&mut packed, &row[packed_up_to..at]);
        packed.extend([128 + length as u8, distance as u8]);
        at += length;
        packed_up_to = at;
    }
    copy_literally(&mut packed, &row[packed_up_to..]);
    packed.push(0);
    packed
}

/// The length and distance of the longest earlier copy of the bytes that start at `at`.
fn longest_repeat(row: &[u8], at: usize) -> (usize, usize) {
    let length = |distance: usize| {
        let pairs = row[at..].iter().zip(&row[at - distance..]);
        pairs
            .take(LONGEST)
            .take_while(|(new, old)| new == old)
            .count()
    };
    let repeats = (1..=at.min(FARTHEST)).map(|distance| (length(distance), distance));
    repeats.max().unwrap_or_default()
}

fn copy_literally(packed: &mut Vec<u8>, bytes: &[u8]) {
    for run in bytes.chunks(LONGEST) {
        packed.push(run.len() as u8);
        packed.extend(run);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_repeat_may_overlap_what_it_makes() {
        assert_eq!(
            pack(&[1, 2, 1, 2, 1, 2, 1, 9]),
            [2, 1, 2, 128 + 5, 2, 1, 9, 0]
        );
    }
}
