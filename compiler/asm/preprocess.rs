//! Conditions, repeats and macros: all that decides which lines are assembled.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::lexer::Token::{self, Directive, Name, Sign};
use super::lexer::{arguments, tokenise};
use super::reader::Reader;
use super::{Line, Problem};

const DEEPEST: usize = 32;
/// Enough to fill memory several times over.
const MOST_EXPANDED_TOKENS: usize = 2_000_000;

type Tokens<'a> = Vec<Token<'a>>;

#[derive(Default)]
pub(super) struct Preprocessor<'a> {
    conditions: Vec<Condition>,
    recording: Option<Recording<'a>>,
    macros: FxHashMap<&'a str, Rc<Block<'a>>>,
    defines: FxHashMap<&'a str, Tokens<'a>>,
    expansions: u32,
    expanded_tokens: usize,
    depth: usize,
}

struct Condition {
    line: usize,
    is_active: bool,
    /// No later branch can be taken.
    is_settled: bool,
}

#[derive(Default)]
struct Block<'a> {
    parameters: Vec<&'a str>,
    lines: Vec<Recorded<'a>>,
}

/// A block may open and close in different statements, with compiled code between them.
enum Recorded<'a> {
    Text(Tokens<'a>),
    Typed(&'a Line),
}

/// A block whose end has not been reached.
struct Recording<'a> {
    line: usize,
    purpose: Purpose<'a>,
    block: Block<'a>,
    inner_repeats: usize,
}

#[derive(Clone, Copy)]
enum Purpose<'a> {
    Macro(&'a str),
    Repeat(i64),
}

/// The directive that a line starts with, in lower case, and the rest.
fn split_directive<'t, 'a>(tokens: &'t [Token<'a>]) -> (String, &'t [Token<'a>]) {
    match tokens {
        [Directive(name), rest @ ..] => (name.to_ascii_lowercase(), rest),
        _ => (String::new(), tokens),
    }
}

fn names_in<'a>(tokens: &[Token<'a>]) -> Result<Vec<&'a str>, Problem> {
    let names = arguments(tokens).into_iter().map(|part| match part {
        [Name(name)] => Ok(*name),
        _ => Err("a list of names is needed here".into()),
    });
    names.collect()
}

impl<'a> Preprocessor<'a> {
    fn is_active(&self) -> bool {
        self.conditions.last().is_none_or(|inner| inner.is_active)
    }

    fn spend(&mut self, tokens: usize) -> Result<(), Problem> {
        self.expanded_tokens += tokens;
        if self.expanded_tokens > MOST_EXPANDED_TOKENS {
            return Err("macros and repeats expand to too much text".into());
        }
        Ok(())
    }

    /// Replaces names by what `meanings` has for them.
    fn substitute(
        &mut self,
        line: &[Token<'a>],
        meanings: &FxHashMap<&'a str, Tokens<'a>>,
    ) -> Result<Tokens<'a>, Problem> {
        let mut result = Vec::with_capacity(line.len());
        for token in line {
            let meaning = match token {
                Name(name) => meanings.get(name).map(Vec::as_slice),
                _ => None,
            };
            let meaning = meaning.unwrap_or(std::slice::from_ref(token));
            self.spend(meaning.len() + 1)?;
            result.extend(meaning);
        }
        Ok(result)
    }
}

impl<'a> Reader<'a> {
    pub(super) fn source_line(&mut self, line: &'a Line) -> Result<(), Problem> {
        let Line::Text(text) = line else {
            if let Some(open) = &mut self.preprocessor.recording {
                open.block.lines.push(Recorded::Typed(line));
            } else if self.preprocessor.is_active() {
                self.typed_line(line)?;
            }
            return Ok(());
        };
        let mut tokens = match tokenise(text) {
            Err(_) if !self.preprocessor.is_active() => return Ok(()),
            tokens => tokens?,
        };
        if !self.preprocessor.defines.is_empty() {
            let defines = std::mem::take(&mut self.preprocessor.defines);
            let substituted = self.preprocessor.substitute(&tokens, &defines);
            self.preprocessor.defines = defines;
            tokens = substituted?;
        }
        self.preprocess(&tokens)
    }

    /// At the end of a section: the line of a block that is still open, and what it lacks.
    pub(super) fn close_blocks(&mut self) -> Option<(usize, Problem)> {
        let conditions = std::mem::take(&mut self.preprocessor.conditions);
        let mut in_scope = false;
        while self.object.symbols.close_scope() {
            in_scope = true;
        }
        let (line, end) = match (self.preprocessor.recording.take(), conditions.last()) {
            (Some(open), _) => match open.purpose {
                Purpose::Macro(_) => (open.line, "`.endmacro`"),
                Purpose::Repeat(_) => (open.line, "`.endrepeat`"),
            },
            (None, Some(open)) => (open.line, "`.endif`"),
            (None, None) if in_scope => (0, "`.endproc` or `.endscope`"),
            (None, None) => return None,
        };
        Some((line, format!("{end} is missing")))
    }

    fn preprocess(&mut self, tokens: &[Token<'a>]) -> Result<(), Problem> {
        if let Some(recording) = self.preprocessor.recording.take() {
            return self.record(recording, tokens);
        }
        let is_active = self.preprocessor.is_active();
        let tokens = if is_active {
            self.labels(tokens)?
        } else {
            tokens
        };
        let (directive, rest) = split_directive(tokens);
        match (directive.as_str(), rest) {
            ("if" | "ifdef" | "ifndef" | "ifblank" | "ifnblank", _) => {
                self.preprocessor.conditions.push(Condition {
                    line: self.line,
                    is_active: false,
                    is_settled: !is_active,
                });
                self.branch(&directive, rest)
            }
            ("elseif" | "else", _) => self.branch(&directive, rest),
            ("endif", _) => match self.preprocessor.conditions.pop() {
                Some(_) => Ok(()),
                None => Err("`.endif` has no `.if`".into()),
            },
            _ if !is_active => Ok(()),
            ("macro" | "mac", [Name(name), parameters @ ..]) => {
                self.start_recording(Purpose::Macro(name), parameters)
            }
            ("repeat", [count @ .., Sign(","), counter]) => {
                let count = self.constant(count)?;
                self.start_recording(Purpose::Repeat(count), &[*counter])
            }
            ("repeat", count) => {
                let count = self.constant(count)?;
                self.start_recording(Purpose::Repeat(count), &[])
            }
            ("endmacro" | "endmac" | "endrepeat" | "endrep", _) => {
                Err(format!("`.{directive}` has nothing to close"))
            }
            ("define", [Name(name), meaning @ ..]) => {
                self.preprocessor.defines.insert(name, meaning.to_vec());
                Ok(())
            }
            ("", [Name(name), given @ ..]) if self.preprocessor.macros.contains_key(name) => {
                let block = Rc::clone(&self.preprocessor.macros[name]);
                self.expand(&block, &arguments(given))
            }
            _ => self.statement(tokens),
        }
    }

    fn branch(&mut self, directive: &str, rest: &[Token<'a>]) -> Result<(), Problem> {
        let open = self.preprocessor.conditions.last();
        let open = open.ok_or_else(|| format!("`.{directive}` has no `.if`"))?;
        let is_taken = !open.is_settled && self.holds(directive, rest)?;
        if let Some(open) = self.preprocessor.conditions.last_mut() {
            open.is_active = is_taken;
            open.is_settled |= is_taken;
        }
        Ok(())
    }

    fn holds(&mut self, directive: &str, rest: &[Token<'a>]) -> Result<bool, Problem> {
        let symbols = &mut self.object.symbols;
        Ok(match (directive, rest) {
            ("else", _) => true,
            ("ifblank", _) => rest.is_empty(),
            ("ifnblank", _) => !rest.is_empty(),
            ("ifdef" | "ifndef", _) => {
                let id = rest.first().and_then(|name| symbols.refer(*name));
                let id = id.ok_or("a name is needed here")?;
                symbols.definition(id).is_some() == (directive == "ifdef")
            }
            _ => self.constant(rest)? != 0,
        })
    }

    fn start_recording(
        &mut self,
        purpose: Purpose<'a>,
        parameters: &[Token<'a>],
    ) -> Result<(), Problem> {
        self.preprocessor.recording = Some(Recording {
            line: self.line,
            purpose,
            block: Block {
                parameters: names_in(parameters)?,
                lines: Vec::new(),
            },
            inner_repeats: 0,
        });
        Ok(())
    }

    fn record(&mut self, mut open: Recording<'a>, tokens: &[Token<'a>]) -> Result<(), Problem> {
        let unlabelled = match tokens {
            [_, Sign(":"), rest @ ..] => rest,
            _ => tokens,
        };
        match (split_directive(unlabelled).0.as_str(), open.purpose) {
            ("endmacro" | "endmac", Purpose::Macro(name)) => {
                self.preprocessor.macros.insert(name, Rc::new(open.block));
                return Ok(());
            }
            ("endrepeat" | "endrep", Purpose::Repeat(count)) if open.inner_repeats == 0 => {
                return (0..count).try_for_each(|pass| {
                    let counter = [Token::Number(pass)];
                    self.expand(&open.block, &[&counter[..]][..open.block.parameters.len()])
                });
            }
            ("endrepeat" | "endrep", Purpose::Repeat(_)) => open.inner_repeats -= 1,
            ("repeat", _) => open.inner_repeats += 1,
            _ => {}
        }
        open.block.lines.push(Recorded::Text(tokens.to_vec()));
        self.preprocessor.recording = Some(open);
        Ok(())
    }

    fn expand(&mut self, block: &Block<'a>, given: &[&[Token<'a>]]) -> Result<(), Problem> {
        if given.len() > block.parameters.len() {
            return Err("this macro is given more arguments than it takes".into());
        }
        if self.preprocessor.depth == DEEPEST {
            return Err(format!("macros and repeats nest more than {DEEPEST} deep"));
        }
        let cost = 1 + block.lines.len() + block.parameters.len();
        self.preprocessor.spend(cost)?;
        let values = given.iter().map(|value| match value {
            [Sign("{"), inside @ .., Sign("}")] => inside.to_vec(),
            _ => value.to_vec(),
        });
        let values = values.chain(std::iter::repeat(Vec::new()));
        let meanings = block.parameters.iter().copied().zip(values).collect();
        let open_conditions = self.preprocessor.conditions.len();
        self.preprocessor.depth += 1;
        let result = self.expand_lines(block, meanings);
        self.preprocessor.depth -= 1;
        self.preprocessor.conditions.truncate(open_conditions);
        result
    }

    fn expand_lines(
        &mut self,
        block: &Block<'a>,
        mut meanings: FxHashMap<&'a str, Tokens<'a>>,
    ) -> Result<(), Problem> {
        self.preprocessor.expansions += 1;
        let expansion = self.preprocessor.expansions;
        for line in &block.lines {
            let line = match line {
                Recorded::Text(tokens) => self.preprocessor.substitute(tokens, &meanings)?,
                Recorded::Typed(line) => {
                    self.source_line(line)?;
                    continue;
                }
            };
            let (directive, rest) = split_directive(&line);
            match directive.as_str() {
                "local" => {
                    let private = |name| (name, vec![Token::Private(name, expansion)]);
                    meanings.extend(names_in(rest)?.into_iter().map(private));
                }
                "exitmacro" | "exitmac" if self.preprocessor.is_active() => break,
                _ => self.preprocess(&line)?,
            }
        }
        Ok(())
    }
}
