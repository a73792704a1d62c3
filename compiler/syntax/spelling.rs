//! Explains a syntax mistake that is really a slip in one word or character.

use super::ast::{Statement, StatementKind};
use super::explain::Broken;
use super::token::{Flaw, Spanned, Token, is_keyword};
use crate::source::{Diagnostic, Fix, SourceMap, Span, closest};

/// How many words before the place where parsing stopped can be to blame.
const WORDS_SUSPECTED: usize = 4;

/// Finds a word near the mistake that is in the wrong case, or is nearly a keyword.
pub fn misspelt(broken: &Broken) -> Option<Diagnostic> {
    let words = words(broken);
    let reached = words.partition_point(|word| word.first <= broken.stop);
    let suspects = &words[reached.saturating_sub(WORDS_SUSPECTED)..reached];
    let capitalised = suspects.iter().find_map(|word| capitalised(broken, word));
    capitalised.or_else(|| {
        suspects
            .iter()
            .find_map(|word| lower_case_keyword(broken, word))
    })
}

/// Letters and digits with no space between: one word to its writer, though perhaps several tokens.
struct Word {
    first: usize,
    last: usize,
    span: Span,
}

fn words(broken: &Broken) -> Vec<Word> {
    let mut words: Vec<Word> = Vec::new();
    for (index, spanned) in broken.tokens.iter().enumerate() {
        let span = spanned.span;
        let is_letters = match spanned.token {
            Token::Word(word) => is_keyword(word),
            Token::Name(..) | Token::Invalid(Flaw::UnknownWord) => true,
            _ => false,
        };
        let joins = is_letters || matches!(spanned.token, Token::Integer(_));
        match words.last_mut() {
            Some(word) if joins && word.span.end == span.start => {
                (word.last, word.span) = (index, word.span.to(span));
            }
            _ if is_letters => words.push(Word {
                first: index,
                last: index,
                span,
            }),
            _ => {}
        }
    }
    words
}

/// A word that starts with a capital and is not one keyword.
fn capitalised(broken: &Broken, word: &Word) -> Option<Diagnostic> {
    let keywords = &broken.dialect.keywords;
    let text = broken.sources.snippet(word.span);
    let pieces = &broken.tokens[word.first..=word.last];
    let is_assigned = broken.word(word.last + 1) == "="
        && (broken.starts_statement(word.first)
            || matches!(broken.word(word.first - 1), "FOR" | "LET" | "CONST"));
    if !is_keyword(text) {
        return None;
    }
    if keywords.get(text).is_some() {
        let is_stop = word.first == broken.stop;
        let is_declared = is_stop
            && matches!(
                broken.word(word.first.wrapping_sub(1)),
                "DIM" | "PROCEDURE" | "GOTO" | "GOSUB" | "NEXT" | "CALL"
            );
        let error = Diagnostic::error(
            word.span,
            format!("`{text}` is a keyword, so it cannot be a name"),
        );
        let is_letter =
            text.trim_end_matches(['$', '%', '#', '!']).len() == 1 && word.last + 1 >= broken.stop;
        return (is_assigned || is_declared || is_letter).then(|| as_name(error, text));
    }
    let upper = text.to_ascii_uppercase();
    let error = Diagnostic::error(word.span, format!("`{text}` is not a keyword"));
    if keywords.get(&upper).is_some() && !is_assigned {
        return Some(as_keyword(error, text));
    }
    // Crunched code such as `FORi` or `1TO9` is made of whole keywords, names and numbers.
    let is_crunched = pieces.iter().all(|piece| match piece.token {
        Token::Word(keyword) => {
            keyword.len() > 1 && broken.sources.snippet(piece.span).starts_with(keyword)
        }
        Token::Name(name, _) => !name.starts_with('_'),
        Token::Invalid(_) => false,
        _ => true,
    });
    let is_stop = (word.first..=word.last).contains(&broken.stop);
    let has_name = pieces
        .iter()
        .any(|piece| !matches!(piece.token, Token::Word(_)));
    let is_packed = broken
        .tokens
        .get(word.last + 1)
        .is_some_and(|next| next.span.start == word.span.end);
    if (is_crunched && (has_name || !is_stop)) || (is_packed && broken.stop > word.last + 1) {
        return None;
    }
    let begins = broken.starts_statement(word.first);
    let candidates = keywords.all().filter(|keyword| match begins {
        true => broken.begins_statements(keyword),
        false => !is_stop || broken.could_take(keyword),
    });
    Some(match closest(&upper, candidates).filter(|_| !is_assigned) {
        Some(meant) if text == upper || begins => {
            (error.help(format!("did you mean `{meant}`?"))).rewrite(text, meant)
        }
        _ if begins
            && !is_assigned
            && !matches!(broken.word(word.last + 1), "(" | "[")
            && word.last + 1 < broken.tokens.len() =>
        {
            error
        }
        _ => as_name(error, text),
    })
}

/// Whether `accidental_short_form` applies to a statement that parses.
pub fn may_hide_a_name(statement: &Statement) -> bool {
    matches!(
        statement.kind,
        StatementKind::Command(_) | StatementKind::Data { .. }
    )
}

/// `Paper = 1` is the short form `Pa` and the comparison `per = 1`, which is seldom meant.
pub fn accidental_short_form(sources: &SourceMap, tokens: &[Spanned]) -> Option<Diagnostic> {
    let [
        Spanned {
            token: Token::Word(keyword),
            span: first,
        },
        Spanned {
            token: Token::Name(name, _),
            span: second,
        },
        equals,
        ..,
    ] = tokens
    else {
        return None;
    };
    let span = first.to(*second);
    let text = sources.snippet(span);
    let is_joined = first.end == second.start && is_keyword(text) && !text.starts_with(keyword);
    (is_joined && equals.token == Token::Word("=")).then(|| {
        let short = sources.snippet(*first);
        let warning = Diagnostic::warning(span, format!("`{text}` is read as `{keyword} {name}`"))
            .note(format!("`{short}` is the short form of {keyword}"));
        as_name(warning, text)
    })
}

fn as_name(diagnostic: Diagnostic, text: &str) -> Diagnostic {
    let name = name_for(text);
    (diagnostic.help(format!("names start in lower case: write `{name}`"))).rewrite(text, &name)
}

fn as_keyword(diagnostic: Diagnostic, text: &str) -> Diagnostic {
    let upper = text.to_ascii_uppercase();
    (diagnostic.help(format!("keywords are upper case: write `{upper}`"))).rewrite(text, &upper)
}

fn name_for(text: &str) -> String {
    if text.contains(|letter: char| letter.is_ascii_lowercase()) {
        text[..1].to_ascii_lowercase() + &text[1..]
    } else {
        text.to_ascii_lowercase()
    }
}

/// A name where parsing stopped, or that begins the statement, which is a keyword in lower case.
fn lower_case_keyword(broken: &Broken, word: &Word) -> Option<Diagnostic> {
    let Token::Name(name, _) = broken.tokens[word.first].token else {
        return None;
    };
    let upper = name.to_ascii_uppercase();
    let keyword = broken
        .dialect
        .keywords
        .get(&upper)
        .filter(|_| name.len() > 1);
    let begins = broken.starts_statement(word.first) && broken.word(word.last + 1) != "=";
    let error = Diagnostic::error(word.span, format!("`{name}` is a name here, not a keyword"));
    if keyword.is_some_and(|keyword| {
        word.first == broken.stop
            || (begins && (keyword == "REM" || broken.begins_statements(keyword)))
    }) {
        return Some(as_keyword(error, name));
    }
    let (before, absorbed) = name.split_at(name.find(|letter: char| letter.is_ascii_uppercase())?);
    let is_joining_word = ["THEN", "TO", "STEP", "GOTO", "AND", "OR"]
        .iter()
        .any(|keyword| absorbed.starts_with(keyword));
    let error = Diagnostic::error(word.span, format!("`{name}` is read as one name"));
    is_joining_word.then(|| {
        (error.help(format!("put a space after `{before}`")))
            .rewrite(name, &format!("{before} {absorbed}"))
    })
}

/// What to write for the character at `at`, and for those that belong with it.
fn plain_for_stray(sources: &SourceMap, at: Span) -> Option<Fix> {
    const QUOTES: [char; 6] = ['“', '”', '„', '«', '»', '"'];
    const PLAIN: [(&[&str], &str); 7] = [
        (&["‘", "’", "´", "`"], "'"),
        (&["–", "—", "−"], "-"),
        (&["×"], "*"),
        (&["!="], "<>"),
        (&["&&"], "AND"),
        (&["||", "|"], "OR"),
        (&["%"], "MOD"),
    ];
    let start = at.start as usize;
    let rest = sources.text(at.file).get(start..)?.lines().next()?;
    let (old, new) = match rest.strip_prefix(QUOTES) {
        Some(inside) => {
            let (text, after) = inside.split_once(QUOTES)?;
            (&rest[..rest.len() - after.len()], format!("\"{text}\""))
        }
        None => PLAIN.iter().find_map(|(strays, plain)| {
            let stray = strays.iter().find(|stray| rest.starts_with(**stray))?;
            Some((*stray, (*plain).to_owned()))
        })?,
    };
    Some(Fix::replace(
        Span::new(at.file, start..start + old.len()),
        old,
        new,
    ))
}

pub fn stray_character(sources: &SourceMap, at: Span) -> Diagnostic {
    let character = sources
        .text(at.file)
        .get(at.start as usize..)
        .and_then(|rest| rest.chars().next());
    let character = character.unwrap_or_default();
    let code = format!("U+{:04X}", u32::from(character));
    let shown = match character {
        '!'..='~' => format!("`{character}`"),
        _ if character.escape_debug().len() > 1 || character.is_whitespace() => {
            format!("the invisible character {code}")
        }
        _ => format!("`{character}` ({code})"),
    };
    let error = Diagnostic::error(at, format!("{shown} has no meaning here"))
        .fix(plain_for_stray(sources, at));
    match character {
        '“' | '”' | '„' | '«' | '»' => {
            error.help("a string is written between plain quotes, \"like this\"")
        }
        '‘' | '’' | '´' | '`' => {
            error.help("a comment starts with a plain apostrophe (') or REM")
        }
        '–' | '—' | '−' => error.help("write a plain minus sign (-)"),
        '×' => error.help("multiply with `*`"),
        '!' => error.help("write `<>` for \"not equal\", and NOT for \"not\""),
        '&' => error.help("write AND, or `+` to join strings"),
        '|' => error.help("write OR"),
        '%' => error.help("write MOD for a remainder"),
        '\0' => error.note("this may not be a text file"),
        _ if character.is_alphabetic() => {
            error.note("names are made of the letters a to z, digits and `_`")
        }
        _ => error,
    }
}
