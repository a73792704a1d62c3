//! Puts a function's blocks in order: as in the source, with loops in one piece and tested at the bottom.

use crate::ir::{Block, Cfg, ExitKind, Function};

pub fn run(graph: &Function) -> Vec<Block> {
    let cfg = Cfg::new(graph);
    // Inner loops come first, so each is ready when the loop around it takes it in.
    let mut bodies: Vec<Vec<Block>> = Vec::new();
    for (index, found) in cfg.loops.iter().enumerate() {
        let mut body = gather(&cfg, &found.blocks, Some(index), &mut bodies);
        rotate(graph, &cfg, index, &mut body);
        bodies.push(body);
    }
    gather(&cfg, &cfg.order, None, &mut bodies)
}

fn gather(
    cfg: &Cfg,
    blocks: &[Block],
    level: Option<usize>,
    bodies: &mut [Vec<Block>],
) -> Vec<Block> {
    let mut order = Vec::new();
    for &block in blocks {
        match cfg.loop_of[block] {
            inner if inner == level => order.push(block),
            Some(inner) if cfg.loops[inner].header == block && cfg.loops[inner].parent == level => {
                order.append(&mut bodies[inner])
            }
            _ => {}
        }
    }
    order
}

/// If the loop ends with a jump to its start, moves its busiest exit test to the end instead.
fn rotate(graph: &Function, cfg: &Cfg, index: usize, body: &mut [Block]) {
    let last = &graph.blocks[body[body.len() - 1]];
    if last.exit.kind != ExitKind::Jump || last.exit.edges[0].to != body[0] {
        return;
    }
    let is_exit_test = |&position: &usize| {
        let edges = &graph.blocks[body[position]].exit.edges;
        edges.len() == 2
            && edges.iter().any(|edge| edge.to == body[position + 1])
            && edges.iter().any(|edge| !cfg.in_loop(edge.to, index))
    };
    let frequency = |position: usize| graph.blocks[body[position]].frequency;
    // A later test that runs nearly as often is the end of the same condition.
    let tests = (0..body.len() - 1)
        .filter(|&position| cfg.loop_of[body[position]] == Some(index))
        .filter(is_exit_test);
    if let Some(test) = tests.reduce(|best, next| {
        if frequency(next) > 0.9 * frequency(best) {
            next
        } else {
            best
        }
    }) {
        body.rotate_left(test + 1);
    }
}
