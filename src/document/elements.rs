//! The HTML elements that are open, and what they do to the text in them.

/// Only so many are remembered, the innermost, so that any depth costs the same.
const REMEMBERED: usize = 128;

/// Browsers carry these on from one paragraph into the next until their own end tag.
const FORMATTING: [&[u8]; 8] = [b"a", b"b", b"em", b"font", b"i", b"s", b"strike", b"strong"];
const CELLS: [&[u8]; 5] = [b"td", b"th", b"tr", b"table", b"caption"];

/// In rising order of strength.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Visibility {
    #[default]
    Shown,
    /// Unless it holds a record for a viewer.
    Hidden,
    Deleted,
}

/// How the items of a list are numbered.
#[derive(Debug, Clone, Copy)]
pub struct Counter {
    /// None where the items show no figures, or where the figures depend on items still to come.
    pub next: Option<i64>,
    pub step: i64,
}

#[derive(Debug, Default)]
pub struct OpenElement {
    pub name: Vec<u8>,
    pub is_bold: bool,
    pub is_verbatim: bool,
    pub visibility: Visibility,
    pub counter: Option<Counter>,
}

#[derive(Default)]
pub struct ElementStack(Vec<OpenElement>);

impl ElementStack {
    pub fn open(&mut self, element: OpenElement) {
        if self.0.len() == REMEMBERED {
            self.0.remove(0);
        }
        self.0.push(element);
    }

    /// Closes the innermost element of this name, unless one of `bounds` lies inside it. Returns all
    /// that end with it, the innermost first.
    pub fn close(&mut self, name: &[u8], bounds: &[&[u8]]) -> Vec<OpenElement> {
        let found =
            self.0.iter().rposition(|open| open.name == name || bounds.contains(&&open.name[..]));
        let Some(index) = found.filter(|&index| self.0[index].name == name) else {
            return Vec::new();
        };
        if FORMATTING.contains(&name) {
            return vec![self.0.remove(index)];
        }
        let ends =
            |open: &mut OpenElement| CELLS.contains(&name) || !FORMATTING.contains(&&open.name[..]);
        let mut closed: Vec<_> = self.0.extract_if(index.., ends).collect();
        closed.reverse();
        closed
    }

    pub fn is_bold(&self) -> bool {
        self.0.iter().any(|open| open.is_bold)
    }

    pub fn is_verbatim(&self) -> bool {
        self.0.iter().any(|open| open.is_verbatim)
    }

    pub fn visibility(&self) -> Visibility {
        self.0.iter().map(|open| open.visibility).max().unwrap_or_default()
    }

    /// Shows the rest of what is hidden, as it stands.
    pub fn reveal(&mut self) {
        for open in self.0.iter_mut().filter(|open| open.visibility == Visibility::Hidden) {
            (open.visibility, open.is_verbatim) = (Visibility::Shown, true);
        }
    }

    /// That of the innermost list.
    pub fn counter(&mut self) -> Option<&mut Counter> {
        self.0.iter_mut().rev().find_map(|open| open.counter.as_mut())
    }
}
