//! Gives each word of a statement its role, so that one small grammar serves the whole library.
//!
//! A word such as LEFT may begin a function, be a value, or belong to the form of the statement
//! around it. The classifier decides by following the signatures, and brackets each phrase:
//!
//! ```text
//! PEN LEFT + 1   ->   Open PEN Argument Open LEFT Close + 1 Close
//! ```

use super::ast::BasicType;
use super::dialect::{Cursor, Dialect, Role};
use super::explain::Mistake;
use super::keywords::{CORE_STATEMENTS, is_listed, target_named, type_named};
use super::limits::MAX_EXPRESSION_DEPTH;
use super::signature::SlotKind;
use super::token::{Spanned, Token, is_keyword, word_at};
use crate::source::Span;

const BINARY_OPERATORS: &str = "+ - * ** / \\ ^ = == <> < <= > >= MOD AND OR XOR HAS IS";
const OPERAND_STARTS: &str = "( [ # - + NOT RELATIVE BIT";

/// Words that begin a value, but which DIM, DATA and CONST also use where a value could stand.
const ALSO_IN_DECLARATIONS: &str = "BANK LOAD READ STRING";

/// Words after which IF is not the function.
const BEFORE_KEYWORD_IF: &str = "CONTINUE END EXIT PROC PROCEDURE";

/// Classifies the tokens of one statement, which must not be empty.
pub fn classify<'s>(dialect: &Dialect, input: &[Spanned<'s>]) -> Result<Vec<Spanned<'s>>, Mistake> {
    let mut classifier = Classifier::new(dialect, input);
    classifier.read()?;
    // What is left open in the middle of an expression is for the grammar to report.
    while classifier.is_between_items() {
        classifier.close_phrase()?;
    }
    Ok(classifier.output)
}

/// Classifies a statement that is still being typed, as far as it makes sense, and closes nothing.
pub fn classify_unfinished<'s>(dialect: &Dialect, input: &[Spanned<'s>]) -> Vec<Spanned<'s>> {
    let mut classifier = Classifier::new(dialect, input);
    drop(classifier.read());
    classifier.output
}

struct Classifier<'a, 's> {
    dialect: &'a Dialect,
    input: &'a [Spanned<'s>],
    next: usize,
    output: Vec<Spanned<'s>>,
    position: Position,
    current: Frame<'a>,
    enclosing: Vec<Frame<'a>>,
}

#[derive(Clone, Copy, PartialEq)]
enum Position {
    StatementStart,
    OperandDue,
    AfterOperand,
    AfterParticle,
}

struct Frame<'a> {
    context: Context<'a>,
    /// With `deepest_part`, a bound on the depth of the tree of the expression being read.
    operators: usize,
    deepest_part: usize,
    deepest_finished: usize,
}

enum Context<'a> {
    /// A statement that the grammar spells out.
    Core,
    Brackets,
    Phrase {
        role: Role,
        cursor: Cursor<'a>,
        start: Span,
        /// The slot being filled takes binary operators.
        takes_operators: bool,
    },
}

impl<'a> Frame<'a> {
    fn new(context: Context<'a>) -> Self {
        Self {
            context,
            operators: 0,
            deepest_part: 0,
            deepest_finished: 0,
        }
    }

    fn depth(&self) -> usize {
        self.deepest_finished
            .max(self.operators + self.deepest_part)
    }

    fn end_expression(&mut self) {
        self.deepest_finished = self.depth();
        (self.operators, self.deepest_part) = (0, 0);
    }
}

impl<'a, 's> Classifier<'a, 's> {
    fn new(dialect: &'a Dialect, input: &'a [Spanned<'s>]) -> Self {
        Self {
            dialect,
            input,
            next: 0,
            output: Vec::with_capacity(input.len() * 2),
            position: Position::StatementStart,
            current: Frame::new(Context::Core),
            enclosing: Vec::new(),
        }
    }

    fn read(&mut self) -> Result<(), Mistake> {
        while let Some(spanned) = self.input.get(self.next) {
            self.step(spanned.token)?;
            if self.current.depth() + self.enclosing.len() > MAX_EXPRESSION_DEPTH {
                return Err(Mistake::TooDeep(spanned.span));
            }
        }
        Ok(())
    }

    fn step(&mut self, token: Token<'s>) -> Result<(), Mistake> {
        if self.is_between_items() {
            return self.between_items(token);
        }
        if let (Context::Core, Some((includes_c64, length))) =
            (&self.current.context, self.guard(0))
        {
            self.consume(length, Token::Guard(includes_c64));
        } else if let Some((empty, length)) = self.result_on_other_target() {
            self.consume(length, empty);
            self.position = Position::AfterOperand;
        } else if self.position == Position::StatementStart && self.begins_command() {
            self.open_phrase(Role::Statement, self.word(0));
        } else {
            self.in_expression(token);
        }
        Ok(())
    }

    fn is_between_items(&self) -> bool {
        matches!(self.current.context, Context::Phrase { .. })
            && self.position != Position::OperandDue
    }

    fn between_items(&mut self, token: Token<'s>) -> Result<(), Mistake> {
        if let Some((true, length)) = self.guard(0)
            && self.word(length) == ")"
        {
            self.next += length;
            return Ok(());
        }
        let word = self.word(0);
        let particle = self.particle(token).filter(|_| self.guard(0).is_none());
        let named_type = type_named(word, self.word(1));
        let starts_operand = self.starts_operand(token);
        let after_operand = self.position == Position::AfterOperand;
        let is_postfix = matches!(word, "(" | "[") && self.follows_name() || word == ".";
        let Context::Phrase {
            cursor,
            takes_operators,
            ..
        } = &mut self.current.context
        else {
            return Ok(());
        };
        let is_operator = *takes_operators && is_listed(BINARY_OPERATORS, word);
        let could_fill = |kind| starts_operand && could_start(kind, token);

        let (length, item) = if let Some(particle) = particle {
            cursor.take_word(particle);
            (1, Token::Particle(particle))
        } else if after_operand && (is_operator || is_postfix) {
            self.in_expression(token);
            return Ok(());
        } else if let Some((basic, length)) = named_type
            && cursor.take_slot(|kind| kind == SlotKind::Type)
        {
            (length, Token::Type(basic))
        } else if matches!(token, Token::Register(_))
            && cursor.take_slot(|kind| kind == SlotKind::Register)
        {
            (1, token)
        } else if cursor.expects_slot(could_fill) {
            *takes_operators = cursor.expects_slot(|kind| kind == SlotKind::Expr);
            cursor.take_slot(could_fill);
            self.current.end_expression();
            self.mark(Token::Argument);
            self.position = Position::OperandDue;
            return Ok(());
        } else if word == "$" && !after_operand && is_keyword(self.previous_word()) {
            self.next += 1;
            return Ok(());
        } else {
            return self.close_phrase();
        };
        self.consume(length, item);
        self.position = Position::AfterParticle;
        Ok(())
    }

    /// The word of the current form that the next token is, if it is one.
    fn particle(&self, token: Token) -> Option<&'static str> {
        let Context::Phrase { cursor, .. } = &self.current.context else {
            return None;
        };
        let word = cursor.words().find(|word| match token {
            Token::Word(written) => written == *word,
            Token::Integer(written) => word.parse() == Ok(written),
            _ => false,
        })?;
        // `LINE (1,2)-(3,4)` against `LINE (1+2)*3,4 TO 5,6` and `LINE -1,2 TO 3,4`.
        let could_be_expression = cursor.expects_slot(|kind| kind == SlotKind::Expr);
        match word {
            "(" if could_be_expression && !self.is_list(0) => None,
            "-" if could_be_expression && !self.is_list(1) => None,
            _ => Some(word),
        }
    }

    fn in_expression(&mut self, token: Token<'s>) {
        let Token::Word(word) = token else {
            self.consume(1, token);
            self.position = Position::AfterOperand;
            return;
        };
        let after_operand = self.position == Position::AfterOperand;
        if self.position == Position::OperandDue {
            if self.is_bare_key() {
                return self.open_key();
            } else if self.begins_value() {
                return self.open_phrase(Role::Value, word);
            }
        }
        let in_core = matches!(self.current.context, Context::Core);
        let in_phrase = matches!(self.current.context, Context::Phrase { .. });
        let type_due =
            (self.previous_word() == "AS" && !in_phrase) || (in_core && self.follows_name());
        self.position = Position::OperandDue;
        if let Some((basic, length)) = type_named(word, self.word(1)).filter(|_| type_due) {
            return self.consume(length, Token::Type(basic));
        }
        if let Some((basic, length)) = self.cast().filter(|_| !after_operand) {
            self.current.operators += 1;
            return self.consume(length, Token::Cast(basic));
        }
        self.consume(1, token);
        match word {
            "(" | "[" | "{" => self.enter(Context::Brackets),
            ")" | "]" | "}" if matches!(self.current.context, Context::Brackets) => self.leave(),
            "," => self.current.end_expression(),
            "THEN" | "ELSE" if in_core => {
                self.current.end_expression();
                self.current.deepest_finished += 1;
                self.position = Position::StatementStart;
            }
            _ => self.current.operators += 1,
        }
    }

    /// NEXT, END and a few more begin both a form of the library and a statement of the grammar.
    fn begins_command(&self) -> bool {
        let Some(mut cursor) = self.after_first_word(Role::Statement) else {
            return false;
        };
        let stands_alone =
            self.next + 1 == self.input.len() || matches!(self.word(1), "ELSE" | "ON");
        !is_listed(CORE_STATEMENTS, self.word(0))
            || (stands_alone && cursor.can_finish())
            || cursor.take_word(self.word(1))
    }

    fn begins_value(&self) -> bool {
        let word = self.word(0);
        let in_core = matches!(self.current.context, Context::Core);
        let in_phrase = matches!(self.current.context, Context::Phrase { .. });
        match word {
            "BIT" if !self.is_list(1) => false,
            "IF" if is_listed(BEFORE_KEYWORD_IF, self.previous_word()) => false,
            _ if self.previous_word() == "AS" && !in_phrase => false,
            _ if in_core && is_listed(ALSO_IN_DECLARATIONS, word) => {
                let cursor = self.after_first_word(Role::Value);
                cursor.is_some_and(|mut cursor| cursor.take_word(self.word(1)))
            }
            _ => !self.dialect.forms_beginning(Role::Value, word).is_empty(),
        }
    }

    /// Where only a constant can stand, `SPACE` or `A` is short for `KEY SPACE` or `KEY A`.
    fn is_bare_key(&self) -> bool {
        let is_constant = match (word_at(self.input, 0), self.previous_word()) {
            (_, "#") | ("CONST", "=") | ("DATA", "DATA" | ",") => {
                !matches!(self.word(1), "(" | "$")
            }
            _ => false,
        };
        let mut key = Cursor::new(
            self.dialect,
            Role::Value,
            if is_constant { "KEY" } else { "" },
        );
        key.take_word("KEY")
            && key.take_word(self.word(0))
            && key.can_finish()
            && self
                .after_first_word(Role::Value)
                .is_none_or(|mut value| !value.can_finish() && !value.take_word(self.word(1)))
    }

    fn after_first_word(&self, role: Role) -> Option<Cursor<'a>> {
        let mut cursor = Cursor::new(self.dialect, role, self.word(0));
        cursor.take_word(self.word(0)).then_some(cursor)
    }

    fn starts_operand(&self, token: Token) -> bool {
        match token {
            Token::Word(word) => is_listed(OPERAND_STARTS, word) || self.begins_value(),
            Token::Register(_) | Token::Asm(..) | Token::Include(_) => false,
            _ => true,
        }
    }

    /// `ON C64, VIC20` or `ON ALL BUT ZX`: whether it includes the C64, and its length.
    fn guard(&self, ahead: usize) -> Option<(bool, usize)> {
        let word = |at| self.word(ahead + at);
        if word(0) != "ON" {
            return None;
        }
        let target_at = |at: usize| target_named([at, at + 1, at + 2].map(word));
        let inverted = (word(1), word(2)) == ("ALL", "BUT");
        let mut length = if inverted { 3 } else { 1 };
        let mut names_c64 = false;
        loop {
            let (is_c64, words) = target_at(length)?;
            names_c64 |= is_c64;
            length += words;
            if word(length) != "," || target_at(length + 1).is_none() {
                return Some((names_c64 != inverted, length));
            }
            length += 1;
        }
    }

    /// `PARAM(name ON ZX)` is empty, as that procedure is not compiled.
    fn result_on_other_target(&self) -> Option<(Token<'s>, usize)> {
        let (empty, guard_at) = match (self.word(0), self.word(1)) {
            ("PARAM", "$") => (Token::String(""), 4),
            ("PARAM", _) => (Token::Integer(0), 3),
            _ => return None,
        };
        let (includes_c64, length) = self.guard(guard_at)?;
        (!includes_c64 && self.word(guard_at + length) == ")")
            .then_some((empty, guard_at + length + 1))
    }

    fn cast(&self) -> Option<(BasicType, usize)> {
        let (basic, words) = type_named(self.word(1), self.word(2))?;
        let is_value = matches!(
            basic,
            BasicType::Thread | BasicType::Tiles | BasicType::Tilemap
        );
        (self.word(0) == "(" && self.word(words + 1) == ")" && !is_value)
            .then_some((basic, words + 2))
    }

    /// Whether brackets open here that hold more than one expression could.
    fn is_list(&self, ahead: usize) -> bool {
        if self.word(ahead) != "(" {
            return false;
        }
        let mut depth = 0;
        for at in self.next + ahead..self.input.len() {
            match word_at(self.input, at) {
                "(" | "[" => depth += 1,
                ")" | "]" if depth == 1 => break,
                ")" | "]" => depth -= 1,
                "," | "AS" if depth == 1 => return true,
                _ => {}
            }
        }
        false
    }

    fn open_phrase(&mut self, role: Role, keyword: &'static str) {
        self.enter(Context::Phrase {
            role,
            cursor: Cursor::new(self.dialect, role, keyword),
            start: self.input[self.next].span,
            takes_operators: false,
        });
        self.mark(Token::Open(role, keyword));
        self.position = Position::AfterParticle;
    }

    fn open_key(&mut self) {
        self.open_phrase(Role::Value, "KEY");
        self.mark(Token::Particle("KEY"));
        if let Context::Phrase { cursor, .. } = &mut self.current.context {
            cursor.take_word("KEY");
        }
    }

    fn close_phrase(&mut self) -> Result<(), Mistake> {
        let span = self.input[self.next - 1].span.after();
        if let Context::Phrase {
            role,
            cursor,
            start,
            ..
        } = &self.current.context
        {
            let following = self.input.get(self.next).map(|spanned| spanned.span);
            let ends_statement =
                following.is_none() || self.word(0) == "ELSE" || self.guard(0).is_some();

            if !cursor.can_finish() || (*role == Role::Statement && !ends_statement) {
                return Err(Mistake::no_form(cursor, *start, following.unwrap_or(span)));
            }
        }
        self.output.push(Spanned {
            token: Token::Close,
            span,
        });
        self.leave();
        Ok(())
    }

    fn enter(&mut self, context: Context<'a>) {
        let outer = std::mem::replace(&mut self.current, Frame::new(context));
        self.enclosing.push(outer);
    }

    fn leave(&mut self) {
        if let Some(outer) = self.enclosing.pop() {
            let inner = std::mem::replace(&mut self.current, outer);
            self.current.deepest_part = self.current.deepest_part.max(inner.depth() + 1);
        }
        self.position = Position::AfterOperand;
    }

    /// Puts one token in the place of the next `length`.
    fn consume(&mut self, length: usize, token: Token<'s>) {
        let span = self.input[self.next]
            .span
            .to(self.input[self.next + length - 1].span);
        self.output.push(Spanned { token, span });
        self.next += length;
    }

    /// Puts a token that takes up no text before the next one.
    fn mark(&mut self, token: Token<'s>) {
        let next = self.input[self.next].span;
        let span = Span {
            end: next.start,
            ..next
        };
        self.output.push(Spanned { token, span });
    }

    fn word(&self, ahead: usize) -> &'static str {
        word_at(self.input, self.next + ahead)
    }

    fn previous_word(&self) -> &'static str {
        word_at(self.input, self.next.wrapping_sub(1))
    }

    fn follows_name(&self) -> bool {
        matches!(
            self.output.last(),
            Some(Spanned {
                token: Token::Name(..),
                ..
            })
        )
    }
}

/// Whether an expression that starts with `token` could fill a slot of this kind.
pub fn could_start(kind: SlotKind, token: Token) -> bool {
    match kind {
        SlotKind::Expr | SlotKind::Atom => true,
        SlotKind::Name | SlotKind::Call | SlotKind::Type => matches!(token, Token::Name(..)),
        SlotKind::Place => matches!(token, Token::Name(..) | Token::Word("[")),
        SlotKind::Label => matches!(token, Token::Name(..) | Token::Integer(_)),
        SlotKind::String => matches!(token, Token::String(_) | Token::RawString(_)),
        SlotKind::Register => false,
    }
}
