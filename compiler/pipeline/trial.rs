//! Builds for the profiler, which tries narrower types on a program and watches its values.

use std::ops::RangeInclusive;
use std::path::Path;
use std::rc::Rc;

use rustc_hash::FxHashSet;

use super::{Options, Pipeline, lowered, optimised};
use crate::abi::setting;
use crate::c64::Image;
use crate::expand::probes::{self, SLOT_SIZE};
use crate::ir::{self, Op};
use crate::sema::{DefinitionKind, Integer};
use crate::source::{Files, Observer, Span};
use crate::tree::{self, Datum, Symbol, Type};

/// The type to try on a variable or an array.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Narrowing {
    /// Where its name is defined.
    pub name: Span,
    pub signed: bool,
}

/// The main part of a game, whose random numbers do not depend on its speed.
pub struct Trial {
    pub image: Image,
    /// In the order of the source, and then that of the values that no variable holds.
    pub probes: Vec<Probe>,
}

/// Bytes that the program writes values to, low byte first.
#[derive(Clone, Debug)]
pub struct Probe {
    pub address: u16,
    pub size: u16,
    pub signed: bool,
    /// What it copies, if that is wider than a byte and the compiler has not found that it need not be.
    pub wide: Option<Wide>,
}

#[derive(Clone, Debug)]
pub struct Wide {
    /// With the dimensions of an array.
    pub name: String,
    pub parameter_of: Option<String>,
    pub defined: Span,
    pub uses: Vec<Span>,
    /// What it holds before the first store.
    pub first_values: RangeInclusive<i64>,
}

/// Nothing comes of a program that has errors, or no longer fits.
pub fn build_trial(
    path: &Path,
    files: &dyn Files,
    options: &Options,
    narrowed: &[Narrowing],
    has_probes: bool,
) -> Option<Trial> {
    let types = narrowed
        .iter()
        .map(|it| (it.name, Type::integer(1, it.signed)));
    let build = |pipeline: &mut Pipeline| {
        pipeline.retyped = Rc::new(types.collect());
        pipeline.build_trial(has_probes)
    };
    Pipeline::run(path, files, options, build).output
}

impl Pipeline<'_> {
    fn build_trial(&mut self, has_probes: bool) -> Option<Trial> {
        let mut analysis = self.analyse();
        let integers = std::mem::take(&mut analysis.integers);
        let mut program = self.expand(analysis.program)?;
        self.join_game(&mut program, 0);
        self.prepare_for_game(&mut program);
        program.settings.insert(setting::RANDOM_NOISE, 0);
        if !has_probes {
            let (image, probes) = (self.link(&mut program)?, Vec::new());
            return Some(Trial { image, probes });
        }
        let hidden: FxHashSet<_> = program.reached_by_address().into_iter().collect();
        let watched = integers.iter().filter(|it| !hidden.contains(&it.storage));
        let watched: Vec<&Integer> = watched.collect();
        let storage: Vec<Symbol> = watched.iter().map(|it| it.storage).collect();
        probes::add(&mut program, &storage);
        let unproved = self.slots_with_high_bytes(&program)?;
        let image = self.link(&mut program)?;
        let port = *image.labels().get(probes::LABEL)?;
        let probe = |slot: usize| {
            let integer = watched.get(slot);
            let ty = integer.map_or(Type::Word, |it| it.ty);
            let wide = integer
                .filter(|_| ty.size() > 1)
                .map(|it| wide(&program, it));
            Probe {
                address: port + (slot * SLOT_SIZE) as u16,
                size: ty.size(),
                signed: ty.is_signed(),
                wide: wide.filter(|it| unproved.contains(&slot) || *it.first_values.start() < 0),
            }
        };
        let probes = (0..=watched.len()).map(probe).collect();
        Some(Trial { image, probes })
    }

    /// The slots to which the optimised program may write more than a byte.
    fn slots_with_high_bytes(&self, program: &tree::Program) -> Option<FxHashSet<usize>> {
        let (goal, mut observer) = (self.options.optimisation, Observer::default());
        let program = optimised(lowered(program).ok()?, goal, &mut observer);
        let port = program.exports.iter().find(|it| it.0 == probes::LABEL)?.1;
        let mut slots = FxHashSet::default();
        for function in program.functions.values() {
            for poke in function.instructions().filter(|it| it.op == Op::Poke) {
                if let Some(ir::Address { symbol, offset }) = function.base(poke.args[0])
                    && symbol == port
                    && !(offset as usize).is_multiple_of(SLOT_SIZE)
                    && function.as_constant(poke.args[1]) != Some(0)
                {
                    slots.insert(offset as usize / SLOT_SIZE);
                }
            }
        }
        Some(slots)
    }
}

fn wide(program: &tree::Program, integer: &Integer) -> Wide {
    let definition = &integer.definition;
    let sizes: Vec<String> = integer.dimensions.iter().map(u32::to_string).collect();
    let is_parameter = definition.kind == DefinitionKind::Parameter;
    Wide {
        name: match sizes.is_empty() {
            true => definition.name.clone(),
            false => format!("{}({})", definition.name, sizes.join(", ")),
        },
        parameter_of: definition.procedure.clone().filter(|_| is_parameter),
        defined: definition.span,
        uses: definition.uses.clone(),
        first_values: first_values(program, integer),
    }
}

fn first_values(program: &tree::Program, integer: &Integer) -> RangeInclusive<i64> {
    let Symbol::Object(object) = integer.storage else {
        return 0..=0;
    };
    let byte = |datum: &Datum| match *datum {
        Datum::Byte(byte) => i64::from(byte),
        _ => 0x7F,
    };
    let elements = (program.objects[object].contents).chunks(integer.ty.size().into());
    let values = elements.map(|bytes| bytes.iter().rev().fold(0, |high, it| high << 8 | byte(it)));
    let values = values.map(|value| integer.ty.wrap(value));
    values.clone().fold(0, i64::min)..=values.fold(0, i64::max)
}
