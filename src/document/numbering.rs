//! The numbers that Word puts in front of the paragraphs of a list.

use std::collections::HashMap;
use std::io::Result;

use super::xml::{attribute, each_tag};

/// Word has so many.
const LEVELS: usize = 9;
const MAX_STYLE_DEPTH: usize = 16;

#[derive(Default, Clone)]
struct Level {
    start: i64,
    is_decimal: bool,
    /// `%1.` stands for the count of the first level and a dot.
    pattern: String,
}

/// A use of a list's definition. Uses of one definition count on from each other.
#[derive(Default)]
struct Instance {
    definition: String,
    restarts: [Option<i64>; LEVELS],
}

/// The list and the level that a paragraph or its style names.
#[derive(Default, Clone)]
pub struct ListPlace {
    pub style: Option<String>,
    pub list: Option<String>,
    pub level: Option<usize>,
}

impl ListPlace {
    pub fn take(&mut self, name: &[u8], value: Option<String>) {
        match name {
            b"pStyle" | b"basedOn" => self.style = value,
            b"numId" => self.list = value,
            b"ilvl" => self.level = value.and_then(|level| level.parse().ok()),
            _ => {}
        }
    }
}

#[derive(Default)]
pub struct Numbering {
    definitions: HashMap<String, [Level; LEVELS]>,
    instances: HashMap<String, Instance>,
    styles: HashMap<String, ListPlace>,
    counts: HashMap<String, [Option<i64>; LEVELS]>,
}

impl Numbering {
    pub fn read(numbering: &str, styles: &str) -> Result<Self> {
        let (mut all, mut owner, mut is_definition, mut level) =
            (Self::default(), String::new(), false, 0);
        each_tag(numbering, |tag| {
            let get = |name| attribute(tag, name).unwrap_or_default();
            let own = all
                .definitions
                .get_mut(&owner)
                .filter(|_| is_definition)
                .and_then(|own| own.get_mut(level));
            match (tag.local_name().as_ref(), own) {
                (b"abstractNum", _) => {
                    (owner, is_definition) = (get("abstractNumId"), true);
                    all.definitions.insert(owner.clone(), Default::default());
                }
                (b"num", _) => (owner, is_definition) = (get("numId"), false),
                (b"lvl" | b"lvlOverride", _) => level = get("ilvl").parse().unwrap_or(0),
                (b"start", Some(own)) => own.start = get("val").parse().unwrap_or(0),
                (b"numFmt", Some(own)) => own.is_decimal = get("val") == "decimal",
                (b"lvlText", Some(own)) => own.pattern = get("val").chars().take(64).collect(),
                (b"abstractNumId", _) => {
                    all.instances.entry(owner.clone()).or_default().definition = get("val")
                }
                (b"startOverride", _) if level < LEVELS => {
                    all.instances.entry(owner.clone()).or_default().restarts[level] =
                        get("val").parse().ok();
                }
                _ => {}
            }
        })?;
        let mut style = String::new();
        each_tag(styles, |tag| match tag.local_name().as_ref() {
            b"style" => style = attribute(tag, "styleId").unwrap_or_default(),
            name => all.styles.entry(style.clone()).or_default().take(name, attribute(tag, "val")),
        })?;
        Ok(all)
    }

    /// Counts a paragraph, and returns its number as it is shown, if that is in figures.
    pub fn label(&mut self, place: &ListPlace) -> Option<String> {
        let inherited =
            std::iter::successors(Some(place), |place| self.styles.get(place.style.as_ref()?));
        let mut places = inherited.take(MAX_STYLE_DEPTH);
        let level = places.clone().find_map(|place| place.level).unwrap_or(0).min(LEVELS - 1);
        let instance = self.instances.get_mut(places.find_map(|place| place.list.as_ref())?)?;
        let levels = self.definitions.get(&instance.definition)?;
        let counts = self.counts.entry(instance.definition.clone()).or_default();
        let next = counts[level].map_or(levels[level].start, |count| count.saturating_add(1));
        counts[level] = Some(instance.restarts[level].take().unwrap_or(next));
        counts[level + 1..].fill(None);
        let label = (0..=level).fold(levels[level].pattern.clone(), |label, outer| {
            label.replace(
                &format!("%{}", outer + 1),
                &counts[outer].unwrap_or(levels[outer].start).to_string(),
            )
        });
        levels[level].is_decimal.then_some(label)
    }
}
