//! Reading the fields of a binary file in turn.

pub struct Reader<'a>(pub &'a [u8]);

impl<'a> Reader<'a> {
    pub fn bytes(&mut self, count: usize) -> Result<&'a [u8], String> {
        (self.0.split_off(..count)).ok_or_else(|| damaged("it ends too soon"))
    }

    pub fn array<const N: usize>(&mut self) -> Result<[u8; N], String> {
        let bytes = self.bytes(N)?;
        Ok(std::array::from_fn(|at| bytes[at]))
    }

    pub fn byte(&mut self) -> Result<usize, String> {
        Ok(self.bytes(1)?[0].into())
    }

    /// Low byte first.
    pub fn word(&mut self) -> Result<usize, String> {
        Ok(u16::from_le_bytes(self.array()?).into())
    }

    pub fn words(&mut self, count: usize) -> Result<Vec<usize>, String> {
        (0..count).map(|_| self.word()).collect()
    }
}

pub fn damaged(why: impl std::fmt::Display) -> String {
    format!("it is damaged ({why})")
}
