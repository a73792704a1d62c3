//! Which maps a TILEMAP may stand for when the program runs, so that one routine can serve every level.

use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::maps::Map;
use crate::library::prelude::*;
use crate::tree::{ExprKind, ObjectId, PlaceKind, VariableId};

#[derive(Default)]
pub struct Maps {
    /// Those loaded so far.
    pub all: Vec<Rc<Map>>,
    /// Whether the program assigns to TILEMAP INDEX.
    pub have_changing_tiles: bool,
    /// All that the program stores in each TILEMAP variable.
    stores: Option<FxHashMap<VariableId, Vec<Source>>>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Source {
    Cells(ObjectId),
    Variable(VariableId),
    Unknown,
}

impl Source {
    pub fn of(value: &Expr) -> Self {
        match &value.bare().kind {
            ExprKind::Address(Symbol::Object(cells), 0) => Self::Cells(*cells),
            ExprKind::Read(place) => match place.kind {
                PlaceKind::Variable(id) => Self::Variable(id),
                _ => Self::Unknown,
            },
            _ => Self::Unknown,
        }
    }

    pub fn stores_so_far(self, cx: &Context) -> usize {
        let stores = cx.builder().map_stores.iter();
        let is_here = |place: &Place| matches!(place.kind, PlaceKind::Variable(id) if self == Self::Variable(id));
        stores.filter(|(place, _)| is_here(place)).count()
    }

    /// Only once the whole program has been read.
    pub fn maps(self, cx: &mut Context) -> Vec<Rc<Map>> {
        let stores = cx.state().maps.stores.take();
        let stores = stores.unwrap_or_else(|| stores_in(cx));
        let (mut found, mut waiting) = (FxHashSet::default(), vec![self]);
        while let Some(source) = waiting.pop() {
            if let (true, Self::Variable(id)) = (found.insert(source), source) {
                waiting.extend(stores.get(&id).map_or(&[Self::Unknown][..], Vec::as_slice));
            }
        }
        let maps = &mut cx.state().maps;
        maps.stores = Some(stores);
        let is_found = |map: &&Rc<Map>| {
            found.contains(&Self::Unknown) || found.contains(&Self::Cells(map.cells))
        };
        maps.all.iter().filter(is_found).cloned().collect()
    }
}

fn stores_in(cx: &Context) -> FxHashMap<VariableId, Vec<Source>> {
    let mut stores: FxHashMap<_, Vec<_>> = FxHashMap::default();
    for (place, value) in &cx.builder().map_stores {
        if let PlaceKind::Variable(id) = place.kind {
            stores.entry(id).or_default().push(Source::of(value));
        }
    }
    stores
}
