//! The debugger on the embedded C64.

use std::path::Path;

use ugb64::internal::debug::{Debuggee, Debugging, Embedded, Event, Expression, Motion, Session};
use ugb64::internal::emulator::Machine;
use ugb64::{FileId, Files, MemoryFiles, Options};

const LONGEST_RUN: u64 = 20_000;

pub struct Debugger(pub Session<Embedded>);

impl Debugger {
    pub fn new(source: &str, debugging: Debugging) -> Self {
        let files = MemoryFiles::default().with("main.bas", source);
        let mut options = Options::default();
        options.debugging = Some(debugging);
        Self::with(Path::new("main.bas"), &files, &options)
    }

    #[track_caller]
    pub fn with(path: &Path, files: &dyn Files, options: &Options) -> Self {
        let compiled = ugb64::compile(path, files, options);
        let Some(image) = compiled.output else {
            panic!("{:?}", compiled.diagnostics);
        };
        let c64 = Embedded::new(Machine::new(image.prg()).unwrap());
        Self(Session::new(
            Debuggee::new(image, compiled.sources).unwrap(),
            c64,
        ))
    }

    /// The id is the line.
    pub fn break_at(&mut self, line: usize, condition: Option<&str>) -> Result<(), String> {
        let condition = condition.map(Expression::parse).transpose()?;
        let found = (self.0.program).breakpoint(line, FileId::default(), (line, 0), condition)?;
        let can_run = !found.addresses.is_empty();
        self.0.breakpoints.push(found);
        can_run
            .then_some(())
            .ok_or(format!("line {line} can never run"))
    }

    #[track_caller]
    pub fn go(&mut self, motion: Motion) -> Vec<Event> {
        self.0.resume(motion).unwrap();
        loop {
            let events = self.0.wait().unwrap();
            if !events.is_empty() {
                return events;
            }
            assert!(
                self.0.target.machine.frame() < LONGEST_RUN,
                "it never stops"
            );
        }
    }

    pub fn show(&self, text: &str) -> Result<String, String> {
        (self.0.innermost_view()).show_expression(&Expression::parse(text)?, usize::MAX)
    }

    pub fn set(&mut self, target: &str, value: &str) -> Result<(), String> {
        let view = self.0.innermost_view();
        let item = view.item(&Expression::parse(target)?)?.unwrap();
        let value = view.value(&Expression::parse(value)?)?;
        self.0.set(&self.0.threads()[0], 0, &item, &value)
    }

    /// The lines of the running thread's calls, the innermost first.
    pub fn lines(&self) -> Vec<usize> {
        let frames = self.0.threads().remove(0).frames.into_iter();
        frames
            .map(|it| self.0.program.position(it.statement).line)
            .collect()
    }
}
