//! A way to mend a game whose main line breaks off.

use super::message::{Locale, Remark, Slip, Words};
use super::{Edit, Span};

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Suggestion {
    /// Habits first, and then in reading order.
    pub slips: Vec<(Span, Slip)>,
    /// The whole main line, in English SAN or PDN 3.0 form, a blank apart.
    pub moves: String,
    /// In thousandths. A quick look weighs too few rivals to have one.
    pub confidence: Option<u16>,
    /// Whether `fix --guess` applies it.
    pub is_clear: bool,
    pub edits: Vec<Edit>,
}

impl Suggestion {
    /// The confidence, from 0 to 1.
    pub fn share(&self) -> Option<f64> {
        self.confidence.map(|thousandths| f64::from(thousandths) / 1000.0)
    }

    /// `12. Rad1 instead of 12. Rfd1`.
    pub fn description(&self, locale: Locale) -> String {
        let slips: Vec<_> = self.slips.iter().map(|(_, slip)| slip.say(locale)).collect();
        match &slips[..] {
            [others @ .., last] if !others.is_empty() => {
                Remark::Both { first: others.join(", "), second: last.clone() }.say(locale)
            }
            _ => slips.concat(),
        }
    }

    pub fn sentence(&self, locale: Locale) -> String {
        let change = self.description(locale);
        let sentence = match self.slips[..] {
            [(_, Slip::Cut { .. })] => Remark::CutMends { change },
            _ => Remark::Mends { change },
        };
        match self.confidence {
            Some(thousandths) => {
                format!("{} ({}%)", sentence.say(locale), (thousandths / 10).max(1))
            }
            None => sentence.say(locale),
        }
    }
}
