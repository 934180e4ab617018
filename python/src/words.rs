//! Games use the same few thousand moves again and again, so their lists share the strings.

use std::sync::Mutex;

use pyo3::prelude::*;
use pyo3::types::{PyList, PyString};

const SLOT_BITS: u32 = 14;

/// A word's bytes, and its string. A new word takes the slot of an old one.
type Slot = Option<(u64, Py<PyString>)>;

static SLOTS: Mutex<Vec<Slot>> = Mutex::new(Vec::new());

pub fn list<'py>(py: Python<'py>, words: &[String]) -> PyResult<Bound<'py, PyList>> {
    let Ok(mut slots) = SLOTS.try_lock() else { return PyList::new(py, words) };
    slots.resize_with(1 << SLOT_BITS, || None);
    let shared = |word: &String| {
        if word.len() > 8 {
            return PyString::new(py, word);
        }
        let key = word.bytes().fold(0, |key, byte| key << 8 | u64::from(byte));
        match &mut slots
            [(key.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (u64::BITS - SLOT_BITS)) as usize]
        {
            Some((own, string)) if *own == key => string.bind(py).clone(),
            slot => slot.insert((key, PyString::new(py, word).unbind())).1.bind(py).clone(),
        }
    };
    PyList::new(py, words.iter().map(shared))
}
