//! The debugger of `ugb64 run --headless`: it prints a line at each stop, and runs on.

use std::path::{Path, PathBuf};

use ugb64::internal::debug::{
    Breakpoint, Context, Debuggee, Embedded, Event, Expression, Motion, Session, Thread,
};
use ugb64::internal::emulator::Machine;

use crate::source::Access;
use crate::{Failure, files};

#[derive(clap::Args)]
#[command(next_help_heading = "Debugging, with --headless")]
#[group(id = "debugger", multiple = true, requires = "headless", conflicts_with_all = ["timed", "record"])]
pub struct Args {
    /// Stop at a line, as in 40, game.bas:40 or "game.bas:40 IF x > 3"
    #[arg(long = "break", value_name = "PLACE")]
    breakpoints: Vec<String>,
    /// Stop when a variable, an array or a part of one changes
    #[arg(long, value_name = "NAME", value_parser = Expression::parse)]
    watch: Vec<Expression>,
    /// Print a variable or an expression at each stop, and at the end
    #[arg(long, value_name = "EXPRESSION", value_parser = Expression::parse)]
    show: Vec<Expression>,
    /// Set a variable at each breakpoint, as in "lives = 9"
    #[arg(long, value_name = "NAME=VALUE", value_parser = assignment, requires = "breakpoints")]
    set: Vec<[Expression; 2]>,
    /// After each breakpoint, stop at the next N statements too
    #[arg(long, value_name = "N", requires = "breakpoints")]
    step: Option<u32>,
    /// Print the calls and the tasks at each stop
    #[arg(long)]
    stack: bool,
}

fn assignment(text: &str) -> Result<[Expression; 2], String> {
    let parts = Expression::parse(text)?.as_assignment();
    parts.ok_or_else(|| "write a variable, `=` and a value".into())
}

impl Args {
    /// The kind of debug build that these options need, if any.
    pub fn access(&self) -> Option<Access> {
        let looks = self.breakpoints.len() + self.watch.len() + self.show.len() > 0 || self.stack;
        match self.set.is_empty() {
            true => looks.then_some(Access::Read),
            false => Some(Access::Write),
        }
    }

    /// Runs the machine for so many frames. The outer error is a mistake in the options.
    pub fn run(
        &self,
        program: Debuggee,
        c64: &mut Machine,
        frames: u64,
    ) -> Result<Result<(), Failure>, Failure> {
        let mut session = Session::new(program, Embedded::new(c64.clone()));
        self.prepare(&mut session)?;
        let mut tracer = Tracer {
            args: self,
            session,
            steps_left: 0,
            has_left: false,
        };
        let outcome = tracer.run(frames);
        *c64 = tracer.session.target.machine.clone();
        Ok(outcome.and_then(|()| tracer.finish()))
    }

    fn prepare(&self, session: &mut Session<Embedded>) -> Result<(), Failure> {
        for (id, text) in self.breakpoints.iter().enumerate() {
            let found = breakpoint(&session.program, id, text);
            let found = found.map_err(|why| format!("--break {text}: {why}"))?;
            if found.addresses.is_empty() {
                let place = session.program.sources.place(found.statement);
                files::say(&format!("warning: {place} can never run\n"));
            }
            session.breakpoints.push(found);
        }
        let program = &session.program;
        let places = session.breakpoints.iter().map(|it| it.statement);
        let scopes = Vec::from_iter(places.map(|it| program.scope(it).procedure));
        for expression in self.show.iter().chain(self.set.iter().flatten()) {
            let fits = |procedure: &Option<String>| expression.check(program, procedure.as_deref());
            if !scopes.iter().any(|procedure| fits(procedure).is_ok()) {
                fits(&None)?;
            }
        }
        let (view, mut items) = (session.innermost_view(), Vec::new());
        for expression in &self.watch {
            let refusal = || format!("--watch needs a variable, not `{}`", expression.text);
            items.push(view.item(expression)?.ok_or_else(refusal)?);
        }
        session.watch(&items);
        Ok(())
    }
}

fn breakpoint(program: &Debuggee, id: usize, text: &str) -> Result<Breakpoint, String> {
    let condition_at = text.to_ascii_uppercase().find(" IF ");
    let (place, condition) = text.split_at(condition_at.unwrap_or(text.len()));
    let (name, line) = place.trim().rsplit_once(':').unwrap_or(("", place.trim()));
    let line = line.parse().map_err(|_| "write the number of a line")?;
    let sources = &program.sources;
    let (exact, files) = (files::resolve(Path::new(name)), sources.files());
    let in_lower_case = |path: &Path| PathBuf::from(path.as_os_str().to_ascii_lowercase());
    let is_meant = |path: &Path| {
        in_lower_case(path).ends_with(name.to_lowercase()) || files::resolve(path) == exact
    };
    let mut files = files.filter(|&file| is_meant(sources.path(file)));
    let file = files.next().ok_or("the program has no such file")?;
    let condition = condition.get(" IF ".len()..).map(Expression::parse);
    program.breakpoint(id, file, (line, 0), condition.transpose()?)
}

struct Tracer<'a> {
    args: &'a Args,
    session: Session<Embedded>,
    steps_left: u32,
    has_left: bool,
}

impl Tracer<'_> {
    fn run(&mut self, frames: u64) -> Result<(), Failure> {
        self.session.resume(Motion::Continue)?;
        while self.session.target.machine.frame() < frames {
            let events = self.session.wait()?;
            if !events.is_empty() {
                self.report(events)?;
                let steps = std::mem::take(&mut self.steps_left);
                self.steps_left = steps.saturating_sub(1);
                let motion = [Motion::Continue, Motion::StepIn][usize::from(steps > 0)];
                self.session.resume(motion)?;
            }
        }
        Ok(())
    }

    /// The last values are those of a moment between two statements.
    fn finish(&mut self) -> Result<(), Failure> {
        if self.has_left || self.args.show.is_empty() && !self.args.stack {
            return Ok(());
        }
        self.session.settle()?;
        self.print("at the end".into(), Vec::new())
    }

    fn report(&mut self, events: Vec<Event>) -> Result<(), Failure> {
        let program = &self.session.program;
        let threads = self.session.threads();
        let here = threads.first().and_then(|it| it.frames.first());
        let (mut place, mut stops, mut sets) = (here.map(|it| it.statement), false, false);
        let (mut changes, mut writer, mut notes) = (Vec::new(), None, Vec::new());
        for event in events {
            match event {
                Event::Changed(change) => {
                    writer = change.statement;
                    changes.push(change.to_string());
                }
                Event::Breakpoint(_) => (stops, sets) = (true, true),
                Event::Entry | Event::Step | Event::Paused => stops = true,
                Event::BadCondition(id, why) => {
                    return Err(format!("--break {}: {why}", self.args.breakpoints[id]).into());
                }
                Event::Fault(message) => notes.push(message),
                Event::Crashed(why) => return Err(why.into()),
                Event::Left => {
                    (self.has_left, place) = (true, None);
                    notes.push("another program takes over, which is not debugged".into());
                }
                Event::Ended => {}
            }
        }
        let frame = self.session.target.machine.frame();
        let heading = |place: Option<_>| match place {
            Some(span) => format!("{}, frame {frame}", program.sources.place(span)),
            None => format!("frame {frame}"),
        };
        if !changes.is_empty() {
            self.print(heading(writer), changes)?;
        }
        if stops || !notes.is_empty() {
            self.print(heading(place), notes)?;
        }
        if sets {
            self.steps_left = self.args.step.unwrap_or(0);
            self.args
                .set
                .iter()
                .try_for_each(|it| self.set(&threads[0], it))?;
        }
        Ok(())
    }

    fn set(&mut self, thread: &Thread, [target, value]: &[Expression; 2]) -> Result<(), String> {
        let view = self.session.view(thread, 0);
        let item = view.item(target)?.ok_or("a constant cannot be set")?;
        let value = view.value(value)?;
        self.session.set(thread, 0, &item, &value)
    }

    fn print(&self, mut line: String, mut remarks: Vec<String>) -> Result<(), Failure> {
        let view = self.session.innermost_view();
        for expression in self.args.show.iter().filter(|_| !self.has_left) {
            let shown = view.show_expression(expression, usize::MAX);
            let shown = shown.unwrap_or_else(|why| format!("({why})"));
            remarks.push(format!("{} = {shown}", expression.text));
        }
        if !remarks.is_empty() {
            line += &format!(": {}", remarks.join("; "));
        }
        for thread in self.session.threads().iter().filter(|_| self.args.stack) {
            let place = |it| self.session.program.sources.place(it);
            let calls = thread.frames.iter();
            let calls =
                Vec::from_iter(calls.map(|it| format!("{} at {}", it.name, place(it.statement))));
            let owner = match thread.context {
                Context::Main => String::new(),
                _ => format!("{}: ", thread.name()),
            };
            if !calls.is_empty() {
                line += &format!("\n  {owner}{}", calls.join(", from "));
            }
        }
        files::print(line + "\n")
    }
}
