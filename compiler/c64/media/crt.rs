//! Writes and reads CRT files, which hold the chips of a cartridge. VICE's manual has the format.

const SIGNATURE: &[u8] = b"C64 CARTRIDGE   ";
const HEADER_SIZE: usize = 0x40;
const NAME_AT: usize = 0x20;
const CHIP_SIGNATURE: &[u8] = b"CHIP";
const CHIP_HEADER_SIZE: usize = 0x10;
const FLASH_CHIP: u16 = 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CartridgeKind {
    Plain8K,
    Plain16K,
    MagicDesk,
    EasyFlash,
}

#[derive(Clone, Debug)]
pub struct Crt {
    /// `None` for other hardware than ours.
    pub kind: Option<CartridgeKind>,
    pub chips: Vec<Chip>,
}

#[derive(Clone, Debug)]
pub struct Chip {
    pub bank: u16,
    pub address: u16,
    pub bytes: Vec<u8>,
}

impl CartridgeKind {
    /// From the smallest on.
    pub const ALL: [Self; 4] = [
        Self::Plain8K,
        Self::Plain16K,
        Self::MagicDesk,
        Self::EasyFlash,
    ];

    /// The number of the hardware, and its EXROM and GAME lines at power-on.
    fn hardware(self) -> (u16, [u8; 2]) {
        match self {
            Self::Plain8K => (0, [0, 1]),
            Self::Plain16K => (0, [0, 0]),
            Self::MagicDesk => (19, [0, 1]),
            Self::EasyFlash => (32, [1, 0]),
        }
    }
}

pub fn write(kind: CartridgeKind, name: &str, chips: &[Chip]) -> Vec<u8> {
    const VERSION: [u8; 2] = [1, 0];
    let (hardware, lines) = kind.hardware();
    let mut file = SIGNATURE.to_vec();
    file.extend((HEADER_SIZE as u32).to_be_bytes());
    file.extend([VERSION, hardware.to_be_bytes(), lines].concat());
    file.resize(NAME_AT, 0);
    file.extend(name.bytes());
    file.resize(HEADER_SIZE, 0);
    let chip_kind = FLASH_CHIP * u16::from(kind == CartridgeKind::EasyFlash);
    for chip in chips {
        let size = chip.bytes.len();
        file.extend(CHIP_SIGNATURE);
        file.extend(((CHIP_HEADER_SIZE + size) as u32).to_be_bytes());
        let fields = [chip_kind, chip.bank, chip.address, size as u16];
        file.extend(fields.into_iter().flat_map(u16::to_be_bytes));
        file.extend(&chip.bytes);
    }
    file
}

fn number(bytes: &[u8]) -> usize {
    bytes.iter().fold(0, |sum, &it| sum << 8 | usize::from(it))
}

impl Crt {
    /// # Errors
    /// Why it is no cartridge for a C64, or a damaged one.
    pub fn read(file: &[u8]) -> Result<Self, String> {
        const CUT_SHORT: &str = "it is cut short";
        if !file.starts_with(SIGNATURE) {
            return Err("it does not start with `C64 CARTRIDGE`".into());
        }
        let header = file.get(..HEADER_SIZE).ok_or(CUT_SHORT)?;
        let kind = CartridgeKind::ALL.into_iter().find(|kind| {
            let (hardware, lines) = kind.hardware();
            // Only a plain cartridge is told by its lines, which other files often have wrong.
            number(&header[0x16..0x18]) == usize::from(hardware)
                && (hardware != 0 || header[0x18..0x1A] == lines)
        });
        let mut rest = file.get(number(&header[0x10..0x14]).max(HEADER_SIZE)..);
        let mut chips = Vec::new();
        while chips.is_empty() || rest != Some(&[]) {
            let packet = rest.filter(|it| it.len() >= CHIP_HEADER_SIZE);
            let (header, contents) = packet.ok_or(CUT_SHORT)?.split_at(CHIP_HEADER_SIZE);
            let (length, size) = (number(&header[4..8]), number(&header[14..]));
            if !header.starts_with(CHIP_SIGNATURE) || length < CHIP_HEADER_SIZE + size {
                return Err(format!(
                    "the heading of its chip {} is damaged",
                    chips.len() + 1
                ));
            }
            chips.push(Chip {
                bank: number(&header[10..12]) as u16,
                address: number(&header[12..14]) as u16,
                bytes: contents.get(..size).ok_or(CUT_SHORT)?.to_vec(),
            });
            rest = contents.get(length - CHIP_HEADER_SIZE..);
        }
        Ok(Crt { kind, chips })
    }
}
