//! Reads, shows and sets variables and their parts.

use std::fmt;
use std::sync::Arc;

use super::{Debuggee, Result, Target};
use crate::c64::debug_map::ByteAt;
use crate::syntax::ast::BasicType;
use crate::tree::debug::{Named, Shape};
use crate::tree::{Type, petscii};

/// A variable or an array, or a part of one.
#[derive(Clone, Debug)]
pub struct Item {
    /// As an expression names it.
    pub name: String,
    pub(super) variable: usize,
    /// The dimensions that have had an index, and the position that these give.
    indexed: usize,
    position: u32,
    offset: u16,
    shape: Arc<Shape>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    Integer(i64),
    Float(f32),
    /// PETSCII.
    Text(Vec<u8>),
    /// What can only be shown.
    Other(String),
}

impl fmt::Display for Value {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Integer(number) => number.fmt(out),
            Self::Float(number) if *number == 0.0 || (1e-5..1e9).contains(&number.abs()) => {
                number.fmt(out)
            }
            Self::Float(number) => write!(out, "{number:E}"),
            Self::Other(text) => text.fmt(out),
            Self::Text(codes) => {
                let letters = codes.iter().map(|&code| match petscii::to_char(code) {
                    letter @ ' '..='~' if !"\"\\{".contains(letter) => letter.to_string(),
                    letter => format!("{{{}}}", u32::from(letter)),
                });
                write!(out, "\"{}\"", letters.collect::<String>())
            }
        }
    }
}

/// The parts.
impl Item {
    pub(super) fn whole(program: &Debuggee, variable: usize) -> Self {
        let named = &program.map.table.variables[variable];
        let suffix = if named.shape.ty == Type::String {
            "$"
        } else {
            ""
        };
        Self {
            name: format!("{}{suffix}", named.name),
            variable,
            indexed: 0,
            position: 0,
            offset: 0,
            shape: named.shape.clone(),
        }
    }

    pub(super) fn named<'p>(&self, program: &'p Debuggee) -> &'p Named {
        &program.map.table.variables[self.variable]
    }

    /// The sizes of the dimensions that have yet to have an index.
    pub fn dimensions<'p>(&self, program: &'p Debuggee) -> &'p [u32] {
        &self.named(program).dimensions[self.indexed..]
    }

    pub fn type_name(&self, program: &Debuggee) -> String {
        let sizes = Vec::from_iter(self.dimensions(program).iter().map(u32::to_string));
        match sizes.is_empty() {
            true => self.shape.name.clone(),
            false => format!("{}({})", self.shape.name, sizes.join(", ")),
        }
    }

    pub(super) fn integer_type(&self) -> Option<BasicType> {
        use BasicType::{Bit, Byte, Dword, Integer, Long, SignedByte, Word};
        let mut all = [Bit, Byte, SignedByte, Word, Integer, Dword, Long].into_iter();
        all.find(|&basic| Type::named(basic, 0) == self.shape.ty)
    }

    /// How many rows, elements or fields it has.
    pub fn count(&self, program: &Debuggee) -> usize {
        let first = self.dimensions(program).first();
        first.map_or(self.shape.fields.len(), |&size| size as usize)
    }

    /// One of these, and its name among them.
    pub fn part(&self, program: &Debuggee, nth: usize) -> (String, Self) {
        let mut part = self.clone();
        let Some(size) = self.dimensions(program).first() else {
            let (name, offset, shape) = &self.shape.fields[nth];
            part.name += &format!(".{name}");
            (part.offset, part.shape) = (self.offset + offset, shape.clone());
            return (name.clone(), part);
        };
        part.name = match self.name.strip_suffix(')') {
            Some(open) => format!("{open}, {nth})"),
            None => format!("{}({nth})", self.name),
        };
        (part.indexed, part.position) = (self.indexed + 1, self.position * size + nth as u32);
        (format!("({nth})"), part)
    }

    pub(super) fn element(&self, program: &Debuggee, index: i64) -> Result<Self> {
        match self.dimensions(program).first() {
            Some(&size) if (0..size.into()).contains(&index) => {
                Ok(self.part(program, index as usize).1)
            }
            Some(_) => Err(format!("the index {index} is outside `{}`", self.name)),
            None => Err(format!("`{}` is not an array", self.name)),
        }
    }

    pub(super) fn field(&self, program: &Debuggee, name: &str) -> Result<Self> {
        let nth = self.shape.fields.iter().position(|field| field.0 == name);
        let nth = nth.filter(|_| self.dimensions(program).is_empty());
        let nth = nth.ok_or_else(|| format!("`{}` has no field `{name}`", self.name))?;
        Ok(self.part(program, nth).1)
    }

    /// All the parts that have none of their own.
    pub(super) fn leaves(&self, program: &Debuggee) -> Vec<Self> {
        match self.count(program) {
            0 => vec![self.clone()],
            count => {
                Vec::from_iter((0..count).flat_map(|it| self.part(program, it).1.leaves(program)))
            }
        }
    }
}

/// The values.
impl Item {
    fn homes(&self, program: &Debuggee) -> Option<Vec<ByteAt>> {
        let all = &program.map.places[self.variable].bytes;
        let own = all.get(self.offset.into()..(self.offset + self.shape.ty.size()).into())?;
        let position = match self.named(program).packed {
            true => self.position / 8,
            false => self.position,
        };
        let of_element = |home: &Option<ByteAt>| match (*home)? {
            ByteAt::Memory { first, stride } => Some(ByteAt::Memory {
                first: first.wrapping_add(stride.wrapping_mul(position as u16)),
                stride,
            }),
            constant => Some(constant),
        };
        own.iter().map(of_element).collect()
    }

    fn bytes(&self, program: &Debuggee, c64: &dyn Target) -> Option<Vec<u8>> {
        let read = |home| match home {
            ByteAt::Constant(byte) => byte,
            ByteAt::Memory { first, .. } => c64.byte(first),
        };
        Some(self.homes(program)?.into_iter().map(read).collect())
    }

    /// Where a change of a leaf would be written.
    pub(super) fn addresses(&self, program: &Debuggee, c64: &dyn Target) -> Vec<u16> {
        let homes = self.homes(program).into_iter().flatten();
        let mut addresses = Vec::from_iter(homes.filter_map(|home| match home {
            ByteAt::Memory { first, .. } => Some(first),
            ByteAt::Constant(_) => None,
        }));
        addresses.extend(self.text_addresses(program, c64));
        addresses
    }

    pub(super) fn text_addresses(&self, program: &Debuggee, c64: &dyn Target) -> Vec<u16> {
        match (self.shape.ty, self.bytes(program, c64).as_deref()) {
            (Type::String, Some(&[low, high, length])) => {
                let first = u16::from_le_bytes([low, high]);
                Vec::from_iter((0..length.into()).map(|offset| first.wrapping_add(offset)))
            }
            _ => Vec::new(),
        }
    }

    /// That of a leaf.
    pub(super) fn value(&self, program: &Debuggee, c64: &dyn Target) -> Value {
        let ty = self.shape.ty;
        let Some(bytes) = self.bytes(program, c64) else {
            return Value::Other(match ty.is_handle() {
                true => format!("({})", ty.with_article()),
                false => "(never used)".to_owned(),
            });
        };
        let bits = (bytes.iter().take(4).rev()).fold(0, |high, &low| high << 8 | i64::from(low));
        match ty {
            _ if self.named(program).packed => Value::Integer(bits >> (self.position % 8) & 1),
            // As PRINT shows it.
            Type::Bit => Value::Integer(bits & 1),
            Type::String => {
                let addresses = self.text_addresses(program, c64).into_iter();
                Value::Text(addresses.map(|address| c64.byte(address)).collect())
            }
            Type::Float => Value::Float(f32::from_bits(bits as u32)),
            Type::Vector => Value::Other(format!("({}, {})", bits as i16, (bits >> 16) as i16)),
            Type::Number(_) => {
                let digits = num_bigint::BigInt::from_signed_bytes_le(&bytes).to_string();
                digits.parse().map_or(Value::Other(digits), Value::Integer)
            }
            Type::Path | Type::Record(..) => Value::Other(format!("({})", ty.with_article())),
            _ => Value::Integer(ty.wrap(bits)),
        }
    }

    /// A list is cut once it is longer than `room`.
    pub(super) fn show(&self, program: &Debuggee, c64: &dyn Target, room: usize) -> String {
        let count = self.count(program);
        if count == 0 || program.map.places[self.variable].bytes.is_empty() {
            return self.value(program, c64).to_string();
        }
        let mut list = String::from("{");
        for nth in 0..count {
            list += if nth == 0 { "" } else { ", " };
            if list.len() > room {
                return list + "...}";
            }
            let (name, part) = self.part(program, nth);
            if self.dimensions(program).is_empty() {
                list += &format!("{name}: ");
            }
            list += &part.show(program, c64, room.saturating_sub(list.len()));
        }
        list + "}"
    }

    /// `place_text` stores the characters of a string, and gives their address.
    pub(super) fn set<T: Target>(
        &self,
        program: &Debuggee,
        c64: &mut T,
        value: &Value,
        place_text: impl FnOnce(&mut T, &[u8]) -> Result<u16>,
    ) -> Result<()> {
        let (name, ty) = (&self.name, self.shape.ty);
        if self.count(program) > 0 {
            return Err(format!("`{name}` can be set only a part at a time"));
        }
        let unchanging = || format!("`{name}` is not in memory, and cannot be set");
        let address = |home| match home {
            ByteAt::Memory { first, .. } => Some(first),
            ByteAt::Constant(_) => None,
        };
        let homes = self.homes(program).ok_or_else(unchanging)?.into_iter();
        let addresses: Vec<u16> = homes
            .map(address)
            .collect::<Option<_>>()
            .ok_or_else(unchanging)?;
        let bits = match (value, ty) {
            (&Value::Integer(truth), Type::Bit) if self.named(program).packed => {
                let (others, mask) = (i64::from(c64.byte(addresses[0])), 1 << (self.position % 8));
                if truth == 0 {
                    others & !mask
                } else {
                    others | mask
                }
            }
            (&Value::Integer(truth), Type::Bit) => -i64::from(truth != 0),
            (&Value::Integer(number), Type::Float) => (number as f32).to_bits().into(),
            (&Value::Float(number), Type::Float) => number.to_bits().into(),
            (&Value::Integer(number), Type::Number(size)) if size >= 8 => number,
            (&Value::Integer(number), Type::Number(size))
                if matches!(number >> (8 * size - 1), 0 | -1) =>
            {
                number
            }
            (&Value::Integer(number), _) if ty.is_integer() && ty.holds(number) => number,
            (Value::Text(codes), Type::String) if codes.len() <= u8::MAX.into() => {
                (codes.len() as i64) << 16 | i64::from(place_text(c64, codes)?)
            }
            _ => {
                let holds = ty.with_article();
                return Err(format!("`{name}` is {holds}, and cannot be set to {value}"));
            }
        };
        for (nth, address) in addresses.into_iter().enumerate() {
            c64.write(address, (bits >> (8 * nth).min(63)) as u8)?;
        }
        Ok(())
    }
}
