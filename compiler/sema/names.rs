//! Variables, arrays and constants: their scopes, and what is wrong with how they are used.

use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Array, Checker, Failure, Library, Result, Type};
use crate::source::{Diagnostic, Fix, Span};
use crate::syntax::ast::Name;
use crate::tree::{Buffer, Description, Emit, Expr, ObjectId, Place, VariableId};

#[derive(Clone)]
pub enum Entity {
    /// A string constant keeps its text as written, which may be a path.
    Constant(Expr, Option<Rc<str>>),
    Variable(Place),
    Array(Array),
    /// Its definition had an error.
    Broken,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Usage {
    Declare,
    Read,
    Write,
    /// Reads and then writes, as INC does.
    Update,
    /// Hands it to something that may do either.
    Lend,
}

/// A name of the program, for editors.
#[derive(Clone, Debug)]
pub struct Definition {
    pub name: String,
    pub kind: DefinitionKind,
    /// How it would be declared, such as `score AS WORD`.
    pub declaration: String,
    pub span: Span,
    /// Every other place that names it.
    pub uses: Vec<Span>,
    /// The procedure that it is local to.
    pub procedure: Option<String>,
    /// The TYPE that it is a field of.
    pub field_of: Option<String>,
    /// The TYPE of the record that it holds, or that its elements hold.
    pub record: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DefinitionKind {
    Constant,
    Variable,
    Parameter,
    Array,
    Procedure,
    Label,
    Record,
    Field,
}

pub(super) struct Entry {
    pub definition: Definition,
    pub entity: Entity,
    first_usage: Usage,
    read: bool,
    pub written: bool,
}

type Scope = FxHashMap<String, usize>;

#[derive(Default)]
pub(super) struct Names {
    pub entries: Vec<Entry>,
    constants: Scope,
    globals: Scope,
    parameters: Scope,
    locals: Scope,
    /// What GLOBAL and SHARED have named, and their patterns with wildcards.
    exposed: FxHashSet<String>,
    patterns: Vec<String>,
    /// Labels, procedures, records and their fields.
    pub others: Vec<Definition>,
    /// The description of what was last assigned to each variable that holds a resource.
    pub descriptions: FxHashMap<VariableId, Description>,
    /// The description of what was first assigned to an element of each array of resources.
    pub first_elements: FxHashMap<ObjectId, Description>,
    /// The arrays that DIM gave values.
    pub preset: FxHashSet<ObjectId>,
    /// The integers that DIM gave a value.
    pub first_values: FxHashMap<VariableId, i64>,
    pub arrays: FxHashSet<ObjectId>,
    pub buffers: FxHashMap<VariableId, Buffer>,
}

impl Definition {
    pub fn new(name: &str, span: Span, kind: DefinitionKind, declaration: String) -> Self {
        Self {
            name: name.to_owned(),
            kind,
            declaration,
            span,
            uses: Vec::new(),
            procedure: None,
            field_of: None,
            record: None,
        }
    }

    /// Where it is defined and used.
    pub fn places(&self) -> impl Iterator<Item = Span> {
        self.uses.iter().copied().chain([self.span])
    }

    /// The name by which inline assembly knows a variable.
    pub fn assembly_name(&self) -> String {
        let name = &self.name;
        match (&self.procedure, self.kind) {
            (Some(procedure), DefinitionKind::Parameter) => format!("_{procedure}__{name}"),
            (Some(procedure), _) => format!("_{procedure}_{name}"),
            (None, _) => format!("_{name}"),
        }
    }
}

impl Names {
    pub fn expose(&mut self, pattern: &str) {
        if self.exposed.insert(pattern.to_owned()) && pattern.contains(['*', '?']) {
            self.patterns.push(pattern.to_owned());
        }
    }

    pub fn pattern_count(&self) -> usize {
        self.patterns.len()
    }

    fn is_exposed(&self, name: &str) -> bool {
        self.exposed.contains(name) || self.patterns.iter().any(|pattern| matches(pattern, name))
    }

    pub fn leave_procedure(&mut self) {
        self.parameters = Scope::default();
        self.locals = Scope::default();
    }

    pub fn into_definitions(self) -> Vec<Definition> {
        let named = self.entries.into_iter().map(|mut entry| {
            // A table reads its text once for each value.
            entry.definition.uses.sort();
            entry.definition.uses.dedup();
            entry.definition
        });
        named.chain(self.others).collect()
    }
}

/// Whether a name fits a pattern in which `*` is any run of characters and `?` any one.
fn matches(pattern: &str, name: &str) -> bool {
    let (pattern, name) = (pattern.as_bytes(), name.as_bytes());
    let (mut at, mut used, mut last_star) = (0, 0, None);
    while used < name.len() {
        match (pattern.get(at), last_star) {
            (Some(b'*'), _) => {
                at += 1;
                last_star = Some((at, used));
            }
            (Some(&wanted), _) if wanted == b'?' || wanted == name[used] => {
                (at, used) = (at + 1, used + 1);
            }
            (_, Some((after_star, from))) => {
                (at, used) = (after_star, from + 1);
                last_star = Some((at, used));
            }
            _ => return false,
        }
    }
    pattern[at..].iter().all(|&rest| rest == b'*')
}

impl<L: Library> Checker<'_, L> {
    pub fn is_local(&self, name: &str) -> bool {
        self.in_procedure() && !self.names.is_exposed(name)
    }

    pub fn entry_of(&self, name: &str) -> Option<usize> {
        let names = &self.names;
        let variables = if self.is_local(name) {
            &names.locals
        } else {
            &names.globals
        };
        let scopes = [&names.constants, &names.parameters, variables];
        scopes.iter().find_map(|scope| scope.get(name).copied())
    }

    /// Whether the name is that of a variable, an array or a constant here.
    pub fn has_variable(&self, name: &str) -> bool {
        self.entry_of(name).is_some()
    }

    /// All that has been named so far, in any scope.
    pub fn entities(&self) -> Vec<Entity> {
        self.names
            .entries
            .iter()
            .map(|entry| entry.entity.clone())
            .collect()
    }

    /// What a name means here, if it has been defined.
    pub fn find(&mut self, name: &Name, usage: Usage) -> Result<Option<Entity>> {
        let Some(index) = self.entry_of(&name.text) else {
            return Ok(None);
        };
        let entry = &mut self.names.entries[index];
        entry.definition.uses.push(name.span);
        entry.note(usage);
        match &entry.entity {
            Entity::Broken => Err(Failure::Reported),
            entity => Ok(Some(entity.clone())),
        }
    }

    /// Gives a new name a meaning, in the scope that it belongs to here.
    pub fn define(&mut self, name: &Name, entity: Entity, usage: Usage) {
        let kind = match entity {
            Entity::Constant(..) => DefinitionKind::Constant,
            Entity::Array(_) => DefinitionKind::Array,
            Entity::Variable(_) | Entity::Broken => DefinitionKind::Variable,
        };
        self.define_as(name, kind, entity, usage);
    }

    pub fn define_as(&mut self, name: &Name, kind: DefinitionKind, entity: Entity, usage: Usage) {
        let declaration = self.declaration_of(&name.text, &entity);
        let mut definition = Definition::new(&name.text, name.span, kind, declaration);
        definition.record = match &entity {
            Entity::Variable(place) => self.record_name(place.ty),
            Entity::Array(array) => self.record_name(array.element),
            Entity::Constant(..) | Entity::Broken => None,
        };
        let (is_local, procedure) = (self.is_local(&name.text), self.procedure_name());
        let (scope, procedure) = match kind {
            DefinitionKind::Constant => (&mut self.names.constants, None),
            DefinitionKind::Parameter => (&mut self.names.parameters, procedure),
            _ if is_local => (&mut self.names.locals, procedure),
            _ => (&mut self.names.globals, None),
        };
        definition.procedure = procedure;
        scope.insert(name.text.clone(), self.names.entries.len());
        let mut entry = Entry {
            definition,
            entity,
            first_usage: usage,
            read: false,
            written: false,
        };
        entry.note(usage);
        self.names.entries.push(entry);
    }

    /// Makes an entry for the index of a table, which is in no scope but that of `with_index`.
    pub fn define_index(&mut self, name: &Name) -> usize {
        let (text, kind) = (&name.text, DefinitionKind::Constant);
        self.names.entries.push(Entry {
            definition: Definition::new(text, name.span, kind, format!("FOR {text}")),
            entity: Entity::Broken,
            first_usage: Usage::Declare,
            read: false,
            written: true,
        });
        self.names.entries.len() - 1
    }

    /// While `read` runs, the index is a constant that hides anything else of its name.
    pub fn with_index<T>(
        &mut self,
        entry: usize,
        value: i64,
        read: impl FnOnce(&mut Self) -> T,
    ) -> T {
        self.names.entries[entry].entity = Entity::Constant(value.into(), None);
        let name = self.names.entries[entry].definition.name.clone();
        let outer = self.names.constants.insert(name.clone(), entry);
        let result = read(self);
        match outer {
            Some(outer) => self.names.constants.insert(name, outer),
            None => self.names.constants.remove(&name),
        };
        result
    }

    fn declaration_of(&self, name: &str, entity: &Entity) -> String {
        match entity {
            Entity::Constant(_, Some(text)) => format!("CONST {name} = \"{text}\""),
            Entity::Constant(value, _) => match value.as_constant() {
                Some(number) if value.ty.is_integer() => format!("CONST {name} = {number}"),
                _ => format!("CONST {name} AS {}", value.ty),
            },
            Entity::Variable(place) => format!("{name} AS {}", self.type_name(place.ty)),
            Entity::Array(array) => {
                let sizes: Vec<_> = array.dimensions.iter().map(u32::to_string).collect();
                let element = self.type_name(array.element);
                format!("{name}({}) AS {element}", sizes.join(", "))
            }
            Entity::Broken => name.to_owned(),
        }
    }

    /// The name in the assembly and the memory map.
    pub fn storage_name(&self, name: &str) -> String {
        match self.procedure_name().filter(|_| self.is_local(name)) {
            Some(procedure) => format!("{procedure}_{name}"),
            None => name.to_owned(),
        }
    }

    pub fn define_variable(&mut self, name: &Name, ty: Type, usage: Usage) -> Place {
        let stored_as = self.storage_name(&name.text);
        let place = if self.is_local(&name.text) {
            let place = self.variable_of_call(stored_as, ty, self.in_task());
            self.variable_of_each_call(name, &place);
            place
        } else {
            self.variable(stored_as, ty)
        };
        self.define(name, Entity::Variable(place.clone()), usage);
        place
    }

    /// Fails if the program may not bring a name into being by using it.
    pub fn allow_undeclared(&mut self, name: &Name) -> Result<()> {
        let text = &name.text;
        let diagnostic = if self.in_constant() {
            Diagnostic::error(
                name.span,
                format!("there is no constant `{text}` above this line"),
            )
        } else if self.rules.explicit {
            Diagnostic::error(name.span, format!("`{text}` has not been declared"))
                .note("OPTION EXPLICIT asks for a DIM for every variable")
        } else {
            return Ok(());
        };
        let diagnostic = self.with_what_was_meant(text, diagnostic);
        if !self.in_constant() {
            self.define(name, Entity::Broken, Usage::Declare);
        }
        Err(diagnostic.into())
    }

    /// Says why a variable that was expected to hold something does not.
    pub fn explain_unset(&self, name: &Name, diagnostic: Diagnostic) -> Diagnostic {
        match self.entry_of(&name.text) {
            Some(index) if !self.names.entries[index].written => {
                let note = format!("nothing has been assigned to `{}` above", name.text);
                self.with_what_was_meant(&name.text, diagnostic.note(note))
            }
            _ => diagnostic,
        }
    }

    pub fn with_what_was_meant(&self, name: &str, diagnostic: Diagnostic) -> Diagnostic {
        if self.is_local(name) && self.names.globals.contains_key(name) {
            return with_share_help(diagnostic, name);
        }
        diagnostic.suggest(name, self.candidates())
    }

    /// Adds "did you mean" for a label, a procedure or a record.
    pub fn suggest_other(
        &self,
        diagnostic: Diagnostic,
        name: &str,
        kind: DefinitionKind,
    ) -> Diagnostic {
        let others = self.names.others.iter().take_while(|_| self.may_suggest());
        let alike = others.filter(|other| other.kind == kind);
        diagnostic.suggest(name, alike.map(|other| other.name.as_str()))
    }

    /// Each suggestion looks at every name, so their number is bounded.
    fn may_suggest(&self) -> bool {
        const MOST_SUGGESTIONS: usize = 100;
        self.diagnostics.len() < MOST_SUGGESTIONS
    }

    /// The names that a slip may have been meant for.
    fn candidates(&self) -> impl Iterator<Item = &str> {
        let entries = self.names.entries.iter().take_while(|_| self.may_suggest());
        let set = entries.filter(|entry| entry.written);
        set.map(|entry| entry.definition.name.as_str())
    }

    pub fn warn_of_unset_variables(&mut self) {
        // A statement that was given up may have been the one that sets or reads a variable.
        if self.diagnostics.iter().any(Diagnostic::is_error) {
            return;
        }
        for index in 0..self.names.entries.len() {
            if let Some(warning) = self.warning_for(&self.names.entries[index]) {
                self.report(warning);
            }
        }
    }

    fn warning_for(&self, entry: &Entry) -> Option<Diagnostic> {
        let Definition { name, span, .. } = &entry.definition;
        if entry.first_usage == Usage::Declare {
            return None;
        }
        let global = self.names.globals.get(name);
        let global = global.map(|index| &self.names.entries[*index]);
        let starts_unset = matches!(entry.first_usage, Usage::Read | Usage::Update);
        if let (Some(procedure), Some(global)) = (&entry.definition.procedure, global)
            && (starts_unset && global.written || !entry.read && global.read)
        {
            let message = format!(
                "`{name}` is local to `{procedure}`, and hides a variable of the main program"
            );
            let warning = Diagnostic::warning(*span, message)
                .label(global.definition.span, "this is another variable");
            return Some(with_share_help(warning, name));
        }
        (!entry.written).then(|| {
            Diagnostic::warning(*span, format!("`{name}` is read but never set"))
                .suggest(name, self.candidates())
        })
    }
}

impl Entry {
    fn note(&mut self, usage: Usage) {
        self.read |= matches!(usage, Usage::Read | Usage::Update | Usage::Lend);
        self.written |= usage != Usage::Read;
    }
}

fn with_share_help(diagnostic: Diagnostic, name: &str) -> Diagnostic {
    let help = format!(
        "to use the main program's variable, write `GLOBAL {name}` above or `SHARED {name}` in the procedure"
    );
    diagnostic
        .help(help)
        .fix(Fix::BeginProcedureWith(format!("SHARED {name}")))
}

#[cfg(test)]
mod tests {
    use super::matches;

    #[test]
    fn patterns_have_two_wildcards() {
        assert!(matches("pl*", "player") && matches("*x*y", "axbxy") && matches("k?", "k1"));
        assert!(!matches("k?", "k22") && !matches("*x", "xy") && !matches("k?", "k"));
    }
}
