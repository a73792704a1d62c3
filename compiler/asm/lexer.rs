//! Splits a line of assembly into tokens.

/// What is wrong with a line, before it is tied to a place.
pub type Problem = String;

/// The lines that make ca65 read text as we do: in PETSCII, and with negative bytes allowed.
pub const CA65_PRELUDE: &str = "\
.feature force_range
.repeat 26, letter
    .charmap $41+letter, $C1+letter
    .charmap $61+letter, $41+letter
.endrepeat
.charmap $5C, $BF
.charmap $5F, $A4
";

pub fn petscii(ascii: u8) -> u8 {
    match ascii {
        b'A'..=b'Z' => ascii + 0x80,
        b'a'..=b'z' => ascii - 0x20,
        b'\\' => 0xBF,
        b'_' => 0xA4,
        _ => ascii,
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Token<'a> {
    Name(&'a str),
    /// A name that `.local` made private to one numbered expansion of a macro.
    Private(&'a str, u32),
    /// A name with a leading dot, which is left out.
    Directive(&'a str),
    Number(i64),
    Text(&'a str),
    /// `:+` is 1, `:--` is -2.
    Unnamed(i32),
    Sign(&'static str),
}

const SIGNS: [&str; 28] = [
    "<<", ">>", "<=", ">=", "<>", "&&", "||", "::", ":=", "+", "-", "*", "/", "&", "|", "^", "~",
    "!", "<", ">", "=", "(", ")", ",", "#", ":", "{", "}",
];

fn starts_name(byte: u8) -> bool {
    byte.is_ascii_alphabetic() || byte == b'_' || byte == b'@'
}

/// The length of the word at the start of `text`, whose first byte always counts.
fn word_length(text: &str) -> usize {
    let rest = text.bytes().skip(1);
    1 + rest
        .take_while(|byte| byte.is_ascii_alphanumeric() || *byte == b'_')
        .count()
}

pub fn tokenise(line: &str) -> Result<Vec<Token<'_>>, Problem> {
    let mut tokens = Vec::new();
    let mut rest = line.trim_ascii_start();
    while !rest.is_empty() && !rest.starts_with(';') {
        let (token, length) = token(rest)?;
        tokens.push(token);
        rest = rest[length..].trim_ascii_start();
    }
    Ok(tokens)
}

fn token(text: &str) -> Result<(Token<'_>, usize), Problem> {
    let word = || &text[..word_length(text)];
    match text.as_bytes() {
        [first, ..] if starts_name(*first) => Ok((Token::Name(word()), word().len())),
        [b'.', ..] => Ok((Token::Directive(&word()[1..]), word().len())),
        [b'0'..=b'9' | b'$' | b'%', ..] => Ok((Token::Number(number(word())?), word().len())),
        [b'\'', character, b'\'', ..] => Ok((Token::Number(petscii(*character).into()), 3)),
        [b'"', ..] => match text[1..].split_once('"') {
            Some((inside, _)) => Ok((Token::Text(inside), inside.len() + 2)),
            None => Err("this text has no closing quote".into()),
        },
        [b':', sign @ (b'+' | b'-'), ..] => {
            let count = text[1..].bytes().take_while(|byte| byte == sign).count();
            let steps = i32::try_from(count).unwrap_or(i32::MAX);
            let steps = if *sign == b'+' { steps } else { -steps };
            Ok((Token::Unnamed(steps), count + 1))
        }
        _ => match SIGNS.iter().find(|sign| text.starts_with(**sign)) {
            Some(sign) => Ok((Token::Sign(sign), sign.len())),
            None => {
                let character = text.chars().next().unwrap_or_default();
                Err(format!("the character {character:?} has no meaning here"))
            }
        },
    }
}

fn number(word: &str) -> Result<i64, Problem> {
    let (digits, radix) = match word.as_bytes() {
        [b'$', ..] => (&word[1..], 16),
        [b'%', ..] => (&word[1..], 2),
        [.., b'h' | b'H'] => (&word[..word.len() - 1], 16),
        _ => (word, 10),
    };
    let value = u32::from_str_radix(digits, radix);
    value
        .map(i64::from)
        .map_err(|_| format!("`{word}` is not a number of up to 32 bits"))
}

/// Every name in some assembly text with its offset, leaving out comments and quoted text.
pub fn names(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let mut at = 0;
    std::iter::from_fn(move || {
        loop {
            let (start, rest) = (at, &text[at..]);
            let to_line_end = || rest.find('\n').unwrap_or(rest.len());
            at += match rest.as_bytes() {
                [first, ..] if starts_name(*first) => {
                    at += word_length(rest);
                    return Some((start, &text[start..at]));
                }
                [b'0'..=b'9' | b'$' | b'.', ..] => word_length(rest),
                [b';', ..] => to_line_end(),
                [b'\'', _, b'\'', ..] => 3,
                [b'"', ..] => rest[1..].find(['"', '\n']).map_or(1, |end| end + 2),
                _ => rest.chars().next()?.len_utf8(),
            };
        }
    })
}

/// Replaces each name for which `new_name` has another.
pub fn rename(text: &str, new_name: impl Fn(&str) -> Option<String>) -> String {
    let mut renamed = String::with_capacity(text.len());
    let mut copied = 0;
    for (at, name) in names(text) {
        if let Some(new_name) = new_name(name) {
            renamed.extend([&text[copied..at], &new_name]);
            copied = at + name.len();
        }
    }
    renamed + &text[copied..]
}

/// The label or equate that a line begins by defining.
pub fn defined_name(line: &str) -> Option<&str> {
    let line = line.trim_ascii_start();
    line.bytes().next().filter(|first| starts_name(*first))?;
    let (name, rest) = line.split_at(word_length(line));
    match rest.trim_ascii_start().as_bytes() {
        [b':', b'+' | b'-' | b':', ..] => None,
        [b':' | b'=', ..] => Some(name),
        _ => None,
    }
}

/// Splits at the commas that are outside brackets.
pub fn arguments<'t, 'a>(tokens: &'t [Token<'a>]) -> Vec<&'t [Token<'a>]> {
    if tokens.is_empty() {
        return Vec::new();
    }
    let mut depth = 0_isize;
    let parts = tokens.split(|token| {
        match token {
            Token::Sign("(" | "{") => depth += 1,
            Token::Sign(")" | "}") => depth -= 1,
            _ => {}
        }
        depth == 0 && *token == Token::Sign(",")
    });
    parts.collect()
}

impl Token<'_> {
    /// Whether this is the register or other fixed word `name`, in either case.
    pub fn is_word(self, name: &str) -> bool {
        matches!(self, Token::Name(word) if word.eq_ignore_ascii_case(name))
    }

    pub fn describe(self) -> String {
        match self {
            Token::Name(word) | Token::Private(word, _) | Token::Sign(word) => format!("`{word}`"),
            Token::Directive(word) => format!("`.{word}`"),
            Token::Number(value) => format!("the number {value}"),
            Token::Text(_) => "quoted text".into(),
            Token::Unnamed(_) => "an unnamed label".into(),
        }
    }
}

/// The numbers that a line uses as addresses, or names by an equate.
pub fn addresses(line: &str) -> Vec<u16> {
    let tokens = tokenise(line).unwrap_or_default();
    let address = |pair: &[Token]| match pair {
        [
            Token::Name(_) | Token::Sign("(" | "="),
            Token::Number(number),
        ] => u16::try_from(*number).ok(),
        _ => None,
    };
    tokens.windows(2).filter_map(address).collect()
}
