//! Every stage, in order.

mod fit;
mod parts;
pub mod trial;

use std::collections::BTreeMap;
use std::path::Path;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use crate::asm::{self, Kind, Owner, Placement, Section};
use crate::c64::{self, Image, LinkError};
use crate::opt::{self, Optimisation, PassManager};
use crate::runtime::{self, Needs};
use crate::source::{Diagnostic, FileId, Files, Observer, SourceMap, Span};
use crate::{abi, expand, ir, library, lower, mos6502, sema, syntax, tree};

/// More than the parser accepts, so that it is the one to state the limit.
pub const MOST_BYTES_READ: usize = 16 << 20;

/// How to compile. Start from [`Options::default`] and set fields.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Options {
    pub optimisation: Optimisation,
    /// The rules of 10-liner contests: BYTE is the default type, and no file may be loaded.
    pub ten_liner: bool,
    /// Stop with the BASIC line and the cause at faults such as an index out of range.
    pub checked: bool,
    /// Run at about the pace of ugbc 1.17.2's code, for a program that is timed by its own work.
    pub ugbc_pace: bool,
    /// Each use of an extension to ugBASIC is an error.
    pub portable: bool,
    /// DLOAD and CHAIN look for their files in a cartridge.
    #[doc(hidden)]
    pub cartridge: bool,
    /// With `checked`, stop also at an assignment that loses bits.
    #[doc(hidden)]
    pub check_overflow: bool,
    /// Make a debug build.
    #[doc(hidden)]
    pub debugging: Option<tree::debug::Debugging>,
}

/// What came of compiling a program.
#[derive(Debug)]
#[non_exhaustive]
pub struct Compilation<T = Image> {
    /// What the diagnostics point into.
    pub sources: SourceMap,
    /// In the order of the source.
    pub diagnostics: Vec<Diagnostic>,
    /// Present unless a diagnostic is an error.
    pub output: Option<T>,
}

/// A stage whose result can be shown as text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Stage {
    Tokens,
    Ast,
    Ir,
    Assembly,
    /// The pass of this name, each time that it runs.
    After(String),
}

/// Compiles the program at `path`, reading it and all that it names from `files`.
pub fn compile(path: &Path, files: &dyn Files, options: &Options) -> Compilation {
    Pipeline::run(path, files, options, Pipeline::build)
}

/// Compiles as far as a stage, and shows its result.
pub fn show(
    stage: Stage,
    path: &Path,
    files: &dyn Files,
    options: &Options,
) -> Compilation<String> {
    Pipeline::run(path, files, options, |pipeline| match stage {
        Stage::Tokens => Some(syntax::tokens(
            &library::DIALECT,
            &pipeline.sources,
            FileId::default(),
        )),
        Stage::Ast => Some(pipeline.parse().to_string()),
        Stage::Ir => {
            let checked = pipeline.check()?;
            let program = pipeline.report(lowered(&checked))?;
            Some(optimised(program, options.optimisation, &mut pipeline.observer).to_string())
        }
        Stage::Assembly => Some(pipeline.build()?.assembly()),
        Stage::After(pass) => pipeline.show_after(&pass),
    })
}

/// Runs the stages that understand BASIC. The output is there even if the program has errors.
pub fn analyse(path: &Path, files: &dyn Files, options: &Options) -> Compilation<sema::Analysis> {
    let mut analysis = None;
    let Compilation::<()> {
        sources,
        diagnostics,
        ..
    } = Pipeline::run(path, files, options, |pipeline| {
        analysis = Some(pipeline.analyse());
        None
    });
    Compilation {
        sources,
        diagnostics,
        output: analysis,
    }
}

/// Links these parts of the runtime with a program that does nothing.
pub fn link_alone(roots: &[abi::Symbol]) -> Result<Image, Vec<Diagnostic>> {
    let mut main = Section::new("main", Kind::Code, Owner::Program);
    main.line("main: rts");
    let mut needs = Needs::default();
    needs.roots.extend(roots);
    let runtime = runtime::link(&needs).map_err(|error| vec![error])?;
    c64::build(&c64::MEMORY, runtime, vec![main]).map_err(LinkError::into_diagnostics)
}

struct Pipeline<'p> {
    files: &'p dyn Files,
    options: &'p Options,
    sources: SourceMap,
    /// The first file of the part that is being read.
    main: FileId,
    game: Rc<tree::Game>,
    diagnostics: Vec<Diagnostic>,
    /// Kept apart until the end, so that the later stages still run.
    extensions: Vec<Diagnostic>,
    observer: Observer,
    retyped: Rc<BTreeMap<Span, tree::Type>>,
}

impl<'p> Pipeline<'p> {
    fn link(&mut self, checked: &mut tree::Program) -> Option<Image> {
        let mut result = self.generate_to_fit(checked);
        if matches!(result, Err(LinkError::TooLarge(..))) {
            let warnings = expand::give_up_copies(checked);
            if !warnings.is_empty() {
                result = self.generate_to_fit(checked);
                self.diagnostics
                    .extend(result.iter().flat_map(|_| warnings.clone()));
            }
        }
        if let (Err(LinkError::TooLarge(error, _)), true) = (&mut result, self.options.checked) {
            *error = error
                .clone()
                .help("or build it without checks, which take much memory");
        }
        let mut image = self.report(result.map_err(LinkError::into_diagnostics))?;
        self.diagnostics.append(&mut image.warnings);
        Some(image)
    }

    fn show_after(&mut self, pass: &str) -> Option<String> {
        self.observer.wanted = Some(pass.into());
        self.build()?;
        let Observer { dumps, passes, .. } = &self.observer;
        if dumps.is_empty() {
            let error = Diagnostic::error(None, format!("no pass called `{pass}` has run"));
            let passes = format!("with these options, the passes are {}", passes.join(", "));
            return self.report(Err(vec![error.note(passes)]));
        }
        let heading = format!("; after {pass}\n");
        Some(
            dumps
                .iter()
                .flat_map(|dump| [&heading, dump.trim_start(), "\n"])
                .collect(),
        )
    }

    fn generate(
        &mut self,
        checked: &tree::Program,
        prepared: ir::Program,
        goal: Optimisation,
        mut found: Vec<Diagnostic>,
    ) -> Result<Image, LinkError> {
        let mut passes = PassManager::new(prepared, goal, &mut self.observer);
        opt::pursue_goal(&mut passes);
        fit::check_least_size(&passes.program)?;
        let mut needs = needs_of(checked, &passes.program);
        let facts = mos6502::lower_to_bytes(&mut passes);
        fit::check_least_size(&passes.program)?;
        let lowered = mos6502::compile_functions(passes, facts);
        needs.roots.extend(lowered.runtime_symbols());
        (needs.handlers, needs.interruptible) = lowered.runtime_symbols_by_thread();
        needs.named_addresses.extend(lowered.fixed_addresses());
        let runtime = runtime::link(&needs).map_err(|error| vec![error])?;
        found.extend_from_slice(&runtime.conflicts);
        // A second try, for size, finds the same.
        self.diagnostics.retain(|it| !found.contains(it));
        self.diagnostics.append(&mut found);
        let (mut sections, landmarks) = mos6502::emit(
            &lowered,
            &runtime.sections,
            &runtime.free_zero_page,
            &runtime.savers,
            &self.sources,
            &mut self.observer,
        );
        sections.extend(checked.placed.iter().map(placed_section));
        let mut image = c64::build(&c64::MEMORY, runtime, sections)?;
        if let Some(table) = &checked.debug {
            image.add_debug_map(table.clone(), &landmarks);
        }
        Ok(image)
    }

    fn check(&mut self) -> Option<tree::Program> {
        let checked = self.analyse().program;
        self.expand(checked)
    }

    fn expand(&mut self, mut checked: tree::Program) -> Option<tree::Program> {
        if !self.has_errors() {
            for pass in expand::PASSES {
                (pass.run)(&mut checked);
                self.observer.after(pass.name, &checked);
            }
            self.diagnostics.append(&mut checked.warnings);
            return Some(checked);
        }
        // The assembler will not be reached, but its errors belong in the same run.
        self.report(asm::assemble(&[inline_assembly(&checked)]).map(drop));
        None
    }

    fn analyse(&mut self) -> sema::Analysis {
        let tree = self.parse();
        let options = sema::Options {
            ten_liner: self.options.ten_liner,
            checked: self.options.checked,
            check_overflow: self.options.check_overflow,
            debugging: self.options.debugging,
            ugbc_pace: self.options.ugbc_pace,
            retyped: self.retyped.clone(),
        };
        let read = |draws: &FxHashMap<_, _>| {
            let library =
                || library::State::with_text_draws(draws.clone()).in_game(self.game.clone());
            sema::check(&tree, &self.sources, self.files, &options, library)
        };
        let mut analysis = read(&FxHashMap::default());
        // Only the whole program shows which screen a picture is for, and that decides what it becomes.
        if !analysis.diagnostics.iter().any(Diagnostic::is_error) {
            let draws = expand::text_draws(&analysis.program);
            if !draws.is_empty() {
                analysis = read(&draws);
            }
        }
        tree.drop_echoes(&mut analysis.diagnostics, &self.sources);
        self.diagnostics.append(&mut analysis.diagnostics);
        if self.options.portable {
            self.extensions.append(&mut analysis.extensions);
        }
        analysis
    }

    fn parse(&mut self) -> syntax::ast::Program {
        let main = self.main;
        let (tree, errors) = syntax::parse(&library::DIALECT, &mut self.sources, main, self.files);
        self.diagnostics.extend(errors);
        tree
    }

    fn run<T>(
        path: &Path,
        files: &'p dyn Files,
        options: &'p Options,
        stages: impl FnOnce(&mut Self) -> Option<T>,
    ) -> Compilation<T> {
        let mut pipeline = Pipeline {
            files,
            options,
            sources: SourceMap::default(),
            main: FileId::default(),
            game: Rc::default(),
            diagnostics: Vec::new(),
            extensions: Vec::new(),
            observer: Observer::default(),
            retyped: Rc::default(),
        };
        let bytes = files.read(path, MOST_BYTES_READ).map_err(|error| {
            vec![Diagnostic::error(
                None,
                format!("cannot read `{}`: {error}", path.display()),
            )]
        });
        let output = pipeline.report(bytes).and_then(|bytes| {
            pipeline.sources.add(path, &bytes);
            stages(&mut pipeline)
        });
        pipeline.diagnostics.append(&mut pipeline.extensions);
        pipeline
            .diagnostics
            .sort_by_key(|found| (found.span.is_none(), found.span));
        Compilation {
            output: output.filter(|_| !pipeline.has_errors()),
            sources: pipeline.sources,
            diagnostics: pipeline.diagnostics,
        }
    }

    fn report<T>(&mut self, result: Result<T, Vec<Diagnostic>>) -> Option<T> {
        result
            .map_err(|errors| self.diagnostics.extend(errors))
            .ok()
    }

    fn has_errors(&self) -> bool {
        self.diagnostics.iter().any(Diagnostic::is_error)
    }
}

fn lowered(checked: &tree::Program) -> Result<ir::Program, Vec<Diagnostic>> {
    let mut program = lower::lower(checked).map_err(|error| vec![error])?;
    let assembly = program
        .assembly
        .values_mut()
        .flat_map(|block| &mut block.lines);
    runtime::avoid_own_names(assembly.map(|(line, _)| line).collect());
    Ok(program)
}

fn prepared(program: ir::Program, goal: Optimisation, observer: &mut Observer) -> PassManager<'_> {
    let mut passes = PassManager::new(program, goal, observer);
    passes.run("lower", |_| ());
    opt::prepare(&mut passes);
    passes
}

fn optimised(program: ir::Program, goal: Optimisation, observer: &mut Observer) -> ir::Program {
    let mut passes = prepared(program, goal, observer);
    opt::pursue_goal(&mut passes);
    passes.program
}

/// What the program asks of the runtime, apart from what its compiled code names.
fn needs_of(checked: &tree::Program, program: &ir::Program) -> Needs {
    let askers = program.askers();
    let placed = checked.placed.iter().map(|placed| runtime::Placed {
        addresses: placed.addresses(),
        span: placed.span,
        is_code: placed.is_code,
    });
    let loads = (checked.loads.iter()).map(|load| (checked.destination(load), load.span));
    let placed = placed.chain(loads.clone().map(|(addresses, span)| runtime::Placed {
        addresses,
        span,
        is_code: false,
    }));
    let blocks = checked.named_blocks();
    let kept = |is_required| {
        move |(addresses, span)| runtime::Kept {
            addresses,
            span,
            is_required,
        }
    };
    let poked = askers.writers.iter();
    let poked = poked.map(|(&at, &span)| (at.into()..usize::from(at) + 1, span));
    let named = blocks.ranges.into_iter().chain(poked).map(kept(false));
    let mut needs = Needs {
        roots: checked.requirements.keys().copied().collect(),
        settings: checked.settings.clone(),
        askers: (checked.requirements.clone().into_iter())
            .chain(askers.names)
            .collect(),
        kept: loads.map(kept(true)).chain(named).collect(),
        writers: askers.writers,
        placed: placed.collect(),
        player_cells: checked.player_cells.clone(),
        named_addresses: &checked.table_addresses() | &blocks.open_ended,
        ..Needs::default()
    };
    let lines = program.assembly.values().flat_map(|block| &block.lines);
    needs.add_inline_assembly(&lines.flat_map(|(line, _)| [line, "\n"]).collect::<String>());
    needs
}

fn inline_assembly(checked: &tree::Program) -> Section {
    let mut section = Section::new("inline assembly", Kind::Code, Owner::Program);
    for statement in &checked.code {
        if let tree::StmtKind::Assembly(assembly) = &statement.kind {
            for (line, span) in &assembly.lines {
                section.origin = Some(*span);
                section.line(line);
            }
        }
    }
    section
}

fn placed_section(placed: &tree::Placed) -> Section {
    let mut section = Section::new(&placed.name, Kind::Data, Owner::Asset);
    section.placement = Placement::At(placed.address);
    section.origin = Some(placed.span);
    section.bytes(placed.bytes.iter().map(|&byte| usize::from(byte).into()));
    section
}
