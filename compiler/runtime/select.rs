//! Finds the units that a program reaches, and resolves the conditions in their text.

use std::collections::BTreeSet;
use std::collections::btree_map::{BTreeMap, Entry};

use super::Needs;
use crate::abi::Symbol;
use crate::abi::catalogue::{Catalogue, Contents, Unit, directive};
use crate::asm;

/// Conditions on what is linked settle in two or three rounds, unless they contradict each other.
const MOST_ROUNDS: usize = 12;
const USUAL_HOOK_ORDER: u32 = 50;

pub enum Line {
    Text(&'static str),
    Label(&'static str),
    Hooks(&'static str),
}

pub struct Hook {
    pub point: &'static str,
    pub order: u32,
    pub lines: Vec<Line>,
}

/// A unit with its conditions resolved.
#[derive(Default)]
pub struct Resolved {
    pub lines: Vec<Line>,
    pub hooks: Vec<Hook>,
    pub falls_through: bool,
    /// The address and the size of each stretch of its code that is working state.
    pub working: Vec<(&'static str, &'static str)>,
    pub references: Vec<usize>,
    /// Where the references of its hooks start.
    first_of_hooks: Option<usize>,
}

/// The linked units by their place in the catalogue.
pub type Selection = BTreeMap<usize, Resolved>;

pub struct Selector<'s> {
    pub catalogue: &'s Catalogue,
    pub needs: &'s Needs,
    /// What `linked(...)` is answered from.
    assumed: Vec<usize>,
}

struct Condition {
    is_active: bool,
    /// No later branch can be taken.
    is_settled: bool,
}

impl<'s> Selector<'s> {
    pub fn new(catalogue: &'s Catalogue, needs: &'s Needs) -> Self {
        Selector {
            catalogue,
            needs,
            assumed: Vec::new(),
        }
    }

    pub fn select(&mut self) -> Result<Selection, String> {
        let mut roots = vec![self.unit_of("startup")?];
        for name in &self.needs.roots {
            roots.push(self.unit_of(name.name())?);
        }
        self.assumed = roots.clone();
        self.assumed.sort_unstable();
        let mut round = 0;
        loop {
            let selection = self.reach(roots.clone())?;
            let linked: Vec<usize> = selection.keys().copied().collect();
            if linked == self.assumed {
                return Ok(selection);
            }
            // Keeping all that was ever linked makes the set grow, so the rounds must end.
            if round >= MOST_ROUNDS {
                roots.clone_from(&linked);
            }
            self.assumed = linked;
            round += 1;
        }
    }

    fn reach(&self, mut pending: Vec<usize>) -> Result<Selection, String> {
        let mut selection = Selection::new();
        while let Some(id) = pending.pop() {
            if let Entry::Vacant(slot) = selection.entry(id) {
                let unit = &self.catalogue.units[id];
                let resolved = self.resolve(id, unit);
                let resolved = resolved
                    .map_err(|fault| format!("{fault}, in `{}` of {}", unit.name, unit.file))?;
                pending.extend(&slot.insert(resolved).references);
            }
        }
        Ok(selection)
    }

    fn unit_of(&self, name: &str) -> Result<usize, String> {
        let id = self.catalogue.find(name);
        id.ok_or_else(|| format!("no unit defines `{name}`"))
    }

    pub fn setting(&self, name: &str) -> Option<i64> {
        let unit = &self.catalogue.units[self.catalogue.find(name)?];
        let Contents::Setting(default) = unit.contents else {
            return None;
        };
        let chosen = (self.needs.settings.iter()).find(|(setting, _)| setting.name() == name);
        let chosen = chosen.map(|(_, &value)| i64::from(value));
        chosen.or_else(|| asm::evaluate_setting(default, |_| None).ok())
    }

    pub fn evaluate(&self, formula: &str) -> Result<i64, String> {
        asm::evaluate_setting(formula, |name| self.setting(name))
    }

    fn holds(&self, condition: &str) -> Result<bool, String> {
        let condition = answer(condition, "linked(", |name| {
            Ok(self.assumed.binary_search(&self.unit_of(name)?).is_ok())
        })?;
        let reaches = |names: &BTreeSet<Symbol>, id: usize| {
            let mut reached = names
                .iter()
                .map(|it| self.catalogue.units_reached(it.name()));
            reached.any(|units| units.contains(&id))
        };
        let is_handled = |id| self.needs.handlers.iter().any(|names| reaches(names, id));
        let condition = answer(&condition, "handled(", |name| {
            self.unit_of(name).map(is_handled)
        })?;
        let condition = answer(&condition, "shared(", |name| {
            let id = self.unit_of(name)?;
            Ok(is_handled(id) && reaches(&self.needs.interruptible, id))
        })?;
        let condition = answer(&condition, "named(", |address| {
            let address = u16::try_from(self.evaluate(address)?);
            Ok(address.is_ok_and(|address| self.needs.named_addresses.contains(&address)))
        })?;
        Ok(self.evaluate(&condition)? != 0)
    }

    fn resolve(&self, id: usize, unit: &Unit) -> Result<Resolved, String> {
        let mut resolved = Resolved::default();
        let mut conditions: Vec<Condition> = Vec::new();
        for line in unit.text.lines() {
            let is_active = conditions.last().is_none_or(|inner| inner.is_active);
            match directive(line) {
                Some(("if", condition)) => {
                    let holds = is_active && self.holds(condition)?;
                    conditions.push(Condition {
                        is_active: holds,
                        is_settled: holds || !is_active,
                    });
                }
                Some((keyword @ ("elseif" | "else"), condition)) => {
                    let open = conditions.last_mut().ok_or("`else` has no `if`")?;
                    open.is_active =
                        !open.is_settled && (keyword == "else" || self.holds(condition)?);
                    open.is_settled |= open.is_active;
                }
                Some(("endif", _)) => {
                    conditions.pop().ok_or("`endif` has no `if`")?;
                }
                _ if !is_active => {}
                Some((keyword, rest)) => self.obey(id, keyword, rest, &mut resolved)?,
                None if unit.contents == Contents::Equate
                    && asm::defined_name(line) != Some(unit.name) => {}
                None if line.trim_ascii().is_empty() => {}
                None => {
                    self.refer(line, &mut resolved);
                    resolved.push(Line::Text(line));
                }
            }
        }
        match conditions.is_empty() {
            true => Ok(resolved),
            false => Err("`endif` is missing".into()),
        }
    }

    fn refer(&self, text: &str, resolved: &mut Resolved) {
        let units = asm::names(text).filter_map(|(_, name)| self.catalogue.find(name));
        resolved.references.extend(units);
    }

    fn obey(
        &self,
        id: usize,
        keyword: &str,
        rest: &'static str,
        resolved: &mut Resolved,
    ) -> Result<(), String> {
        let words: Vec<&'static str> = rest.split_ascii_whitespace().collect();
        match (keyword, &words[..]) {
            ("in:" | "out:", _) => self.refer(rest, resolved),
            ("clobbers:" | "overwrites:" | "sets" | "resets" | "changes" | "owns", _)
            | ("waits", [] | ["for", "ticks" | "disk" | "keys"])
            | ("pure" | "inline" | "unguarded" | "stops" | "sparse", []) => {}
            ("working", [address, size]) => {
                self.refer(address, resolved);
                resolved.working.push((address, size));
            }
            ("entry", [name]) => resolved.push(Line::Label(name)),
            ("hooks", [point]) => resolved.push(Line::Hooks(point)),
            ("uses", names) => {
                for name in names {
                    resolved.references.push(self.unit_of(name)?);
                }
            }
            ("falls", ["into", name]) => {
                let is_code = |unit: &Unit| unit.contents == Contents::Code;
                let later = self.catalogue.units[id + 1..].iter().position(is_code);
                let next = self.unit_of(name)?;
                if later.map(|distance| id + 1 + distance) != Some(next) {
                    return Err(format!("`{name}` is not the next routine"));
                }
                resolved.references.push(next);
                resolved.falls_through = true;
            }
            ("hook", [point, order @ ..]) => {
                let host = self.catalogue.points.get(point);
                let host = host.ok_or_else(|| format!("there is no `hooks {point}`"))?;
                let order = order
                    .first()
                    .map_or(Ok(USUAL_HOOK_ORDER), |order| order.parse());
                (resolved.first_of_hooks).get_or_insert(resolved.references.len());
                resolved.references.push(*host);
                resolved.hooks.push(Hook {
                    point,
                    order: order.map_err(|_| "a hook's order is a number")?,
                    lines: Vec::new(),
                });
            }
            _ => return Err(format!("`;;; {keyword} {rest}` has no meaning")),
        }
        Ok(())
    }
}

impl Resolved {
    /// The units that running it may use, which those of its hooks are not.
    pub fn own_references(&self) -> &[usize] {
        &self.references[..self.first_of_hooks.unwrap_or(self.references.len())]
    }

    fn push(&mut self, line: Line) {
        match self.hooks.last_mut() {
            Some(hook) => hook.lines.push(line),
            None => self.lines.push(line),
        }
    }
}

/// These units and all that they lead to. What is not linked is left out.
pub fn closure<'s>(
    selection: &'s Selection,
    roots: impl IntoIterator<Item = usize>,
    next: impl Fn(usize, &'s Resolved) -> &'s [usize],
) -> BTreeSet<usize> {
    let (mut pending, mut seen) = (Vec::from_iter(roots), BTreeSet::new());
    while let Some(id) = pending.pop() {
        if let Some(resolved) = selection.get(&id).filter(|_| seen.insert(id)) {
            pending.extend(next(id, resolved));
        }
    }
    seen
}

/// Replaces each call that starts with `opening` by 1 or 0.
fn answer(
    condition: &str,
    opening: &str,
    test: impl Fn(&str) -> Result<bool, String>,
) -> Result<String, String> {
    let mut parts = condition.split(opening);
    let mut answered = String::from(parts.next().unwrap_or_default());
    for part in parts {
        let (argument, rest) = part.split_once(')').ok_or("a `)` is missing")?;
        answered.push(if test(argument.trim())? { '1' } else { '0' });
        answered.push_str(rest);
    }
    Ok(answered)
}
