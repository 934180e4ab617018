//! What became of each game that a job read.

use std::collections::BTreeMap;

use super::message::{Count, Noun, Remark};
use super::named_enum;

named_enum! {
    /// Why a job left a game out of its answer.
    ///
    /// ```
    /// assert_eq!(scoresheet::Omission::NotSelected.name(), "not-selected");
    /// ```
    pub enum Omission {
        /// A condition, a limit or a sample passed over it.
        NotSelected = "not-selected",
        /// The answer already has the game, or its position.
        Duplicate = "duplicate",
        /// It has an error.
        Invalid = "invalid",
        /// It is over the size limit.
        TooLong = "too-long",
        /// It ends before the ply that was asked for, or has no moves.
        TooShort = "too-short",
        /// The output's encoding cannot hold it.
        Unwritable = "unwritable",
        /// A tree holds one variant.
        OtherVariant = "other-variant",
        /// It neither reaches the start of a tree nor starts inside it.
        OutsideTree = "outside-tree",
        /// It does not name the players that the job needs.
        NoPlayers = "no-players",
        /// It has no result.
        Unfinished = "unfinished",
/// It does not name two teams.
NoTeams = "no-teams",
    }
}

impl Omission {
    pub(crate) fn remark(self, count: u64) -> Remark {
        let games = Count(count, Noun::None);
        match self {
            Self::NotSelected => Remark::NotSelected { games },
            Self::Duplicate => Remark::Duplicates { games },
            Self::Invalid => Remark::WithErrors { games },
            Self::TooLong => Remark::OverSizeLimit { games },
            Self::TooShort => Remark::WithoutMoves { games },
            Self::Unwritable => Remark::Unwritable { games },
            Self::OtherVariant => Remark::InOtherVariants { games },
            Self::OutsideTree => Remark::OutsideTree { games },
            Self::NoPlayers => Remark::Nameless { games },
            Self::NoTeams => Remark::Teamless { games },
            Self::Unfinished => Remark::Unfinished { games },
        }
    }
}

named_enum! {
    /// What an answer lacks of the games that it does use.
    pub enum Caveat {
        /// Games.
        BrokenOff = "broken-off",
        /// Games.
        Variations = "variations",
        /// Comments.
        UnreadFigures = "unread-figures",
        /// Games.
        UnreadTimeControl = "unread-time-control",
        /// Games.
        BothPlayers = "both-players",
        /// Games.
        Unmarked = "unmarked",
        /// Games.
        SearchedInPart = "searched-in-part",
    }
}

impl Caveat {
    pub(crate) fn remark(self, count: u64) -> Remark {
        let games = Count(count, Noun::Game);
        match self {
            Self::BrokenOff => Remark::UsedInPart { games },
            Self::Variations => Remark::VariationsNotCounted { games },
            Self::UnreadFigures => Remark::UnreadFigures { comments: Count(count, Noun::Comment) },
            Self::UnreadTimeControl => Remark::UnreadTimeControl { games },
            Self::BothPlayers => Remark::BothPlayers { games },
            Self::SearchedInPart => Remark::SearchedInPart { games },
            Self::Unmarked => Remark::Unmarked { games },
        }
    }
}

/// Every game that a job reads is either used or left out for a reason.
///
/// ```
/// use scoresheet::{Dedupe, Input, Omission, Options, Output};
///
/// let input = Input::reader("1. e4 *\n\n1. e2-e4 *\n".as_bytes(), &Options::default());
/// let tally = Dedupe::default().run(input, Output::memory())?.tally;
/// assert_eq!((tally.read, tally.used), (2, 1));
/// assert_eq!(tally.left_out().collect::<Vec<_>>(), [(Omission::Duplicate, 1)]);
/// # Ok::<(), std::io::Error>(())
/// ```
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Tally {
    /// All the games, whether or not a condition selects them.
    pub read: u64,
    /// Those that the answer covers.
    pub used: u64,
    left_out: [u64; Omission::ALL.len()],
    caveats: [u64; Caveat::ALL.len()],
    /// How many selected games have each spelling of the player's name.
    pub(crate) spellings: BTreeMap<String, u64>,
}

impl Tally {
    /// Each reason that applies, with its number of games.
    pub fn left_out(&self) -> impl Iterator<Item = (Omission, u64)> + use<> {
        Omission::ALL.iter().copied().zip(self.left_out).filter(|&(_, games)| games > 0)
    }

    pub(crate) fn count(&self, reason: Omission) -> u64 {
        self.left_out[reason as usize]
    }

    pub(crate) fn leave_out(&mut self, reason: Omission, games: u64) {
        self.left_out[reason as usize] += games;
    }

    pub(crate) fn caveats(&self) -> impl Iterator<Item = (Caveat, u64)> + use<> {
        Caveat::ALL.iter().copied().zip(self.caveats).filter(|&(_, count)| count > 0)
    }

    pub(crate) fn note(&mut self, caveat: Caveat, count: impl Into<u64>) {
        self.caveats[caveat as usize] += count.into();
    }

    pub(crate) fn add(&mut self, other: &Self) {
        self.read += other.read;
        for (spelling, games) in &other.spellings {
            *self.spellings.entry(spelling.clone()).or_default() += games;
        }
        other.left_out().for_each(|(reason, games)| self.leave_out(reason, games));
        other.caveats().for_each(|(caveat, count)| self.note(caveat, count));
    }

    /// The games that are neither used nor left out for a reason.
    pub(crate) fn unexplained(&self) -> u64 {
        self.read.abs_diff(self.used + self.left_out.iter().sum::<u64>())
    }
}
