//! Parallel procedures.
//!
//! Each task has a state, and the number of the point where it will carry on. A turn is a call of
//! a switch over all such points, and to yield is to note the next point and return.

pub mod subroutines;

use rustc_hash::FxHashMap;

use super::faults;
use super::prelude::*;
use crate::sema::LoopKind;
use crate::source::{Diagnostic, Span};
use crate::tree::{Label, ObjectId, PlaceKind, StmtKind, Symbol, debug};

const USUAL_LIMIT: u32 = 16;

// The states. Those from WAITING on get turns.
const FREE: i64 = 0;
const ENDED: i64 = 1;
const SUSPENDED: i64 = 2;
const WAITING: i64 = 3;
const RUNNING: i64 = 4;

/// What the program may still want of a task that has ended. When no slot is free, a new task takes
/// that of an ended one, of the earliest kind here but never of the last.
#[derive(Clone, Copy)]
pub enum Handle {
    Dropped,
    Kept,
    /// It was made for RESPAWN, or belongs to an animation.
    Reserved,
}

#[derive(Default)]
pub struct Tasks {
    subroutines: subroutines::Subroutines,
    limit: Option<u32>,
    tables: Option<Tables>,
    /// Where a task may start or carry on.
    points: Vec<Label>,
    numbers: FxHashMap<Label, usize>,
    /// The statement of each point, for a debugger.
    spans: FxHashMap<Label, Span>,
    /// Arrays with an element for each task, whose size is settled at the end.
    arrays: Vec<ObjectId>,
    /// Subroutines that follow the tasks in each round of turns, and need no slot.
    followers: Vec<Label>,
}

#[derive(Clone)]
struct Tables {
    current: Place,
    /// The slots that have ever been in use.
    used: Place,
    states: ObjectId,
    handles: ObjectId,
    starts: ObjectId,
    resumes: ObjectId,
    allocate: Label,
    allocated: Place,
    run_all: Label,
}

impl Tables {
    fn state(&self, task: Expr) -> Place {
        Place::element(self.states, task, Type::Byte)
    }

    fn handle(&self, task: Expr) -> Place {
        Place::element(self.handles, task, Type::Byte)
    }
}

pub const FORMS: &[Form] = &[
    Form::statement(
        "SPAWN [handle:name,] procedure:call",
        "Starts a parallel procedure as a new task, whose number may go to a variable; for an array, one for each element.",
        |cx, args| match args.get("handle") {
            None => spawn_call(cx, args, Handle::Dropped).map(drop),
            Some(handle) => match cx.whole_array(handle)? {
                Some(array) => cx.for_each(array.count(), |cx, index| {
                    spawn_call(cx, args, Handle::Kept)
                        .and_then(|task| cx.assign(&array.at(index), task))
                }),
                None => {
                    let (task, handle) = (
                        spawn_call(cx, args, Handle::Kept)?,
                        cx.place_for(handle, Type::Byte, crate::sema::Usage::Lend)?,
                    );
                    cx.assign(&handle, task)
                }
            },
        },
    ),
    Form::function(
        "= [HALTED] SPAWN procedure:call",
        "Starts a task and gives its number; a HALTED one waits for RESPAWN.",
        |cx, args| spawn_call(cx, args, Handle::Kept),
    ),
    Form::statement(
        "RESPAWN task",
        "Starts a task that has ended again.",
        |cx, args| {
            let task = task(cx, args)?;
            respawn(cx, task);
            Ok(())
        },
    ),
    Form::function(
        "= RESPAWN task:name",
        "Starts a task that has ended again, and gives its number.",
        |cx, args| {
            let task = task(cx, args)?;
            respawn(cx, task.clone());
            Ok(task)
        },
    ),
    Form::statement(
        "KILL {task},+",
        "Ends tasks, or arrays of them, and frees their numbers.",
        |cx, args| {
            for task in args.all("task") {
                match cx.whole_array(task)? {
                    Some(array) => {
                        cx.for_each(array.count(), |cx, index| kill(cx, array.at(index).read()))
                    }
                    None => cx.value_as(task, Type::Byte).map(|task| kill(cx, task))?,
                }
            }
            Ok(())
        },
    ),
    Form::statement(
        "SUSPEND task",
        "Gives a running task no more turns until RESUME.",
        |cx, args| {
            let task = task(cx, args)?;
            suspend(cx, task);
            Ok(())
        },
    ),
    Form::statement("RESUME task", "Lets a suspended task go on.", |cx, args| {
        let task = task(cx, args)?;
        resume(cx, task);
        Ok(())
    }),
    Form::statement(
        "RUN PARALLEL",
        "Gives every task one turn, in the order of their numbers.",
        |cx, _| {
            let run_all = tables(cx).run_all;
            cx.gosub(run_all);
            Ok(())
        },
    ),
    Form::statement("YIELD", "Ends this task's turn.", |cx, args| {
        if !cx.in_task() {
            cx.warn(args.span, "YIELD does nothing outside a parallel procedure");
        } else if cx.rules().forbid_yield {
            return Err(error(
                args.span,
                "a task cannot yield between FORBID and ALLOW",
            ));
        }
        end_of_pass(cx);
        Ok(())
    }),
    Form::statement(
        "{FORBID | ALLOW}",
        "Stops the loops that follow from yielding, or lets them yield again.",
        |cx, args| {
            cx.rules_mut().forbid_yield = args.has("FORBID");
            Ok(())
        },
    ),
    Form::statement(
        "WAIT {UNTIL | WHILE} condition",
        "Holds a task back until, or while, a condition is true.",
        |cx, args| {
            let condition = cx.condition(slot(args, "condition")?)?;
            let done = if args.has("UNTIL") {
                condition
            } else {
                condition.equals(0)
            };
            wait_until(cx, done);
            Ok(())
        },
    ),
    Form::statement(
        "WAIT PARALLEL task",
        "Holds a task back until another has ended.",
        |cx, args| {
            let task = cx.arg_as(args, "task", Type::Byte)?;
            let awaited = private_variable(cx, "awaited_task", Type::Byte);
            cx.store(&awaited, task);
            let ended = tables(cx).state(awaited.read()).read().at_most(ENDED);
            wait_until(cx, ended);
            Ok(())
        },
    ),
    Form::function(
        "= RUNNING(task [, procedure:name])",
        "Tells whether a task is under way, and if asked, in that procedure.",
        |cx, args| {
            let task = task(cx, args)?;
            let entry = args
                .get("procedure")
                .map(|_| cx.procedure(args, "procedure"));
            Ok(is_running(cx, task, entry.transpose()?))
        },
    ),
    Form::function(
        "= {THREAD | TASK}",
        "The number of the task whose turn it is.",
        |cx, _| Ok(current(cx)),
    ),
    Form::statement(
        "DEFINE TASK COUNT count",
        "Sets how many tasks there may be at once; the usual number is 16.",
        |cx, args| {
            cx.state().tasks.limit = Some(cx.constant(args, "count", 1..=255)? as u32);
            Ok(())
        },
    ),
    Form::statement(
        "BEGIN GAMELOOP",
        "Opens the main loop of a game.",
        |cx, _| {
            cx.begin_loop(LoopKind::Game);
            Ok(())
        },
    ),
    Form::statement(
        "END GAMELOOP",
        "Gives every task a turn, waits for the next frame and repeats the loop.",
        |cx, _| cx.end_loop(LoopKind::Game, None),
    ),
];

fn task(cx: &mut Context, args: &Arguments) -> Result<Expr> {
    let task = cx.arg_as(args, "task", Type::Byte)?;
    Ok(cx.keep(task))
}

pub fn end_of_frame(cx: &mut Context) {
    if !cx.rules().forbid_yield {
        run_any(cx, |cx, run_all| cx.gosub(run_all));
    }
    cx.call(routine::WAIT_VERTICAL_BLANK, []);
    super::screen::end_of_frame(cx);
}

/// Writes code that calls the scheduler, if the program turns out to have tasks.
fn run_any(cx: &mut Context, write: fn(&mut Context, Label)) {
    cx.later(move |cx| {
        let tasks = &mut cx.state().tasks;
        let has_work = !(tasks.points.is_empty() && tasks.followers.is_empty());
        if let Some(tables) = tasks.tables.clone().filter(|_| has_work) {
            write(cx, tables.run_all);
        }
        Ok(())
    });
}

/// Tasks go on having turns after the program's last line.
pub fn run_for_ever(cx: &mut Context) {
    run_any(cx, |cx, run_all| {
        cx.repeat_while(Expr::truth(true), |cx| cx.gosub(run_all))
    });
}

/// Has a subroutine called whenever the tasks have had their turns.
pub fn call_each_round(cx: &mut Context, subroutine: Label) {
    tables(cx);
    cx.state().tasks.followers.push(subroutine);
}

pub fn limit(cx: &mut Context) -> u32 {
    cx.state().tasks.limit.unwrap_or(USUAL_LIMIT)
}

pub fn current(cx: &mut Context) -> Expr {
    tables(cx).current.read()
}

/// A variable of which each task has its own.
pub fn private_variable(cx: &mut Context, name: &str, ty: Type) -> Place {
    let array = per_task(cx, name, ty);
    Place::element(array, current(cx), ty)
}

fn per_task(cx: &mut Context, name: &str, ty: Type) -> ObjectId {
    let array = cx.object(Object::zeroed(name, ty.size(), 0));
    cx.state().tasks.arrays.push(array);
    array
}

fn tables(cx: &mut Context) -> Tables {
    if let Some(tables) = &cx.state().tasks.tables {
        return tables.clone();
    }
    let tables = Tables {
        current: cx.variable("task", Type::Byte),
        used: cx.variable("tasks_used", Type::Byte),
        states: per_task(cx, "task_states", Type::Byte),
        handles: per_task(cx, "task_handles", Type::Byte),
        starts: per_task(cx, "task_starts", Type::Byte),
        resumes: per_task(cx, "task_resumes", Type::Byte),
        allocate: cx.named_label("allocate_task"),
        allocated: cx.variable("new_task", Type::Byte),
        run_all: cx.named_label("run_parallel"),
    };
    cx.state().tasks.tables = Some(tables.clone());
    cx.program_mut().scheduler = Some(tables.run_all);
    let scheduled = tables.clone();
    cx.at_start(|cx| {
        cx.later(move |cx| {
            write_scheduler(cx, &scheduled);
            show_to_debugger(cx, &scheduled);
            Ok(())
        });
    });
    tables
}

fn point_type(cx: &mut Context) -> Type {
    Type::integer(
        if cx.state().tasks.points.len() > 256 {
            2
        } else {
            1
        },
        false,
    )
}

fn write_scheduler(cx: &mut Context, tables: &Tables) {
    // When all are taken, SPAWN gets one more slot, which never has a turn.
    let (limit, point_type) = (limit(cx), point_type(cx));
    for array in cx.state().tasks.arrays.clone() {
        cx.object_mut(array).count = limit + 1;
    }
    for array in [tables.starts, tables.resumes] {
        cx.object_mut(array).stride = point_type.size();
    }
    let Tables {
        current,
        used,
        allocated,
        ..
    } = tables;
    cx.subroutine(tables.allocate, |cx| {
        cx.store(allocated, 0);
        let is_taken = tables.state(allocated.read()).read().differs(FREE);
        cx.repeat_while(allocated.read().below(used.read()) & is_taken, |cx| {
            cx.store(allocated, allocated.read() + 1);
        });
        let is_new = allocated.read().equals(used.read()) & used.read().below(i64::from(limit));
        cx.when(is_new, |cx| cx.store(used, used.read() + 1));
        let is_spare = || allocated.read().equals(i64::from(limit));
        let kind = cx.temporary(Expr::byte(Handle::Dropped as i64));
        cx.repeat_while(
            is_spare() & kind.read().below(Handle::Reserved as i64),
            |cx| {
                cx.store(allocated, 0);
                let is_wanted = tables.state(allocated.read()).read().differs(ENDED)
                    | tables.handle(allocated.read()).read().differs(kind.read());
                cx.repeat_while(!is_spare() & is_wanted, |cx| {
                    cx.store(allocated, allocated.read() + 1)
                });
                cx.store(&kind, kind.read() + 1);
            },
        );
    });
    let turn = cx.named_label("task_turn");
    cx.subroutine(turn, |cx| {
        cx.store(&tables.state(current.read()), RUNNING);
        let points = (0..).zip(cx.state().tasks.points.clone()).collect();
        cx.switch(
            Place::element(tables.resumes, current.read(), point_type).read(),
            points,
        );
    });
    cx.subroutine(tables.run_all, |cx| {
        cx.store(current, 0);
        cx.repeat_while(current.read().below(used.read()), |cx| {
            let is_due = tables.state(current.read()).read().at_least(WAITING);
            cx.when(is_due, |cx| cx.gosub(turn));
            cx.store(current, current.read() + 1);
        });
        for follower in cx.state().tasks.followers.clone() {
            cx.gosub(follower);
        }
    });
}

fn show_to_debugger(cx: &mut Context, tables: &Tables) -> Option<()> {
    let PlaceKind::Variable(current) = tables.current.kind else {
        return None;
    };
    let mut table = cx.program_mut().debug.take()?;
    let (count, point_type) = ([limit(cx)], point_type(cx));
    let calls = subroutines::show_to_debugger(cx, &mut table);
    let Tasks { points, spans, .. } = &cx.state().tasks;
    let span_of = |point| spans.get(point).copied().unwrap_or_default();
    table.tasks = Some(debug::Tasks {
        current: table.add_hidden(Symbol::Variable(current), Type::Byte, &[]),
        states: table.add_hidden(Symbol::Object(tables.states), Type::Byte, &count),
        suspended: SUSPENDED,
        resumes: table.add_hidden(Symbol::Object(tables.resumes), point_type, &count),
        points: points.iter().map(span_of).collect(),
        calls,
    });
    cx.program_mut().debug = Some(table);
    Some(())
}

fn point(cx: &mut Context, label: Label) -> i64 {
    let Tasks {
        points, numbers, ..
    } = &mut cx.state().tasks;
    *numbers.entry(label).or_insert_with(|| {
        points.push(label);
        points.len() - 1
    }) as i64
}

/// The size of a point's number is known only at the end.
fn note_point(cx: &mut Context, table: ObjectId, task: Expr, label: Label) {
    let point = point(cx, label);
    cx.later(move |cx| {
        let place = Place::element(table, task, point_type(cx));
        cx.store(&place, point);
        Ok(())
    });
}

fn spawn_call(cx: &mut Context, args: &Arguments, handle: Handle) -> Result<Expr> {
    let call = slot(args, "procedure")?;
    let (name, arguments) = match &call.kind {
        ast::ExprKind::Call(name, arguments) => (name, &arguments[..]),
        ast::ExprKind::Name(name) => (name, &[][..]),
        _ => return Err(error(call.span, "the name of a procedure is needed here")),
    };
    let procedure = cx.procedure_named(name)?;
    if !procedure.parallel {
        let message = format!("`{}` is not a parallel procedure", name.text);
        let diagnostic = Diagnostic::error(name.span, message);
        return Err(diagnostic
            .help("define it with PARALLEL PROCEDURE, or use CALL")
            .into());
    }
    cx.pass_arguments(name, &procedure, arguments)?;
    let heading = cx.place_of_procedure(name).unwrap_or_default();
    cx.state().tasks.spans.insert(procedure.entry, heading);
    Ok(match args.has("HALTED") {
        true => spawn_as(cx, procedure.entry, Handle::Reserved, ENDED),
        false => spawn(cx, procedure.entry, handle),
    })
}

/// Starts a task at a label, and gives its number.
pub fn spawn(cx: &mut Context, entry: Label, handle: Handle) -> Expr {
    spawn_as(cx, entry, handle, WAITING)
}

fn spawn_as(cx: &mut Context, entry: Label, handle: Handle, state: i64) -> Expr {
    let tables = tables(cx);
    let task = cx.at_once(|cx| {
        cx.gosub(tables.allocate);
        let task = cx.keep(tables.allocated.read());
        note_point(cx, tables.starts, task.clone(), entry);
        note_point(cx, tables.resumes, task.clone(), entry);
        cx.store(&tables.handle(task.clone()), handle as i64);
        subroutines::forget_calls(cx, task.clone());
        cx.store(&tables.state(task.clone()), state);
        task
    });
    if cx.options().checked {
        let spare = cx.later_value(Type::Byte, |cx| Ok(Expr::byte(limit(cx))));
        cx.when(task.clone().equals(spare), |cx| {
            faults::stop(cx, "too many tasks")
        });
    }
    task
}

pub fn respawn(cx: &mut Context, task: Expr) {
    let (tables, task) = (tables(cx), cx.keep(task));
    let state = tables.state(task.clone());
    cx.when(state.read().equals(ENDED), |cx| {
        cx.store(&state, WAITING);
        subroutines::forget_calls(cx, task.clone());
        cx.later(move |cx| {
            let ty = point_type(cx);
            let start = Place::element(tables.starts, task.clone(), ty).read();
            cx.store(&Place::element(tables.resumes, task, ty), start);
            Ok(())
        });
    });
}

pub fn kill(cx: &mut Context, task: Expr) {
    let state = tables(cx).state(task);
    cx.store(&state, FREE);
}

pub fn stop(cx: &mut Context, task: Expr) {
    let state = tables(cx).state(task);
    let state = cx.keep_place(state);
    cx.when(state.read().differs(FREE), |cx| cx.store(&state, ENDED));
}

pub fn suspend(cx: &mut Context, task: Expr) {
    change_state(cx, task, RUNNING, SUSPENDED);
}

pub fn resume(cx: &mut Context, task: Expr) {
    change_state(cx, task, SUSPENDED, RUNNING);
}

fn change_state(cx: &mut Context, task: Expr, from: i64, to: i64) {
    let state = tables(cx).state(task);
    cx.when(state.read().equals(from), |cx| cx.store(&state, to));
}

/// Whether the task has had a turn and is not held back; if `entry` is given, that it began there.
pub fn is_running(cx: &mut Context, task: Expr, entry: Option<Label>) -> Expr {
    let (tables, task) = (tables(cx), cx.keep(task));
    let running = tables.state(task.clone()).read().equals(RUNNING);
    let Some(entry) = entry else {
        return running;
    };
    let point = point(cx, entry);
    let began_there = cx.later_value(Type::SignedByte, move |cx| {
        Ok(Place::element(tables.starts, task, point_type(cx))
            .read()
            .equals(point))
    });
    running & began_there
}

/// Ends the turn; the next one starts here.
pub fn pause(cx: &mut Context) {
    let (tables, here, span) = (tables(cx), cx.new_label(), cx.span());
    cx.state().tasks.spans.insert(here, span);
    note_point(cx, tables.resumes, tables.current.read(), here);
    cx.emit(StmtKind::Return);
    cx.place_label(here);
}

pub fn can_yield(cx: &Context) -> bool {
    cx.in_task() && !cx.rules().forbid_yield
}

/// Where a loop yields, if it is in a parallel procedure.
pub fn end_of_pass(cx: &mut Context) {
    if can_yield(cx) {
        pause(cx);
    }
}

/// A task yields and then tests once a turn; other code just tests until the condition holds.
pub fn wait_until(cx: &mut Context, condition: Expr) {
    if !can_yield(cx) {
        return cx.repeat_until(|_| condition);
    }
    pause(cx);
    let tables = tables(cx);
    cx.either(
        condition,
        |_| (),
        |cx| {
            cx.store(&tables.state(tables.current.read()), WAITING);
            cx.emit(StmtKind::Return);
        },
    );
}

/// Marks the task whose turn it is as ended.
pub fn finish(cx: &mut Context) {
    let task = current(cx);
    stop(cx, task);
}
