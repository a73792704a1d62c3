//! Keeps interrupt handlers and the code that they interrupt from spoiling each other's work.
//!
//! A handler runs to its end with interrupts held, so the care is one-sided: `wrappers` has a
//! handler put back what it borrows, and `holds` keeps handlers out of what must be done at once.
//! The runtime's working state is saved by the back end, which knows what is linked.

mod exposure;
mod holds;
mod marks;
mod touches;
mod updates;
mod wrappers;

use std::collections::{BTreeMap, BTreeSet};

use cranelift_entity::EntityRef;
use fixedbitset::FixedBitSet;
use touches::{Item, Touches};

use super::{Entry, FunctionId, Program};
use crate::abi::{Guard, State, Use, symbol};

/// What some code does to each item.
type Uses = BTreeMap<Item, Use>;

struct Handler {
    id: FunctionId,
    reached: FixedBitSet,
    uses: Uses,
    /// The variables of subroutines that it shares with the program. It always puts them back.
    locals: Vec<Item>,
    /// What it sets for its own use, as the cursor in `LOCATE 0, 0: PRINT t`.
    borrowed: Vec<Item>,
}

/// Who does what, once shared variables are pinned.
struct Sharing {
    touches: Touches,
    /// The functions that may be running when a handler starts.
    interruptible: FixedBitSet,
    program_uses: Uses,
    handlers: Vec<Handler>,
    /// What handlers do, leaving out what they put back.
    handler_uses: Uses,
}

pub fn protect(program: &mut Program) {
    holds::drop_needless(program);
    if program.handlers().next().is_none() {
        return;
    }
    let sharing = Sharing::new(program);
    let marks = marks::add(program, &sharing);
    holds::add(program, &sharing);
    for handler in &sharing.handlers {
        wrappers::add(program, handler, &marks);
    }
}

impl Sharing {
    fn new(program: &Program) -> Self {
        let touches = Touches::new(program);
        let (open, interruptible) = (program.open_threads(), program.interruptible());
        let program_uses = touches.within(program, &interruptible, false);
        let mut handler_uses = Uses::new();
        let mut handlers = Vec::new();
        for id in program.handlers() {
            let reached = program.reachable_from([id]);
            let uses = touches.within(program, &reached, true);
            let is_changed = |item: &&Item| uses[item].writes && program_uses.contains_key(item);
            let changed: Vec<Item> = uses.keys().filter(is_changed).copied().collect();
            let (mut locals, mut borrowed) = (Vec::new(), Vec::new());
            let others = match open.contains(&id) {
                true => program.reachable_from(open.iter().copied().filter(|&it| it != id)),
                false => interruptible.clone(),
            };
            let common = touches.within(program, &(&reached & &others), false);
            let draws = uses.contains_key(&Item::State(State::Unit(symbol::BITMAP_PLAIN_INK)));
            for item in exposure::set_before_use(program, &touches, id, &changed) {
                let guard = item.guard(program);
                // A shape leaves the graphics cursor behind it in passing.
                let is_object = matches!(item, Item::Object(_));
                let is_used = uses[&item].reads || guard == Guard::Cursor && is_object && draws;
                match guard {
                    Guard::Working if is_object && common.contains_key(&item) => locals.push(item),
                    Guard::Style | Guard::Cursor if is_used && program_uses[&item].reads => {
                        borrowed.push(item);
                    }
                    _ => {}
                }
            }
            let put_back: BTreeSet<&Item> = locals.iter().chain(&borrowed).collect();
            for (item, &used) in uses.iter().filter(|(item, _)| !put_back.contains(item)) {
                handler_uses.entry(*item).or_default().add(used);
            }
            handlers.push(Handler {
                id,
                reached,
                uses,
                locals,
                borrowed,
            });
        }
        Sharing {
            touches,
            interruptible,
            program_uses,
            handlers,
            handler_uses,
        }
    }

    fn by_handlers(&self, item: Item) -> Use {
        self.handler_uses.get(&item).copied().unwrap_or_default()
    }

    fn interruptible_functions(&self) -> impl Iterator<Item = FunctionId> {
        self.interruptible.ones().map(FunctionId::new)
    }
}

impl Program {
    pub fn handlers(&self) -> impl Iterator<Item = FunctionId> {
        (self.functions.keys()).filter(|&id| self.functions[id].entry == Entry::Interrupt)
    }

    /// The functions that may be running when a handler starts, by index.
    pub fn interruptible(&self) -> FixedBitSet {
        self.reachable_from(self.open_threads())
    }

    /// All but the handlers that keep interrupts held.
    fn open_threads(&self) -> Vec<FunctionId> {
        let lets_others_in = |id: FunctionId| {
            let reached = self.reachable_from([id]);
            let mut code = (reached.ones())
                .flat_map(|index| self.functions[FunctionId::new(index)].instructions());
            code.any(|instruction| touches::allows_interrupts(self, instruction.op))
        };
        let is_open =
            |&id: &FunctionId| self.functions[id].entry != Entry::Interrupt || lets_others_in(id);
        self.threads().filter(is_open).collect()
    }
}
