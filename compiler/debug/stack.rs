//! The calls that are under way, read from the processor's stack and the scheduler's tables.

use super::{Debuggee, Halt, Item, Target, Value};
use crate::source::Span;

const JSR: u8 = 0x20;
const STACK: u16 = 0x100;
/// The bit that is always set, and those of BRK and of held interrupts.
const STATUS_MASK: u8 = 0x34;
const INTERRUPTED_STATUS: u8 = 0x20;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Context {
    Main,
    Handler,
    Task(u8),
}

#[derive(Clone, Debug)]
pub struct Thread {
    pub context: Context,
    /// The innermost first. There are none for code that has ended.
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

/// Statements that are under way, the innermost first, each with its stack pointer.
type Calls = Vec<(Span, u8)>;

/// Those of a handler, if one is running, and the others. `here` is the statement that the processor
/// is in, unless it is in the library.
fn walk(
    program: &Debuggee,
    c64: &dyn Target,
    halt: &Halt,
    here: Option<Span>,
) -> (Option<Calls>, Calls) {
    let word = |at: u16| u16::from_le_bytes([c64.byte(at), c64.byte(at.wrapping_add(1))]);
    let (mut handler, mut calls) = (
        None,
        Vec::from_iter(here.map(|span| (span, halt.stack_pointer))),
    );
    let (mut top, mut handler_entry) = (halt.stack_pointer, STACK);
    while top < u8::MAX - 1 {
        // Values lie between the return addresses; they are told apart by what they point at.
        let entry = STACK + u16::from(top) + 1;
        let call = word(entry).wrapping_sub(2);
        top += 1;
        if c64.byte(call) != JSR {
            continue;
        }
        let mut site = program.statement_around(call);
        // An interrupt leaves the status and its place just after the innermost return address.
        // Before those come the registers, which may hold anything.
        if handler.is_some() && calls.is_empty() {
            let is_status = |at| c64.byte(at) & STATUS_MASK == INTERRUPTED_STATUS;
            site = site.filter(|_| (handler_entry + 2..entry - 2).any(is_status));
            let place = program.statement_around(word(entry - 2));
            calls.extend(
                place
                    .filter(|_| is_status(entry - 3))
                    .map(|it| (it, top - 1)),
            );
        }
        if let Some(span) = site {
            top += 1;
            calls.push((span, top));
        } else if handler.is_none() && program.map.handlers.contains(&word(call.wrapping_add(1))) {
            (handler, handler_entry) = (Some(std::mem::take(&mut calls)), entry);
        }
    }
    (handler, calls)
}

/// Where the scheduler notes whether a task has ended.
pub(super) fn state_addresses(program: &Debuggee, c64: &dyn Target, context: Context) -> Vec<u16> {
    let (Some(tasks), Context::Task(task)) = (&program.map.table.tasks, context) else {
        return Vec::new();
    };
    let state = Item::whole(program, tasks.states).element(program, task.into());
    state.map_or(Vec::new(), |it| it.addresses(program, c64))
}

fn thread(program: &Debuggee, context: Context, calls: &[(Span, u8)]) -> Thread {
    let frames = calls
        .iter()
        .enumerate()
        .map(|(depth, &(statement, stack_pointer))| {
            let scope = program.scope(statement);
            let is_called = depth + 1 < calls.len() || context == Context::Handler;
            let caller = calls.get(depth + 1).map(|it| program.scope(it.0));
            let is_gosub =
                !scope.is_recursive && caller.is_some_and(|it| it.procedure == scope.procedure);
            Frame {
                name: match (&scope.procedure, scope.label.filter(|_| is_called)) {
                    (Some(procedure), Some(label)) if is_gosub => format!("{label} in {procedure}"),
                    (Some(procedure), _) => procedure.clone(),
                    (None, label) => label.unwrap_or_else(|| "main program".into()),
                },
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
    let (handler, mut calls) = walk(program, c64, halt, here);
    let entry = |table: usize, indices: &[i64]| {
        let whole = Item::whole(program, table);
        let item = (indices.iter()).try_fold(whole, |row, &index| row.element(program, index));
        match item.ok()?.value(program, c64) {
            Value::Integer(number) => Some(number),
            _ => None,
        }
    };
    let mut threads = Vec::from_iter(handler.map(|it| thread(program, Context::Handler, &it)));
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
