//! The labels of the program: readable, and distinct from each other and from everyone else's.

use cranelift_entity::SecondaryMap;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::abi;
use crate::asm::{self, Constant};
use crate::ir::{Address, Datum, FunctionId, Object, Program, Symbol};

pub struct Names<'a> {
    program: &'a Program,
    taken: FxHashSet<String>,
    /// How many labels have been asked for with each stem.
    counts: FxHashMap<String, usize>,
    pub functions: SecondaryMap<FunctionId, String>,
    /// What an interrupt calls in place of the function.
    pub wrappers: SecondaryMap<FunctionId, Option<String>>,
    objects: SecondaryMap<Object, Option<String>>,
    /// The objects that have been named, and so must be emitted.
    pub used_objects: Vec<Object>,
}

impl<'a> Names<'a> {
    pub fn new(program: &'a Program) -> Self {
        let lines = program
            .assembly
            .values()
            .flat_map(|assembly| &assembly.lines);
        let in_assembly = lines
            .flat_map(|line| asm::names(&line.0))
            .map(|(_, name)| name.to_owned());
        Self {
            program,
            taken: in_assembly
                .chain(program.exports.iter().map(|export| export.0.clone()))
                .collect(),
            counts: FxHashMap::default(),
            functions: SecondaryMap::new(),
            wrappers: SecondaryMap::new(),
            objects: SecondaryMap::new(),
            used_objects: Vec::new(),
        }
    }

    pub fn fresh(&mut self, prefix: &str, name: &str) -> String {
        let tidy = name.chars().map(|letter| {
            if letter.is_ascii_alphanumeric() {
                letter
            } else {
                '_'
            }
        });
        let stem: String = prefix.chars().chain(tidy.take(48)).collect();
        loop {
            let count = self.counts.entry(stem.clone()).or_default();
            *count += 1;
            let label = if *count == 1 {
                stem.clone()
            } else {
                format!("{stem}_{count}")
            };
            if abi::Symbol::named(&label).is_none() && self.taken.insert(label.clone()) {
                return label;
            }
        }
    }

    pub fn object(&mut self, object: Object) -> String {
        if self.objects[object].is_none() {
            self.objects[object] = Some(self.fresh("data_", &self.program.objects[object].name));
            self.used_objects.push(object);
        }
        self.objects[object].clone().unwrap_or_default()
    }

    /// An address as a value, where a function stands for the way in from outside.
    pub fn address(&mut self, Address { symbol, offset }: Address) -> Constant {
        let label = match symbol {
            Symbol::Absolute => return usize::from(offset as u16).into(),
            Symbol::Object(object) => self.object(object),
            Symbol::Function(id) => self.wrappers[id]
                .as_ref()
                .unwrap_or(&self.functions[id])
                .clone(),
            Symbol::Name(name) => self.program.names[name].clone(),
        };
        Constant::label(label).plus(offset)
    }

    pub fn datum(&mut self, datum: Datum) -> Constant {
        match datum {
            Datum::Byte(byte) => usize::from(byte).into(),
            Datum::Low(address) => self.address(address).low(),
            Datum::High(address) => self.address(address).high(),
        }
    }
}
