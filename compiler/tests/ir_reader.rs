//! Reads the IR as it is printed, less the numbers after names. It panics at a mistake.
//!
//! A first line `level bytes` or `level addresses` gives the level, and `asm TEXT` is inline assembly.

use std::collections::BTreeMap;

use cranelift_entity::EntityRef;

use crate::abi;
use crate::ir::*;
use crate::source::Span;

pub fn read(text: &str) -> Program {
    let mut program = Program::default();
    let mut bodies: Vec<Vec<Vec<&str>>> = Vec::new();
    for line in text.lines() {
        let words = line.split([' ', ',', '(', ')', '[', ']']);
        let words = words.map(|word| word.trim_end_matches(':'));
        let words: Vec<&str> = words.filter(|word| !word.is_empty()).collect();
        match words[..] {
            [] | [";", ..] => {}
            ["level", "addresses"] => program.level = Level::Addresses,
            ["level", "bytes"] => program.level = Level::Bytes,
            ["object", name, count, "x", stride, "bytes"] => {
                program
                    .objects
                    .push(ObjectData::zeroed(name, number(stride), number(count)));
            }
            ["function", name] => {
                program.functions.push(Function::new(name));
                bodies.push(Vec::new());
            }
            _ => bodies.last_mut().unwrap().push(words),
        }
    }
    for (id, lines) in program.functions.keys().zip(bodies) {
        let mut reader = Reader {
            function: program.functions[id].clone(),
            program: &mut program,
            values: BTreeMap::new(),
            block: Block::new(0),
        };
        lines.iter().for_each(|words| reader.declare(words));
        lines.iter().for_each(|words| reader.line(words));
        program.functions[id] = reader.function;
    }
    verify(&program).unwrap();
    program
}

fn number<T: std::str::FromStr>(word: &str) -> T {
    word.parse()
        .unwrap_or_else(|_| panic!("`{word}` is not a number"))
}

fn block(word: &str) -> Option<Block> {
    Some(Block::new(word.strip_prefix('b')?.parse().ok()?))
}

struct Reader<'a> {
    program: &'a mut Program,
    function: Function,
    values: BTreeMap<&'a str, Value>,
    block: Block,
}

impl<'a> Reader<'a> {
    /// Makes the blocks and named values first, as a line may use those of a later one.
    fn declare(&mut self, words: &[&'a str]) {
        let label = block(words[0]);
        while label.is_some_and(|block| !self.function.blocks.is_valid(block)) {
            self.function.new_block();
        }
        for (name, bits) in words.iter().filter_map(|word| word.split_once(':')) {
            let width = Width::from_bytes(number::<usize>(bits) / 8).unwrap();
            let value = match label {
                Some(block) => self.function.new_parameter(block, width),
                None => self.function.make(Op::Alias, &[], width, Span::default()),
            };
            self.values.insert(name, value);
        }
    }

    fn line(&mut self, words: &[&str]) {
        let (kind, rest) = match *words {
            [label, ..] if let Some(block) = block(label) => return self.block = block,
            [result, "=", ref rest @ ..] => {
                let result = self.values[result.split_once(':').unwrap().0];
                return self.instruction(Some(result), rest);
            }
            ["halt"] => (ExitKind::Halt, &[][..]),
            ["return"] => (ExitKind::Return, &[][..]),
            ["jump", ..] => (ExitKind::Jump, &words[1..]),
            ["if", "eq", ..] => (ExitKind::Branch(Condition::Equal), &words[2..]),
            ["if", "ult", ..] => (ExitKind::Branch(Condition::LessUnsigned), &words[2..]),
            ["if", "slt", ..] => (ExitKind::Branch(Condition::LessSigned), &words[2..]),
            ["if", "carry", ..] => (ExitKind::BranchCarry, &words[2..]),
            _ => return self.instruction(None, words),
        };
        let mut exit = Exit::new(kind, &[], [], Span::default());
        let width = self.width_of(rest);
        for word in rest.iter().filter(|word| !["then", "else"].contains(word)) {
            match (block(word), exit.edges.last_mut()) {
                (Some(to), _) => exit.edges.push(Edge::to(to)),
                (None, None) => exit.args.push(self.value(word, width)),
                (None, Some(edge)) => {
                    let parameter = self.function.blocks[edge.to].parameters[edge.args.len()];
                    edge.args
                        .push(self.value(word, self.function.width(parameter)));
                }
            }
        }
        self.function.blocks[self.block].exit = exit;
    }

    fn instruction(&mut self, result: Option<Value>, words: &[&str]) {
        let width = match (result, words) {
            (Some(result), _) => self.function.width(result),
            (_, ["set" | "store", .., stored]) => self.width_of(&[stored]),
            _ => Width::Byte,
        };
        let (op, operands) = self.op(words, width);
        let first_is_word = matches!(op, Op::Load(_) | Op::Store(_) | Op::Peek | Op::Poke);
        let widths = first_is_word
            .then_some(Width::Word)
            .into_iter()
            .chain(std::iter::repeat(width));
        let args: Vec<Value> = operands
            .iter()
            .zip(widths)
            .map(|(word, width)| self.value(word, width))
            .collect();
        let value = result.unwrap_or_else(|| self.function.make(op, &[], width, Span::default()));
        let instruction = &mut self.function.values[value];
        (instruction.op, instruction.args) = (op, args.into());
        self.function.blocks[self.block].body.push(value);
    }

    /// The operation that the words start with, and the rest of them.
    fn op<'w>(&mut self, words: &'w [&'w str], width: Width) -> (Op, &'w [&'w str]) {
        use Binary::*;
        let binary = [
            Add,
            Sub,
            Mul,
            DivUnsigned,
            DivSigned,
            RemUnsigned,
            And,
            Or,
            Xor,
        ]
        .map(Op::Binary);
        let on_bytes = [
            ByteOp::AddWithCarry { fits: false },
            ByteOp::SubWithCarry { fits: false },
            ByteOp::RotateLeft,
            ByteOp::RotateRight,
            ByteOp::CarryOut,
            ByteOp::Result(0),
            ByteOp::Result(1),
        ];
        let others = [
            Op::ZeroExtend,
            Op::SignExtend,
            Op::Truncate,
            Op::Peek,
            Op::Poke,
            Op::ReadIndirect { owner: None },
            Op::WriteIndirect { owner: None },
        ];
        let shifts = (0..32).flat_map(|by| {
            [
                Op::ShiftLeft(by),
                Op::ShiftRightUnsigned(by),
                Op::ShiftRightSigned(by),
            ]
        });
        let mut plain = binary
            .into_iter()
            .chain(on_bytes.map(Op::Byte))
            .chain(others)
            .chain(shifts);
        if let Some(op) = plain.find(|&op| self.program.op_text(op) == words[0]) {
            return (op, &words[1..]);
        }
        let op = match (words[0], words[1]) {
            ("asm", _) => {
                let lines = vec![(words[1..].join(" "), Span::default())];
                return (
                    Op::Assembly(self.program.assembly.push(Assembly {
                        lines,
                        ..Default::default()
                    })),
                    &[],
                );
            }
            ("get", name) => Op::Get(self.variable(name, width)),
            ("set", name) => Op::Set(self.variable(name, width)),
            ("load", access) => Op::Load(self.access(access)),
            ("store", access) => Op::Store(self.access(access)),
            ("call", name) => Op::Call(
                self.program
                    .functions
                    .iter()
                    .find(|it| it.1.name == name)
                    .unwrap()
                    .0,
            ),
            ("runtime", name) => self
                .program
                .call_of(abi::Symbol::named(name).unwrap().routine().unwrap()),
            ("read" | "write", at) => match self.address(at) {
                (address, owner) if words[0] == "read" => Op::Read { address, owner },
                (address, owner) => Op::Write { address, owner },
            },
            _ => panic!("cannot read {words:?}"),
        };
        (op, &words[2..])
    }

    /// That of the first named value, or else a byte.
    fn width_of(&self, words: &[&str]) -> Width {
        let named = words.iter().find_map(|word| self.values.get(word));
        named.map_or(Width::Byte, |&value| self.function.width(value))
    }

    fn value(&mut self, word: &str, width: Width) -> Value {
        let named = self.values.get(word).copied();
        named.unwrap_or_else(|| self.function.constant(width, number(word)))
    }

    fn variable(&mut self, name: &str, width: Width) -> Variable {
        let variables = &mut self.program.variables;
        let known = variables.iter().find(|it| it.1.name == name).map(|it| it.0);
        known.unwrap_or_else(|| {
            variables.push(VariableData {
                sharing: Default::default(),
                name: name.into(),
                width,
            })
        })
    }

    fn object(&self, name: &str) -> Object {
        self.program
            .objects
            .iter()
            .find(|it| it.1.name == name)
            .unwrap()
            .0
    }

    fn access(&self, word: &str) -> Access {
        let (name, field) = word.split_once('@').unwrap_or((word, "0"));
        Access {
            object: self.object(name),
            field: number(field),
        }
    }

    fn address(&self, word: &str) -> (Address, Option<Object>) {
        if let Some(digits) = word.strip_prefix('$') {
            let offset = i32::from_str_radix(digits, 16).unwrap();
            return (Address::of(Symbol::Absolute).plus(offset), None);
        }
        let (name, offset) = word[1..].split_once('+').unwrap_or((&word[1..], "0"));
        let object = self.object(name);
        (
            Address::of(Symbol::Object(object)).plus(number(offset)),
            Some(object),
        )
    }
}
