//! `=` gives a variable its own copy of a picture or a buffer, and `:=` shares it.
//!
//! A copy shows only if something changes the bytes. So the variables and objects that are ever
//! assigned to each other form a family, and only in a family that may be changed is one made.

use std::collections::{BTreeMap, BTreeSet};

use petgraph::unionfind::UnionFind;

use super::{Checker, Library, Result, Type};
use crate::abi::routine;
use crate::source::Span;
use crate::tree::visit::Node;
use crate::tree::{
    Buffer, Description, Emit, Expr, ExprKind, LaterId, ObjectId, Place, PlaceKind, Symbol,
    VariableId,
};

/// A variable or an array that holds a resource, or the resource's own object.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Member {
    Variable(VariableId),
    Object(ObjectId),
}

#[derive(Default)]
pub(super) struct Copies {
    /// Each assignment of a resource: where to, and from what.
    links: Vec<(Member, Member)>,
    changed: Vec<Member>,
    candidates: Vec<Candidate>,
}

/// An assignment with `=`, whose gap holds the code that shares.
struct Candidate {
    variable: VariableId,
    place: Place,
    value: Expr,
    gap: LaterId,
    span: Span,
}

fn member_at(place: &Place) -> Option<Member> {
    match place.kind {
        PlaceKind::Variable(id) => Some(Member::Variable(id)),
        PlaceKind::Element { object, .. } => Some(Member::Object(object)),
        _ => None,
    }
}

fn object_named(value: &Expr) -> Option<ObjectId> {
    match value.bare().kind {
        ExprKind::Address(Symbol::Object(object), 0) => Some(object),
        _ => None,
    }
}

impl<L: Library> Checker<'_, L> {
    fn members_in(&self, value: &Expr) -> Vec<Member> {
        let mut members = Vec::new();
        self.program().walk(Node::Expr(value), |node| match node {
            Node::Expr(Expr {
                kind: ExprKind::Read(place),
                ty,
            }) if ty.is_handle() => members.extend(member_at(place)),
            Node::Expr(inner) => members.extend(object_named(inner).map(Member::Object)),
            Node::Stmt(_) => {}
        });
        members
    }

    /// Notes that the bytes of a resource may be written to.
    pub fn may_change(&mut self, resource: &Expr) {
        let members = self.members_in(resource);
        self.copies.changed.extend(members);
    }

    /// Notes that a place is given a resource, in any way.
    pub fn link_resource(&mut self, place: &Place, value: &Expr) {
        let links = self
            .members_in(value)
            .into_iter()
            .filter_map(|from| Some((member_at(place)?, from)));
        self.copies.links.extend(links);
    }

    pub fn assign_copy(&mut self, place: &Place, value: Expr) -> Result<()> {
        let has_bytes = matches!(
            place.ty,
            Type::Buffer | Type::Image | Type::Images | Type::Sequence
        );
        let (PlaceKind::Variable(variable), true) =
            (&place.kind, has_bytes && value.ty == place.ty)
        else {
            return self.assign(place, value);
        };
        // An array that is used as a buffer may be changed by its elements.
        if object_named(&value).is_some_and(|object| self.names.arrays.contains(&object)) {
            self.may_change(&value);
        }
        let (gap, span) = (self.gap(), self.span());
        self.fill(gap, span, |cx| cx.assign(place, value.clone()))?;
        let (variable, place) = (*variable, place.clone());
        self.copies.candidates.push(Candidate {
            variable,
            place,
            value,
            gap,
            span,
        });
        Ok(())
    }

    pub fn make_copies(&mut self) {
        let Copies {
            links,
            changed,
            candidates,
        } = std::mem::take(&mut self.copies);
        let members: BTreeSet<Member> = links.iter().flat_map(|&(to, from)| [to, from]).collect();
        let numbers: BTreeMap<Member, usize> = members.iter().copied().zip(0..).collect();
        let mut families = UnionFind::new(members.len());
        let mut uses: BTreeMap<Member, usize> = BTreeMap::new();
        let mut stores = uses.clone();
        for &(to, from) in &links {
            families.union(numbers[&to], numbers[&from]);
            *uses.entry(from).or_default() += 1;
            *stores.entry(to).or_default() += 1;
        }
        let family = |member: Member| numbers.get(&member).map(|&number| families.find(number));
        // The size of the largest resource in each family that may be changed.
        let mut sizes: BTreeMap<usize, u32> = changed
            .into_iter()
            .filter_map(|it| Some((family(it)?, 0)))
            .collect();
        for &member in &members {
            if let (Member::Object(object), Some(size)) =
                (member, family(member).and_then(|it| sizes.get_mut(&it)))
            {
                *size = self.program().objects[object].size().max(*size);
                self.object_mut(object).may_change = true;
            }
        }
        let mut own: BTreeMap<VariableId, ObjectId> = BTreeMap::new();
        for Candidate {
            variable,
            place,
            value,
            gap,
            span,
        } in candidates
        {
            let (member, source) = (Member::Variable(variable), object_named(&value));
            let is_array = source.is_some_and(|object| self.names.arrays.contains(&object));
            let is_only_holder = source.is_some_and(|object| uses[&Member::Object(object)] == 1);
            let size = family(member)
                .and_then(|it| sizes.get(&it))
                .copied()
                .unwrap_or(0);
            if size == 0 || is_only_holder && !is_array {
                continue;
            }
            // A variable that is only ever given one file starts with its bytes.
            let is_preset = source.is_some() && !is_array && stores[&member] == 1;
            let object = *own.entry(variable).or_insert_with(|| {
                let program = self.program();
                self.object(match source.filter(|_| is_preset) {
                    Some(source) => program.objects[source].clone(),
                    None => crate::tree::Object::zeroed(&program.variables[variable].name, 1, size),
                })
            });
            let address = Expr::address(Symbol::Object(object));
            let size = source.map_or(size, |source| self.program().objects[source].size());
            self.fill(gap, span, |cx| {
                if !is_preset {
                    cx.call(
                        routine::MOVE_MEMORY,
                        [value, address.clone(), Expr::word(size)],
                    );
                }
                cx.store(&place, address);
            });
            // Inline assembly finds the bytes by the variable's name.
            let buffer = Buffer { object, size };
            self.names.buffers.insert(variable, buffer);
            if let Some(known @ Description::Buffer(_)) = self.names.descriptions.get_mut(&variable)
            {
                *known = Description::Buffer(buffer);
            }
        }
    }
}
