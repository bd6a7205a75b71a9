//! The module's read-only data.

use crate::Result;
use walrus::ir::Value;
use walrus::{ConstExpr, DataKind, MemoryId, Module};

pub const WORD: usize = size_of::<u32>();

pub struct Constants<'a> {
    pub memory: MemoryId,
    /// Where the bytes are once the module has started.
    pub address: usize,
    pub bytes: &'a mut [u8],
}

impl<'a> Constants<'a> {
    pub fn of(module: &'a mut Module) -> Result<Self> {
        let segment = module.data.iter().find(|segment| segment.name.as_deref() == Some(".rodata"));
        let id = segment.ok_or("the module has no segment named .rodata")?.id();
        let segment = module.data.get_mut(id);
        let DataKind::Active { memory, offset: ConstExpr::Value(Value::I32(address)) } = segment.kind else {
            return Err("the module's constants have no fixed address".into());
        };
        Ok(Self { memory, address: address as usize, bytes: &mut segment.value })
    }

    pub fn word(&self, at: usize) -> Option<u32> {
        self.bytes.get(at..)?.first_chunk().copied().map(u32::from_le_bytes)
    }

    pub fn set_word(&mut self, at: usize, word: u32) {
        self.bytes[at..at + WORD].copy_from_slice(&word.to_le_bytes());
    }
}
