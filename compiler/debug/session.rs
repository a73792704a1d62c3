//! Runs a program from one stop to the next.

use std::collections::BTreeSet;
use std::fmt;

use super::stack::{self, Context, Thread};
use super::{Cause, Debuggee, Expression, Halt, Item, Result, Target, Traps, Value, View};
use crate::abi::{routine, symbol};
use crate::source::Span;
use crate::tree::petscii;

/// Just above the line at which WAIT VBL ends, and one that the video chip never takes whole.
const END_OF_FRAME: u16 = 250;
/// A pause that meets no statement in this many waits is made in the middle of one.
const WAITS_FOR_A_STATEMENT: u32 = 5;
/// The size of `debugger_text`.
const TEXT_ROOM: usize = 256;

pub struct Session<T> {
    pub program: Debuggee,
    pub target: T,
    pub breakpoints: Vec<Breakpoint>,
    watches: Vec<Watch>,
    statements: Vec<u16>,
    phase: Phase,
    goal: Goal,
    /// The calls that were under way as the step began. A task's GOSUBs do not move the stack pointer.
    calls: usize,
    halt: Halt,
    /// The write that has changed a watched variable since they were last compared.
    writer: Option<(Option<Span>, Context)>,
    /// What is in `debugger_text`.
    text: Vec<u8>,
}

pub struct Breakpoint {
    pub id: usize,
    pub statement: Span,
    /// There are none if the statement can never run.
    pub addresses: Vec<u16>,
    pub condition: Option<Expression>,
}

/// A part of a watched variable, and its value when last seen.
struct Watch(Item, Value);

#[derive(Clone, Copy, PartialEq)]
enum Phase {
    Starting,
    Running,
    /// Only handlers run now.
    Ended,
    /// Another program has the machine.
    Left,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Motion {
    /// To the first statement.
    Entry,
    Continue,
    StepIn,
    StepOver,
    StepOut,
    NextFrame,
}

#[derive(Clone)]
enum Goal {
    Nothing,
    /// A statement with at least this stack pointer.
    Step(Motion, Context, u8),
    /// The next turn of a task, at one of these addresses.
    Turn(Motion, Context, BTreeSet<u16>),
    Line(u16),
    Pause {
        waits: u32,
    },
}

#[derive(Debug, PartialEq)]
pub enum Event {
    Breakpoint(usize),
    /// A breakpoint whose condition cannot be worked out, and why.
    BadCondition(usize, String),
    Changed(Change),
    Entry,
    Step,
    Paused,
    Fault(String),
    Crashed(String),
    Ended,
    /// By CHAIN, or by going back to BASIC.
    Left,
}

#[derive(Debug, PartialEq)]
pub struct Change {
    pub name: String,
    pub old: Value,
    pub new: Value,
    pub statement: Option<Span>,
}

impl fmt::Display for Change {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(
            out,
            "{} changed from {} to {}",
            self.name, self.old, self.new
        )
    }
}

/// Running.
impl<T: Target> Session<T> {
    /// The machine has yet to reach the program's first statement.
    pub fn new(program: Debuggee, target: T) -> Self {
        Self {
            statements: program.map.stops.keys().copied().collect(),
            program,
            target,
            breakpoints: Vec::new(),
            watches: Vec::new(),
            phase: Phase::Starting,
            goal: Goal::Nothing,
            calls: 0,
            halt: Halt::default(),
            writer: None,
            text: Vec::new(),
        }
    }

    pub fn resume(&mut self, motion: Motion) -> Result<()> {
        self.resume_thread(motion, None)
    }

    /// A step is one of this thread, or else of the one that was running.
    pub fn resume_thread(&mut self, motion: Motion, context: Option<Context>) -> Result<()> {
        let is_meant = |it: &Thread| context.is_none_or(|context| context == it.context);
        let running = self.threads().into_iter().find(is_meant);
        let context = running.as_ref().map_or(Context::Main, |it| it.context);
        self.calls = running.as_ref().map_or(0, |it| it.frames.len());
        let depth = running.and_then(|it| Some(it.frames.first()?.stack_pointer));
        self.goal = match (motion, depth) {
            (Motion::Continue, _) => Goal::Nothing,
            (Motion::Entry, _) => Goal::Step(motion, context, 0),
            (Motion::NextFrame, _) if self.halt.raster_line == END_OF_FRAME => Goal::Line(0),
            (Motion::NextFrame, _) => Goal::Line(END_OF_FRAME),
            (Motion::StepIn, _) | (_, None) => Goal::Step(Motion::StepIn, context, 0),
            (Motion::StepOver, Some(depth)) => Goal::Step(motion, context, depth),
            (_, Some(depth)) if matches!(context, Context::Task(_)) => {
                Goal::Step(motion, context, depth)
            }
            (Motion::StepOut, Some(depth)) => Goal::Step(motion, context, depth.saturating_add(1)),
        };
        self.go_on()
    }

    /// Has a running program stop as soon as it can.
    pub fn pause(&mut self) -> Result<Vec<Event>> {
        self.change(|session| session.goal = Goal::Pause { waits: 0 })
    }

    /// Halts a running program for a moment, to change breakpoints or watches. It stays halted only
    /// if there are events.
    pub fn change(&mut self, change: impl FnOnce(&mut Self)) -> Result<Vec<Event>> {
        self.halt = self.target.interrupt()?;
        change(self);
        self.examine_or_go_on()
    }

    /// Lets the program run for up to a frame. It has halted if there are any events.
    pub fn wait(&mut self) -> Result<Vec<Event>> {
        if let Some(halt) = self.target.wait()? {
            self.halt = halt;
            return self.examine_or_go_on();
        }
        if let (Goal::Pause { waits }, true) = (&mut self.goal, self.phase != Phase::Starting) {
            *waits += 1;
            if *waits >= WAITS_FOR_A_STATEMENT {
                self.halt = self.target.interrupt()?;
                return Ok(vec![Event::Paused]);
            }
        }
        Ok(Vec::new())
    }

    /// Halts at the next statement, or in this one if it takes long. Other stops are passed over.
    pub fn settle(&mut self) -> Result<()> {
        let mut events = self.pause()?;
        while events.is_empty() {
            events = self.wait()?;
        }
        Ok(())
    }

    fn examine_or_go_on(&mut self) -> Result<Vec<Event>> {
        let events = self.examine();
        if events.is_empty() {
            self.go_on()?;
        }
        Ok(events)
    }

    fn exits(&self) -> [Option<u16>; 2] {
        let chain = self.program.runtime_address(routine::CHAIN_PREPARE);
        [chain, self.program.runtime_address(routine::RESET_COMPUTER)]
    }

    fn start(&self) -> Option<u16> {
        self.program.image.labels().get("main").copied()
    }

    fn go_on(&mut self) -> Result<()> {
        let (program, mut traps) = (&self.program, Traps::default());
        match self.phase {
            Phase::Starting => traps.addresses.extend(self.start()),
            Phase::Left => {}
            Phase::Running | Phase::Ended => {
                let end = (program.runtime_address(symbol::HALT))
                    .filter(|_| self.phase == Phase::Running);
                let fault = program.runtime_address(routine::FAULT_SEND);
                (traps.addresses).extend(self.exits().into_iter().chain([end, fault]).flatten());
                for breakpoint in &self.breakpoints {
                    traps.addresses.extend(&breakpoint.addresses);
                }
                for Watch(item, _) in &self.watches {
                    traps.stores.extend(item.addresses(program, &self.target));
                }
                match &self.goal {
                    Goal::Nothing => {}
                    Goal::Step(_, _, least) => traps.statements_from = Some(*least),
                    Goal::Turn(_, task, addresses) => {
                        traps.addresses.extend(addresses);
                        // Another thread may end it.
                        traps
                            .stores
                            .extend(stack::state_addresses(program, &self.target, *task));
                    }
                    Goal::Line(line) => traps.raster_line = Some(*line),
                    Goal::Pause { .. } => traps.statements_from = Some(0),
                }
                if self.writer.is_some() {
                    traps.statements_from = Some(0);
                }
            }
        }
        self.target.resume(traps, &self.statements)
    }

    /// A ROM may have code at the same address as the program.
    fn is_in_rom(&self) -> bool {
        match (self.halt.address, self.target.byte(1) & 3) {
            (0xA000..0xC000, banks) => banks == 3,
            (0xE000.., banks) => banks >= 2,
            _ => false,
        }
    }

    fn examine(&mut self) -> Vec<Event> {
        if let Cause::Crash(why) = &self.halt.cause {
            return vec![Event::Crashed(why.clone())];
        }
        let here = Some(self.halt.address).filter(|_| !self.is_in_rom());
        if self.phase == Phase::Starting && here == self.start() {
            self.phase = Phase::Running;
            self.look_at_watches();
        }
        if matches!(self.phase, Phase::Starting | Phase::Left) {
            return Vec::new();
        }
        // Later writes before the next statement only complete the change, or repeat it.
        let differs =
            |Watch(item, known): &Watch| item.value(&self.program, &self.target) != *known;
        if self.halt.cause == Cause::Store
            && self.writer.is_none()
            && self.watches.iter().any(differs)
        {
            let last = here.and_then(|it| self.program.statement_around(it.wrapping_sub(1)));
            let running = stack::threads(&self.program, &self.target, &self.halt, last).remove(0);
            let statement = running.frames.first().map(|it| it.statement);
            self.writer = Some((statement, running.context));
        }
        if let Goal::Turn(_, task, _) = self.goal
            && self.threads().iter().all(|it| it.context != task)
        {
            self.goal = Goal::Step(Motion::StepIn, Context::Main, 0);
        }
        if let Goal::Line(line) = self.goal
            && line == self.halt.raster_line
        {
            self.goal = match line {
                END_OF_FRAME => Goal::Step(Motion::StepIn, Context::Main, 0),
                _ => Goal::Line(END_OF_FRAME),
            };
        }
        let is_at = |address: Option<u16>| here.is_some() && here == address;
        let last = if self.statement_ahead().is_some() {
            return self.examine_statement();
        } else if is_at(self.program.runtime_address(routine::FAULT_SEND)) {
            Event::Fault(self.fault())
        } else if self.phase == Phase::Running && is_at(self.program.runtime_address(symbol::HALT))
        {
            self.phase = Phase::Ended;
            Event::Ended
        } else if self.exits().into_iter().any(is_at) {
            self.phase = Phase::Left;
            return vec![Event::Left];
        } else {
            return Vec::new();
        };
        self.changes().into_iter().chain([last]).collect()
    }

    fn examine_statement(&mut self) -> Vec<Event> {
        let threads = self.threads();
        let (context, mut events) = (threads[0].context, Vec::new());
        // A handler may come between two halves of a write.
        if context != Context::Handler || self.writer.is_some_and(|it| it.1 == context) {
            // A write just before a statement may have had no halt of its own.
            let last = self
                .program
                .statement_around(self.halt.address.wrapping_sub(1));
            self.writer.get_or_insert((last, context));
            events = self.changes();
        }
        for breakpoint in self
            .breakpoints
            .iter()
            .filter(|it| it.addresses.contains(&self.halt.address))
        {
            let holds =
                (breakpoint.condition.as_ref()).map(|it| self.view(&threads[0], 0).holds(it));
            events.extend(match holds {
                Some(Ok(false)) => None,
                Some(Err(why)) => Some(Event::BadCondition(breakpoint.id, why)),
                Some(Ok(true)) | None => Some(Event::Breakpoint(breakpoint.id)),
            });
        }
        if events.is_empty() {
            events.extend(self.arrival(&threads));
        }
        events
    }

    /// A step stays with its task, and out of the handlers that interrupt it.
    fn arrival(&mut self, threads: &[Thread]) -> Option<Event> {
        let context = threads[0].context;
        let (motion, from) = match self.goal {
            Goal::Pause { .. } if context != Context::Handler || self.phase == Phase::Ended => {
                return Some(Event::Paused);
            }
            Goal::Turn(motion, task, _) if task == context => {
                self.goal = Goal::Step(motion, task, self.halt.stack_pointer);
                (motion, task)
            }
            Goal::Step(motion, from, least) if self.halt.stack_pointer >= least => (motion, from),
            _ => return None,
        };
        let waiting = threads.iter().find(|it| it.context == from);
        let is_too_deep = match motion {
            Motion::StepOver => threads[0].frames.len() > self.calls,
            Motion::StepOut => threads[0].frames.len() >= self.calls,
            _ => false,
        };
        match (from, waiting.and_then(|it| it.frames.last())) {
            _ if motion == Motion::Entry => Some(Event::Entry),
            (Context::Task(_), _) if from == context && is_too_deep => None,
            _ if from == context => Some(Event::Step),
            _ if context == Context::Handler && self.phase != Phase::Ended => None,
            (Context::Task(_), Some(frame)) if motion != Motion::StepOut || self.calls > 1 => {
                let stops = self.program.map.stops.iter();
                let own = stops.filter(|it| self.program.scope(*it.1).procedure == frame.procedure);
                self.goal = Goal::Turn(motion, from, own.map(|it| *it.0).collect());
                None
            }
            (Context::Task(_), _) if context != Context::Main && motion != Motion::StepIn => None,
            _ => Some(Event::Step),
        }
    }

    fn fault(&self) -> String {
        let first = self
            .program
            .runtime_address(symbol::FAULT_TEXT)
            .unwrap_or(0);
        let codes = (first..=u16::MAX).map(|address| self.target.byte(address));
        codes
            .take_while(|&code| code != 0)
            .map(petscii::to_char)
            .collect()
    }
}

/// Watching.
impl<T: Target> Session<T> {
    pub fn watch(&mut self, items: &[Item]) {
        let leaves = items.iter().flat_map(|item| item.leaves(&self.program));
        self.watches = leaves.map(|leaf| Watch(leaf, Value::Integer(0))).collect();
        self.look_at_watches();
    }

    fn look_at_watches(&mut self) {
        self.changes();
    }

    fn changes(&mut self) -> Vec<Event> {
        let statement = self.writer.take().and_then(|it| it.0);
        let mut changes = Vec::new();
        for Watch(item, known) in &mut self.watches {
            let new = item.value(&self.program, &self.target);
            if new != *known {
                changes.push(Event::Changed(Change {
                    name: item.name.clone(),
                    old: std::mem::replace(known, new.clone()),
                    new,
                    statement,
                }));
            }
        }
        changes
    }
}

/// Looking at a halted program.
impl<T: Target> Session<T> {
    /// The statement that is about to begin, if it has halted between two.
    pub fn statement_ahead(&self) -> Option<Span> {
        let found = self.program.map.stops.get(&self.halt.address);
        found.copied().filter(|_| !self.is_in_rom())
    }

    /// The one that was running comes first. There are none while the machine is not the program's.
    pub fn threads(&self) -> Vec<Thread> {
        if matches!(self.phase, Phase::Starting | Phase::Left) {
            return Vec::new();
        }
        let within = || self.program.statement_around(self.halt.address);
        let here = self
            .statement_ahead()
            .or_else(|| within().filter(|_| !self.is_in_rom()));
        let mut threads = stack::threads(&self.program, &self.target, &self.halt, here);
        if self.phase == Phase::Ended {
            let main = threads.iter_mut().filter(|it| it.context == Context::Main);
            main.for_each(|it| it.frames.clear());
        }
        threads
    }

    /// Through the eyes of a thread's frame, counted from the innermost.
    pub fn view(&self, thread: &Thread, depth: usize) -> View<'_> {
        let procedure = thread.frames.get(depth).and_then(|it| it.procedure.clone());
        let mut inner = thread.frames.iter().take(depth);
        let running = self.threads().into_iter().next();
        let fault = self.program.runtime_address(routine::FAULT_SEND);
        let is_between = self.statement_ahead().is_some() || Some(self.halt.address) == fault;
        let innermost = running.as_ref().and_then(|it| it.frames.first());
        View {
            program: &self.program,
            c64: &self.target,
            is_outer_call: inner.any(|it| {
                it.procedure == procedure && self.program.scope(it.statement).is_recursive
            }),
            procedure,
            task: match thread.context {
                Context::Task(task) => Some(task),
                _ => None,
            },
            is_in_handler: self.phase == Phase::Running
                && running
                    .as_ref()
                    .is_some_and(|it| it.context == Context::Handler),
            unfinished: innermost.filter(|_| !is_between).map(|it| it.statement),
        }
    }

    /// Through the eyes of the code that was running.
    pub fn innermost_view(&self) -> View<'_> {
        let outside = Thread {
            context: Context::Main,
            frames: Vec::new(),
            is_suspended: false,
        };
        self.view(self.threads().first().unwrap_or(&outside), 0)
    }

    pub fn set(&mut self, thread: &Thread, depth: usize, item: &Item, value: &Value) -> Result<()> {
        if !self.program.can_set() {
            return Err("this build was made for reading variables only".into());
        }
        if let Some(doubt) = self.view(thread, depth).doubt(item) {
            return Err(format!(
                "`{}` cannot be set now: its value is {doubt}",
                item.name
            ));
        }
        // Other strings may come to share the text, so it is never written over.
        let (room, text) = (
            self.program.runtime_address(symbol::DEBUGGER_TEXT),
            &mut self.text,
        );
        item.set(&self.program, &mut self.target, value, |c64, codes| {
            let known = (0..text.len()).find(|&at| text[at..].starts_with(codes));
            let offset = known.unwrap_or(text.len());
            let room = room.filter(|_| offset + codes.len() <= TEXT_ROOM);
            let full =
                || format!("the debugger can set {TEXT_ROOM} characters of strings in a run");
            let first = room.ok_or_else(full)? + offset as u16;
            text.extend(codes.iter().filter(|_| known.is_none()));
            (first..)
                .zip(codes)
                .try_for_each(|(at, &code)| c64.write(at, code))?;
            Ok(first)
        })?;
        self.look_at_watches();
        Ok(())
    }
}
