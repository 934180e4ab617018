//! What a user wants changed in the tags of every game.

use std::borrow::Cow;
use std::collections::HashMap;

use super::tags::standard_name;
use crate::model::message::Misuse;

/// The tags that say which game is played and how it ended.
const PROTECTED: [&str; 6] = ["Result", "FEN", "SetUp", "Variant", "GameType", "Notation"];
const PLAYERS: [&str; 7] = ["White", "Black", "Bianco", "Nero", "Red", "P1", "P2"];

#[derive(Debug, Clone, Default)]
pub struct TagChanges {
    /// Names and values.
    pub set: Vec<(String, String)>,
    /// Old names and new ones.
    pub renamed: Vec<(String, String)>,
    pub drops_empty: bool,
    /// Players' names by their spellings.
    pub names: HashMap<String, String>,
}

/// Whether a value says nothing: `?`, `-`, `????.??.??`.
pub fn is_blank(value: &str) -> bool {
    value.chars().all(|c| "?.- ".contains(c))
}

impl TagChanges {
    pub fn check(&self) -> Result<(), Misuse> {
        let mut new_names =
            self.set.iter().map(|(name, _)| name).chain(self.renamed.iter().map(|(_, new)| new));
        let mut all = new_names.clone().chain(self.renamed.iter().map(|(old, _)| old));
        if let Some(name) =
            all.find(|name| PROTECTED.iter().any(|own| own.eq_ignore_ascii_case(name)))
        {
            Err(Misuse::ProtectedTag { name: name.clone() })
        } else if let Some(name) = new_names.find(|name| standard_name(name) != name.as_str()) {
            Err(Misuse::BadTagName { name: name.clone() })
        } else if self.set.iter().any(|(_, value)| value.contains(char::is_control)) {
            Err(Misuse::BadTagValue)
        } else {
            Ok(())
        }
    }

    pub(super) fn apply<'a>(&'a self, tags: &mut Vec<(Cow<'a, str>, Cow<'a, str>)>) {
        for (old, new) in &self.renamed {
            let old = standard_name(old);
            if tags.iter().any(|(name, _)| name.eq_ignore_ascii_case(&old))
                && !old.eq_ignore_ascii_case(new)
            {
                tags.retain(|(name, value)| !(name.eq_ignore_ascii_case(new) && is_blank(value)));
            }
            tags.iter_mut()
                .filter(|(name, _)| name.eq_ignore_ascii_case(&old))
                .for_each(|(name, _)| *name = new.into());
        }
        for (name, value) in tags.iter_mut().filter(|_| !self.names.is_empty()) {
            if let Some(new) = self
                .names
                .get(value.trim())
                .filter(|_| PLAYERS.iter().any(|own| own.eq_ignore_ascii_case(name)))
            {
                *value = new.into();
            }
        }
        if self.drops_empty {
            tags.retain(|(_, value)| !is_blank(value));
        }
        for (name, value) in &self.set {
            let place = tags.iter().position(|(own, _)| own.eq_ignore_ascii_case(name));
            tags.retain(|(own, _)| !own.eq_ignore_ascii_case(name));
            tags.insert(place.unwrap_or(tags.len()), (name.into(), value.into()));
        }
    }
}
