//! How a function's blocks and values hang together, as a pass finds them.

use cranelift_entity::SecondaryMap;

use crate::ir::{Block, Cfg, Function, Value};

pub struct Structure {
    pub cfg: Cfg,
    /// The block that defines each value.
    pub homes: SecondaryMap<Value, Block>,
    pub uses: SecondaryMap<Value, u32>,
}

impl Structure {
    pub fn of(function: &Function) -> Self {
        Self {
            cfg: Cfg::new(function),
            homes: function.definitions(),
            uses: function.use_counts(),
        }
    }
}
