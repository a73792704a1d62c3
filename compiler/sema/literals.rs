//! String literals.

use super::{Checker, Library, Result, error};
use crate::source::{Diagnostic, Span};
use crate::tree::strings::{self, LONGEST_STRING};
use crate::tree::{Emit, Expr, petscii};

impl<L: Library> Checker<'_, L> {
    /// A literal, with its escapes still in it.
    pub fn string_literal(&mut self, text: &str, span: Span) -> Result<Expr> {
        let (codes, losses) = petscii::encode(text).map_err(|problem| match problem {
            petscii::Problem::Character(character) => {
                let code = u32::from(character);
                let message = format!("the C64 has no character `{character}` (U+{code:04X})");
                Diagnostic::error(span, message).help("write any PETSCII code as in `{166}`")
            }
            petscii::Problem::Code(code) => {
                Diagnostic::error(span, format!("the character code {code} is above 255"))
            }
        })?;
        for loss in losses {
            let message = match loss {
                petscii::Loss::Escape(name) => {
                    format!("`{{{name}}}` is not a code, a colour or `clear`, and is left out")
                }
                petscii::Loss::Accent(letter) => {
                    format!("the C64 has no `{letter}`, so it is shown without its accent")
                }
            };
            self.warn(span, message);
        }
        if codes.len() > LONGEST_STRING {
            let length = codes.len();
            let message = format!("this string has {length} characters, and the most is 255");
            return Err(error(span, message));
        }
        self.program_mut().has_control_literals |= strings::has_controls(&codes);
        Ok(strings::fixed(&codes))
    }
}
