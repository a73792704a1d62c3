//! Orders a block so that each byte is used while it is still in a register.
//!
//! Reads and sign bytes wait until something needs them, and the users of a result come straight after it.
//! Otherwise the order stays, and chains of carries stay whole.

use cranelift_entity::SecondaryMap;
use smallvec::SmallVec;

use crate::ir::{Block, ByteOp, Cfg, ExitKind, Function, Object, Op, Symbol, Value};

/// How far an instruction may move up.
const WINDOW: usize = 24;

/// Stands for the owner of the places where the runtime takes arguments and leaves results.
pub fn runtime_places() -> Object {
    Object::from_u32(u32::MAX - 1)
}

pub fn run(function: &mut Function) {
    let uses = function.use_counts();
    let carry_is_used = function.used_carries();
    let mut placed: SecondaryMap<Value, bool> = SecondaryMap::with_default(true);
    for block in Cfg::new(function).order {
        let body = std::mem::take(&mut function.blocks[block].body);
        body.iter().for_each(|&value| placed[value] = false);
        let mut scheduler = Scheduler {
            function,
            block,
            body: &body,
            uses: &uses,
            carry_is_used: &carry_is_used,
            placed: &mut placed,
            next: 0,
            waiting: Vec::new(),
            carry_is_live: false,
            order: Vec::new(),
        };
        scheduler.schedule();
        function.blocks[block].body = scheduler.order;
    }
}

struct Scheduler<'a> {
    function: &'a Function,
    block: Block,
    body: &'a [Value],
    uses: &'a SecondaryMap<Value, u32>,
    carry_is_used: &'a SecondaryMap<Value, bool>,
    placed: &'a mut SecondaryMap<Value, bool>,
    /// The position in `body` after the last instruction that was placed in its turn.
    next: usize,
    /// Reads that have had their turn and are not placed yet.
    waiting: Vec<Value>,
    carry_is_live: bool,
    order: Vec<Value>,
}

impl Scheduler<'_> {
    fn schedule(&mut self) {
        while let Some(&value) = self.body.get(self.next) {
            self.next += 1;
            if self.placed[value] {
                continue;
            }
            let op = self.function.op(value);
            if (is_read(op) || is_sign(op)) && self.uses[value] > 0 && self.waiting.len() < WINDOW {
                self.place_waiting(|scheduler, read| scheduler.needs_first(value, read));
                self.waiting.push(value);
            } else {
                self.place(value);
                self.raise_users(value);
            }
        }
        let exit = &self.function.blocks[self.block].exit;
        self.place_waiting(|_, read| !exit.args.contains(&read));
        self.place_waiting(|_, _| true);
    }

    fn needs_first(&self, value: Value, read: Value) -> bool {
        self.function.values[value].args.contains(&read) || conflict(self.function, read, value)
    }

    /// Places the waiting reads that are asked for, and those that must come before them.
    fn place_waiting(&mut self, wanted: impl Fn(&Self, Value) -> bool) {
        let mut chosen: SmallVec<[Value; 4]> = SmallVec::new();
        for &read in self.waiting.iter().rev() {
            if wanted(self, read)
                || chosen
                    .iter()
                    .any(|&later| conflict(self.function, read, later))
            {
                chosen.push(read);
            }
        }
        self.waiting.retain(|read| !chosen.contains(read));
        for read in chosen.into_iter().rev() {
            self.placed[read] = true;
            self.order.push(read);
        }
    }

    fn place(&mut self, value: Value) {
        let instruction = &self.function.values[value];
        let op = instruction.op;
        // Once an index has been stepped, its old value would need a place of its own.
        let steps_index = |scheduler: &Self, read: Value| {
            op.uses_carry()
                && is_read(scheduler.function.op(read))
                && !scheduler.carry_is_live
                && scheduler.function.values[read].args.last() == instruction.args.first()
                && !scheduler.function.op(instruction.args[0]).is_constant()
        };
        let sets_flags = self.sets_final_flags(value);
        self.place_waiting(|scheduler, read| {
            !instruction.args.contains(&read)
                && (sets_flags
                    || steps_index(scheduler, read)
                    || conflict(scheduler.function, read, value))
        });
        // A sign passes through A, and a read that comes last can be the operand.
        self.place_waiting(|scheduler, sign| {
            is_sign(scheduler.function.op(sign)) && instruction.args.contains(&sign)
        });
        for &arg in &instruction.args {
            self.place_waiting(|_, read| read == arg);
        }
        if op.uses_carry() {
            self.carry_is_live = self.carry_is_used[value];
        }
        self.placed[value] = true;
        self.order.push(value);
    }

    /// A signed comparison must be the last thing in its block.
    fn sets_final_flags(&self, value: Value) -> bool {
        let exit = &self.function.blocks[self.block].exit;
        exit.kind == ExitKind::BranchSignedLess && exit.args[0] == value
    }

    fn raise_users(&mut self, mut value: Value) {
        // The results of a call and the carry of a sum belong with what made them.
        while let Some(&part) = self.body.get(self.next).filter(|&&part| {
            matches!(
                self.function.op(part),
                Op::Byte(ByteOp::CarryOut | ByteOp::Result(_))
            )
        }) {
            self.next += 1;
            self.place(part);
        }
        let end = self.body.len().min(self.next + WINDOW);
        for position in self.next..end {
            let user = self.body[position];
            if !self.placed[user]
                && self.function.values[user].args.contains(&value)
                && self.may_raise(user, position, value)
            {
                let reads = self.unplaced_reads(user);
                self.waiting.extend(reads);
                self.place(user);
                if !matches!(self.function.op(user), Op::Set(_)) && self.uses[user] > 0 {
                    value = user;
                }
            }
        }
    }

    /// Whether the user is a count of an index, which nothing needs afterwards.
    fn steps_last(&self, user: Value, position: usize, index: Value) -> bool {
        let function = self.function;
        let names_it = |&other: &Value| function.values[other].args.contains(&index);
        let indexes = |other: &Value| memory_of(function.op(*other)).is_some() && names_it(other);
        function.op(user).uses_carry()
            && self.body[self.next..position].iter().any(indexes)
            && !self.body[position + 1..].iter().take(WINDOW).any(names_it)
    }

    /// The arguments that are reads whose turn has not come.
    fn unplaced_reads(&self, user: Value) -> SmallVec<[Value; 2]> {
        let mut reads: SmallVec<[Value; 2]> = self.function.values[user]
            .args
            .iter()
            .copied()
            .filter(|&arg| !self.placed[arg] && !self.waiting.contains(&arg))
            .collect();
        reads.dedup();
        reads
    }

    fn may_raise(&self, user: Value, position: usize, source: Value) -> bool {
        let function = self.function;
        let op = function.op(user);
        let movable = match op {
            Op::Binary(_) | Op::Set(_) => true,
            Op::Write { .. } | Op::WriteIndirect { .. } => {
                function.values[user].args.last() == Some(&source)
            }
            _ if op.uses_carry() => {
                let starts_clean = function.values[user]
                    .args
                    .last()
                    .is_some_and(|&carry| function.op(carry).is_constant());
                starts_clean
                    && !self.carry_is_live
                    && !self.carry_is_used[user]
                    && !self.sets_final_flags(user)
            }
            _ => false,
        };
        let passed = || {
            self.body[self.next..position]
                .iter()
                .copied()
                .filter(|&other| !self.placed[other])
        };
        let reads = self.unplaced_reads(user);
        let read_is_ready = |&read: &Value| {
            is_read(function.op(read))
                && function.values[read]
                    .args
                    .iter()
                    .all(|&arg| self.placed[arg])
                && !passed().any(|other| other != read && conflict(function, other, read))
        };
        // A result that replaces one of its operands must wait for that operand's other users.
        let outlives = |arg: &Value| {
            op.is_pure()
                && (*arg != source || self.steps_last(user, position, source))
                && !function.op(*arg).is_constant()
                && passed().any(|other| function.values[other].args.contains(arg))
        };
        movable
            && reads.len() <= 1
            && reads.iter().all(read_is_ready)
            && !function.values[user].args.iter().any(outlives)
            && !passed()
                .any(|other| is_barrier(function.op(other)) || conflict(function, other, user))
    }
}

fn is_read(op: Op) -> bool {
    matches!(op, Op::Read { .. } | Op::ReadIndirect { .. })
}

fn is_sign(op: Op) -> bool {
    matches!(op, Op::ShiftRightSigned(_))
}

fn is_barrier(op: Op) -> bool {
    matches!(
        op,
        Op::Call(_) | Op::Runtime { .. } | Op::Assembly(_) | Op::DropReturn
    )
}

/// The owner of the memory that an operation touches, and whether it writes.
fn memory_of(op: Op) -> Option<(Option<Object>, bool)> {
    match op {
        Op::Read { owner, .. } | Op::ReadIndirect { owner } => Some((owner, false)),
        Op::Write { owner, .. } | Op::WriteIndirect { owner } => Some((owner, true)),
        _ => None,
    }
}

/// Whether the two must keep their order.
fn conflict(function: &Function, first: Value, second: Value) -> bool {
    let (first_op, second_op) = (function.op(first), function.op(second));
    if let (Op::Get(one) | Op::Set(one), Op::Get(other) | Op::Set(other)) = (first_op, second_op) {
        return one == other;
    }
    let Some((first_owner, first_writes)) = memory_of(first_op) else {
        return false;
    };
    let Some((second_owner, second_writes)) = memory_of(second_op) else {
        return is_barrier(second_op);
    };
    let runtime = Some(runtime_places());
    let address = |op: Op| match op {
        Op::Read { address, .. } | Op::Write { address, .. } => Some(address),
        _ => None,
    };
    let is_in_object =
        |op: Op| address(op).is_some_and(|address| matches!(address.symbol, Symbol::Object(_)));
    match (first_owner, second_owner) {
        // One statement may read its pinned variables in any order.
        (None, None) => {
            first_writes
                || second_writes
                || !is_in_object(first_op)
                || !is_in_object(second_op)
                || function.values[first].span != function.values[second].span
        }
        _ if !first_writes && !second_writes => false,
        _ if first_owner == runtime && second_owner == runtime => {
            address(first_op) == address(second_op)
        }
        (None, owner) | (owner, None) => {
            let other = if first_owner.is_none() {
                first_op
            } else {
                second_op
            };
            owner == runtime && !is_in_object(other)
        }
        _ => first_owner == second_owner,
    }
}
