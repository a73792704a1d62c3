//! From the text of a literal to PETSCII.

use crate::tree::strings::Control;

const CLEAR_SCREEN: u8 = 5;
const RETURN: u8 = 13;

/// The colours that an escape may name, by their numbers.
const COLOURS: [&[&str]; 16] = [
    &["black"],
    &["white"],
    &["red", "magenta"],
    &["cyan"],
    &["violet", "purple", "lavender"],
    &["green", "olive green"],
    &["blue", "dk blue", "dark blue"],
    &["yellow", "gold", "yellow green"],
    &["orange"],
    &["brown", "tan"],
    &["lt red", "light red", "pink", "peach"],
    &["dk grey", "dark grey"],
    &["grey"],
    &["lt green", "light green"],
    &["lt blue", "light blue", "turquoise"],
    &["lt grey", "light grey"],
];

/// Why a literal cannot be written in PETSCII.
#[derive(Debug, PartialEq)]
pub enum Problem {
    /// PETSCII has no such character.
    Character(char),
    /// An escape with a code above 255.
    Code(String),
}

/// What a literal has that is accepted, but does not come out as it is written.
#[derive(Debug, PartialEq)]
pub enum Loss<'a> {
    /// An escape that means nothing, and is left out.
    Escape(&'a str),
    /// A letter that is shown without its accent.
    Accent(char),
}

pub fn encode(text: &str) -> Result<(Vec<u8>, Vec<Loss<'_>>), Problem> {
    let (mut codes, mut losses) = (Vec::new(), Vec::new());
    let mut rest = text;
    let mut may_close = true;
    while let Some(next) = rest.chars().next() {
        rest = &rest[next.len_utf8()..];
        if next == '{' && may_close {
            if let Some((name, after)) = rest.split_once('}') {
                match escape(name)? {
                    Some(meaning) => codes.extend(meaning),
                    None => losses.push(Loss::Escape(name)),
                }
                rest = after;
                continue;
            }
            may_close = false;
        }
        let plain = without_accent(next).inspect(|_| losses.push(Loss::Accent(next)));
        codes.push(character(plain.unwrap_or(next)).ok_or(Problem::Character(next))?);
    }
    Ok((codes, losses))
}

fn without_accent(letter: char) -> Option<char> {
    const ACCENTED: &str = "àáâãäåçèéêëìíîïñòóôõöøùúûüýÿÀÁÂÃÄÅÇÈÉÊËÌÍÎÏÑÒÓÔÕÖØÙÚÛÜÝ";
    const PLAIN: &str = "aaaaaaceeeeiiiinoooooouuuuyyAAAAAACEEEEIIIINOOOOOOUUUUY";
    let mut pairs = ACCENTED.chars().zip(PLAIN.chars());
    pairs.find(|pair| pair.0 == letter).map(|pair| pair.1)
}

fn escape(name: &str) -> Result<Option<Vec<u8>>, Problem> {
    if !name.is_empty() && name.bytes().all(|digit| digit.is_ascii_digit()) {
        let code = name.parse().map_err(|_| Problem::Code(name.to_owned()))?;
        return Ok(Some(vec![from_ascii(code)]));
    }
    let name = name.to_ascii_lowercase().replace("gray", "grey");
    if name == "clear" {
        return Ok(Some(vec![CLEAR_SCREEN]));
    }
    let colour = COLOURS.iter().position(|names| names.contains(&&*name));
    Ok(colour.map(|colour| vec![Control::Pen as u8, colour as u8]))
}

/// Codes above 127 are taken to be PETSCII already.
pub fn from_ascii(code: u8) -> u8 {
    match code {
        b'\n' => RETURN,
        b'a'..=b'z' => code - 0x20,
        b'A'..=b'Z' => code + 0x80,
        b'_' => 0xa4,
        b'`' => 0xad,
        b'{' => 0xb3,
        b'|' => 0xdd,
        b'}' => 0xab,
        b'~' => 0xb1,
        0x7f => 0xdf,
        _ => code,
    }
}

/// Undoes `from_ascii`.
pub fn to_char(code: u8) -> char {
    let ascii = (0..0x80).rev().find(|&ascii| from_ascii(ascii) == code);
    ascii.unwrap_or(code).into()
}

fn character(character: char) -> Option<u8> {
    Some(match character {
        '\0'..='\x7f' => from_ascii(character as u8),
        '£' => 0x5c,
        '↑' => 0x5e,
        '←' => 0x5f,
        '\u{a0}' => b' ',
        '‘' | '’' => b'\'',
        '“' | '”' => b'"',
        '‐' | '‑' | '–' | '—' | '−' => b'-',
        '─' => 0xc0,
        '│' => 0xdd,
        '┌' => 0xb0,
        '┐' => 0xae,
        '└' => 0xad,
        '┘' => 0xbd,
        '├' => 0xab,
        '┤' => 0xb3,
        '┬' => 0xb2,
        '┴' => 0xb1,
        '┼' => 0xdb,
        '▌' => 0xa1,
        '▄' => 0xa2,
        '▒' => 0xa6,
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn letters_swap_case_and_escapes_become_codes() {
        let (codes, losses) = encode("aA£É{65}{200}{Dark Gray}{clear}{what}{").unwrap();
        assert_eq!(codes, [65, 193, 92, 197, 193, 200, 1, 11, 5, 0xb3]);
        assert_eq!(losses, [Loss::Accent('É'), Loss::Escape("what")]);
    }

    #[test]
    fn what_petscii_lacks_is_named() {
        assert_eq!(encode("5€"), Err(Problem::Character('€')));
        assert_eq!(encode("{256}"), Err(Problem::Code("256".into())));
    }
}
