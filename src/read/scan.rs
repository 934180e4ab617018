//! Finds bytes in a short window, sixteen at a time and without branching on each.

use wide::u8x16;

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

/// The first position from `at` that `find` marks, if it lies in a whole window within `reach`.
#[inline]
pub fn first(bytes: &[u8], at: usize, reach: usize, find: impl Fn(Window) -> u32) -> Option<usize> {
    for start in (at..at + reach).step_by(2 * LANES) {
        let found =
            find(Window::at(bytes, start)?) | find(Window::at(bytes, start + LANES)?) << LANES;
        if found != 0 {
            return Some(start + found.trailing_zeros() as usize);
        }
    }
    None
}
