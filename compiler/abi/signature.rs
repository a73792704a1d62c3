//! The calling convention of a runtime routine.

/// Where one byte of an argument or result is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Place {
    A,
    X,
    Y,
    /// An assembly operand, such as `r0` or `cursor+1`.
    Memory(&'static str),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Clobbers {
    pub a: bool,
    pub x: bool,
    pub y: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Signature {
    pub name: &'static str,
    /// The bytes of each argument, low first.
    pub inputs: Vec<Vec<Place>>,
    /// The bytes of each result, low first.
    pub outputs: Vec<Vec<Place>>,
    /// The registers that a call may change, those of the results included.
    pub clobbers: Clobbers,
    /// The results depend on the arguments alone, and there is no other effect.
    pub pure: bool,
    /// Its instructions are written in place of a call.
    pub is_inline: bool,
    /// The argument, counting from 0, that points at memory which is filled without being read.
    pub overwrites: Option<usize>,
}

impl Signature {
    pub const KEYWORDS: [&str; 6] = ["in:", "out:", "clobbers:", "pure", "inline", "overwrites:"];

    pub(super) fn new(name: &'static str) -> Self {
        Signature {
            name,
            inputs: Vec::new(),
            outputs: Vec::new(),
            clobbers: Clobbers {
                a: true,
                x: true,
                y: true,
            },
            pure: false,
            is_inline: false,
            overwrites: None,
        }
    }

    /// Takes in one `;;;` line of the routine's heading.
    pub(super) fn describe(&mut self, keyword: &str, rest: &'static str) {
        match keyword {
            "in:" => self.inputs = values(rest),
            "out:" => self.outputs = values(rest),
            "pure" => self.pure = true,
            "inline" => self.is_inline = true,
            "overwrites:" => self.overwrites = rest.parse().ok().map(|nth: usize| nth - 1),
            _ => {
                self.clobbers = Clobbers::default();
                values(rest)
                    .iter()
                    .flatten()
                    .for_each(|place| self.clobbers.add(*place));
            }
        }
        for place in self.outputs.iter().flatten() {
            self.clobbers.add(*place);
        }
    }
}

impl Clobbers {
    pub fn add(&mut self, place: Place) {
        self.a |= place == Place::A;
        self.x |= place == Place::X;
        self.y |= place == Place::Y;
    }
}

fn values(list: &'static str) -> Vec<Vec<Place>> {
    let place = |word| match word {
        "A" => Place::A,
        "X" => Place::X,
        "Y" => Place::Y,
        _ => Place::Memory(word),
    };
    let values = list.split(',').filter(|value| !value.trim().is_empty());
    let values = values.map(|value| value.split_ascii_whitespace().map(place).collect());
    values.collect()
}
