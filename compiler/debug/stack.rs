//! The calls that are under way, read from the processor's stack and the scheduler's tables.

use super::{Debuggee, Halt, Item, Target, Value};
use crate::source::Span;

const JSR: u8 = 0x20;
const STACK: u16 = 0x100;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Context {
    Main,
    Handler,
    Task(u8),
}

#[derive(Clone, Debug)]
pub struct Thread {
    pub context: Context,
    /// The innermost first. There are none for code that has been interrupted or has ended.
    pub frames: Vec<Frame>,
    pub is_suspended: bool,
}

#[derive(Clone, Debug)]
pub struct Frame {
    /// The procedure, the label of the subroutine, or "main program".
    pub name: String,
    pub procedure: Option<String>,
    pub statement: Span,
    pub(super) stack_pointer: u8,
}

impl Thread {
    pub fn name(&self) -> String {
        let procedure = self.frames.last().map(|it| format!(" ({})", it.name));
        let state = if self.is_suspended { ", suspended" } else { "" };
        match self.context {
            Context::Main => "main program".into(),
            Context::Handler => "interrupt".into(),
            Context::Task(task) => format!("task {task}{}{state}", procedure.unwrap_or_default()),
        }
    }
}

/// Each statement that is under way with its stack pointer, the innermost first; and whether an
/// interrupt began them. `here` is the statement that the processor is in, unless it is in the library.
fn walk(
    program: &Debuggee,
    c64: &dyn Target,
    halt: &Halt,
    here: Option<Span>,
) -> (Vec<(Span, u8)>, bool) {
    let word = |at: u16| u16::from_le_bytes([c64.byte(at), c64.byte(at.wrapping_add(1))]);
    let mut calls = Vec::from_iter(here.map(|span| (span, halt.stack_pointer)));
    let mut top = halt.stack_pointer;
    while top < u8::MAX - 1 {
        // Values lie between the return addresses; they are told apart by what they point at.
        let call = word(STACK + u16::from(top) + 1).wrapping_sub(2);
        if c64.byte(call) != JSR {
            top += 1;
            continue;
        }
        top += 2;
        match program.statement_around(call) {
            Some(span) => calls.push((span, top)),
            None if program.map.handlers.contains(&word(call.wrapping_add(1))) => {
                return (calls, true);
            }
            None => {}
        }
    }
    (calls, false)
}

fn thread(program: &Debuggee, context: Context, calls: &[(Span, u8)]) -> Thread {
    let frames = calls
        .iter()
        .enumerate()
        .map(|(depth, &(statement, stack_pointer))| {
            let scope = program.scope(statement);
            let is_called = depth + 1 < calls.len() || context == Context::Handler;
            let name = scope
                .procedure
                .clone()
                .or(scope.label.filter(|_| is_called));
            Frame {
                name: name.unwrap_or_else(|| "main program".into()),
                procedure: scope.procedure,
                statement,
                stack_pointer,
            }
        });
    Thread {
        context,
        frames: frames.collect(),
        is_suspended: false,
    }
}

/// The one that was running comes first.
pub(super) fn threads(
    program: &Debuggee,
    c64: &dyn Target,
    halt: &Halt,
    here: Option<Span>,
) -> Vec<Thread> {
    let (mut calls, is_handler) = walk(program, c64, halt, here);
    let entry = |table: usize, indices: &[i64]| {
        let whole = Item::whole(program, table);
        let item = (indices.iter()).try_fold(whole, |row, &index| row.element(program, index));
        match item.ok()?.value(program, c64) {
            Value::Integer(number) => Some(number),
            _ => None,
        }
    };
    let mut threads = Vec::new();
    if is_handler {
        threads.push(thread(
            program,
            Context::Handler,
            &std::mem::take(&mut calls),
        ));
    }
    let mut waiting = Vec::new();
    if let Some(tasks) = &program.map.table.tasks {
        let current = entry(tasks.current, &[]);
        let outermost = calls.iter().rposition(|it| program.scope(it.0).is_task);
        for (task, state) in (0..).map_while(|task| Some((task, entry(tasks.states, &[task])?))) {
            let running = outermost.filter(|_| Some(task) == current);
            let mut own = match running {
                Some(last) => calls.drain(..=last).collect(),
                None if state < tasks.suspended => continue,
                None => {
                    let point = entry(tasks.resumes, &[task]);
                    let span = point.and_then(|it| tasks.points.get(it as usize));
                    let is_known = |it: &&Span| **it != Span::default();
                    Vec::from_iter(span.filter(is_known).map(|&span| (span, 0)))
                }
            };
            // Its GOSUBs are in a table, and not on the processor's stack.
            let base = own.last().map_or(0, |it| it.1);
            if let Some(gosubs) = &tasks.calls {
                let depths = (0..entry(gosubs.depths, &[task]).unwrap_or(0)).rev();
                let numbers = depths.filter_map(|depth| entry(gosubs.numbers, &[task, depth]));
                let sites = numbers.filter_map(|number| gosubs.sites.get(number as usize));
                own.extend(sites.map(|&site| (site, base)));
            }
            // A handler may have come in the middle of its turn.
            if is_handler && Some(task) == current {
                own.clear();
            }
            let list = if running.is_some() {
                &mut threads
            } else {
                &mut waiting
            };
            list.push(Thread {
                is_suspended: state == tasks.suspended,
                ..thread(program, Context::Task(task as u8), &own)
            });
        }
    }
    threads.push(thread(program, Context::Main, &calls));
    threads.append(&mut waiting);
    threads
}
