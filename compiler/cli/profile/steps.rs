//! Runs a program an instruction at a time, and says on whose behalf each one works.

use mos6502::Variant;
use mos6502::instruction::{AddressingMode, Instruction, Nmos6502};
use ugb64::Image;
use ugb64::internal::emulator::Machine;

use crate::Failure;

const JSR: u8 = 0x20;
const INTERRUPTS_HELD: u8 = 0x04;
/// The routines by which an interrupt may call BASIC.
const HANDLER_CALLERS: [&str; 3] = ["timers", "raster_dispatch", "raster_serve"];

#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Client {
    /// The latest instruction that came from a BASIC line.
    Code(u16),
    Interrupt,
    /// An instruction of the runtime in an interrupt, where the routine matters.
    InInterrupt(u16),
    StartUp,
}

/// An instruction that has been run, or the entry to an interrupt.
#[derive(Clone, Copy)]
pub struct Step {
    pub address: u16,
    pub cycles: u64,
    pub client: Client,
    pub is_basic: bool,
    pub is_call: bool,
    pub in_interrupt: bool,
    /// As it was before.
    pub stack_pointer: u8,
    /// The address that it wrote to, and what was there before. The stack does not count.
    pub written: Option<(u16, u8)>,
}

pub struct Stepper {
    is_basic: Vec<bool>,
    has_handlers: bool,
    client: Client,
    /// Each with the stack pointer that it will have again.
    interrupted: Vec<(Client, u8)>,
}

impl Stepper {
    pub fn new(image: &Image) -> Self {
        let is_linked = |name: &&str| image.labels().contains_key(*name);
        Self {
            is_basic: (0..=u16::MAX)
                .map(|address| image.origin(address).is_some())
                .collect(),
            has_handlers: HANDLER_CALLERS.iter().any(is_linked),
            client: Client::StartUp,
            interrupted: Vec::new(),
        }
    }

    pub fn step(&mut self, c64: &mut Machine) -> Result<Step, Failure> {
        let (mut address, before) = (c64.program_counter(), c64.cycles());
        let stack_pointer = c64.stack_pointer();
        let opcode = (!c64.interrupt_due()).then(|| c64.peek(address));
        let target = opcode.and_then(|opcode| address_written(c64, opcode));
        let written = target.map(|target| (target, c64.peek(target)));
        c64.step()?;
        if opcode.is_none() {
            let client = std::mem::replace(&mut self.client, Client::Interrupt);
            self.interrupted.push((client, stack_pointer));
            address = c64.program_counter();
        }
        let is_basic = self.is_basic[usize::from(address)];
        if is_basic {
            self.client = Client::Code(address);
        }
        let step = Step {
            address,
            cycles: c64.cycles() - before,
            client: self.client,
            is_basic,
            is_call: matches!(opcode, None | Some(JSR)),
            in_interrupt: !self.interrupted.is_empty(),
            stack_pointer,
            written,
        };
        // RUN leaves an interrupt without an RTI.
        while let Some((client, _)) = self.interrupted.pop_if(|it| it.1 <= c64.stack_pointer()) {
            self.client = client;
        }
        Ok(step)
    }

    /// A program that has halted goes on in its handlers, unless END has stopped them.
    pub fn has_ended(&self, c64: &Machine) -> bool {
        let [.., flags] = c64.working_registers();
        c64.has_ended() && (!self.has_handlers || flags & INTERRUPTS_HELD != 0)
    }
}

fn address_written(c64: &Machine, opcode: u8) -> Option<u16> {
    use Instruction::{ASL, DEC, INC, LSR, ROL, ROR, STA, STX, STY};
    let (ASL | DEC | INC | LSR | ROL | ROR | STA | STX | STY, mode) = Nmos6502::decode(opcode)?
    else {
        return None;
    };
    let operand = c64.peek_word(c64.program_counter().wrapping_add(1));
    let ([low, _], [_, x, y, _]) = (operand.to_le_bytes(), c64.working_registers());
    Some(match mode {
        AddressingMode::ZeroPage => low.into(),
        AddressingMode::ZeroPageX => low.wrapping_add(x).into(),
        AddressingMode::ZeroPageY => low.wrapping_add(y).into(),
        AddressingMode::Absolute => operand,
        AddressingMode::AbsoluteX => operand.wrapping_add(x.into()),
        AddressingMode::AbsoluteY => operand.wrapping_add(y.into()),
        AddressingMode::IndexedIndirectX => c64.peek_word(low.wrapping_add(x).into()),
        AddressingMode::IndirectIndexedY => c64.peek_word(low.into()).wrapping_add(y.into()),
        _ => return None,
    })
}
