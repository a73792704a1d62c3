//! What a line of assembly does to the flow of control, as far as its own text says.

use super::lexer::{Token, defined_name, names, tokenise};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effect {
    /// Only a label or a comment, or a directive that makes no bytes.
    Nothing,
    Data,
    /// An instruction or a macro after which the next line runs.
    Proceeds,
    Branch,
    Jump,
    IndirectJump,
    Call,
    Return,
    OpenMacro,
    CloseMacro,
}

#[derive(Debug)]
pub struct Outline<'a> {
    /// What the line defines: a label, an equate or a macro.
    pub label: Option<&'a str>,
    pub is_equate: bool,
    pub has_unnamed_label: bool,
    pub effect: Effect,
    /// All that follows the instruction's name.
    pub operand: &'a str,
    /// The names that it uses, that of a macro included.
    pub names: Vec<&'a str>,
    /// The unnamed label that it uses: `:+` is 1, `:--` is -2.
    pub unnamed: Option<i32>,
    /// Whether it makes a value of what it names, instead of going to it or reading it.
    pub takes_address: bool,
}

const BRANCHES: [&str; 8] = ["bcc", "bcs", "beq", "bmi", "bne", "bpl", "bvc", "bvs"];
const DATA: [&str; 10] = [
    "addr", "align", "asciiz", "byt", "byte", "dbyt", "dword", "hibytes", "lobytes", "word",
];

pub fn outline(line: &str) -> Outline<'_> {
    let tokens = tokenise(line).unwrap_or_default();
    let has_unnamed_label = tokens.first() == Some(&Token::Sign(":"));
    let mut label = defined_name(line);
    let rest = match &tokens[..] {
        [_, Token::Sign(":"), rest @ ..] if label.is_some() => rest,
        [_, rest @ ..] if label.is_some() || has_unnamed_label => rest,
        all => all,
    };
    let word = match rest.first() {
        Some(Token::Name(word) | Token::Directive(word)) => word.to_ascii_lowercase(),
        _ => String::new(),
    };
    let mut named: Vec<_> = names(line).skip(label.is_some().into()).collect();
    let effect = match (rest, word.as_str()) {
        ([Token::Name(_), Token::Sign("("), ..], "jmp") => Effect::IndirectJump,
        ([Token::Name(_), ..], "jmp") => Effect::Jump,
        ([Token::Name(_), ..], "jsr") => Effect::Call,
        ([Token::Name(_), ..], "rts" | "rti") => Effect::Return,
        ([Token::Name(_), ..], word) if BRANCHES.contains(&word) => Effect::Branch,
        ([Token::Name(_), ..], _) => Effect::Proceeds,
        ([_, Token::Name(name), ..], "macro" | "mac" | "proc") => {
            (label, named) = (Some(*name), Vec::new());
            match word == "proc" {
                true => Effect::Nothing,
                false => Effect::OpenMacro,
            }
        }
        (_, "endmacro" | "endmac") => Effect::CloseMacro,
        (_, word) if word == "res" || DATA.contains(&word) => Effect::Data,
        _ => Effect::Nothing,
    };
    let operand = named
        .first()
        .map_or("", |(at, name)| &line[at + name.len()..]);
    let is_instruction =
        matches!(rest, [Token::Name(name), ..] if super::Mnemonic::named(name).is_some());
    Outline {
        label,
        is_equate: matches!(rest, [Token::Sign("=" | ":="), ..]),
        has_unnamed_label,
        effect,
        operand,
        names: named
            .iter()
            .skip(is_instruction.into())
            .map(|it| it.1)
            .collect(),
        unnamed: rest.iter().find_map(|token| match token {
            Token::Unnamed(steps) => Some(*steps),
            _ => None,
        }),
        takes_address: !is_instruction || rest.get(1) == Some(&Token::Sign("#")),
    }
}
