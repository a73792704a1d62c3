//! The 6510 in time: the `mos6502` crate's instructions, with interrupts and stolen cycles.

use mos6502::cpu::CPU;
use mos6502::instruction::{Instruction, Nmos6502, OpInput};
use mos6502::memory::Bus;
use mos6502::registers::{StackPointer, Status};

use super::board::Board;
use super::{Error, kernal};

const LONGEST_WAITING_LOOP: u64 = 200;
const INTERRUPT_CYCLES: u64 = 7;
const NMI_VECTOR: u16 = 0xFFFA;
const IRQ_VECTOR: u16 = 0xFFFE;
/// Where BASIC's SYS leaves the stack, before it pushes the return address.
const SYS_STACK_POINTER: u8 = 0xF8;

#[derive(Clone)]
pub struct Processor {
    cpu: CPU<Board, Nmos6502>,
    /// The interrupt flag as it was before the last instruction: CLI and SEI act one late.
    irq_masked: bool,
}

impl Processor {
    /// A processor that BASIC has just sent to `entry`.
    pub fn new(board: Board, entry: u16) -> Self {
        let mut cpu = CPU::new(board, Nmos6502);
        cpu.registers.program_counter = entry;
        cpu.registers.stack_pointer = StackPointer(SYS_STACK_POINTER);
        cpu.registers.status.remove(Status::PS_DISABLE_INTERRUPTS);
        let mut processor = Self {
            cpu,
            irq_masked: false,
        };
        processor.push_address(kernal::READY - 1);
        processor
    }

    pub fn board(&self) -> &Board {
        &self.cpu.memory
    }

    pub fn board_mut(&mut self) -> &mut Board {
        &mut self.cpu.memory
    }

    pub fn cycles(&self) -> u64 {
        self.cpu.cycles
    }

    pub fn program_counter(&self) -> u16 {
        self.cpu.registers.program_counter
    }

    pub fn working_registers(&self) -> [u8; 4] {
        let all = &self.cpu.registers;
        [all.accumulator, all.index_x, all.index_y, all.status.bits()]
    }

    pub fn stack_pointer(&self) -> u8 {
        self.cpu.registers.stack_pointer.0
    }

    /// Runs to cycle `end`. A loop that comes round with nothing changed is waiting for an
    /// interrupt or for the beam, so the passes until then are counted and not run.
    pub fn run_to(&mut self, end: u64) -> Result<(), Error> {
        let (mut seen, mut seen_at) = (self.cpu.registers, self.cpu.cycles);
        self.cpu.memory.disturbed = true;
        while self.cpu.cycles < end {
            let address = self.cpu.registers.program_counter;
            self.step()?;
            if self.cpu.registers.program_counter > address {
                continue;
            }
            let period = self.cpu.cycles - seen_at;
            if !self.cpu.memory.disturbed && period <= LONGEST_WAITING_LOOP {
                if self.cpu.registers != seen || self.interrupt_due() {
                    continue;
                }
                self.cpu.cycles = self.cpu.memory.wait(seen_at, period, end);
            }
            (seen, seen_at) = (self.cpu.registers, self.cpu.cycles);
            self.cpu.memory.disturbed = false;
        }
        Ok(())
    }

    #[inline]
    pub fn step(&mut self) -> Result<(), Error> {
        if std::mem::take(&mut self.cpu.memory.nmi_due) {
            self.interrupt(NMI_VECTOR);
        } else if self.irq_due() {
            self.interrupt(IRQ_VECTOR);
        } else {
            self.execute()?;
        }
        if self.cpu.cycles > self.cpu.memory.next_event {
            self.cpu.cycles = self.cpu.memory.catch_up(self.cpu.cycles);
        }
        Ok(())
    }

    pub fn interrupt_due(&self) -> bool {
        self.irq_due() || self.board().nmi_due
    }

    #[inline]
    fn irq_due(&self) -> bool {
        self.cpu.memory.irq && !self.irq_masked
    }

    #[inline]
    fn execute(&mut self) -> Result<(), Error> {
        let address = self.program_counter();
        self.cpu.memory.instruction_start = self.cpu.cycles;
        let (instruction, mode, mut operand) = match self.cpu.fetch_next_and_decode() {
            None | Some((Instruction::JAM, ..)) => return self.trap(address),
            Some(decoded) => decoded,
        };
        // The crate would charge INC and the like for crossing a page; the real chip does not.
        if let OpInput::UseAddress {
            page_crossed: crossed @ true,
            ..
        } = &mut operand
        {
            *crossed = final_writes(instruction) == 0;
        }
        self.irq_masked = self.interrupt_flag();
        self.cpu.memory.instruction = (instruction, mode);
        self.cpu.execute_instruction((instruction, mode, operand));
        if matches!(instruction, Instruction::RTI | Instruction::BRK) {
            self.irq_masked = self.interrupt_flag();
        }
        Ok(())
    }

    #[inline]
    fn interrupt_flag(&self) -> bool {
        self.cpu
            .registers
            .status
            .contains(Status::PS_DISABLE_INTERRUPTS)
    }

    /// An opcode that halts a real processor: in our ROM it stands for a routine written in Rust.
    #[cold]
    fn trap(&mut self, address: u16) -> Result<(), Error> {
        self.cpu.registers.program_counter = address;
        if !self.board().is_system_rom(address) {
            let frame = self.cycles() / self.board().vic.standard.cycles_per_frame();
            return Err(Error::Jammed { address, frame });
        }
        self.cpu.memory.disturbed = true;
        self.cpu.cycles += kernal::call(&mut self.cpu.registers, &mut self.cpu.memory)?;
        Ok(())
    }

    fn interrupt(&mut self, vector: u16) {
        self.push_address(self.program_counter());
        self.push(((self.cpu.registers.status | Status::PS_UNUSED) - Status::PS_BRK).bits());
        self.cpu
            .registers
            .status
            .insert(Status::PS_DISABLE_INTERRUPTS);
        self.irq_masked = true;
        let handler = [self.board().peek(vector), self.board().peek(vector + 1)];
        self.cpu.registers.program_counter = u16::from_le_bytes(handler);
        self.cpu.memory.instruction.0 = Instruction::BRK;
        self.cpu.memory.disturbed = true;
        self.cpu.cycles += INTERRUPT_CYCLES;
    }

    fn push_address(&mut self, address: u16) {
        for byte in address.to_be_bytes() {
            self.push(byte);
        }
    }

    fn push(&mut self, byte: u8) {
        self.cpu
            .memory
            .set_byte(self.cpu.registers.stack_pointer.to_u16(), byte);
        self.cpu.registers.stack_pointer.decrement();
    }
}

/// How many of an instruction's last cycles are writes. Those that modify memory write twice.
pub fn final_writes(instruction: Instruction) -> u64 {
    use Instruction::{ASL, DEC, INC, LSR, PHA, PHP, ROL, ROR, STA, STX, STY};
    match instruction {
        ASL | LSR | ROL | ROR | INC | DEC => 2,
        STA | STX | STY | PHA | PHP => 1,
        _ => 0,
    }
}
