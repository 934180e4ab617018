//! Finds bytes in a short window, sixteen at a time and without branching on each.

use wide::{i8x16, u8x16};

pub const LANES: usize = 16;

/// Sixteen bytes of text. Each search gives a mask with a bit per byte.
#[derive(Clone, Copy)]
pub struct Window(u8x16);

impl Window {
    #[inline]
    pub fn new(bytes: [u8; LANES]) -> Self {
        Self(u8x16::from_array(bytes))
    }

    #[inline]
    pub fn at(bytes: &[u8], at: usize) -> Option<Self> {
        bytes.get(at..)?.first_chunk().copied().map(Self::new)
    }

    #[inline]
    pub fn any_of<const N: usize>(self, wanted: [u8; N]) -> u32 {
        let found = |all: u8x16, byte: u8| all | self.0.simd_eq(u8x16::splat(byte));
        wanted.into_iter().fold(u8x16::splat(0), found).to_bitmask()
    }

    /// Braces and quotes, and also the rare `|` and `~`, which spares a comparison.
    #[inline]
    pub fn braces_and_quotes(self) -> u32 {
        let signed = i8x16::from_array(self.0.to_array().map(u8::cast_signed));
        (signed.simd_gt(i8x16::splat(b'z' as i8)) | signed.simd_eq(i8x16::splat(b'"' as i8)))
            .to_bitmask()
    }

    /// The bytes that lie between those of `least` and of `most` in the same place.
    #[inline]
    pub fn within(self, least: [u8; LANES], most: [u8; LANES]) -> u32 {
        self.0
            .max(u8x16::from_array(least))
            .min(u8x16::from_array(most))
            .simd_eq(self.0)
            .to_bitmask()
    }

    /// Latin letters, digits and `_`.
    #[inline]
    pub fn word_bytes(self) -> u32 {
        let within = |bytes: u8x16, first: u8, last: u8| {
            bytes.max(u8x16::splat(first)).min(u8x16::splat(last)).simd_eq(bytes)
        };
        let letters = within(self.0 | u8x16::splat(0x20), b'a', b'z');
        (letters | within(self.0, b'0', b'9') | self.0.simd_eq(u8x16::splat(b'_'))).to_bitmask()
    }
}

/// The marks that `find` makes in the first two windows of `bytes`.
#[inline(always)]
pub fn marks<const N: usize>(bytes: &[u8; N], find: impl Fn(Window) -> u32) -> u32 {
    let windows = bytes.as_chunks().0;
    find(Window::new(windows[0])) | find(Window::new(windows[1])) << LANES
}
