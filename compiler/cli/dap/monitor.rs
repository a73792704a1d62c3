//! VICE as the debugger's target, through its binary monitor (chapter 13 of VICE's manual).

use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, ErrorKind, Read, Write};
use std::net::{Ipv4Addr, SocketAddr, TcpListener, TcpStream};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use ugb64::internal::debug::{Cause, Halt, Result, Target, Traps};

const HEADER: [u8; 2] = [2, 2];
const MEMORY_GET: u8 = 0x01;
const MEMORY_SET: u8 = 0x02;
const CHECKPOINT_INFO: u8 = 0x11;
const CHECKPOINT_SET: u8 = 0x12;
const CHECKPOINT_DELETE: u8 = 0x13;
const CONDITION_SET: u8 = 0x22;
const REGISTERS_GET: u8 = 0x31;
const JAMMED: u8 = 0x61;
const STOPPED: u8 = 0x62;
const BANKS_AVAILABLE: u8 = 0x82;
const REGISTERS_AVAILABLE: u8 = 0x83;
const EXIT: u8 = 0xAA;
const AUTOSTART: u8 = 0xDD;
/// The request that an event answers.
const NO_REQUEST: u32 = u32::MAX;
const STORE: u8 = 2;
const EXECUTE: u8 = 4;

const FRAME: Duration = Duration::from_millis(20);
const PATIENCE: Duration = Duration::from_secs(60);
/// So many replies fit in the socket's buffer while requests are still being written.
const BATCH: usize = 256;

pub struct Vice {
    process: Child,
    link: TcpStream,
    registers: BTreeMap<String, u8>,
    banks: BTreeMap<String, [u8; 2]>,
    checkpoints: BTreeMap<Checkpoint, [u8; 4]>,
    memory: Vec<u8>,
    /// The program to start at the first `resume`.
    autostart: Option<Vec<u8>>,
    /// What the events since the last `resume` have told.
    cause: Cause,
    /// The processor and the beam at the last halt, and its cause.
    last: Option<([u16; 3], Cause)>,
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
struct Checkpoint {
    first: u16,
    last: u16,
    operation: u8,
    condition: Option<String>,
}

struct Reply {
    kind: u8,
    request: u32,
    body: Vec<u8>,
}

pub const CLOSED: &str = "VICE has been closed";

fn lost(error: io::Error) -> String {
    match error.kind() {
        ErrorKind::WouldBlock | ErrorKind::TimedOut => "VICE does not answer".into(),
        _ => CLOSED.into(),
    }
}

/// The entries of a list, each of which starts with its length.
fn entries(body: &[u8]) -> impl Iterator<Item = &[u8]> {
    let mut rest = body.get(2..).unwrap_or_default();
    std::iter::from_fn(move || {
        let (&length, after) = rest.split_first()?;
        let entry;
        (entry, rest) = after.split_at_checked(length.into())?;
        Some(entry)
    })
}

impl Vice {
    /// `spawn` starts the command once it has the monitor's options.
    pub fn start(
        mut command: Command,
        program: &Path,
        spawn: impl FnOnce(&mut Command) -> Result<Child>,
    ) -> Result<Self> {
        const ENTER_THE_MONITOR: &str = "2";
        let free = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).and_then(|it| it.local_addr());
        let address = free.map_err(|error| format!("cannot find a port for VICE: {error}"))?;
        command.args([
            "-jamaction",
            ENTER_THE_MONITOR,
            "-binarymonitor",
            "-binarymonitoraddress",
        ]);
        command.arg(format!("ip4://{address}"));
        // Standard input and output belong to the protocol.
        command.stdin(Stdio::null()).stdout(Stdio::null());
        let name = program.as_os_str().as_encoded_bytes();
        let length =
            u8::try_from(name.len()).map_err(|_| "the temporary folder's name is too long")?;
        let mut process = spawn(&mut command)?;
        let link = connect(&mut process, address).inspect_err(|_| close(&mut process))?;
        let mut vice = Self {
            process,
            link,
            registers: BTreeMap::new(),
            banks: BTreeMap::new(),
            checkpoints: BTreeMap::new(),
            memory: Vec::new(),
            autostart: Some([&[1, 0, 0, length], name].concat()),
            cause: Cause::Reached,
            last: None,
        };
        let name_of = |entry: &[u8]| Some(String::from_utf8_lossy(entry.get(3..)?).into_owned());
        let registers = vice.ask(REGISTERS_AVAILABLE, vec![0])?;
        (vice.registers).extend(entries(&registers).filter_map(|it| Some((name_of(it)?, it[0]))));
        let banks = vice.ask(BANKS_AVAILABLE, Vec::new())?;
        (vice.banks).extend(entries(&banks).filter_map(|it| Some((name_of(it)?, [it[0], it[1]]))));
        Ok(vice)
    }

    fn receive(&mut self) -> Result<Reply> {
        let mut header = [0; 12];
        self.link.read_exact(&mut header).map_err(lost)?;
        let [_, _, a, b, c, d, kind, error, request @ ..] = header;
        let (length, mut body) = (u32::from_le_bytes([a, b, c, d]), Vec::new());
        (&self.link)
            .take(length.into())
            .read_to_end(&mut body)
            .map_err(lost)?;
        let request = u32::from_le_bytes(request);
        match kind {
            _ if error != 0 => return Err(format!("VICE refuses a request, with error {error}")),
            CHECKPOINT_INFO if request == NO_REQUEST && body.get(11) == Some(&STORE) => {
                self.cause = Cause::Store;
            }
            JAMMED => self.cause = Cause::Crash("the CPU jammed".into()),
            _ => {}
        }
        Ok(Reply {
            kind,
            request,
            body,
        })
    }

    /// Gives the body of each reply. Any request halts VICE.
    fn ask_all(&mut self, requests: &[(u8, Vec<u8>)]) -> Result<Vec<Vec<u8>>> {
        let mut answers = Vec::new();
        for batch in requests.chunks(BATCH) {
            let mut bytes = Vec::new();
            for (command, body) in batch {
                let length = (body.len() as u32).to_le_bytes();
                bytes.extend([&HEADER[..], &length, &[0; 4], &[*command], body].concat());
            }
            self.link.write_all(&bytes).map_err(lost)?;
            let wanted = answers.len() + batch.len();
            while answers.len() < wanted {
                let reply = self.receive()?;
                answers.extend((reply.request != NO_REQUEST).then_some(reply.body));
            }
        }
        Ok(answers)
    }

    fn ask(&mut self, command: u8, body: Vec<u8>) -> Result<Vec<u8>> {
        Ok(self.ask_all(&[(command, body)])?.concat())
    }

    fn area(&self, first: u16, last: u16, bank: &str) -> Vec<u8> {
        let bank = self.banks.get(bank).copied().unwrap_or_default();
        [
            &[0][..],
            &first.to_le_bytes(),
            &last.to_le_bytes(),
            &[0],
            &bank,
        ]
        .concat()
    }

    /// Reads the processor and the memory. Gives also the beam's place within its line.
    fn look(&mut self) -> Result<(Halt, u16)> {
        let areas = [
            (0, 1, "cpu"),
            (2, 0xCFFF, "ram"),
            (0xD000, 0xDFFF, "io"),
            (0xE000, 0xFFFF, "ram"),
        ];
        let reads = areas.map(|(first, last, bank)| (MEMORY_GET, self.area(first, last, bank)));
        let mut answers = self.ask_all(&[&reads[..], &[(REGISTERS_GET, vec![0])]].concat())?;
        let registers = answers.pop().unwrap_or_default();
        self.memory = answers
            .iter()
            .flat_map(|it| it.iter().skip(2))
            .copied()
            .collect();
        let register = |name: &str| {
            let found = entries(&registers).find(|it| it.first() == self.registers.get(name));
            match found {
                Some(&[_, low, high]) => Ok(u16::from_le_bytes([low, high])),
                _ => Err(format!("this VICE has no register {name}")),
            }
        };
        let halt = Halt {
            address: register("PC")?,
            stack_pointer: register("SP")? as u8,
            raster_line: register("LIN")?,
            cause: self.cause.clone(),
        };
        Ok((halt, register("CYC")?))
    }

    fn set_checkpoints(&mut self, wanted: BTreeSet<Checkpoint>) -> Result<()> {
        let stale = self
            .checkpoints
            .extract_if(.., |it, _| !wanted.contains(it));
        let deletions =
            Vec::from_iter(stale.map(|(_, number)| (CHECKPOINT_DELETE, number.to_vec())));
        self.ask_all(&deletions)?;
        let new = Vec::from_iter(
            wanted
                .into_iter()
                .filter(|it| !self.checkpoints.contains_key(it)),
        );
        let requests = Vec::from_iter(new.iter().map(|it| {
            let (first, last) = (it.first.to_le_bytes(), it.last.to_le_bytes());
            (
                CHECKPOINT_SET,
                [&first[..], &last, &[1, 1, it.operation, 0]].concat(),
            )
        }));
        let mut conditions = Vec::new();
        for (checkpoint, answer) in new.into_iter().zip(self.ask_all(&requests)?) {
            let number = *answer
                .first_chunk()
                .ok_or("VICE gives a checkpoint no number")?;
            conditions.extend(checkpoint.condition.iter().map(|text| {
                (
                    CONDITION_SET,
                    [&number[..], &[text.len() as u8], text.as_bytes()].concat(),
                )
            }));
            self.checkpoints.insert(checkpoint, number);
        }
        self.ask_all(&conditions).map(drop)
    }

    fn go_on(&mut self) -> Result<()> {
        self.cause = Cause::Reached;
        match self.autostart.take() {
            Some(request) => self.ask(AUTOSTART, request).map(drop),
            None => self.ask(EXIT, Vec::new()).map(drop),
        }
    }

    fn has_news(&mut self) -> io::Result<bool> {
        self.link.set_read_timeout(Some(FRAME))?;
        let peeked = self.link.peek(&mut [0]);
        self.link.set_read_timeout(Some(PATIENCE))?;
        match peeked {
            Err(error) if matches!(error.kind(), ErrorKind::WouldBlock | ErrorKind::TimedOut) => {
                Ok(false)
            }
            other => other.map(|_| true),
        }
    }
}

fn connect(process: &mut Child, address: SocketAddr) -> Result<TcpStream> {
    let started = Instant::now();
    while started.elapsed() < PATIENCE {
        if let Ok(Some(status)) = process.try_wait() {
            return Err(format!(
                "VICE ended with {status}; see whether `ugb64 run` can start it"
            ));
        }
        if let Ok(link) = TcpStream::connect(address) {
            link.set_nodelay(true).map_err(lost)?;
            link.set_read_timeout(Some(PATIENCE)).map_err(lost)?;
            return Ok(link);
        }
        std::thread::sleep(FRAME);
    }
    Err("VICE does not open its binary monitor, which it has from version 3.5 on".into())
}

fn close(process: &mut Child) {
    // It may have ended already.
    _ = process.kill().and_then(|()| process.wait());
}

impl Drop for Vice {
    fn drop(&mut self) {
        close(&mut self.process);
    }
}

impl Target for Vice {
    fn resume(&mut self, traps: Traps, statements: &[u16]) -> Result<()> {
        let checkpoint = |first, last, operation, condition| Checkpoint {
            first,
            last,
            operation,
            condition,
        };
        let addresses = traps.addresses.iter();
        let mut wanted =
            BTreeSet::from_iter(addresses.map(|&at| checkpoint(at, at, EXECUTE, None)));
        if let Some(least) = traps.statements_from {
            let condition = (least > 0).then(|| format!("SP >= ${least:02x}"));
            wanted.extend(
                statements
                    .iter()
                    .map(|&at| checkpoint(at, at, EXECUTE, condition.clone())),
            );
        }
        let stores = Vec::from_iter(traps.stores);
        let runs = stores.chunk_by(|&one, &next| one + 1 == next);
        wanted.extend(runs.map(|run| checkpoint(run[0], run[run.len() - 1], STORE, None)));
        let at_line = traps.raster_line.map(|line| format!("RL == ${line:02x}"));
        wanted.extend(at_line.map(|it| checkpoint(0, u16::MAX, EXECUTE, Some(it))));
        self.set_checkpoints(wanted)?;
        self.go_on()
    }

    fn wait(&mut self) -> Result<Option<Halt>> {
        while self.has_news().map_err(lost)? {
            if !matches!(self.receive()?.kind, STOPPED | JAMMED) {
                continue;
            }
            let (halt, cycle) = self.look()?;
            let moment = [halt.address, halt.raster_line, cycle];
            // VICE stops twice where a write ends just before a checkpoint.
            let before = self.last.replace((moment, halt.cause.clone()));
            if before.is_some_and(|(then, cause)| then == moment && cause != halt.cause) {
                self.go_on()?;
            } else {
                return Ok(Some(halt));
            }
        }
        Ok(None)
    }

    fn interrupt(&mut self) -> Result<Halt> {
        Ok(self.look()?.0)
    }

    fn byte(&self, address: u16) -> u8 {
        self.memory.get(usize::from(address)).copied().unwrap_or(0)
    }

    fn write(&mut self, address: u16, byte: u8) -> Result<()> {
        self.ask(
            MEMORY_SET,
            [self.area(address, address, "ram"), vec![byte]].concat(),
        )?;
        if let Some(known) = self.memory.get_mut(usize::from(address)) {
            *known = byte;
        }
        Ok(())
    }
}
