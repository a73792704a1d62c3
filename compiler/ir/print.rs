//! The IR as text, for `--emit ir` and for tests.

use std::fmt::{self, Display, Formatter};

use super::{
    Access, Address, Binary, ByteOp, Condition, Datum, Edge, Entry, Exit, ExitKind, Function,
    FunctionId, Object, Op, Program, Symbol, Value, Variable,
};

impl Display for Program {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        for (object, data) in &self.objects {
            let pinned = if data.pinned { ", pinned" } else { "" };
            writeln!(
                out,
                "object {}: {} x {} bytes{pinned}",
                self.object_text(object),
                data.count,
                data.stride
            )?;
        }
        let reached = self.reachable_from(self.threads());
        for (id, function) in self
            .functions
            .iter()
            .filter(|(id, _)| reached.contains(id.as_u32() as usize))
        {
            let entry = match function.entry {
                Entry::Internal => "",
                Entry::Exported => "exported ",
                Entry::Interrupt => "interrupt ",
            };
            writeln!(out, "\n{entry}function {}", self.function_text(id))?;
            write!(
                out,
                "{}",
                Printer {
                    program: self,
                    function
                }
            )?;
        }
        Ok(())
    }
}

impl Program {
    pub fn function_text(&self, id: FunctionId) -> String {
        format!("{}.{}", self.functions[id].name, id.as_u32())
    }

    fn object_text(&self, object: Object) -> String {
        format!("{}.{}", self.objects[object].name, object.as_u32())
    }

    pub fn variable_text(&self, variable: Variable) -> String {
        let name = self.variables.get(variable).map_or("", |data| &data.name);
        format!("{name}.{}", variable.as_u32())
    }

    pub fn address_text(&self, Address { symbol, offset }: Address) -> String {
        let name = match symbol {
            Symbol::Absolute => return format!("${:04X}", offset as u16),
            Symbol::Object(object) => self.object_text(object),
            Symbol::Function(id) => self.function_text(id),
            Symbol::Name(name) => self.names[name].clone(),
        };
        if offset == 0 {
            format!("&{name}")
        } else {
            format!("&{name}{offset:+}")
        }
    }

    fn access_text(&self, Access { object, field }: Access) -> String {
        match field {
            0 => self.object_text(object),
            _ => format!("{}@{field}", self.object_text(object)),
        }
    }

    pub fn op_text(&self, op: Op) -> String {
        let plain = match op {
            Op::Constant(constant) => return constant.to_string(),
            Op::Address(address) => return self.address_text(address),
            Op::AddressByte(Datum::Byte(byte)) => return byte.to_string(),
            Op::AddressByte(Datum::Low(address)) => {
                return format!("<{}", self.address_text(address));
            }
            Op::AddressByte(Datum::High(address)) => {
                return format!(">{}", self.address_text(address));
            }
            Op::ShiftLeft(by) => return format!("shl{by}"),
            Op::ShiftRightUnsigned(by) => return format!("ushr{by}"),
            Op::ShiftRightSigned(by) => return format!("sshr{by}"),
            Op::Within { low, high } => return format!("within {low}..{high}"),
            Op::Get(variable) => return format!("get {}", self.variable_text(variable)),
            Op::Set(variable) => return format!("set {}", self.variable_text(variable)),
            Op::Load(access) => return format!("load {}", self.access_text(access)),
            Op::Store(access) => return format!("store {}", self.access_text(access)),
            Op::Call(callee) => return format!("call {}", self.function_text(callee)),
            Op::Runtime { routine, .. } => return format!("runtime {}", routine.name()),
            Op::Assembly(id) => return id.to_string(),
            Op::Byte(ByteOp::Result(byte)) => return format!("result{byte}"),
            Op::Read { address, .. } => return format!("read {}", self.address_text(address)),
            Op::Write { address, .. } => return format!("write {}", self.address_text(address)),
            Op::Binary(Binary::Add) => "add",
            Op::Binary(Binary::Sub) => "sub",
            Op::Binary(Binary::Mul) => "mul",
            Op::Binary(Binary::DivUnsigned) => "udiv",
            Op::Binary(Binary::DivSigned) => "sdiv",
            Op::Binary(Binary::RemUnsigned) => "urem",
            Op::Binary(Binary::And) => "and",
            Op::Binary(Binary::Or) => "or",
            Op::Binary(Binary::Xor) => "xor",
            Op::Parameter => "parameter",
            Op::Alias => "alias",
            Op::ZeroExtend => "zext",
            Op::SignExtend => "sext",
            Op::Truncate => "trunc",
            Op::Peek => "peek",
            Op::Poke => "poke",
            Op::DropReturn => "drop_return",
            Op::Byte(ByteOp::AddWithCarry { .. }) => "adc",
            Op::Byte(ByteOp::SubWithCarry { .. }) => "sbc",
            Op::Byte(ByteOp::RotateLeft) => "rol",
            Op::Byte(ByteOp::RotateRight) => "ror",
            Op::Byte(ByteOp::CarryOut) => "carry",
            Op::ReadIndirect { .. } => "read_indirect",
            Op::WriteIndirect { .. } => "write_indirect",
        };
        plain.to_owned()
    }
}

struct Printer<'a> {
    program: &'a Program,
    function: &'a Function,
}

impl Printer<'_> {
    fn defined(&self, value: Value) -> String {
        format!("{value}:{}", self.function.width(value).bits())
    }

    fn list(&self, values: &[Value]) -> String {
        let text = |&value: &Value| match self.function.op(value) {
            op if op.is_constant() => self.program.op_text(op),
            _ => value.to_string(),
        };
        values.iter().map(text).collect::<Vec<_>>().join(", ")
    }

    fn edge(&self, Edge { to, args }: &Edge) -> String {
        if args.is_empty() {
            to.to_string()
        } else {
            format!("{to}({})", self.list(args))
        }
    }

    fn exit(&self, exit: &Exit) -> String {
        let edges: Vec<String> = exit.edges.iter().map(|edge| self.edge(edge)).collect();
        let test = match &exit.kind {
            ExitKind::Jump => return format!("jump {}", edges[0]),
            ExitKind::Return => return "return".to_owned(),
            ExitKind::Halt => return "halt".to_owned(),
            ExitKind::TailCall(callee) => {
                return format!("continue in {}", self.program.function_text(*callee));
            }
            ExitKind::Switch(cases) => {
                return format!(
                    "switch {} among {cases:?} to {}",
                    self.list(&exit.args),
                    edges.join(", ")
                );
            }
            ExitKind::Branch(Condition::Equal) => "eq",
            ExitKind::Branch(Condition::LessUnsigned) => "ult",
            ExitKind::Branch(Condition::LessSigned) => "slt",
            ExitKind::BranchCarry => "carry",
            ExitKind::BranchSignedLess => "negative",
        };
        format!(
            "if {test} {} then {}",
            self.list(&exit.args),
            edges.join(" else ")
        )
    }
}

impl Display for Printer<'_> {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        let function = self.function;
        let uses = function.use_counts();
        for block in function.reachable(function.start, |_| false) {
            let data = &function.blocks[block];
            let parameters: Vec<String> = data
                .parameters
                .iter()
                .map(|&value| self.defined(value))
                .collect();
            match parameters.is_empty() {
                true => writeln!(out, "{block}:")?,
                false => writeln!(out, "{block}({}):", parameters.join(", "))?,
            }
            for &value in &data.body {
                let instruction = &function.values[value];
                let result = if uses[value] > 0 {
                    format!("{} = ", self.defined(value))
                } else {
                    String::new()
                };
                let line = format!(
                    "{result}{} {}",
                    self.program.op_text(instruction.op),
                    self.list(&instruction.args)
                );
                writeln!(out, "    {}", line.trim_end())?;
            }
            writeln!(out, "    {}", self.exit(&data.exit))?;
        }
        Ok(())
    }
}
