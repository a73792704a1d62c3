//! The signature table, compiled into one automaton that follows all forms at once.

use rustc_hash::{FxHashMap, FxHashSet};

use super::keywords::Keywords;
use super::signature::{self, Pattern, SlotKind};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Role {
    Statement,
    /// A function or a named value.
    Value,
}

/// Everything that the parser knows about the library.
#[derive(Debug)]
pub struct Dialect {
    pub(super) keywords: Keywords,
    forms: Vec<Form>,
    states: Vec<State>,
    /// The forms that can begin with each keyword, in table order.
    beginnings: FxHashMap<(Role, &'static str), Vec<usize>>,
}

#[derive(Debug)]
struct Form {
    pattern: Pattern,
    start: usize,
}

/// What a form takes or records at one point.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Step {
    Word(&'static str),
    Slot(&'static str, SlotKind),
    OpenGroup(&'static str),
    CloseGroup,
    Finish,
}

#[derive(Debug)]
enum State {
    Step(Step, usize),
    /// Either way; the first is preferred.
    Fork(usize, usize),
}

impl Dialect {
    /// # Panics
    /// If a signature is malformed, which no program can cause.
    pub fn new(signatures: impl IntoIterator<Item = &'static str>) -> Self {
        let mut dialect = Self {
            keywords: Keywords::core(),
            forms: Vec::new(),
            states: Vec::new(),
            beginnings: FxHashMap::default(),
        };
        for signature in signatures {
            let (role, notation) = match signature.strip_prefix('=') {
                Some(notation) => (Role::Value, notation),
                None => (Role::Statement, signature),
            };
            match signature::read(notation, &mut dialect.keywords) {
                Ok(pattern) => dialect.add(role, pattern),
                Err(rest) => panic!("the signature `{signature}` is malformed at `{rest}`"),
            }
        }
        dialect
    }

    /// A form as it is shown to users.
    pub fn usage(&self, form: usize) -> String {
        self.forms[form].pattern.to_string()
    }

    /// The keywords and marks of a form, in the order in which it lists them.
    pub fn words(&self, form: usize) -> Vec<&'static str> {
        let mut words = Vec::new();
        self.forms[form].pattern.collect_words(&mut words);
        words
    }

    /// Whether one use of a form can have all these words in this order, with others between.
    pub fn can_spell(&self, form: usize, words: &[&str]) -> bool {
        self.forms[form].pattern.spell(words).is_empty()
    }

    /// The keyword that has this spelling.
    #[cfg(test)]
    pub fn keyword(&self, spelling: &str) -> Option<&'static str> {
        self.keywords.get(spelling)
    }

    #[cfg(test)]
    pub fn spellings(&self) -> impl Iterator<Item = (&'static str, &'static str)> {
        self.keywords.spellings()
    }

    /// Every keyword in its full spelling, in alphabetical order.
    pub fn keywords(&self) -> Vec<&'static str> {
        let mut keywords: Vec<_> = self.keywords.all().collect();
        keywords.sort_unstable();
        keywords
    }

    #[cfg(test)]
    pub fn pattern(&self, form: usize) -> &Pattern {
        &self.forms[form].pattern
    }

    pub fn forms_beginning(&self, role: Role, keyword: &'static str) -> &[usize] {
        self.beginnings
            .get(&(role, keyword))
            .map_or(&[], Vec::as_slice)
    }

    fn add(&mut self, role: Role, pattern: Pattern) {
        let form = self.forms.len();
        let finish = self.push(State::Step(Step::Finish, 0));
        let start = self.compile(&pattern, finish);
        self.forms.push(Form { pattern, start });
        let first_words: Vec<_> = Cursor::over(self, &[form]).words().collect();
        for word in first_words {
            let forms = self.beginnings.entry((role, word)).or_default();
            if forms.last() != Some(&form) {
                forms.push(form);
            }
        }
    }

    fn push(&mut self, state: State) -> usize {
        self.states.push(state);
        self.states.len() - 1
    }

    /// Adds the states that match `pattern` and go on to `next`, and gives the first.
    fn compile(&mut self, pattern: &Pattern, next: usize) -> usize {
        match pattern {
            Pattern::Word(word) => self.push(State::Step(Step::Word(word), next)),
            Pattern::Slot(name, kind) => self.push(State::Step(Step::Slot(name, *kind), next)),
            Pattern::Sequence(elements) => {
                let backwards = elements.iter().rev();
                backwards.fold(next, |next, element| self.compile(element, next))
            }
            Pattern::Choice(alternatives) => {
                let starts: Vec<_> = alternatives
                    .iter()
                    .map(|one| self.compile(one, next))
                    .collect();
                let backwards = starts.into_iter().rev();
                let first = backwards.reduce(|later, one| self.push(State::Fork(one, later)));
                first.unwrap_or(next)
            }
            Pattern::Optional(inner) => {
                let present = self.compile(inner, next);
                self.push(State::Fork(present, next))
            }
            Pattern::Repeat(inner, separator) => {
                let fork = self.push(State::Fork(next, next));
                let start = self.compile(inner, fork);
                let again =
                    separator.map_or(start, |mark| self.compile(&Pattern::Word(mark), start));
                self.states[fork] = State::Fork(again, next);
                start
            }
            Pattern::Group(name, inner) => {
                let close = self.push(State::Step(Step::CloseGroup, next));
                let start = self.compile(inner, close);
                self.push(State::Step(Step::OpenGroup(name), start))
            }
        }
    }
}

/// Every way in which what has been read so far can go on, best first.
pub struct Cursor<'d> {
    dialect: &'d Dialect,
    paths: Vec<Path>,
    /// The steps that the paths took, each with the position here of the one before it.
    history: Vec<(Step, Option<usize>)>,
}

#[derive(Clone, Copy)]
struct Path {
    form: usize,
    waiting_at: Step,
    then: usize,
    last_taken: Option<usize>,
}

impl<'d> Cursor<'d> {
    /// A cursor before the first word of all the forms that begin with `keyword`.
    pub fn new(dialect: &'d Dialect, role: Role, keyword: &'static str) -> Self {
        Self::over(dialect, dialect.forms_beginning(role, keyword))
    }

    fn over(dialect: &'d Dialect, forms: &[usize]) -> Self {
        let mut cursor = Self {
            dialect,
            paths: Vec::new(),
            history: Vec::new(),
        };
        let mut seen = FxHashSet::default();
        for &form in forms {
            cursor.follow(form, dialect.forms[form].start, None, &mut seen);
        }
        cursor
    }

    pub fn expected(&self) -> impl Iterator<Item = Step> {
        self.paths.iter().map(|path| path.waiting_at)
    }

    /// The keywords and marks that can come next.
    pub fn words(&self) -> impl Iterator<Item = &'static str> {
        self.expected().filter_map(|step| match step {
            Step::Word(word) => Some(word),
            _ => None,
        })
    }

    pub fn expects_slot(&self, fits: impl Fn(SlotKind) -> bool) -> bool {
        self.expected()
            .any(|step| matches!(step, Step::Slot(_, kind) if fits(kind)))
    }

    pub fn can_finish(&self) -> bool {
        self.expected().any(|step| step == Step::Finish)
    }

    /// The forms that are still possible.
    pub fn forms(&self) -> Vec<usize> {
        let mut forms: Vec<_> = self.paths.iter().map(|path| path.form).collect();
        forms.dedup();
        forms
    }

    /// Each form that is still possible, with the slot that it took last or else the one that is due.
    pub fn slots(&self, last: bool) -> Vec<(usize, Option<&'static str>)> {
        let name = |step| match step {
            Step::Slot(name, _) => Some(name),
            _ => None,
        };
        let slot = |path: &Path| match last {
            true => std::iter::successors(path.last_taken, |at| self.history[*at].1)
                .find_map(|at| name(self.history[at].0)),
            false => name(path.waiting_at),
        };
        let forms = self.paths.chunk_by(|one, other| one.form == other.form);
        forms
            .map(|paths| (paths[0].form, paths.iter().find_map(slot)))
            .collect()
    }

    pub fn take_word(&mut self, word: &str) -> bool {
        self.take(|step| matches!(step, Step::Word(expected) if expected == word))
    }

    pub fn take_slot(&mut self, fits: impl Fn(SlotKind) -> bool) -> bool {
        self.take(|step| matches!(step, Step::Slot(_, kind) if fits(kind)))
    }

    /// The best form that ends here, and the steps that it took.
    pub fn finish(&self) -> Option<(usize, Vec<Step>)> {
        let path = self
            .paths
            .iter()
            .find(|path| path.waiting_at == Step::Finish)?;
        let backwards = std::iter::successors(path.last_taken, |at| self.history[*at].1);
        let mut steps: Vec<_> = backwards.map(|at| self.history[at].0).collect();
        steps.reverse();
        Some((path.form, steps))
    }

    /// Keeps only the paths whose next step fits. If there is none, nothing changes.
    fn take(&mut self, fits: impl Fn(Step) -> bool) -> bool {
        if !self.expected().any(&fits) {
            return false;
        }
        let mut seen = FxHashSet::default();
        for path in std::mem::take(&mut self.paths) {
            if fits(path.waiting_at) {
                let taken = self.record(path.waiting_at, path.last_taken);
                self.follow(path.form, path.then, taken, &mut seen);
            }
        }
        true
    }

    fn record(&mut self, step: Step, before: Option<usize>) -> Option<usize> {
        self.history.push((step, before));
        Some(self.history.len() - 1)
    }

    fn follow(
        &mut self,
        form: usize,
        state: usize,
        last_taken: Option<usize>,
        seen: &mut FxHashSet<usize>,
    ) {
        if !seen.insert(state) {
            return;
        }
        match self.dialect.states[state] {
            State::Fork(first, second) => {
                self.follow(form, first, last_taken, seen);
                self.follow(form, second, last_taken, seen);
            }
            State::Step(step @ (Step::OpenGroup(_) | Step::CloseGroup), then) => {
                let taken = self.record(step, last_taken);
                self.follow(form, then, taken, seen);
            }
            State::Step(waiting_at, then) => self.paths.push(Path {
                form,
                waiting_at,
                then,
                last_taken,
            }),
        }
    }
}
