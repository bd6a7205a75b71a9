//! The zip container: its directory, inflating an entry, and writing a new one.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::LazyLock;

use crc::{CRC_32_ISO_HDLC, Crc, Table};
use miniz_oxide::deflate::compress_to_vec;
use miniz_oxide::inflate::decompress_slice_iter_to_slice;
use rawzip::{CompressionMethod, ZipArchive};

use super::{damaged, refusal};
use crate::error::{Error, ErrorCode, Result};
use crate::span::Slice;

/// The fastest level. XML repeats itself so much that the slower ones gain little.
const DEFLATE_LEVEL: u8 = 1;

/// No deflate stream inflates to more than this many times its size, so a larger claim is damage.
const MAX_DEFLATE_RATIO: u64 = 1032;

/// Its tables are made at first use. rawzip's own would add 16 KB to the module that no compression shrinks.
fn crc32(bytes: &[u8]) -> u32 {
    static CRC: LazyLock<Box<Crc<u32, Table<16>>>> =
        LazyLock::new(|| Box::new(Crc::<u32, Table<16>>::new(&CRC_32_ISO_HDLC)));
    CRC.checksum(bytes)
}

/// An entry's bytes as the archive holds them.
#[derive(Clone, PartialEq)]
pub struct Packed<'a> {
    method: CompressionMethod,
    pub crc: u32,
    /// The size once inflated.
    pub size: u64,
    data: Cow<'a, [u8]>,
}

pub struct Entry {
    pub name: String,
    method: CompressionMethod,
    crc: u32,
    pub size: u64,
    data: Range<usize>,
}

impl Entry {
    pub fn packed<'a>(&self, archive: &'a [u8]) -> Packed<'a> {
        Packed { method: self.method, crc: self.crc, size: self.size, data: archive.slice(self.data.clone()).into() }
    }
}

/// The files of an archive, in its own order.
pub fn entries(bytes: &[u8]) -> Result<Vec<Entry>> {
    let archive = ZipArchive::from_slice(bytes).map_err(|_| refusal::not_a_zip(bytes))?;
    let broken = |_| damaged("its zip directory can't be read");
    let (mut entries, mut total) = (Vec::new(), 0);
    for record in archive.entries() {
        let record = record.map_err(broken)?;
        if record.is_dir() {
            continue;
        }
        if record.flags().is_encrypted() {
            return Err(refusal::encrypted());
        }
        let (start, end) = archive.get_entry(record.wayfinder()).map_err(broken)?.compressed_data_range();
        total += end - start;
        if total > bytes.len() as u64 {
            return Err(damaged("its zip entries overlap"));
        }
        let name = String::from_utf8_lossy(record.file_path().as_bytes()).replace('\\', "/");
        entries.push(Entry {
            name: name.trim_start_matches('/').into(),
            method: record.compression_method(),
            crc: record.crc32(),
            size: record.uncompressed_size_hint(),
            data: start as usize..end as usize,
        });
    }
    Ok(entries)
}

impl Packed<'_> {
    pub fn deflate(bytes: &[u8]) -> Self {
        let data = compress_to_vec(bytes, DEFLATE_LEVEL).into();
        Self { method: CompressionMethod::DEFLATE, crc: crc32(bytes), size: bytes.len() as u64, data }
    }

    /// Gives `size` bytes or an error, whatever the stream holds. The caller has checked `size` against its limit.
    pub fn inflate(&self, name: &str) -> Result<Vec<u8>> {
        let broken = || damaged(&format!("{name} can't be inflated to the size that the zip states"));
        let bytes = if self.method == CompressionMethod::STORE {
            self.data.to_vec()
        } else if self.method == CompressionMethod::DEFLATE {
            if self.size > self.data.len() as u64 * MAX_DEFLATE_RATIO {
                return Err(broken());
            }
            let mut bytes = vec![0; self.size as usize];
            let len = decompress_slice_iter_to_slice(&mut bytes, std::iter::once(&*self.data), false, true);
            bytes.truncate(len.map_err(|_| broken())?);
            bytes
        } else {
            let message = format!("{name} is compressed by a method that Word files don't use: save the file again");
            return Err(Error::new(ErrorCode::UnsupportedFormat, message));
        };
        if bytes.len() as u64 != self.size {
            return Err(broken());
        }
        if crc32(&bytes) != self.crc {
            return Err(damaged(&format!("{name} fails its checksum")));
        }
        Ok(bytes)
    }
}

/// rawzip's writer puts each entry's sizes after its data, which LibreOffice and Java refuse for one that is stored.
pub fn write(entries: &[(&str, &Packed)]) -> Result<Vec<u8>> {
    const VERSION: u64 = 20;
    const NAMES_ARE_UTF8: u64 = 1 << 11;
    const FIRST_DAY_OF_1980: u64 = 0x21;
    /// Each number with its width in bytes.
    fn put(out: &mut Vec<u8>, fields: &[(u64, usize)]) -> Result<()> {
        for &(value, width) in fields {
            let bytes = value.to_le_bytes();
            if bytes.slice(width..).iter().any(|&byte| byte != 0) {
                return Err(Error::new(ErrorCode::TooLarge, "the Word file is too large to be written as a zip"));
            }
            out.extend_from_slice(&bytes[..width]);
        }
        Ok(())
    }
    let (mut out, mut directory) = (Vec::new(), Vec::new());
    for &(name, packed) in entries {
        let [start, len, name_len] = [out.len(), packed.data.len(), name.len()].map(|count| count as u64);
        let method = packed.method.as_u16().into();
        let head = [(VERSION, 2), (NAMES_ARE_UTF8, 2), (method, 2), (0, 2), (FIRST_DAY_OF_1980, 2)];
        let sizes = [(packed.crc.into(), 4), (len, 4), (packed.size, 4), (name_len, 2), (0, 2)];
        put(&mut out, &[&[(0x0403_4b50, 4)], &head[..], &sizes].concat())?;
        out.extend_from_slice(name.as_bytes());
        out.extend_from_slice(&packed.data);
        // No comment, the first disk, and no attributes.
        let place = [(0, 2), (0, 2), (0, 2), (0, 4), (start, 4)];
        put(&mut directory, &[&[(0x0201_4b50, 4), (VERSION, 2)], &head[..], &sizes, &place].concat())?;
        directory.extend_from_slice(name.as_bytes());
    }
    let [count, len, start] = [entries.len(), directory.len(), out.len()].map(|count| count as u64);
    out.append(&mut directory);
    put(&mut out, &[(0x0605_4b50, 4), (0, 4), (count, 2), (count, 2), (len, 4), (start, 4), (0, 2)])?;
    Ok(out)
}
