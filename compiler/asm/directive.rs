//! The directives that make data or scopes.

use super::Problem;
use super::lexer::{Token, arguments, petscii};
use super::object::Field;
use super::reader::Reader;

impl<'a> Reader<'a> {
    /// `name` is in lower case.
    pub(super) fn directive(&mut self, name: &str, rest: &[Token<'a>]) -> Result<(), Problem> {
        match (name, rest) {
            ("byte" | "byt", _) => self.data(Field::Byte, rest),
            ("word" | "addr", _) => self.data(Field::Word, rest),
            ("dbyt", _) => self.data(Field::BigEndianWord, rest),
            ("dword", _) => self.data(Field::DoubleWord, rest),
            ("lobytes", _) => self.data(Field::LowByte, rest),
            ("hibytes", _) => self.data(Field::HighByte, rest),
            ("asciiz", _) => self.data(Field::Byte, rest).and_then(|()| self.emit(&[0])),
            ("res", _) => {
                let (count, fill) = self.count_and_fill(rest)?;
                self.reserve(count, fill)
            }
            ("align", _) => self.align(rest),
            ("assert", _) => {
                let condition = arguments(rest).first().copied().unwrap_or_default();
                let condition = self.expression(condition)?;
                self.emit_field(Field::Assertion, condition)
            }
            ("error", [Token::Text(message)]) => Err((*message).into()),
            ("proc", [label @ Token::Name(name)]) => {
                self.label(*label)?;
                self.object.symbols.open_scope(Some(name))
            }
            ("scope", [Token::Name(name)]) => self.object.symbols.open_scope(Some(name)),
            ("scope", []) => self.object.symbols.open_scope(None),
            ("endproc" | "endscope", []) => match self.object.symbols.close_scope() {
                true => Ok(()),
                false => Err(format!("`.{name}` has nothing to close")),
            },
            // There is one module and one processor, so these ask for what is already so.
            ("export" | "exportzp" | "global" | "globalzp" | "p02", _)
            | ("setcpu", [Token::Text("6502")]) => Ok(()),
            ("org" | "segment" | "code" | "data" | "rodata" | "bss" | "zeropage", _) => Err(
                format!("`.{name}` cannot be used, because the compiler chooses every address"),
            ),
            _ => Err(format!("`.{name}` is not supported in this form")),
        }
    }

    fn data(&mut self, field: Field, values: &[Token<'a>]) -> Result<(), Problem> {
        if values.is_empty() {
            return Err("a value is missing".into());
        }
        for value in arguments(values) {
            if let (Field::Byte, [Token::Text(text)]) = (field, value) {
                self.emit(&text.bytes().map(petscii).collect::<Vec<_>>())?;
            } else {
                let value = self.expression(value)?;
                self.emit_field(field, value)?;
            }
        }
        Ok(())
    }

    fn count_and_fill(&mut self, tokens: &[Token<'a>]) -> Result<(usize, u8), Problem> {
        let (count, fill) = match arguments(tokens)[..] {
            [count] => (self.constant(count)?, 0),
            [count, fill] => (self.constant(count)?, self.constant(fill)?),
            _ => return Err("a count is needed, and then at most a byte to fill with".into()),
        };
        let count = usize::try_from(count).map_err(|_| "a count cannot be negative")?;
        Ok((count, Field::Byte.encode(fill, 0)? as u8))
    }

    fn align(&mut self, tokens: &[Token<'a>]) -> Result<(), Problem> {
        let (multiple, fill) = self.count_and_fill(tokens)?;
        let alignment = u16::try_from(multiple).ok().filter(|n| n.is_power_of_two());
        let alignment = alignment.ok_or("`.align` needs a power of two up to 32768")?;
        self.piece.alignment = self.piece.alignment.max(alignment);
        let padding = self.piece.size.next_multiple_of(multiple) - self.piece.size;
        self.piece.slack.push((self.line, multiple - 1 - padding));
        self.reserve(padding, fill)
    }
}
