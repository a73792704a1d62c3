//! The program's integer variables and arrays, for the profiler to try other types on.

use super::names::{Definition, Entity, Names};
use super::{Checker, Library, Type};
use crate::syntax::ast::Name;
use crate::tree::{PlaceKind, Symbol};

#[derive(Clone, Debug)]
pub struct Integer {
    pub definition: Definition,
    pub storage: Symbol,
    pub ty: Type,
    /// Empty unless it is an array.
    pub dimensions: Vec<u32>,
}

impl Names {
    pub fn integers(&self) -> Vec<Integer> {
        let integers = self.entries.iter().filter_map(|entry| {
            let (storage, ty, dimensions) = match &entry.entity {
                Entity::Array(array) => {
                    let dimensions = array.dimensions.to_vec();
                    (Symbol::Object(array.object), array.element, dimensions)
                }
                Entity::Variable(place) if let PlaceKind::Variable(id) = place.kind => {
                    (Symbol::Variable(id), place.ty, Vec::new())
                }
                _ => return None,
            };
            ty.is_integer().then(|| Integer {
                definition: entry.definition.clone(),
                storage,
                ty,
                dimensions,
            })
        });
        integers.collect()
    }
}

impl<L: Library> Checker<'_, L> {
    /// The type that a trial build gives to the name that is defined here.
    pub fn type_on_trial(&self, name: &Name) -> Option<Type> {
        self.options.retyped.get(&name.span).copied()
    }
}
