//! Guesses which memory a program uses as its own, so that the linker can keep out of it.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use crate::source::Span;
use crate::tree::visit::Node;
use crate::tree::{Expr, ExprKind, Operator, Place, PlaceKind, Program, StmtKind, VariableId};

/// A smaller constant in a sum is an offset, not the start of a table.
const LOWEST_TABLE: u16 = 0x200;
/// A smaller constant in a variable is far more often a quantity than an address.
const LOWEST_POINTER: u16 = 0x6000;

/// The memory that MMOVE, DLOAD and their kin name.
#[derive(Default)]
pub struct NamedBlocks {
    pub ranges: Vec<(Range<usize>, Span)>,
    /// The starts of those whose end is not known.
    pub open_ended: BTreeSet<u16>,
}

/// The values that are stored in each variable.
struct Stores<'p>(BTreeMap<VariableId, Vec<&'p Expr>>);

impl<'p> Stores<'p> {
    fn new(program: &'p Program) -> Self {
        let mut stores: BTreeMap<_, Vec<_>> = BTreeMap::new();
        for statement in &program.code {
            program.walk(Node::Stmt(statement), |node| {
                if let Node::Stmt(inner) = node
                    && let StmtKind::Store(place, value) = &inner.kind
                    && let PlaceKind::Variable(id) = place.kind
                {
                    stores.entry(id).or_default().push(value);
                }
            });
        }
        Self(stores)
    }

    /// The constants that a sum may be made from, directly or through variables, and whether it is
    /// always just one of them.
    fn constants(&self, value: &'p Expr) -> (BTreeSet<u16>, bool) {
        const MOST_FOLLOWED: usize = 256;
        let (mut found, mut is_exact) = (BTreeSet::new(), true);
        let (mut pending, mut seen) = (vec![value], BTreeSet::new());
        for _ in 0..MOST_FOLLOWED {
            let Some(value) = pending.pop() else {
                return (found, is_exact);
            };
            is_exact &= terms(value).count() == 1;
            if terms(value).any(|term| matches!(term.kind, ExprKind::Address(..))) {
                continue;
            }
            for term in terms(value) {
                match (term.as_constant(), term.as_place().map(|it| &it.kind)) {
                    (Some(number), _) => drop(found.insert(number as u16)),
                    (_, Some(PlaceKind::Variable(id))) if seen.insert(*id) => {
                        pending.extend(self.0.get(id).into_iter().flatten().take(MOST_FOLLOWED));
                    }
                    _ => is_exact = false,
                }
            }
        }
        (found, false)
    }
}

impl Program {
    pub fn named_blocks(&self) -> NamedBlocks {
        let mut named = NamedBlocks::default();
        if self.blocks.is_empty() {
            return named;
        }
        let stores = Stores::new(self);
        for block in &self.blocks {
            let (starts, is_exact) = stores.constants(&block.address);
            let sizes = block.size.as_ref().map(|size| stores.constants(size));
            let (sizes, is_size_exact) = sizes.unwrap_or_default();
            let is_constant = block.address.as_constant().is_some();
            for start in starts {
                if !is_constant && start < LOWEST_TABLE {
                    continue;
                }
                if !is_exact || !is_size_exact {
                    named.open_ended.insert(start);
                }
                let size = sizes.last().map_or(1, |&size| usize::from(size));
                let range = start.into()..usize::from(start) + size;
                named.ranges.push((range, block.span));
            }
        }
        named
    }

    /// The likely starts of what PEEK and POKE reach by computed addresses.
    pub fn table_addresses(&self) -> BTreeSet<u16> {
        let (mut tables, mut pointers) = (BTreeSet::new(), BTreeSet::new());
        let mut follows_pointers = false;
        let mut visit = |node| {
            let place: &Place = match node {
                Node::Stmt(statement) => match &statement.kind {
                    StmtKind::Store(place, value) => {
                        pointers.extend(constant_terms(value).filter(|at| *at >= LOWEST_POINTER));
                        place
                    }
                    _ => return,
                },
                Node::Expr(value) => match &value.kind {
                    ExprKind::Read(place) => place,
                    _ => return,
                },
            };
            if let PlaceKind::Memory(address) = &place.kind
                && address.as_constant().is_none()
                && !terms(address).any(|term| matches!(term.kind, ExprKind::Address(..)))
            {
                let mut starts = constant_terms(address)
                    .filter(|at| *at >= LOWEST_TABLE)
                    .peekable();
                follows_pointers |= starts.peek().is_none();
                tables.extend(starts);
            }
        };
        for statement in &self.code {
            self.walk(Node::Stmt(statement), &mut visit);
        }
        if follows_pointers {
            tables.extend(pointers);
        }
        tables
    }
}

/// The parts that a value is the sum of.
fn terms(value: &Expr) -> impl Iterator<Item = &Expr> {
    let mut pending = vec![value];
    std::iter::from_fn(move || {
        loop {
            let term = pending.pop()?;
            match &term.kind {
                ExprKind::Binary(Operator::Add, pair) => pending.extend(&pair[..]),
                ExprKind::Binary(Operator::Subtract, pair) => pending.push(&pair[0]),
                ExprKind::Resize(inner) | ExprKind::Known(_, inner) => pending.push(inner),
                _ => return Some(term),
            }
        }
    })
}

/// Small negative numbers are left out, though as addresses they would be at the top of memory.
fn constant_terms(value: &Expr) -> impl Iterator<Item = u16> {
    let constants = terms(value).filter_map(Expr::as_constant);
    constants
        .map(|number| number as u16)
        .filter(|address| *address < 0xFC00)
}
