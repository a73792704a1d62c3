//! Reads sections line by line into an [`Object`].

use super::expression::{Expression, Value};
use super::lexer::Token::{self, Directive, Name, Private, Sign};
use super::object::{Field, Fixup, MOST_ERRORS, Object, Piece, error_at};
use super::opcodes::Mnemonic;
use super::preprocess::Preprocessor;
use super::symbols::Definition;
use super::{Constant, Line, Problem, Section};
use crate::source::Diagnostic;

/// Far more than fits a C64, so that the linker can say by how much a program is too large.
const MOST_BYTES: usize = 64 << 20;

#[derive(Default)]
pub(super) struct Reader<'a> {
    /// Has a piece for each section before the current one.
    pub object: Object<'a>,
    pub preprocessor: Preprocessor<'a>,
    pub piece: Piece,
    /// The index of the current line in its section.
    pub line: usize,
    loaded_bytes: usize,
}

pub fn assemble(sections: &[Section]) -> Result<Object<'_>, Vec<Diagnostic>> {
    let mut reader = Reader::default();
    let errors = reader.read(sections);
    if errors.is_empty() {
        reader.object.find_branches();
        Ok(reader.object)
    } else {
        Err(errors)
    }
}

/// The most bytes that each line of each section takes, however the lines above it may grow.
/// Errors are left for `assemble` to report, and may cut the lists short.
pub fn measure<'a>(sections: impl IntoIterator<Item = &'a Section>) -> Vec<Vec<usize>> {
    let mut reader = Reader::default();
    reader.read(sections);
    let sizes = reader.object.pieces.into_iter().map(|mut piece| {
        for (line, slack) in piece.slack {
            piece.line_sizes[line] += slack;
        }
        piece.line_sizes
    });
    sizes.collect()
}

impl<'a> Reader<'a> {
    fn read(&mut self, sections: impl IntoIterator<Item = &'a Section>) -> Vec<Diagnostic> {
        let mut errors = Vec::new();
        for section in sections {
            self.object.sections.push(section);
            for (index, (line, _)) in section.lines.iter().enumerate() {
                self.line = index;
                let start = self.piece.size;
                if let Err(problem) = self.source_line(line) {
                    errors.push(error_at(section, index, problem));
                }
                if errors.len() >= MOST_ERRORS {
                    return errors;
                }
                self.piece.line_sizes.push(self.piece.size - start);
            }
            if let Some((line, problem)) = self.close_blocks() {
                errors.push(error_at(section, line, problem));
            }
            self.object.pieces.push(std::mem::take(&mut self.piece));
        }
        errors
    }

    fn section(&self) -> &'a Section {
        self.object.sections[self.object.pieces.len()]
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
            [name, Sign("=" | ":="), value @ ..] => {
                let value = self.expression(value)?;
                self.equate(*name, value)
            }
            [name, Directive(set), value @ ..] if set.eq_ignore_ascii_case("set") => {
                let value = Definition::Known(Value::constant(self.constant(value)?));
                self.object.symbols.forget(*name);
                self.object.symbols.define(*name, value)
            }
            [Directive(name), rest @ ..] => self.directive(&name.to_ascii_lowercase(), rest),
            [Name(name), rest @ ..] => match Mnemonic::named(name) {
                Some(mnemonic) => self.written_instruction(mnemonic, rest),
                None => Err(format!(
                    "`{name}` is not a 6502 instruction or a macro, and has no `:` to make it a label"
                )),
            },
            [other, ..] => Err(format!("a line cannot start with {}", other.describe())),
        }
    }

    /// A line that the compiler has made, after the preprocessor.
    pub fn typed_line(&mut self, line: &'a Line) -> Result<(), Problem> {
        let mut store = |field, value| {
            let value = self.expression_of(value);
            self.emit_field(field, value)
        };
        match line {
            Line::Text(_) | Line::Comment(_) => Ok(()),
            Line::Bytes(bytes) => bytes.iter().try_for_each(|byte| store(Field::Byte, byte)),
            Line::Word(value) => store(Field::Word, value),
            Line::Label(name) => self.label(Name(name)),
            Line::Equate(name, value) => {
                let value = self.expression_of(value);
                self.equate(Name(name), value)
            }
            Line::Instruction(instruction) => self.instruction(instruction),
            Line::Reserve(count) => self.reserve(*count, 0),
        }
    }

    pub fn expression_of(&mut self, constant: &'a Constant) -> Expression {
        let here = self.here();
        Expression::of_constant(constant, &mut self.object.symbols, here)
    }

    fn equate(&mut self, name: Token<'a>, value: Expression) -> Result<(), Problem> {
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
            let origin = section.lines[self.line].1;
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
