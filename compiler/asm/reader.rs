//! Reads sections line by line into an [`Object`].

use super::expression::{Expression, Value};
use super::lexer::Token::{self, Directive, Name, Private, Sign};
use super::object::{Field, Fixup, MOST_ERRORS, Object, Piece, error_at};
use super::opcodes::Mnemonic;
use super::preprocess::Preprocessor;
use super::symbols::{Definition, Symbols};
use super::{Problem, Section};
use crate::source::Diagnostic;

/// Far more than fits a C64, so that the linker can say by how much a program is too large.
const MOST_BYTES: usize = 64 << 20;

pub(super) struct Reader<'a> {
    /// Has a piece for each section before the current one.
    pub object: Object<'a>,
    pub preprocessor: Preprocessor<'a>,
    pub piece: Piece,
    /// Where the current line starts in the section's text.
    pub line: usize,
    loaded_bytes: usize,
}

pub fn assemble(sections: &[Section]) -> Result<Object<'_>, Vec<Diagnostic>> {
    let mut reader = Reader {
        object: Object {
            sections,
            pieces: Vec::new(),
            symbols: Symbols::default(),
        },
        preprocessor: Preprocessor::default(),
        piece: Piece::default(),
        line: 0,
        loaded_bytes: 0,
    };
    let mut errors = Vec::new();
    for section in sections {
        reader.line = 0;
        for text in section.text.split_inclusive('\n') {
            if let Err(problem) = reader.source_line(text) {
                errors.push(error_at(section, reader.line, problem));
            }
            if errors.len() >= MOST_ERRORS {
                return Err(errors);
            }
            reader.line += text.len();
            reader.piece.line_ends.push(reader.piece.size);
        }
        if let Some((line, problem)) = reader.close_blocks() {
            errors.push(error_at(section, line, problem));
        }
        let piece = std::mem::take(&mut reader.piece);
        reader.object.pieces.push(piece);
    }
    if errors.is_empty() {
        Ok(reader.object)
    } else {
        Err(errors)
    }
}

impl<'a> Reader<'a> {
    fn section(&self) -> &'a Section {
        &self.object.sections[self.object.pieces.len()]
    }

    fn here(&self) -> Value {
        Value {
            section: Some(self.object.pieces.len()),
            number: self.piece.size as i64,
        }
    }

    /// Defines the labels that a line starts with, and gives the rest.
    pub fn labels<'t>(&mut self, mut tokens: &'t [Token<'a>]) -> Result<&'t [Token<'a>], Problem> {
        loop {
            let (label, rest) = match tokens {
                [label @ (Name(_) | Private(..)), Sign(":"), rest @ ..] => (*label, rest),
                [Sign(":"), rest @ ..] => (Token::Unnamed(1), rest),
                _ => return Ok(tokens),
            };
            self.label(label)?;
            tokens = rest;
        }
    }

    pub fn label(&mut self, label: Token<'a>) -> Result<(), Problem> {
        let here = Definition::Known(self.here());
        self.object.symbols.define(label, here)
    }

    /// A line without its labels, after the preprocessor.
    pub fn statement(&mut self, tokens: &[Token<'a>]) -> Result<(), Problem> {
        match tokens {
            [] => Ok(()),
            [Sign("*"), Sign("="), ..] => self.directive("org", &[]),
            [name, Sign("=" | ":="), value @ ..] => self.equate(*name, value),
            [name, Directive(set), value @ ..] if set.eq_ignore_ascii_case("set") => {
                let value = Definition::Known(Value::constant(self.constant(value)?));
                self.object.symbols.forget(*name);
                self.object.symbols.define(*name, value)
            }
            [Directive(name), rest @ ..] => self.directive(&name.to_ascii_lowercase(), rest),
            [Name(name), rest @ ..] => match Mnemonic::named(name) {
                Some(mnemonic) => self.instruction(name, mnemonic, rest),
                None => Err(format!(
                    "`{name}` is not a 6502 instruction or a macro, and has no `:` to make it a label"
                )),
            },
            [other, ..] => Err(format!("a line cannot start with {}", other.describe())),
        }
    }

    fn equate(&mut self, name: Token<'a>, value: &[Token<'a>]) -> Result<(), Problem> {
        let value = self.expression(value)?;
        let definition = match value.evaluate(&self.object.symbols, &[]) {
            Ok(known) => Definition::Known(known),
            Err(_) => Definition::Deferred(value),
        };
        self.object.symbols.define(name, definition)
    }

    pub fn expression(&mut self, tokens: &[Token<'a>]) -> Result<Expression, Problem> {
        let here = self.here();
        Expression::parse(tokens, &mut self.object.symbols, here)
    }

    /// A value that must be known from the lines above.
    pub fn constant(&mut self, tokens: &[Token<'a>]) -> Result<i64, Problem> {
        let number = self.expression(tokens)?.number(&self.object.symbols, &[]);
        number.map_err(|unknown| unknown.describe(&self.object.symbols))
    }

    pub fn emit(&mut self, bytes: &[u8]) -> Result<(), Problem> {
        if !self.section().kind.is_loaded() {
            return Err("only `.res` can be used among variables".into());
        }
        self.reserve(bytes.len(), 0)?;
        let start = self.piece.size - bytes.len();
        self.piece.bytes[start..].copy_from_slice(bytes);
        Ok(())
    }

    pub fn emit_field(&mut self, field: Field, value: Expression) -> Result<(), Problem> {
        let offset = self.piece.size;
        let known = value.number(&self.object.symbols, &[]).ok();
        if let Some(known) = known.filter(|_| field != Field::Branch) {
            return self.emit(&field.encode(known, offset)?.to_le_bytes()[..field.size()]);
        }
        self.emit(&[0; 4][..field.size()])?;
        self.piece.fixups.push(Fixup {
            offset,
            field,
            value,
            line: self.line,
        });
        Ok(())
    }

    pub fn reserve(&mut self, count: usize, fill: u8) -> Result<(), Problem> {
        let section = self.section();
        if count > MOST_BYTES || self.loaded_bytes + count > MOST_BYTES {
            return Err("this makes far more bytes than the C64 has".into());
        }
        if section.kind.is_loaded() && count > 0 {
            let origin = section.origin_at(self.line);
            if self.piece.origins.last().and_then(|(_, span)| *span) != origin {
                self.piece.origins.push((self.piece.size, origin));
            }
            self.loaded_bytes += count;
            self.piece.bytes.resize(self.piece.size + count, fill);
        }
        self.piece.size += count;
        Ok(())
    }
}
