//! Writes one line: how each token is spelt, and what stands between two of them.

use super::{INDENT, Layout, Line, Written};
use crate::syntax::dialect::{Dialect, Role};
use crate::syntax::token::{Spanned, Token, is_keyword, word_at};

/// What the classifier made of a token.
#[derive(Clone, Copy, Default)]
struct Place {
    /// It follows a whole operand, so that a sign here is an operator.
    after_operand: bool,
    /// It is a word or a mark of a form of the library, not of an expression.
    is_particle: bool,
    /// The kind of phrase that it is directly in.
    role: Option<Role>,
    /// It is among the values of DATA or of `{...}`.
    in_table: bool,
}

/// `margins` has the blanks before each statement, and then those before whatever follows the last.
pub fn write(dialect: &Dialect, line: &Line, margins: &[String], layout: Layout) -> Written {
    let places = places(line);
    let margin_at = |offset: u32| {
        &margins[(line.statements).partition_point(|statement| statement.span.end <= offset)]
    };
    let mut rows = Vec::new();
    let mut row = String::new();
    let mut comment = None;
    let mut margin = &margins[0];
    let mut end = line.start as u32;
    for (index, &Spanned { token, span }) in line.tokens.iter().enumerate() {
        let gap = line.slice(end, span.start);
        end = span.end;
        let is_number = index == 0 && line.number.is_some();
        if gap.contains('\n') {
            for _ in gap.matches('\n') {
                rows.push(continued(row));
                row = format!("{margin}{INDENT}");
            }
        } else if row.ends_with('\n') || index == 0 && !is_number {
            row += margin;
        } else if index == 1 && line.number.is_some() {
            row = format!("{:1$} ", row, margin.len().saturating_sub(1));
        } else if index > 0 {
            let is_column = places[index].in_table
                && word_at(&line.tokens, index - 1) == ","
                && token != Token::Comment
                && gap.len() > 1
                && gap.bytes().all(|blank| blank == b' ');
            if is_column {
                row += gap;
            } else if is_spaced(&line.tokens, &places, index, &row, !gap.is_empty()) {
                row.push(' ');
            }
            comment =
                (token == Token::Comment && index + 1 == line.tokens.len()).then_some(row.len());
        }
        if layout == Layout::Split && parts_statements(line, index) {
            margin = margin_at(end);
            row.push('\n');
            continue;
        }
        let written = line.slice(span.start, span.end);
        let is_call = word_at(&line.tokens, index + 1) == "(";
        let text = match token {
            Token::Word(word) if is_keyword(word) => {
                spelt_out(dialect, word, written, is_call && places[index].is_particle)
            }
            Token::Include(_) => {
                let path = written.strip_prefix("INCLUDE").unwrap_or_default();
                format!("INCLUDE {}", path.trim_start())
            }
            Token::Asm(text, start) if start + text.len() < span.end as usize => {
                format!("BEGIN ASM{}END ASM", with_last_margin(text, margin))
            }
            Token::Asm(text, _) => format!("ASM{}", text.trim_end_matches([' ', '\t'])),
            Token::Comment => written.trim_end().to_owned(),
            _ => written.to_owned(),
        };
        for (nth, part) in text.split('\n').enumerate() {
            if nth > 0 {
                rows.push(std::mem::take(&mut row));
            }
            row += part;
        }
    }
    for _ in line.text[end as usize - line.start..].matches('\n') {
        rows.push(continued(std::mem::take(&mut row)));
        comment = None;
    }
    rows.push(row);
    Written { rows, comment }
}

fn continued(row: String) -> String {
    let is_blank = row.is_empty() || row.ends_with([' ', '\n']);
    row + if is_blank { "_" } else { " _" }
}

/// Assembly stays as it is, but END ASM lines up with BEGIN ASM.
fn with_last_margin(assembly: &str, margin: &str) -> String {
    match assembly.trim_end_matches([' ', '\t']) {
        lines if lines.ends_with('\n') => format!("{lines}{margin}"),
        _ => assembly.to_owned(),
    }
}

/// Whether this is a colon with code on both sides, which no label needs.
fn parts_statements(line: &Line, index: usize) -> bool {
    let is_code = |index: usize| {
        let token = line.tokens.get(index).map(|spanned| spanned.token);
        token.is_some_and(|token| !matches!(token, Token::Comment | Token::Word(":" | ",")))
    };
    let is_separator = || {
        let end = line.tokens[index - 1].span.end;
        let ends = (line.statements).binary_search_by_key(&end, |statement| statement.span.end);
        ends.is_ok() || matches!(line.tokens[index - 1].token, Token::Include(_))
    };
    word_at(&line.tokens, index) == ":" && index > 0 && is_code(index + 1) && is_separator()
}

/// COLOUR, CENTRE and `MID$` are full spellings already, and stay.
fn spelt_out(dialect: &Dialect, keyword: &str, written: &str, is_function: bool) -> String {
    let is_full = is_keyword(written)
        && written.len() >= keyword.len()
        && (written.trim_end_matches('$').bytes())
            .all(|it| it.is_ascii_uppercase() || it.is_ascii_digit());
    let with_dollar = format!("{keyword}$");
    match dialect.keywords.get(&with_dollar) {
        // `Pal1,` has no long form.
        _ if is_full || keyword == "PALETTE1" => written.to_owned(),
        Some(same) if is_function && same == keyword => with_dollar,
        _ => keyword.to_owned(),
    }
}

/// Whether a space goes before the token at `index`. `row` is what has been written up to it.
fn is_spaced(
    tokens: &[Spanned],
    places: &[Place],
    index: usize,
    row: &str,
    was_spaced: bool,
) -> bool {
    let (before, word) = (word_at(tokens, index - 1), word_at(tokens, index));
    let (previous, place) = (places[index - 1], places[index]);
    let after_name = matches!(tokens[index - 1].token, Token::Name(..));
    let after_form_keyword = previous.is_particle && is_keyword(before);
    let is_in_note = |back: usize| word_at(tokens, index.wrapping_sub(back)) == "NOTE";
    match (before, word) {
        _ if tokens[index].token == Token::Comment => true,
        // `NOTE C#4`
        _ if is_in_note(2) && before.len() == 1 && is_keyword(before) => was_spaced,
        ("#", _) if is_in_note(3) => was_spaced,
        // `# "text"` and `# [x]` would become other tokens.
        ("#", "[") => true,
        ("#", _) => matches!(tokens[index].token, Token::String(_) | Token::Buffer(_)),
        // `LOCATE ,5` leaves a value out.
        (_, "," | ";") => after_form_keyword && !place.after_operand && was_spaced,
        (_, ")" | "]" | "}" | ":" | "." | "$") | ("(" | "[" | "{" | "@" | ".", _) => false,
        ("-" | "+", _) => previous.after_operand || previous.is_particle,
        ("$", "(") => false,
        (_, "(") if after_form_keyword => match previous.role {
            Some(Role::Value) => false,
            // `BITMAP ENABLE(16)` and `LINE (1, 2) - (3, 4)` are both usual.
            _ => !place.is_particle || was_spaced && !row.ends_with('$'),
        },
        (_, "(") => !after_name,
        ("PROC" | "PROCEDURE" | "ENDPROC", "[") => false,
        (_, "[") => !after_name || place.is_particle,
        _ => true,
    }
}

/// One for each token of the line.
fn places(line: &Line) -> Vec<Place> {
    let mut places = vec![Place::default(); line.tokens.len()];
    let mut roles = Vec::new();
    let (mut after_operand, mut in_table) = (false, false);
    let mut statements = line.statements.iter().peekable();
    for &Spanned { token, span } in &line.classified {
        let is_mark = span.start == span.end;
        if !is_mark
            && statements
                .next_if(|it| it.span.start <= span.start)
                .is_some()
        {
            (after_operand, in_table) = (false, token == Token::Word("DATA"));
        }
        match token {
            Token::Open(role, _) => roles.push(role),
            Token::Close => drop(roles.pop()),
            Token::Word("{") => in_table = true,
            _ => {}
        }
        if let Ok(index) = (line.tokens).binary_search_by_key(&span.start, |it| it.span.start)
            && !is_mark
        {
            places[index] = Place {
                after_operand,
                is_particle: matches!(token, Token::Particle(_)),
                role: roles.last().copied(),
                in_table,
            };
        }
        after_operand = match token {
            Token::Word(word) => matches!(word, ")" | "]" | "}"),
            Token::Open(..) | Token::Particle(_) | Token::Argument => false,
            Token::Cast(_) | Token::Guard(_) => false,
            _ => true,
        };
    }
    places
}
