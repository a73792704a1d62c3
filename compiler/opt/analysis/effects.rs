//! What a call of each function may do, and the order of the call graph.

use cranelift_entity::{EntityRef, SecondaryMap};
use fixedbitset::FixedBitSet;
use petgraph::algo::kosaraju_scc;
use petgraph::graph::{DiGraph, NodeIndex};
use petgraph::visit::DfsPostOrder;

use crate::ir::{ExitKind, Function, FunctionId, Object, Op, Program};

#[derive(Clone, Default)]
pub struct Summary {
    /// The variables that may have changed when it returns, by index.
    pub sets: FixedBitSet,
    /// The same for objects that are not pinned.
    pub stores: FixedBitSet,
    pub returns: bool,
    /// It holds inline assembly, which may look at the stack and may return.
    pub has_assembly: bool,
    /// It or a callee drops a return address.
    pub pops: bool,
    /// It may return after that, and so to a caller further out.
    pub unwinds: bool,
    /// The index in `Effects::groups`.
    pub group: usize,
    /// It may be entered again while a call of it waits to resume.
    pub recursive: bool,
}

impl Summary {
    /// Whether a call must push a return address, and so stay a call.
    pub fn needs_frame(&self) -> bool {
        self.has_assembly || self.pops
    }
}

pub struct Effects {
    pub of: SecondaryMap<FunctionId, Summary>,
    /// Functions that call each other, callees first, also within a group as far as can be.
    /// Calls that never return do not count.
    pub groups: Vec<Vec<FunctionId>>,
    pub callers: SecondaryMap<FunctionId, Vec<FunctionId>>,
    /// The objects that anything stores to or that are pinned, by index.
    changing: FixedBitSet,
}

impl Effects {
    pub fn new(program: &Program) -> Self {
        let mut effects = Self {
            of: SecondaryMap::new(),
            groups: Vec::new(),
            callers: SecondaryMap::new(),
            changing: FixedBitSet::with_capacity(program.objects.len()),
        };
        for (id, function) in &program.functions {
            effects.of[id] = own_effects(program, function);
            effects.changing.union_with(&effects.of[id].stores);
            for callee in function.callees() {
                effects.callers[callee].push(id);
            }
        }
        for (object, data) in &program.objects {
            if data.pinned {
                effects.changing.insert(object.index());
            }
        }
        effects.find_returns(program);
        effects.find_groups(program);
        effects
    }

    pub fn is_read_only(&self, object: Object) -> bool {
        !self.changing.contains(object.index())
    }

    pub fn bottom_up(&self) -> impl DoubleEndedIterator<Item = FunctionId> {
        self.groups.iter().flatten().copied()
    }

    /// Values that outlive a recursive call are kept on the stack, where POP would upset them,
    /// so a function that does both must not be given any.
    pub fn may_keep_values(&self, id: FunctionId) -> bool {
        !(self.of[id].recursive && self.of[id].pops)
    }

    fn find_returns(&mut self, program: &Program) {
        self.spread_to_callers(program, |summary| &mut summary.pops);
        loop {
            let mut changed = false;
            for (id, function) in &program.functions {
                let leaves = |block| match function.blocks[block].exit.kind {
                    ExitKind::Return => true,
                    ExitKind::TailCall(callee) => self.of[callee].returns,
                    _ => false,
                };
                let summary = &self.of[id];
                let unwinds = summary.unwinds
                    || summary.pops
                        && function.blocks.iter().any(|(block, data)| {
                            data.body
                                .iter()
                                .any(|&value| function.op(value) == Op::DropReturn)
                                && function.reachable(block, |_| false).into_iter().any(leaves)
                        });
                let returns = summary.returns || unwinds || function.blocks.keys().any(leaves);
                changed |= (returns, unwinds) != (summary.returns, summary.unwinds);
                (self.of[id].returns, self.of[id].unwinds) = (returns, unwinds);
            }
            if !changed {
                return;
            }
            self.spread_to_callers(program, |summary| &mut summary.unwinds);
        }
    }

    fn spread_to_callers(&mut self, program: &Program, flag: fn(&mut Summary) -> &mut bool) {
        let all = program.functions.keys();
        let mut pending: Vec<FunctionId> = all.filter(|&id| *flag(&mut self.of[id])).collect();
        while let Some(id) = pending.pop() {
            for &caller in &self.callers[id] {
                if !std::mem::replace(flag(&mut self.of[caller]), true) {
                    pending.push(caller);
                }
            }
        }
    }

    fn find_groups(&mut self, program: &Program) {
        let mut graph = DiGraph::<(), ()>::new();
        for _ in program.functions.keys() {
            graph.add_node(());
        }
        for callee in program.functions.keys().filter(|&id| self.of[id].returns) {
            for caller in &self.callers[callee] {
                graph.add_edge(
                    NodeIndex::new(caller.index()),
                    NodeIndex::new(callee.index()),
                    (),
                );
            }
        }
        let mut search = DfsPostOrder::empty(&graph);
        let (mut finished, mut count) = (vec![0; graph.node_count()], 0);
        for root in graph.node_indices() {
            search.move_to(root);
            while let Some(node) = search.next(&graph) {
                (finished[node.index()], count) = (count, count + 1);
            }
        }
        for (group, mut nodes) in kosaraju_scc(&graph).into_iter().enumerate() {
            nodes.sort_by_key(|node| finished[node.index()]);
            let members: Vec<FunctionId> = nodes
                .iter()
                .map(|node| FunctionId::new(node.index()))
                .collect();
            let recursive = nodes.len() > 1 || graph.contains_edge(nodes[0], nodes[0]);
            let (mut sets, mut stores) = (FixedBitSet::new(), FixedBitSet::new());
            for node in nodes
                .iter()
                .flat_map(|&node| graph.neighbors(node).chain([node]))
            {
                let summary = &self.of[FunctionId::new(node.index())];
                sets.union_with(&summary.sets);
                stores.union_with(&summary.stores);
            }
            for &id in &members {
                let summary = &mut self.of[id];
                (summary.sets, summary.stores) = (sets.clone(), stores.clone());
                (summary.group, summary.recursive) = (group, recursive);
            }
            self.groups.push(members);
        }
    }
}

fn own_effects(program: &Program, function: &Function) -> Summary {
    let mut summary = Summary::default();
    for instruction in function.instructions() {
        match instruction.op {
            Op::Set(variable) => summary.sets.grow_and_insert(variable.index()),
            Op::Assembly(_) => (summary.has_assembly, summary.returns) = (true, true),
            Op::DropReturn => summary.pops = true,
            op => {
                let written = op
                    .object_written()
                    .filter(|&it| !program.objects[it].pinned);
                summary.stores.extend(written.map(Object::index));
            }
        }
    }
    summary
}
