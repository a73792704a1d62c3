//! Finds the forms that a keyword belongs to, with their summaries.

use rustc_hash::FxHashSet;

use super::{Class, Completion};
use crate::library::{DIALECT, FORMS, Handler};
use crate::syntax::{self, Role};

/// A form as users see it, and what it does.
pub type Described = (String, String);

const REFUSED: &str = "Part of ugBASIC, but not supported by ugb64.";

/// The forms that have all the keywords of a phrase.
pub fn of_phrase(role: Role, keywords: &[&'static str]) -> Vec<Described> {
    let forms = keywords
        .first()
        .map(|first| DIALECT.forms_beginning(role, first));
    let (supported, refused): (Vec<_>, Vec<_>) = (forms.unwrap_or_default().iter().copied())
        .filter(|form| DIALECT.can_spell(*form, keywords))
        .partition(|form| is_supported(*form));
    let shown = if supported.is_empty() {
        refused
    } else {
        supported
    };
    shown.into_iter().map(describe).collect()
}

/// The forms of the grammar that have this keyword, or else those of the library that it begins.
pub fn of_keyword(keyword: &'static str) -> Vec<Described> {
    let core: Vec<_> = syntax::core_forms(keyword)
        .map(|(usage, summary)| (usage.into(), summary.into()))
        .collect();
    if !core.is_empty() {
        return core;
    }
    [Role::Statement, Role::Value]
        .map(|role| of_phrase(role, &[keyword]))
        .concat()
}

/// Every keyword but those that only refused forms have.
pub fn completions() -> impl Iterator<Item = Completion> {
    let (supported, refused): (Vec<_>, Vec<_>) =
        (0..FORMS.len()).partition(|form| is_supported(*form));
    let words = |forms: Vec<usize>| -> FxHashSet<_> {
        forms
            .into_iter()
            .flat_map(|form| DIALECT.words(form))
            .collect()
    };
    let (supported, refused) = (words(supported), words(refused));
    DIALECT.keywords().into_iter().filter_map(move |keyword| {
        let (detail, summary) = of_keyword(keyword)
            .into_iter()
            .find(|(_, summary)| summary != REFUSED)
            .unwrap_or_default();
        let is_value = DIALECT.forms_beginning(Role::Statement, keyword).is_empty()
            && !DIALECT.forms_beginning(Role::Value, keyword).is_empty();
        let is_useful =
            !detail.is_empty() || supported.contains(keyword) || !refused.contains(keyword);
        is_useful.then(|| Completion {
            text: keyword.into(),
            class: if is_value {
                Class::Function
            } else {
                Class::Keyword
            },
            detail,
            summary,
        })
    })
}

pub fn is_supported(form: usize) -> bool {
    !matches!(FORMS[form].handler, Handler::Unsupported)
}

/// What a form does, and how it stands to ugBASIC.
pub fn summary(form: usize) -> String {
    match FORMS[form] {
        _ if !is_supported(form) => REFUSED.into(),
        form if form.is_extension => format!("Extension. {}", form.summary),
        form => form.summary.into(),
    }
}

fn describe(form: usize) -> Described {
    (DIALECT.usage(form), summary(form))
}
