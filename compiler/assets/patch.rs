//! The sounds that stand for the instruments of General MIDI.

/// The rows of `sound_patches` in the runtime.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Patch {
    Bell,
    Explosion,
    Shot,
    Drum,
    Piano,
    Organ,
    Plucked,
    Bass,
    Strings,
    Choir,
    Brass,
    Reed,
    Flute,
    Wind,
}

impl Patch {
    pub fn offset(self) -> u8 {
        4 * self as u8
    }

    /// The nearest that the SID has to a program of General MIDI, counted from 1; 0 is an explosion.
    pub fn of_instrument(number: u8) -> Self {
        match number {
            0 => Self::Explosion,
            1..=8 => Self::Piano,
            9..=16 | 109 | 113..=115 | 125 => Self::Bell,
            17..=24 | 81 | 84..=88 => Self::Organ,
            25..=32 | 46 | 47 | 105..=108 => Self::Plucked,
            33..=40 => Self::Bass,
            41..=45 | 49..=52 | 111 => Self::Strings,
            53..=55 | 89..=104 => Self::Choir,
            56..=64 | 82 => Self::Brass,
            65..=72 | 110 | 112 => Self::Reed,
            73..=80 | 83 | 124 => Self::Flute,
            48 | 116..=119 | 121 => Self::Drum,
            120 | 122 | 123 | 126 | 127 => Self::Wind,
            128.. => Self::Shot,
        }
    }
}
