//! Sends edges past blocks that have come to hold no code.

use cranelift_entity::SecondaryMap;

use crate::ir::{Block, ExitKind, Function};

pub fn run<T: Clone>(graph: &mut Function, code: &SecondaryMap<Block, Vec<T>>) {
    let mut onward: SecondaryMap<Block, Option<Block>> = SecondaryMap::new();
    for block in graph.reachable(graph.start, |_| false).into_iter().rev() {
        let exit = &graph.blocks[block].exit;
        if exit.kind == ExitKind::Jump && code[block].is_empty() {
            onward[block] = Some(onward[exit.edges[0].to].unwrap_or(exit.edges[0].to));
        }
    }
    for edge in graph
        .blocks
        .values_mut()
        .flat_map(|block| &mut block.exit.edges)
    {
        edge.to = onward[edge.to].unwrap_or(edge.to);
    }
}
