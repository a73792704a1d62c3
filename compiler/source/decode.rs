//! Turns a file as an editor saved it into text with `\n` line endings.

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE, WINDOWS_1252};

const END_OF_FILE_MARK: char = '\x1a';

pub(super) fn utf16_order(bytes: &[u8]) -> Option<&'static Encoding> {
    match bytes {
        [0xff, 0xfe, ..] | [1..0x80, 0, _, 0, ..] => Some(UTF_16LE),
        [0xfe, 0xff, ..] | [0, 1..0x80, 0, _, ..] => Some(UTF_16BE),
        _ => None,
    }
}

pub fn decode(bytes: &[u8]) -> String {
    let pairs = &bytes[..bytes.len() & !1];
    let text = match utf16_order(bytes) {
        Some(order) => order.decode(pairs).0,
        // A file that has been through two editors holds both encodings.
        None => (bytes.utf8_chunks())
            .flat_map(|chunk| {
                let (rest, _) = WINDOWS_1252.decode_without_bom_handling(chunk.invalid());
                [chunk.valid().into(), rest]
            })
            .collect::<String>()
            .into(),
    };
    let text = text.trim_start_matches('\u{feff}');
    let text = match text.trim_end().strip_suffix(END_OF_FILE_MARK) {
        Some(before) => before.trim_end_matches(END_OF_FILE_MARK),
        None => text,
    };
    // A CRLF file that went through a second conversion has CR CR LF.
    let text = text.replace("\r\r\n", "\n");
    text.replace("\r\n", "\n").replace('\r', "\n")
}
