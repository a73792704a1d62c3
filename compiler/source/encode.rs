//! Saves new lines of a file as the old ones were saved: the same encoding, mark and line endings.

use encoding_rs::{UTF_16LE, WINDOWS_1252};

use super::decode::{decode, utf16_order};

/// `lines` has one entry for each line of `decode(saved)`. An entry may differ from its line in
/// ASCII characters and by leaving others out; a `\n` in it makes a further line.
pub fn encode_like(saved: &[u8], lines: &[String]) -> Vec<u8> {
    let ascii = |character: char| match utf16_order(saved) {
        None => vec![character as u8],
        Some(order) if order == UTF_16LE => vec![character as u8, 0],
        Some(_) => vec![0, character as u8],
    };
    let characters = characters(saved);
    let marks = characters.iter().take_while(|(it, _)| *it == '\u{feff}');
    let (marks, mut rest) = characters.split_at(marks.count());
    let mut bytes = bytes_of(marks);
    let (carriage_return, mut ending) = (ascii('\r'), ascii('\n'));
    let mut previous_ending = Vec::new();
    for (old, new) in decode(saved).split('\n').zip(lines) {
        let (old, after) = rest.split_at(old.chars().count().min(rest.len()));
        let begins = |end: &&str| after.iter().map(|it| it.0).take(end.len()).eq(end.chars());
        let own_ending = ["\r\r\n", "\r\n", "\r", "\n"].into_iter().find(begins);
        let (own_ending, after) = after.split_at(own_ending.map_or(0, str::len));
        // With only blanks between them, CR and LF were two line endings; now they would be one.
        let would_join = new.is_empty() && previous_ending == carriage_return;
        if !own_ending.is_empty() && !would_join {
            ending = bytes_of(own_ending);
        }
        let mut old = old.iter();
        for character in new.chars() {
            match character {
                '\n' => bytes.extend(&ending),
                _ if character.is_ascii() => bytes.extend(ascii(character)),
                _ => bytes.extend(old.find(|it| it.0 == character).map_or(&[][..], |it| it.1)),
            }
        }
        if !own_ending.is_empty() {
            bytes.extend(&ending);
        }
        previous_ending.clone_from(&ending);
        rest = after;
    }
    let left: usize = characters[..characters.len() - rest.len()]
        .iter()
        .map(|it| it.1.len())
        .sum();
    bytes.extend(&saved[left..]);
    bytes
}

fn bytes_of(characters: &[(char, &[u8])]) -> Vec<u8> {
    characters.iter().flat_map(|it| it.1).copied().collect()
}

/// Each character that `decode` reads, with the bytes that stand for it.
fn characters(saved: &[u8]) -> Vec<(char, &[u8])> {
    let mut sized = Vec::new();
    if let Some(order) = utf16_order(saved) {
        let (text, _) = order.decode_without_bom_handling(&saved[..saved.len() & !1]);
        sized.extend(text.chars().map(|it| (it, 2 * it.len_utf16())));
    } else {
        for chunk in saved.utf8_chunks() {
            let (rest, _) = WINDOWS_1252.decode_without_bom_handling(chunk.invalid());
            sized.extend(chunk.valid().chars().map(|it| (it, it.len_utf8())));
            sized.extend(rest.chars().map(|it| (it, 1)));
        }
    }
    let mut rest = saved;
    let with_bytes = |(character, size)| Some((character, rest.split_off(..size)?));
    sized.into_iter().map_while(with_bytes).collect()
}
