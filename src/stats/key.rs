//! What games are grouped by: one name, or several with commas between them.

use std::borrow::Cow;

use crate::field::{Selector, Type};

#[derive(Debug, Clone, Copy)]
pub struct GroupKey<'a>(pub &'a str);

/// `time-control` and `time_control` are one field.
impl PartialEq for GroupKey<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.0.replace('-', "_") == other.0.replace('-', "_")
    }
}

impl<'a> GroupKey<'a> {
    /// Each game counts for both its players.
    pub const PLAYER: &'static str = "player";

    pub fn names(self) -> impl Iterator<Item = &'a str> {
        self.0.split(',')
    }

    pub fn has_player(self) -> bool {
        self.names().any(|name| name == Self::PLAYER)
    }

    /// Whether groups have an order of their own.
    pub fn is_scale(self) -> bool {
        self.0 == "rating"
            || self.names().next() == Some("month")
            || Selector::key(self.0)
                .is_ok_and(|key| matches!(key.column().kind, Type::Integer | Type::Real))
    }

    /// The name of a group. That of several values is a JSON list.
    pub fn group(mut values: Vec<Cow<'_, str>>) -> Cow<'_, str> {
        match values.len() {
            1 => values.remove(0),
            _ => serde_json::to_string(&values).unwrap_or_default().into(),
        }
    }

    /// One value for each name.
    pub fn values(self, group: &str) -> Vec<String> {
        let count = self.names().count();
        let mut values: Vec<_> = serde_json::from_str(group)
            .ok()
            .filter(|_| count > 1)
            .unwrap_or_else(|| vec![group.to_owned()]);
        values.resize(count, String::new());
        values
    }
}
