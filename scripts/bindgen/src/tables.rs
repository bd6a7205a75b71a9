//! Unicode's tables are rows of rising code points, which gzip can do little with. The steps between them repeat,
//! so the module holds the steps, and adds them up again as it starts. That is exact, whatever a table really is.

use crate::Result;
use crate::constants::{Constants, WORD};
use walrus::ir::{BinaryOp, LoadKind, MemArg, StoreKind};
use walrus::{FunctionBuilder, FunctionId, MemoryId, Module, ValType};

/// A row is a code point and its other case, or the ends of a range and perhaps their class.
const ROW_SIZES: [usize; 2] = [2 * WORD, 3 * WORD];

/// A shorter table would not repay the call that unpacks it.
const MIN_ROWS: usize = 32;

pub fn pack(module: &mut Module) -> Result<()> {
    let mut constants = Constants::of(module)?;
    let (memory, address) = (constants.memory, constants.address);
    let mut tables = Vec::new();
    let mut at = 0;
    while at < constants.bytes.len() {
        let Some((size, rows)) = ROW_SIZES.into_iter().find_map(|size| Some((size, rows(&constants, at, size)?)))
        else {
            at += WORD;
            continue;
        };
        tables.push([address + at, address + at + size * rows.len(), size]);
        let mut above = 0;
        for [first, second] in rows {
            constants.set_word(at, first - above);
            constants.set_word(at + WORD, second.wrapping_sub(first));
            (above, at) = (first, at + size);
        }
    }

    let unpack = add_unpack(module, memory);
    let mut start = FunctionBuilder::new(&mut module.types, &[], &[]);
    let mut body = start.func_body();
    for [first_row, end, size] in tables {
        body.i32_const(first_row as i32).i32_const(end as i32).i32_const(size as i32).call(unpack);
    }
    if let Some(former) = module.start {
        body.call(former);
    }
    module.start = Some(start.finish(Vec::new(), &mut module.funcs));
    Ok(())
}

/// The first two words of each row, if a table with rows of this size starts at `start`.
fn rows(constants: &Constants, start: usize, size: usize) -> Option<Vec<[u32; 2]>> {
    let mut rows: Vec<[u32; 2]> = Vec::new();
    for at in (start..=constants.bytes.len().checked_sub(size)?).step_by(size) {
        let first = constants.word(at)?;
        if first > char::MAX.into() || rows.last().is_some_and(|above| above[0] >= first) {
            break;
        }
        rows.push([first, constants.word(at + WORD)?]);
    }
    (rows.len() >= MIN_ROWS).then_some(rows)
}

/// Adds the function that restores a table, given the addresses of its first row and its end, and a row's size.
fn add_unpack(module: &mut Module, memory: MemoryId) -> FunctionId {
    let [row, end, size, first] = [ValType::I32; 4].map(|kind| module.locals.add(kind));
    let (load, store) = (LoadKind::I32 { atomic: false }, StoreKind::I32 { atomic: false });
    let [first_word, second_word] = [0, WORD].map(|offset| MemArg { align: WORD as u32, offset: offset as u64 });
    let mut unpack = FunctionBuilder::new(&mut module.types, &[ValType::I32; 3], &[]);
    unpack.func_body().loop_(None, |code| {
        let again = code.id();
        // first += row[0]; row[0] = first
        code.local_get(row).local_get(row).load(memory, load, first_word);
        code.local_get(first).binop(BinaryOp::I32Add).local_tee(first).store(memory, store, first_word);
        // row[1] += first
        code.local_get(row).local_get(row).load(memory, load, second_word);
        code.local_get(first).binop(BinaryOp::I32Add).store(memory, store, second_word);
        // row += size; again while row < end
        code.local_get(row).local_get(size).binop(BinaryOp::I32Add).local_tee(row);
        code.local_get(end).binop(BinaryOp::I32LtU).br_if(again);
    });
    unpack.finish(vec![row, end, size], &mut module.funcs)
}
