//! Procedures that are used above their definitions.
//!
//! The type of a result shows only in the procedure's body, whose meaning depends on all that is
//! above it. So such a program is read again, with the signatures that the last reading found,
//! until they stay the same.

use rustc_hash::FxHashMap;

use super::{Checker, Failure, Library, Procedure, Result, Type, error};
use crate::source::{Diagnostic, Span};
use crate::syntax::ast::{self, Name};
use crate::tree::{Emit, Label, Place, PlaceKind};

/// Each reading carries a result's type one call further up.
const MOST_READINGS: usize = 32;

#[derive(Clone, PartialEq)]
struct Signature {
    parameters: Vec<(String, Type)>,
    result: Option<Type>,
    parallel: bool,
}

#[derive(Default)]
pub(super) struct Forward {
    earlier_readings: usize,
    /// From the last reading, and from this one.
    assumed: FxHashMap<String, Signature>,
    found: FxHashMap<String, Signature>,
    /// Each use of an assumed signature.
    relied_on: Vec<Name>,
    /// The labels and variables that those uses have made, which the definitions take over.
    foreseen: FxHashMap<String, Procedure>,
    /// The uses of each procedure that has yet to be defined, for editors.
    pub uses: FxHashMap<String, Vec<Span>>,
    /// A statement was left out for want of a signature, so another reading must follow.
    has_skipped: bool,
    /// Skipping has taught all that it can: a procedure that has no result yet has none.
    must_not_skip: bool,
}

fn parameter_name(procedure: &str, parameter: &str) -> String {
    format!("{procedure}__{parameter}")
}

fn result_name(procedure: &str) -> String {
    parameter_name(procedure, "PARAM")
}

impl<L: Library> Checker<'_, L> {
    pub fn procedure_below(&mut self, name: &Name) -> Result<Procedure> {
        self.note_extension(name.span, "using a procedure above its definition");
        let uses = self.forward.uses.entry(name.text.clone()).or_default();
        uses.push(name.span);
        self.foresee(name)
    }

    /// A procedure as the last reading found it.
    pub fn foresee(&mut self, name: &Name) -> Result<Procedure> {
        let text = &name.text;
        self.forward.relied_on.push(name.clone());
        if let Some(procedure) = self.forward.foreseen.get(text) {
            return Ok(procedure.clone());
        }
        let Some(signature) = self.forward.assumed.get(text).cloned() else {
            self.wait_for_next_reading()?;
            return Err(error(name.span, format!("there is no procedure `{text}`")));
        };
        let types = signature.parameters.iter().map(|(_, ty)| *ty);
        if !types.chain(signature.result).all(|ty| self.knows_type(ty)) {
            let message = format!("`{text}` takes or gives a record whose TYPE is below this line");
            let diagnostic = Diagnostic::error(name.span, message).help("move the TYPE up");
            return Err(diagnostic.into());
        }
        let parallel = signature.parallel;
        let parameters = (signature.parameters.iter())
            .map(|(own, ty)| self.variable_of_call(parameter_name(text, own), *ty, parallel))
            .collect();
        let procedure = Procedure {
            parallel,
            result: (signature.result)
                .map(|ty| self.variable_of_call(result_name(text), ty, false)),
            ..Procedure::new(self.named_label(text), parameters)
        };
        self.forward
            .foreseen
            .insert(text.clone(), procedure.clone());
        Ok(procedure)
    }

    /// Gives up the statement, if what it lacks may be known by the next reading.
    pub fn wait_for_next_reading(&mut self) -> Result<()> {
        if self.forward.relied_on.is_empty() || self.forward.must_not_skip {
            return Ok(());
        }
        self.forward.has_skipped = true;
        Err(Failure::Reported)
    }

    pub fn entry_label(&mut self, procedure: &Name) -> Label {
        match self.forward.foreseen.get(&procedure.text) {
            Some(foreseen) => foreseen.entry,
            None => self.named_label(&procedure.text),
        }
    }

    pub fn argument_variable(
        &mut self,
        procedure: &Name,
        position: usize,
        name: &str,
        ty: Type,
    ) -> Place {
        let foreseen = self.forward.foreseen.get(&procedure.text);
        match foreseen.and_then(|it| it.parameters.get(position)) {
            Some(place) if place.ty == ty => place.clone(),
            _ => self.variable_of_call(parameter_name(&procedure.text, name), ty, self.in_task()),
        }
    }

    pub fn result_variable(&mut self, procedure: &str, ty: Type) -> Place {
        if let Some(signature) = self.forward.found.get_mut(procedure) {
            signature.result = Some(ty);
        }
        let foreseen = self.forward.foreseen.get(procedure);
        match foreseen.and_then(|it| it.result.as_ref()) {
            Some(place) if place.ty == ty => place.clone(),
            _ => self.variable_of_call(result_name(procedure), ty, false),
        }
    }

    pub fn note_parameters(
        &mut self,
        procedure: &Name,
        written: &[ast::Parameter],
        places: &[Place],
        parallel: bool,
    ) {
        let names = written.iter().map(|it| it.name.text.clone());
        let signature = Signature {
            parameters: names.zip(places.iter().map(|place| place.ty)).collect(),
            result: None,
            parallel,
        };
        self.forward.found.insert(procedure.text.clone(), signature);
        // The body serves every call, so it must not know the picture that the last one above passed.
        for place in places {
            if let PlaceKind::Variable(id) = place.kind {
                self.names.descriptions.remove(&id);
                self.names.buffers.remove(&id);
            }
        }
    }

    /// What the next reading starts from, unless this one stands.
    pub fn next_reading(&mut self) -> Option<Forward> {
        let last = std::mem::take(&mut self.forward);
        let has_changed = |name: &&Name| last.assumed.get(&name.text) != last.found.get(&name.text);
        let changed = last.relied_on.iter().find(has_changed);
        if self.is_abandoned || changed.is_none() && !last.has_skipped {
            return None;
        }
        if last.earlier_readings == MOST_READINGS {
            let name = changed.or(last.relied_on.first())?;
            let message = format!(
                "the type of the result of `{}` cannot be worked out",
                name.text
            );
            let diagnostic = Diagnostic::error(name.span, message)
                .note("it depends on too long a chain of procedures further down")
                .help("move the procedure above this line");
            self.report(diagnostic);
            return None;
        }
        Some(Forward {
            earlier_readings: last.earlier_readings + 1,
            must_not_skip: last.must_not_skip || changed.is_none(),
            assumed: last.found,
            ..Forward::default()
        })
    }
}
