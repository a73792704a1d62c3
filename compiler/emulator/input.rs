//! The keyboard matrix, the joysticks, and scripts that work them.

use super::Error;

/// Scan codes 0 to 63, then the switches of the joysticks in ports 2 and 1.
const NAMES: &str = "\
    DEL RETURN RIGHT F7 F1 F3 F5 DOWN 3 W A 4 Z S E SHIFT 5 R D 6 C F T X 7 Y G 8 B H U V \
    9 I J 0 M K O N PLUS P L MINUS PERIOD COLON AT COMMA \
    POUND STAR SEMICOLON HOME RSHIFT EQUALS UPARROW SLASH \
    1 LEFTARROW CTRL 2 SPACE COMMODORE Q STOP \
    JOYUP JOYDOWN JOYLEFT JOYRIGHT JOYFIRE PORT1UP PORT1DOWN PORT1LEFT PORT1RIGHT PORT1FIRE";
const FRAMES_HELD: u64 = 4;

/// A set of keys and joystick switches, one bit each in the order of `NAMES`.
#[derive(Clone, Copy, Default)]
pub struct Keys(u128);

impl Keys {
    /// Reads names joined by `+`.
    pub fn parse(names: &str) -> Result<Self, Error> {
        names.split_terminator('+').try_fold(Self(0), |keys, name| {
            match NAMES
                .split(' ')
                .position(|known| known.eq_ignore_ascii_case(name))
            {
                Some(bit) => Ok(Self(keys.0 | 1 << bit)),
                None => Err(Error::BadKeyScript(format!(
                    "no key is called `{name}`; there are {NAMES}"
                ))),
            }
        })
    }

    pub fn set(&mut self, keys: Self, pressed: bool) {
        self.0 = if pressed {
            self.0 | keys.0
        } else {
            self.0 & !keys.0
        };
    }

    /// One bit for each scan code that is down.
    pub fn matrix(self) -> u64 {
        self.0 as u64
    }

    /// What ports A and B of the first CIA read while it drives `outputs`.
    pub fn port_levels(self, outputs: [u8; 2]) -> [u8; 2] {
        let stick = |first_bit: u32| (self.0 >> first_bit) as u8 & 0x1F;
        let (rows, columns) = (outputs[0] & !stick(64), outputs[1] & !stick(69));
        let mut levels = [rows, columns];
        for (row, down) in self.matrix().to_le_bytes().into_iter().enumerate() {
            if rows >> row & 1 == 0 {
                levels[1] &= !down;
            }
            if down & !columns != 0 {
                levels[0] &= !(1 << row);
            }
        }
        levels
    }
}

#[derive(Clone)]
pub struct KeyChange {
    pub cycle: u64,
    pub pressed: bool,
    pub keys: Keys,
}

/// Reads events of the form `FRAME:KEY[+KEY...][:FRAMES_HELD]`, frame 0 being at cycle `start`.
pub fn parse_script(script: &str, start: u64, frame_length: u64) -> Result<Vec<KeyChange>, Error> {
    let mut changes = Vec::new();
    for event in script.split_whitespace() {
        let malformed = || {
            Error::BadKeyScript(format!(
                "`{event}` is not a key event; write FRAME:KEY[+KEY...][:FRAMES_HELD], as in 50:SPACE"
            ))
        };
        let number = |digits: &str| {
            digits
                .parse::<u32>()
                .map(u64::from)
                .map_err(|_| malformed())
        };
        let (frame, names, held) = match event.split(':').collect::<Vec<_>>()[..] {
            [_, "", ..] => return Err(malformed()),
            [frame, names] => (number(frame)?, names, FRAMES_HELD),
            [frame, names, held] => (number(frame)?, names, number(held)?.max(1)),
            _ => return Err(malformed()),
        };
        let keys = Keys::parse(names)?;
        for (frame, pressed) in [(frame, true), (frame + held, false)] {
            changes.push(KeyChange {
                cycle: start + frame * frame_length,
                pressed,
                keys,
            });
        }
    }
    Ok(changes)
}
