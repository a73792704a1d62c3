//! DIM, GLOBAL and SHARED.

use super::constants::Evaluation;
use super::contents::Contents;
use super::names::{Entity, Usage};
use super::{Array, Checker, Library, Result, Type};
use crate::source::{Diagnostic, Fix};
use crate::syntax::ast::{self, Declaration, Exposed, Initialiser, Name};
use crate::tree::{Emit, Object, Place, PlaceKind};

/// The machine's memory; whether an array fits beside the program shows when it is linked.
const MOST_ARRAY_BYTES: u64 = 0xffff;
/// Every use of a name is compared with each of them.
const MOST_PATTERNS: usize = 100;
const MOST_DIMENSIONS: usize = 16;
/// Larger BIT arrays are packed, which is slower.
const MOST_UNPACKED_BITS: u64 = 256;

impl<L: Library> Checker<'_, L> {
    pub fn declare(&mut self, declaration: &Declaration) -> Result<()> {
        if self.in_record() {
            return self.add_field(declaration);
        }
        let declared = match &declaration.dimensions {
            Some(dimensions) => self.declare_array(declaration, dimensions),
            None => self.declare_variable(declaration),
        };
        if declared.is_err() && self.entry_of(&declaration.name.text).is_none() {
            self.define(&declaration.name, Entity::Broken, Usage::Declare);
        }
        declared
    }

    fn declare_variable(&mut self, declaration: &Declaration) -> Result<()> {
        let name = &declaration.name;
        let start = match &declaration.initialiser {
            Some(Initialiser::Value(written) | Initialiser::Fill(written)) => {
                Some((written, self.value_in(Evaluation::Constant, written)?))
            }
            Some(_) => {
                let diagnostic =
                    Diagnostic::error(declaration.span, "only an array takes a list of values")
                        .help(format!(
                            "write `{}()` to take the size from the list",
                            name.text
                        ))
                        .fix(Fix::insert(name.span.after(), "()"));
                return Err(diagnostic.into());
            }
            None => None,
        };
        let suggested = start
            .as_ref()
            .map(|start| start.1.ty)
            .filter(|ty| !ty.is_integer());
        let ty = self.declared_type(name, declaration.as_type.as_ref())?;
        let ty = ty.or(suggested).unwrap_or(self.rules.defaults.variable);
        let place = match self.find(name, Usage::Declare)? {
            None => self.define_variable(name, ty, Usage::Declare),
            Some(Entity::Variable(place)) if place.ty == ty => place,
            Some(_) => return Err(self.declared_again(name).into()),
        };
        let Some((written, value)) = start else {
            return Ok(());
        };
        self.warn_if_cut(&value, ty, written.span);
        let value = self.convert_written(written, value, ty)?;
        if let (PlaceKind::Variable(id), Some(first)) = (&place.kind, value.as_constant())
            && ty.is_integer()
        {
            self.names.first_values.insert(*id, first);
        }
        self.assign(&place, value)
    }

    /// The value that DIM gave an integer variable.
    pub fn first_value(&self, place: &Place) -> Option<i64> {
        match place.kind {
            PlaceKind::Variable(id) => self.names.first_values.get(&id).copied(),
            _ => None,
        }
    }

    fn declared_again(&self, name: &Name) -> Diagnostic {
        let message = format!("`{}` has already been defined", name.text);
        self.pointing_at_definition(Diagnostic::error(name.span, message), &name.text)
    }

    fn declare_array(&mut self, declaration: &Declaration, written: &[ast::Expr]) -> Result<()> {
        let name = &declaration.name;
        let element = self.declared_type(name, declaration.as_type.as_ref())?;
        let element = element.unwrap_or(self.rules.defaults.variable);
        let size = |size| Ok(self.constant_in(size, "number of elements", 1..=0xffff)? as u32);
        let mut dimensions = written.iter().map(size).collect::<Result<Vec<_>>>()?;
        let contents = declaration.initialiser.as_ref();
        let contents = contents.map(|written| Contents::read(self, written, element));
        let contents = contents.transpose()?;
        if dimensions.is_empty() {
            let no_size = || {
                Diagnostic::error(
                    declaration.span,
                    "this array needs a size or a list of values",
                )
            };
            let count = contents
                .as_ref()
                .and_then(|contents| contents.count(element));
            dimensions.push(count.ok_or_else(no_size)?);
        }
        if self.find(name, Usage::Declare)?.is_some() {
            return Err(self.declared_again(name).into());
        }
        let array = self.define_array(name, element, &dimensions, Usage::Declare)?;
        contents.map_or(Ok(()), |contents| contents.preset(self, &array))
    }

    pub fn define_array(
        &mut self,
        name: &Name,
        element: Type,
        dimensions: &[u32],
        usage: Usage,
    ) -> Result<Array> {
        let sizes = dimensions.iter().map(|size| u64::from(*size));
        let count = sizes.fold(1, u64::saturating_mul);
        let packed = element == Type::Bit && count > MOST_UNPACKED_BITS;
        let bytes = count.saturating_mul(element.size().into());
        if bytes > MOST_ARRAY_BYTES || dimensions.len() > MOST_DIMENSIONS {
            self.define(name, Entity::Broken, usage);
            let diagnostic = Diagnostic::error(
                name.span,
                format!("the array `{}` is too large", name.text),
            )
            .note(format!(
                "it has {count} elements of type {}",
                self.type_name(element)
            ))
            .note(format!(
                "an array may take {MOST_ARRAY_BYTES} bytes, in up to {MOST_DIMENSIONS} dimensions"
            ));
            return Err(diagnostic.into());
        }
        self.refuse_array_of_each_call(name);
        let stored = if packed { count.div_ceil(8) } else { count } as u32;
        let object = Object::zeroed(self.storage_name(&name.text), element.size(), stored);
        let array = Array {
            object: self.object(object),
            element,
            dimensions: dimensions.into(),
            packed,
        };
        self.names.arrays.insert(array.object);
        self.define(name, Entity::Array(array.clone()), usage);
        Ok(array)
    }

    /// GLOBAL with no names exposes them all.
    pub fn expose(&mut self, items: &[Exposed]) {
        if items.is_empty() {
            self.names.expose("*");
        }
        for item in items {
            match item {
                Exposed::Pattern(_, span) if self.names.pattern_count() >= MOST_PATTERNS => {
                    let message =
                        format!("there may be at most {MOST_PATTERNS} patterns with wildcards");
                    self.report(Diagnostic::error(*span, message));
                }
                Exposed::Pattern(pattern, _) => self.names.expose(pattern),
                Exposed::Name(parameter) => {
                    self.names.expose(&parameter.name.text);
                    if let Some(index) = self.entry_of(&parameter.name.text) {
                        let definition = &mut self.names.entries[index].definition;
                        definition.uses.push(parameter.name.span);
                    }
                }
            }
        }
    }

    /// Defines a variable that a statement of the library brings into being, or finds it.
    pub fn implied_variable(&mut self, name: &Name, ty: Type) -> Result<Place> {
        match self.find(name, Usage::Declare)? {
            Some(Entity::Variable(place)) => Ok(place),
            Some(_) => Err(self.declared_again(name).into()),
            None => Ok(self.define_variable(name, ty, Usage::Declare)),
        }
    }

    /// The same for an array, which must have these dimensions if it is there already.
    pub fn implied_array(&mut self, name: &Name, ty: Type, dimensions: &[u32]) -> Result<Array> {
        match self.find(name, Usage::Declare)? {
            Some(Entity::Array(array)) if *array.dimensions == *dimensions => Ok(array),
            Some(_) => {
                let sizes: Vec<_> = dimensions.iter().map(u32::to_string).collect();
                let note = format!("this needs the array `{}({})`", name.text, sizes.join(", "));
                Err(self.declared_again(name).note(note).into())
            }
            None => self.define_array(name, ty, dimensions, Usage::Declare),
        }
    }
}
