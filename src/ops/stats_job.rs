//! The job that adds games to a summary.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::sync::Arc;

use shakmaty::{ByColor, Color};

use crate::check::{Judge, time_controls};
use crate::field::{Cost, Judgement, MoveQuality, PlayerQuery, Plies, Selector, Subject};
use crate::model::{Code, Ending, Game, Outcome};
use crate::rules::Variant;
use crate::run::{Job, Outlet, Record};
use crate::stats::{Clocks, Group, GroupKey, Quality, Score, Statistics};

const USUAL_OPENING_PLIES: usize = 6;

pub struct StatsJob {
    pub groupings: Vec<Grouping>,
    /// From whose side the groups are counted.
    pub player: Option<Arc<PlayerQuery>>,
    is_by_player: bool,
    pub is_by_move: bool,
}

pub enum Grouping {
    Player,
    /// If plies are given, they name the opening whatever its tag says.
    Opening(Option<usize>),
    Other(Selector),
}

impl Grouping {
    /// The group of a game, or of the player who has `side`.
    fn name<'a>(&self, subject: &Subject<'a>, side: Color) -> Option<Cow<'a, str>> {
        match self {
            Self::Player => subject.text(side.fold_wb("white", "black")),
            Self::Opening(plies) => {
                subject.text("opening").filter(|_| plies.is_none()).or_else(|| {
                    let start =
                        Subject { last_ply: plies.unwrap_or(USUAL_OPENING_PLIES), ..*subject };
                    start.text("moves").filter(|moves| !moves.is_empty())
                })
            }
            Self::Other(key) => key.value(subject).into_text(),
        }
    }
}

/// Allocates only for a name that is new.
fn update<T: Default>(map: &mut BTreeMap<String, T>, name: &str, change: impl FnOnce(&mut T)) {
    match map.get_mut(name) {
        Some(value) => change(value),
        None => change(map.entry(name.to_owned()).or_default()),
    }
}

impl Job for StatsJob {
    type Output = Statistics;

    fn record(&self, record: &mut Record<'_>, summary: &mut Outlet<'_, Statistics>) {
        if record.game.is_game {
            self.add_game(&record.subject(Cost::Replay), summary);
        }
        // A guess is reported once for each input, so its count would depend on the shards.
        for finding in record.findings.list.iter().filter(|finding| finding.code != Code::Guessed) {
            update(&mut summary.findings, finding.code.name(), |count| *count += 1);
        }
    }
}

impl StatsJob {
    pub fn new(groupings: Vec<Grouping>, player: Option<Arc<PlayerQuery>>) -> Self {
        let is_by_player = groupings.iter().any(|one| matches!(one, Grouping::Player));
        let is_by_move =
            groupings.iter().any(|one| matches!(one, Grouping::Other(key) if key.is_of_move()));
        Self { is_by_move, groupings, player: player.filter(|_| !is_by_player), is_by_player }
    }

    /// A move counts for the player who made it.
    fn add_moves(&self, subject: &Subject<'_>, summary: &mut Statistics) {
        let own = self.player.as_ref().map(|player| player.side(subject));
        let of_game = ByColor::new_with(|side| {
            self.groupings.iter().map(|one| one.name(subject, side)).collect::<Vec<_>>()
        });
        let mut groups = BTreeMap::<String, Group>::new();
        Plies::new(subject).find(|ply| {
            let mover = Some(ply.ply.before.turn())
                .filter(|&mover| own.is_none_or(|own| own == Some(mover)))?;
            let value = |(grouping, of_game): (&Grouping, &Option<Cow<'_, str>>)| match grouping {
                Grouping::Other(key) if let Some(reader) = key.ply_reader(ply.game) => {
                    Some(reader.read(ply, &mut String::new()).to_plain())
                        .filter(|text| !text.is_empty())
                }
                _ => of_game.as_deref().map(str::to_owned),
            };
            let values = self
                .groupings
                .iter()
                .zip(&of_game[mover])
                .map(|both| value(both).map_or("?".into(), Cow::Owned));
            let spent = ply.spent().and_then(|spent| u64::try_from(spent).ok());
            let errors = |own: MoveQuality| {
                std::array::from_fn(|kind| (own.judgement() == Some(Judgement::ALL[kind])).into())
            };
            let added = Group {
                plies: 1,
                clocks: Clocks {
                    moves: spent.is_some().into(),
                    milliseconds: spent.unwrap_or(0),
                    ..Clocks::default()
                },
                quality: ply.quality().map_or_else(Quality::default, |own| {
                    Quality::new(own.accuracy(), own.loss(), errors(own))
                }),
                ..Group::default()
            };
            update(&mut groups, &GroupKey::group(values.collect()), |sum| *sum += added);
            None::<()>
        });
        groups.into_iter().for_each(|(name, group)| {
            *summary.groups.entry(name).or_default() += Group { games: 1, ..group }
        });
    }

    fn add_game(&self, subject: &Subject<'_>, summary: &mut Statistics) {
        let (game, judge) = (subject.game, subject.judge);
        let (replay, verdict, plies) =
            (&judge.replay, &judge.verdict, judge.replay.steps.len() as u64);
        summary.games += 1;
        summary.valid += u64::from(verdict.is_valid);
        summary.plies += plies;
        *summary.lengths.entry(plies).or_default() += 1;
        for (counts, name) in [
            (&mut summary.results, verdict.result.map(Outcome::name)),
            (&mut summary.endings, verdict.ending.map(Ending::name)),
            (&mut summary.terminations, Some(verdict.termination.name())),
            (&mut summary.variants, replay.variant.map(Variant::name)),
        ] {
            update(counts, name.unwrap_or("none"), |count| *count += 1);
        }
        let [white_clocks, black_clocks] = clocks(game, judge);
        let mut both_clocks = white_clocks;
        both_clocks += black_clocks;
        summary.clocks += both_clocks;

        if self.is_by_move {
            return self.add_moves(subject, summary);
        } else if self.groupings.is_empty() {
            return;
        }
        let quality = Plies::new(subject).quality().map(|own| {
            own.map_or_else(Quality::default, |own| {
                Quality::new(own.accuracy, own.mean_loss, own.errors)
            })
        });
        let (is_personal, own) = (
            self.is_by_player || self.player.is_some(),
            self.player.as_ref().map(|player| player.side(subject)),
        );
        // A game in which the player's side is not known counts, but has no result.
        let is_known = own != Some(None);
        for side in Color::ALL
            .into_iter()
            .filter(|&side| self.is_by_player || side == own.flatten().unwrap_or(Color::White))
        {
            let mut group = Group {
                games: 1,
                plies,
                clocks: if is_known { both_clocks } else { Clocks::default() },
                ..Group::default()
            };
            let score = score(verdict.result.filter(|_| is_known), side, is_personal);
            *side.fold_wb(&mut group.as_white, &mut group.as_black) = score;
            if is_personal && is_known {
                group.clocks = side.fold_wb(white_clocks, black_clocks);
                if let Some(rating) =
                    game.rating(!side, replay.first_mover).filter(|_| score != Score::default())
                {
                    (group.rated, group.opponent_ratings) = (score, rating.into());
                }
            }
            for counted in
                Color::ALL.into_iter().filter(|&own| is_known && (own == side || !is_personal))
            {
                group.quality += quality[counted];
            }
            let values =
                self.groupings.iter().map(|one| one.name(subject, side).unwrap_or("?".into()));
            update(&mut summary.groups, &GroupKey::group(values.collect()), |sum| *sum += group);
        }
    }
}

/// A penalty counts for each player, but not in other groups, where a loss means that Black won.
fn score(result: Option<Outcome>, side: Color, is_by_player: bool) -> Score {
    let counted = result.filter(|result| is_by_player || !result.is_penalty());
    counted.map_or_else(Score::default, |result| Score::of_game(result, side))
}

/// White's, then Black's.
fn clocks(game: Game<'_>, judge: &Judge) -> [Clocks; 2] {
    let Some(start) = judge.replay.start.as_ref().filter(|_| !judge.ticks.is_empty()) else {
        return [Clocks::default(); 2];
    };
    [Color::White, Color::Black].map(|side| {
        let ticks = judge.ticks.iter().skip(usize::from(side != start.turn())).step_by(2);
        let mut clocks = Clocks::default();
        for spent in ticks.clone().filter_map(|tick| u64::try_from(tick.spent?).ok()) {
            clocks += Clocks { moves: 1, milliseconds: spent, ..Clocks::default() };
        }
        let control = time_controls::for_side(
            game,
            side,
            time_controls::common(game),
            ticks.clone().map(|tick| tick.clock),
        );
        let mut shown = ticks.filter_map(|tick| tick.clock).peekable();
        let full = control.map(|control| control.period(0).time).or(shown.peek().copied());
        clocks.sides = shown.peek().is_some().into();
        clocks.in_time_trouble =
            full.is_some_and(|full| shown.any(|clock| clock < full / 10)).into();
        clocks
    })
}
