//! Variables, array elements and fields, and assignment to them.

use std::rc::Rc;

use super::expressions::converts;
use super::names::{Entity, Usage};
use super::{Checker, Failure, Fault, Library, Result, Type, error};
use crate::source::{Diagnostic, Span};
use crate::syntax::ast::{self, ExprKind, Name};
use crate::tree::{self, Buffer, Emit, Expr, ObjectId, Place, PlaceKind, Symbol};

const OUT_OF_RANGE: &str = "index out of range";

#[derive(Clone, Debug)]
pub struct Array {
    pub object: ObjectId,
    pub element: Type,
    /// The last index varies fastest.
    pub dimensions: Rc<[u32]>,
    /// Whether its BITs are stored eight to a byte.
    pub packed: bool,
}

impl Array {
    pub fn count(&self) -> u32 {
        self.dimensions.iter().product()
    }

    /// The element at a position that counts through all dimensions.
    pub fn at(&self, position: impl Into<Expr>) -> Place {
        if !self.packed {
            return Place::element(self.object, position, self.element);
        }
        let (object, index) = (self.object, position.into().to(Type::Word));
        Place {
            kind: PlaceKind::PackedBit { object, index },
            ty: Type::Bit,
        }
    }

    pub fn as_buffer(&self) -> Buffer {
        let size = match self.packed {
            true => self.count().div_ceil(8),
            false => self.count() * u32::from(self.element.size()),
        };
        let object = self.object;
        Buffer { object, size }
    }
}

impl<L: Library> Checker<'_, L> {
    /// Somewhere to store a value. A new variable with no suffix gets the type `default`.
    pub fn place_for(&mut self, written: &ast::Expr, default: Type, usage: Usage) -> Result<Place> {
        match &written.kind {
            ExprKind::Name(name) => match self.find(name, usage)? {
                Some(Entity::Variable(place)) => Ok(place),
                Some(entity) => Err(self.not_a_variable(name, &entity)),
                None => self.implicit_variable(name, default, usage),
            },
            ExprKind::Index(name, indices) => self.element(name, indices, usage, written.span),
            ExprKind::ThreadVariable(name) => {
                let size = L::task_count(&mut self.context());
                let array = self.array_or_implicit(name, &[size], default, usage)?;
                Ok(array.at(L::current_task(&mut self.context())))
            }
            ExprKind::Field(record, field) => {
                let record_place = self.place_for(record, default, usage)?;
                self.field_of(&record_place, record.span, field)
            }
            ExprKind::Brackets(inner) => self.place_for(inner, default, usage),
            _ => Err(error(written.span, "a variable is needed here")),
        }
    }

    fn not_a_variable(&self, name: &Name, entity: &Entity) -> Failure {
        let text = &name.text;
        let diagnostic = match entity {
            Entity::Array(_) => Diagnostic::error(name.span, format!("`{text}` is an array"))
                .help(format!("name one of its elements, as in `{text}(0)`")),
            _ => Diagnostic::error(
                name.span,
                format!("`{text}` is a constant, and cannot change"),
            ),
        };
        self.pointing_at_definition(diagnostic, text).into()
    }

    pub fn pointing_at_definition(&self, diagnostic: Diagnostic, name: &str) -> Diagnostic {
        match self
            .entry_of(name)
            .map(|index| &self.names.entries[index].definition)
        {
            Some(first) if Some(first.span) != diagnostic.span => {
                diagnostic.label(first.span, format!("defined here: {}", first.declaration))
            }
            _ => diagnostic,
        }
    }

    pub fn implicit_variable(&mut self, name: &Name, default: Type, usage: Usage) -> Result<Place> {
        self.allow_undeclared(name)?;
        let ty = self.suffix_type(name).unwrap_or(default);
        Ok(self.define_variable(name, ty, usage))
    }

    pub fn array_named(&mut self, name: &Name) -> Result<Array> {
        self.find_array(name, Usage::Lend)?.ok_or_else(|| {
            let message = format!("there is no array `{}` above this line", name.text);
            let diagnostic = Diagnostic::error(name.span, message);
            self.with_what_was_meant(&name.text, diagnostic).into()
        })
    }

    /// The array that an expression names, if it is nothing but such a name.
    pub fn whole_array(&mut self, written: &ast::Expr) -> Result<Option<Array>> {
        let ExprKind::Name(name) = &written.kind else {
            return Ok(None);
        };
        match self
            .entry_of(&name.text)
            .map(|index| &self.names.entries[index].entity)
        {
            Some(Entity::Array(_)) => self.find_array(name, Usage::Lend),
            _ => Ok(None),
        }
    }

    fn find_array(&mut self, name: &Name, usage: Usage) -> Result<Option<Array>> {
        match self.find(name, usage)? {
            Some(Entity::Array(array)) => Ok(Some(array)),
            Some(_) => {
                let message = format!("`{}` is not an array", name.text);
                let diagnostic = Diagnostic::error(name.span, message);
                Err(self.pointing_at_definition(diagnostic, &name.text).into())
            }
            None => Ok(None),
        }
    }

    fn array_or_implicit(
        &mut self,
        name: &Name,
        dimensions: &[u32],
        default: Type,
        usage: Usage,
    ) -> Result<Array> {
        if let Some(array) = self.find_array(name, usage)? {
            return Ok(array);
        }
        if self.has_procedure(&name.text) && usage == Usage::Read {
            let text = &name.text;
            let diagnostic = Diagnostic::error(name.span, format!("`{text}` is a procedure")).help(
                format!("its arguments go in square brackets: `{text}[...]`"),
            );
            return Err(diagnostic.into());
        }
        self.allow_undeclared(name)?;
        let element = self.suffix_type(name).unwrap_or(default);
        self.define_array(name, element, dimensions, usage)
    }

    /// An array, which is made with the usual size in each dimension if it has had no DIM.
    pub fn array_or_usual(
        &mut self,
        name: &Name,
        dimensions: usize,
        usage: Usage,
    ) -> Result<Array> {
        const USUAL_SIZE: u32 = 10;
        let sizes = vec![self.rules.implicit_array_size.unwrap_or(USUAL_SIZE); dimensions];
        self.array_or_implicit(name, &sizes, self.rules.defaults.variable, usage)
    }

    fn element(
        &mut self,
        name: &Name,
        indices: &[ast::Expr],
        usage: Usage,
        span: Span,
    ) -> Result<Place> {
        let array = self.array_or_usual(name, indices.len(), usage)?;
        if indices.len() != array.dimensions.len() {
            let needed = counted(array.dimensions.len(), "index", "indices");
            let message = format!("`{}` takes {needed}, not {}", name.text, indices.len());
            let diagnostic = Diagnostic::error(span, message);
            return Err(self.pointing_at_definition(diagnostic, &name.text).into());
        }
        let checks = self.options.checked || self.rules.check_indices;
        let mut position = Expr::word(0);
        for (nth, (written, &size)) in indices.iter().zip(array.dimensions.iter()).enumerate() {
            let mut index = self.integer_value(written)?;
            // A difference of BYTEs is signed, but no single index can be negative.
            if indices.len() == 1 && index.ty == Type::SignedByte && !checks {
                index = index.to(Type::Byte);
            }
            self.watch_the_end(name, &array, size, &index, written.span);
            if checks {
                let is_detailed = self.options.checked;
                let fault = |index| match is_detailed {
                    true => outside(&name.text, [nth, indices.len() - 1 - nth], index),
                    false => OUT_OF_RANGE.into(),
                };
                index = self.checked(index, fault, |index| {
                    index.clone().below(0) | index.at_least(i64::from(size))
                });
            }
            // In a large grid, indices of one byte let rows be found by table.
            if indices.len() > 1 && array.count() > 256 && size <= 256 {
                index = index.to(Type::Byte);
            }
            position = match position.as_constant() {
                Some(outer) => index.to(Type::Word) + outer * i64::from(size),
                None => position * i64::from(size) + index,
            };
        }
        Ok(array.at(position))
    }

    /// Other BASICs have an element `a(n)` after `DIM a(n)`, and programs that use it often work
    /// by luck under ugbc. Where we see that happen we make room, so that nothing else is damaged.
    fn watch_the_end(&mut self, name: &Name, array: &Array, size: u32, index: &Expr, span: Span) {
        let size = i64::from(size);
        if let Some(index) = index
            .as_constant()
            .filter(|index| !(0..size).contains(index))
        {
            let message = format!("the index {index} is outside `{}`", name.text);
            let warning =
                Diagnostic::warning(span, message).note(format!("it goes from 0 to {}", size - 1));
            self.report(self.pointing_at_definition(warning, &name.text));
        }
        if index.as_constant().or(self.highest_value_of(index)) == Some(size) && !array.packed {
            let row: u32 = array.dimensions[1..].iter().product();
            self.object_mut(array.object).count = array.count() + row + 1;
        }
    }

    pub fn assignment(
        &mut self,
        target: &ast::Expr,
        written: &ast::Expr,
        ty: Option<Type>,
        shares: bool,
    ) -> Result<()> {
        let value = self.value(written);
        if let (ExprKind::Name(name), Err(_)) = (&target.kind, &value)
            && !self.has_variable(&name.text)
        {
            self.define(name, Entity::Broken, Usage::Write);
        }
        let value = value?;
        if let Some(array) = self.whole_array(target)? {
            return self.assign_array(&array, value, target.span);
        }
        let is_immediate = matches!(written.kind, ExprKind::Unary(ast::UnaryOp::Immediate, _));
        let default = match target.kind {
            ExprKind::Name(_) if !(is_immediate && value.ty.is_integer()) => ty.unwrap_or(value.ty),
            _ if value.ty == Type::String => Type::String,
            _ => ty.unwrap_or(self.rules.defaults.variable),
        };
        let place = self.place_for(target, default, Usage::Write)?;
        if !converts(value.ty, place.ty) {
            return Err(self.cannot_hold(target, &place, written, &value));
        }
        self.warn_if_cut(&value, place.ty, written.span);
        let value = self.with_room_checked(&place, [target, written], value)?;
        if shares {
            self.assign(&place, value)
        } else {
            self.assign_copy(&place, value)
        }
    }

    fn cannot_hold(
        &self,
        target: &ast::Expr,
        place: &Place,
        written: &ast::Expr,
        value: &Expr,
    ) -> Failure {
        let (name, holds) = (self.sources.snippet(target.span), place.ty.with_article());
        let message = format!(
            "`{name}` is {holds}, and cannot hold {}",
            value.ty.with_article()
        );
        let mut diagnostic = Diagnostic::error(written.span, message);
        if let ExprKind::Name(name) | ExprKind::Index(name, _) = &target.kind {
            diagnostic = self.pointing_at_definition(diagnostic, &name.text);
            if name.suffix.is_some() {
                diagnostic = diagnostic.note("a suffix such as `$` is not part of the name");
            }
        }
        match (value.ty, place.ty) {
            (Type::Record(..) | Type::Path, _) | (_, Type::Record(..) | Type::Path) => diagnostic,
            (Type::String, _) => diagnostic.help("VAL(s$) gives the number that a string spells"),
            _ => diagnostic.help("STR$(n) makes a string of a number"),
        }
        .into()
    }

    pub fn warn_if_cut(&mut self, value: &Expr, ty: Type, span: Span) {
        if let Some(number) = value.as_constant()
            && (value.ty.is_integer() && ty.is_integer() && ty != Type::Bit)
            && !ty.has_room_for(number)
        {
            let (name, kept) = (ty.with_article(), ty.wrap(number));
            let message = format!("{number} does not fit in {name}, and becomes {kept}");
            let range = format!("{name} holds {} to {}", ty.min(), ty.max());
            self.report(Diagnostic::warning(span, message).note(range));
        }
    }

    /// The memory of a resource; for a variable, of the one that was last assigned above.
    pub fn object_behind(&self, value: &Expr) -> Option<Buffer> {
        value.as_buffer().or_else(|| {
            match (
                &value.bare().kind,
                value.as_place().map(|place| &place.kind),
            ) {
                (&tree::ExprKind::Address(Symbol::Object(object), 0), _)
                    if value.ty.is_handle() =>
                {
                    let size = self.program().objects[object].size();
                    Some(Buffer { object, size })
                }
                (_, Some(PlaceKind::Variable(id))) => self.names.buffers.get(id).copied(),
                _ => None,
            }
        })
    }

    /// Converts and stores.
    pub fn assign(&mut self, place: &Place, value: Expr) -> Result<()> {
        let value = self.convert(value, place.ty, self.span())?;
        if place.ty.is_block() {
            return self.copy_block(place, value);
        }
        if place.ty.is_handle() {
            self.link_resource(place, &value);
        }
        if let (PlaceKind::Variable(id), true) = (&place.kind, place.ty.is_handle()) {
            let (description, buffer) = (value.description(), self.object_behind(&value));
            self.names
                .descriptions
                .extend(description.map(|it| (*id, it)));
            self.names.buffers.extend(buffer.map(|it| (*id, it)));
        }
        if let (PlaceKind::Element { object, .. }, Some(description)) =
            (&place.kind, value.description())
        {
            self.names
                .first_elements
                .entry(*object)
                .or_insert(description);
        }
        self.store(place, value);
        Ok(())
    }

    /// Reads an element, which is taken to be like the first resource that was put in the array.
    pub fn read_like_first(&self, array: &Array, position: Expr) -> Expr {
        let value = array.at(position).read();
        match self.names.first_elements.get(&array.object) {
            Some(description) => value.described_by(*description),
            None => value,
        }
    }
}

/// Names the array, with `?` for the indices before and after the one at fault.
fn outside(array: &str, [before, after]: [usize; 2], index: Expr) -> Fault {
    let cause = format!("{OUT_OF_RANGE}: {array}({}", "?, ".repeat(before));
    Fault::with_value(cause, index, &(", ?".repeat(after) + ")"))
}

/// "1 index", "2 indices".
pub fn counted(count: usize, one: &str, several: &str) -> String {
    format!("{count} {}", if count == 1 { one } else { several })
}
