//! Explains a syntax mistake that would be right in another language.

use super::explain::Broken;
use crate::source::Diagnostic;

/// What people write, and what to write here.
const HABITS: &[(&[&str], &str)] = &[
    (
        &["SUB"],
        "define a procedure with PROCEDURE name ... END PROC",
    ),
    (
        &["END SUB", "END FUNCTION"],
        "a PROCEDURE ends with END PROC, and a FUNCTION is one line",
    ),
    (&["DEF"], "define a function with FUNCTION name[x] = value"),
    (&["END FOR", "ENDFOR"], "a FOR loop ends with NEXT"),
    (&["END WHILE", "ENDWHILE"], "a WHILE loop ends with WEND"),
    (
        &["DO WHILE"],
        "write WHILE condition ... WEND, or DO ... LOOP WHILE condition",
    ),
    (&["DO UNTIL"], "write REPEAT ... UNTIL condition"),
    (
        &["BREAK", "EXIT FOR", "EXIT DO", "EXIT WHILE"],
        "EXIT by itself leaves any loop",
    ),
    (&["ELIF", "ELSIF"], "write ELSEIF"),
    (
        &["+=", "-="],
        "write `x = x + 1` in full, or use ADD, INC or DEC",
    ),
    (&["=>"], "write `>=`"),
    (&["=<"], "write `<=`"),
    (&["<<"], "shift left with `** 2`, `** 4` and so on"),
    (&[">>"], "shift right with `\\ 2`, `\\ 4` and so on"),
    (
        &["//", "/*"],
        "a comment starts with an apostrophe (') or REM",
    ),
];

/// The habits for which other words can simply be put.
const REPLACEMENTS: &[(&[&str], &str)] = &[
    (&["END SUB"], "END PROC"),
    (&["END FOR", "ENDFOR"], "NEXT"),
    (&["END WHILE", "ENDWHILE"], "WEND"),
    (&["BREAK", "EXIT FOR", "EXIT DO", "EXIT WHILE"], "EXIT"),
    (&["ELIF", "ELSIF"], "ELSEIF"),
    (&["=>"], ">="),
    (&["=<"], "<="),
    (&["//"], "'"),
];

/// Finds a habit that starts the statement, or in which parsing stopped.
pub fn foreign(broken: &Broken) -> Option<Diagnostic> {
    let starts = [0, broken.stop.saturating_sub(1), broken.stop];
    let mut starts = starts.iter().filter_map(|index| broken.tokens.get(*index));
    starts.find_map(|first| {
        let rest = &broken.sources.text(first.span.file)[first.span.start as usize..];
        let is_written = |habit: &&&str| {
            let is_letter = |next: char| next.is_ascii_alphanumeric();
            rest.strip_prefix(**habit)
                .is_some_and(|after| !(habit.ends_with(is_letter) && after.starts_with(is_letter)))
        };
        let (habit, advice) = HABITS
            .iter()
            .find_map(|(habits, advice)| Some((habits.iter().find(is_written)?, advice)))?;
        let mut span = first.span;
        span.end = span.start + habit.len() as u32;
        let error = Diagnostic::error(span, format!("ugBASIC has no `{habit}`")).help(advice);
        Some(
            match REPLACEMENTS
                .iter()
                .find(|(habits, _)| habits.contains(habit))
            {
                Some((_, new)) => error.rewrite(habit, new),
                None => error,
            },
        )
    })
}
