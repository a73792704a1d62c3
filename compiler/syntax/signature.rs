//! The notation in which statements, functions and named values are declared.
//!
//! A signature is one line. One that starts with `=` is a function or a named value; any other is
//! a statement. It must begin with a keyword, or with a choice of keywords.
//!
//! ```text
//! PUT IMAGE image [{FRAME | TILE} frame] [AT x?, y?] [WITH TRANSPARENCY | DOUBLE Y]*
//! = MID$(text, start [, count])
//! = {SCREEN WIDTH | WIDTH}
//! = LOAD IMAGE(path [AS alias]) [FLIP X | FLIP Y | TRANSPARENCY [colour:atom]]*
//! SOUND note:{pitch [, length]};+ [ON voices]
//! MID$(target:place, start) = text
//! ```
//!
//! | Notation | Meaning |
//! |---|---|
//! | `WORD` | A keyword. New ones need no other declaration, and short forms work by themselves. |
//! | `( ) , ; = - # @ $` and digits | Themselves. Other marks are quoted: `'['`, `']'`, `':='`. |
//! | `x` | A slot named x that takes an expression. |
//! | `_x` | A slot that the handler has no need to read. |
//! | `x:kind` | A slot of another kind, below. |
//! | `x?`, `x:kind?` | A slot that may be left out, as in `LOCATE ,5`. |
//! | `{a \| b}` | One of the alternatives. |
//! | `[a \| b]` | One of the alternatives, or nothing. |
//! | `[a \| b]*`, `{a}+` | Any number of times, or at least once: flags in any order. |
//! | `{a},+`, `{a};+` | At least once, with commas or semicolons between. |
//! | `g:{...}`, `g:[...]` | A named group: each occurrence keeps its own slots and words. |
//!
//! | Kind | Takes |
//! |---|---|
//! | `atom` | An expression with no binary operator. Use it at the end of a function. |
//! | `name` | A bare name. |
//! | `place` | A variable, array element, field or thread's variable. |
//! | `label` | A name or a line number. |
//! | `call` | `name` or `name[arguments]`. |
//! | `string` | A string literal. |
//! | `type` | A type, such as `SIGNED BYTE`, or the name of a record. |
//! | `register` | `REG(A)`. |
//!
//! Where a word could be either part of the form or the start of an expression, it is part of the
//! form. When several signatures match, the first in the table wins. Any statement may end with a
//! target guard, and any expression may start with `#` or RELATIVE, so signatures mention neither.
//! `COLOUR`, `COLOURS`, `COLOURMAP`, `MULTICOLOUR`, `MONOCOLOUR`, `CENTRE`, `GREY` and their like
//! are read as the American spellings, and `BEG` as `BEGIN`. A `$` after a keyword is ignored
//! unless a signature has one there; `CHR$`, `LEFT$` and the like are the same words as `CHR` and
//! `LEFT`.

use std::fmt;

use super::keywords::Keywords;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum SlotKind {
    Expr,
    Atom,
    Name,
    Place,
    Label,
    Call,
    String,
    Type,
    Register,
}

/// A signature, or a part of one.
#[derive(Debug)]
pub enum Pattern {
    Word(&'static str),
    Slot(&'static str, SlotKind),
    Sequence(Vec<Pattern>),
    Choice(Vec<Pattern>),
    Optional(Box<Pattern>),
    /// At least once, with the separator between if there is one.
    Repeat(Box<Pattern>, Option<&'static str>),
    Group(&'static str, Box<Pattern>),
}

/// Reads the notation and declares its keywords. The error is the text from the mistake on.
pub fn read(notation: &'static str, keywords: &mut Keywords) -> Result<Pattern, &'static str> {
    let mut reader = Reader {
        rest: notation,
        keywords,
    };
    let pattern = reader.choice()?;
    reader.rest.is_empty().then_some(pattern).ok_or(reader.rest)
}

struct Reader<'a> {
    rest: &'static str,
    keywords: &'a mut Keywords,
}

impl Reader<'_> {
    fn eat(&mut self, prefix: &str) -> bool {
        let after = self.rest.strip_prefix(prefix);
        self.rest = after.unwrap_or(self.rest);
        after.is_some()
    }

    fn take(&mut self, length: usize) -> &'static str {
        let taken;
        (taken, self.rest) = self.rest.split_at(length);
        taken
    }

    fn take_while(&mut self, wanted: impl Fn(&u8) -> bool) -> &'static str {
        self.take(self.rest.bytes().take_while(wanted).count())
    }

    fn choice(&mut self) -> Result<Pattern, &'static str> {
        let mut alternatives = Vec::new();
        loop {
            let mut sequence = Vec::new();
            while let Some(element) = self.element()? {
                sequence.push(element);
            }
            alternatives.push(only_or(sequence, Pattern::Sequence));
            if !self.eat("|") {
                return Ok(only_or(alternatives, Pattern::Choice));
            }
        }
    }

    fn element(&mut self) -> Result<Option<Pattern>, &'static str> {
        self.rest = self.rest.trim_ascii_start();
        Ok(Some(match self.rest.bytes().next() {
            None | Some(b'|' | b'}' | b']') => return Ok(None),
            Some(b'{' | b'[') => self.brackets(None)?,
            Some(b'a'..=b'z' | b'_') => self.slot_or_group()?,
            Some(b'A'..=b'Z') => self.keyword(),
            Some(b'0'..=b'9') => Pattern::Word(self.take_while(u8::is_ascii_digit)),
            Some(b'(' | b')' | b',' | b';' | b'=' | b'-' | b'#' | b'@' | b'$') => {
                Pattern::Word(self.take(1))
            }
            Some(b'\'') => {
                let mark;
                (mark, self.rest) = self.rest[1..].split_once('\'').ok_or(self.rest)?;
                Pattern::Word(mark)
            }
            Some(_) => return Err(self.rest),
        }))
    }

    fn keyword(&mut self) -> Pattern {
        let text = self.rest;
        let word = self.take_while(|byte| byte.is_ascii_uppercase() || byte.is_ascii_digit());
        if self.rest.starts_with('$') && self.keywords.get(&text[..=word.len()]) == Some(word) {
            self.take(1);
        }
        // Only its short form exists: `PALETTE1,2` in full means PALETTE 1, 2.
        if word == "PALETTE1" {
            return Pattern::Word(word);
        }
        Pattern::Word(self.keywords.declare(word))
    }

    fn slot_or_group(&mut self) -> Result<Pattern, &'static str> {
        let name = self.take_while(|byte| byte.is_ascii_alphanumeric() || *byte == b'_');
        if self.eat(":") && self.rest.starts_with(['{', '[']) {
            return self.brackets(Some(name));
        }
        let kind = match self.take_while(u8::is_ascii_lowercase) {
            "" | "expr" => SlotKind::Expr,
            "atom" => SlotKind::Atom,
            "name" => SlotKind::Name,
            "place" => SlotKind::Place,
            "label" => SlotKind::Label,
            "call" => SlotKind::Call,
            "string" => SlotKind::String,
            "type" => SlotKind::Type,
            "register" => SlotKind::Register,
            unknown => return Err(unknown),
        };
        Ok(Pattern::Slot(name, kind).optional_if(self.eat("?")))
    }

    fn brackets(&mut self, name: Option<&'static str>) -> Result<Pattern, &'static str> {
        let optional = self.take(1) == "[";
        let mut pattern = self.choice()?;
        if !self.eat(if optional { "]" } else { "}" }) {
            return Err(self.rest);
        }
        if let Some(name) = name {
            pattern = Pattern::Group(name, Box::new(pattern));
        }
        let any_number = self.eat("*");
        if any_number || self.eat("+") {
            pattern = Pattern::Repeat(Box::new(pattern), None);
        } else if let Some(mark) = [",+", ";+"].into_iter().find(|mark| self.eat(mark)) {
            pattern = Pattern::Repeat(Box::new(pattern), Some(&mark[..1]));
        }
        Ok(pattern.optional_if(optional || any_number))
    }
}

fn only_or(mut patterns: Vec<Pattern>, many: fn(Vec<Pattern>) -> Pattern) -> Pattern {
    match patterns.len() {
        1 => patterns.remove(0),
        _ => many(patterns),
    }
}

impl Pattern {
    fn optional_if(self, optional: bool) -> Self {
        if optional {
            Self::Optional(Box::new(self))
        } else {
            self
        }
    }

    pub fn collect_words(&self, words: &mut Vec<&'static str>) {
        match self {
            Self::Word(word) => words.push(word),
            Self::Slot(..) => {}
            Self::Sequence(parts) | Self::Choice(parts) => {
                parts.iter().for_each(|part| part.collect_words(words))
            }
            Self::Optional(inner) | Self::Repeat(inner, _) | Self::Group(_, inner) => {
                inner.collect_words(words)
            }
        }
    }

    /// What is left of `words` when this has matched as many of them as it can.
    pub fn spell<'a>(&self, words: &'a [&'a str]) -> &'a [&'a str] {
        match self {
            Self::Word(word) => words.strip_prefix(&[*word]).unwrap_or(words),
            Self::Slot(..) => words,
            Self::Sequence(parts) => parts.iter().fold(words, |rest, part| part.spell(rest)),
            Self::Choice(parts) => {
                let rests = parts.iter().map(|part| part.spell(words));
                rests.min_by_key(|rest| rest.len()).unwrap_or(words)
            }
            Self::Repeat(inner, _) => words.iter().fold(words, |rest, _| inner.spell(rest)),
            Self::Optional(inner) | Self::Group(_, inner) => inner.spell(words),
        }
    }

    /// The text for users, without the braces that a choice needs among other things.
    fn bare(&self) -> String {
        match self {
            Self::Choice(alternatives) => {
                let texts: Vec<_> = alternatives.iter().map(Self::bare).collect();
                texts.join(" | ")
            }
            Self::Group(_, inner) => inner.bare(),
            Self::Repeat(inner, None) => format!("{} ...", inner.bare()),
            _ => self.to_string(),
        }
    }
}

/// The form as users see it: without kinds and group names, and with `...` for repetition.
impl fmt::Display for Pattern {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Word(word) | Self::Slot(word, _) => out.write_str(word.trim_start_matches('_')),
            Self::Choice(_) => write!(out, "{{{}}}", self.bare()),
            Self::Optional(inner) => write!(out, "[{}]", inner.bare()),
            Self::Repeat(inner, mark) => write!(out, "{inner}{} ...", mark.unwrap_or_default()),
            Self::Group(_, inner) => inner.fmt(out),
            Self::Sequence(elements) => {
                let mut line = String::new();
                for text in elements.iter().map(Self::to_string) {
                    let after_keyword = line.ends_with(|last: char| {
                        last.is_ascii_uppercase() || matches!(last, '}' | '$')
                    }) || line.ends_with("$]");
                    let joined = text.starts_with([',', ';', ')', '$'])
                        || text == "[$]"
                        || (after_keyword && (text == "(" || text.starts_with("[(")));
                    if !(joined || line.is_empty() || line.ends_with(['(', '#'])) {
                        line.push(' ');
                    }
                    line.push_str(&text);
                }
                out.write_str(&line)
            }
        }
    }
}
