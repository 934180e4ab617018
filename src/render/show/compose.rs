//! From a replayed game to its sheet.

use std::iter::Peekable;

use shakmaty::Color;

use super::board_view::{BoardView, EMPTY};
use super::game_view::{GameView, ViewItem, ViewItemKind, ViewMark, ViewNode};
use crate::check::results;
use crate::extract::QuotedMoves;
use crate::field::{Plies, Subject};
use crate::mend::numbered;
use crate::model::Words;
use crate::model::message::{Label, glossary};
use crate::model::{Code, Finding, Kind, KnownTag, Locale, Score, Severity, Span};
use crate::output::printable;
use crate::read::commands::{self, CommentCommand};
use crate::read::evaluation::Evaluation;
use crate::read::{engine, glyph, marks};
use crate::replay::{Board, Ply, Turn};
use crate::tree::{Action, Element, GameTree, NodeId, TreePlace};
use crate::write::{self, WriteOptions};

/// ChessBase's request for a diagram. Scid's is a glyph.
const DIAGRAM_SIGN: &str = "[#]";
const DIAGRAM_GLYPHS: [u8; 3] = [201, 220, 221];

/// The warnings that concern the play. The others are about the record's own spelling, which is not shown.
const ABOUT_PLAY: [Code; 4] =
    [Code::PlayedOn, Code::UnwinnableTimeout, Code::TerminationMismatch, Code::UncertainReading];

pub struct ShowJob {
    pub options: WriteOptions,
    pub locale: Locale,
    /// The ply that gets a diagram; None for the last.
    pub ply: Option<usize>,
}

struct ViewBuilder<'a> {
    composer: &'a ShowJob,
    subject: &'a Subject<'a>,
    plies: &'a Plies<'a>,
    sheet: &'a mut GameView,
    findings: Peekable<std::vec::IntoIter<&'a Finding>>,
    /// The node that the next item belongs to, and where in the record its move ends.
    node: usize,
    offset: u32,
    /// The text of a diagram that waits for the glyphs and comments of its move.
    due_diagram: Option<String>,
    quoted: Option<QuotedMoves>,
    /// The items that open the variations which this one stands in.
    open: Vec<usize>,
}

impl ShowJob {
    pub fn sheet(&self, subject: &Subject<'_>) -> GameView {
        let (game, replay) = (subject.game, &subject.judge.replay);
        let mut sheet = heading(subject, self.locale);
        let is_shown =
            |code: Code| code.is_error() && !code.is_opt_in() || ABOUT_PLAY.contains(&code);
        let mut findings: Vec<_> =
            subject.findings.iter().filter(|one| is_shown(one.code)).collect();
        findings.sort_by_key(|finding| finding.span.start);
        let Some((start, tree)) = replay.start.as_ref().zip(GameTree::from_record(game, replay))
        else {
            sheet.flow.extend(findings.into_iter().map(|finding| self.item(finding, 0)));
            return sheet;
        };
        sheet.face = Some(self.view(start).face());
        sheet.nodes[0] = self.node(None, start);
        let is_set_up = game.known(KnownTag::Fen).is_some()
            && start.key() != replay.variant.map_or(0, |own| Board::initial(own).key());
        if is_set_up {
            let gap = if sheet.facts.is_empty() { "" } else { ", " };
            sheet.facts.extend([gap, &Label::ToMove { side: start.turn() }.say(self.locale)]);
        }
        let mut walk = ViewBuilder {
            composer: self,
            subject,
            plies: &Plies::new(subject),
            sheet: &mut sheet,
            findings: findings.into_iter().peekable(),
            node: 0,
            offset: game.tokens.first().map_or(0, |token| token.span.start),
            quoted: QuotedMoves::new(game),
            open: Vec::new(),
            due_diagram: (self.ply == Some(0) || is_set_up).then(|| self.view(start).text()),
        };
        tree.walk(|element, place| walk.visit(element, place, &tree));
        walk.finish(&tree);
        sheet
    }

    pub(super) fn view<'a>(&'a self, board: &'a Board) -> BoardView<'a> {
        BoardView { board, options: &self.options }
    }

    pub(super) fn node(&self, parent: Option<(usize, &Board)>, board: &Board) -> ViewNode {
        let before = parent.map(|(_, board)| self.view(board).pieces()).unwrap_or_default();
        let cells = (0..).zip(self.view(board).pieces());
        let is_new =
            |&(cell, piece): &(u8, char)| *before.get(usize::from(cell)).unwrap_or(&EMPTY) != piece;
        ViewNode {
            parent: parent.map_or(0, |(node, _)| node),
            changes: cells.filter(is_new).collect(),
            hand: board.as_chess().map(|position| position.hand()).unwrap_or_default(),
            ..ViewNode::default()
        }
    }

    fn item(&self, finding: &Finding, node: usize) -> ViewItem {
        let part = match finding.code.severity() {
            Severity::Error => ViewItemKind::Error,
            Severity::Warning => ViewItemKind::Warning,
            Severity::Note => ViewItemKind::Note,
        };
        ViewItem(part, printable(&finding.in_full(self.locale)).into_owned(), node)
    }
}

pub(super) fn heading(subject: &Subject<'_>, locale: Locale) -> GameView {
    let (game, replay) = (subject.game, &subject.judge.replay);
    let players = [replay.first_mover, !replay.first_mover].map(|side| {
        let name = game.player(side, replay.first_mover).unwrap_or("?".into());
        let rating = game.rating(side, replay.first_mover).map(|rating| format!(" ({rating})"));
        printable(&name).into_owned() + &rating.unwrap_or_default()
    });
    let tags = ["Event", "Site", "Date", "ECO", "Opening"]
        .into_iter()
        .filter_map(|name| game.stated(name));
    let facts = tags.map(|value| printable(value.trim_end_matches(['?', '.'])).into_owned());
    let variant = replay.variant.map(|variant| variant.name()).filter(|&name| name != "chess");
    let facts: Vec<_> = facts
        .chain(variant.map(|name| glossary::value(name, locale).to_owned()))
        .filter(|fact| !fact.is_empty())
        .collect();
    let score = Score::from_outcome(subject.judge.verdict.result, replay.first_mover);
    GameView {
        number: Some(subject.index.into()),
        players: players.join(" – "),
        result: if results::has_two_points(game) { score.two_point_text() } else { score.text() },
        facts: facts.join(", "),
        is_valid: subject.judge.verdict.is_valid,
        face: None,
        nodes: vec![ViewNode::default()],
        main_line: vec![0],
        flow: Vec::new(),
    }
}

impl ViewBuilder<'_> {
    fn push(&mut self, part: ViewItemKind, text: impl Into<String>) {
        self.sheet.flow.push(ViewItem(part, text.into(), self.node));
    }

    /// The nodes of a tree from a record come in the order of their ids, so the page's have the same.
    fn visit(&mut self, element: Element<'_>, place: TreePlace<'_>, tree: &GameTree) {
        let (game, parent) = (self.subject.game, tree[place.node].parent);
        let own_span = match element {
            Element::Move(ply) => Some(game.tokens[ply.step.token as usize].span),
            Element::Unplayed(_, span) => Some(span),
            _ => None,
        };
        if !matches!(element, Element::Glyph(_) | Element::Sign(_) | Element::SetUp(..)) {
            self.report_up_to(own_span.map_or(self.offset, |span| span.start));
            if !matches!(element, Element::Comment(_)) {
                self.draw_if_due();
            }
        }
        self.offset = own_span.map_or(self.offset, |span| span.end);
        let outer = std::mem::replace(&mut self.node, place.node.index());
        let is_quoted = match element {
            Element::Move(ply) if place.depth > 0 => {
                // A line behind the end of the game repeats its last move.
                let is_copy = tree[parent].next.is_some_and(|next| {
                    next != place.node
                        && matches!(tree[next].action, Action::Move(own) if own == ply.step.played)
                });
                is_copy || self.quoted.as_ref().is_some_and(|quoted| quoted.contains(ply))
            }
            _ => matches!(element, Element::OpenVariation | Element::CloseVariation),
        };
        if !is_quoted && self.quoted.is_some() {
            self.open.iter().for_each(|&item| self.sheet.flow[item].0 = ViewItemKind::Open);
        }
        match element {
            Element::Move(ply) => self.play(ply, parent.index(), place.depth),
            Element::SetUp(board, _) => {
                self.sheet.nodes.push(
                    self.composer.node(Some((parent.index(), &tree.position(parent).0)), board),
                );
                self.ask_for_diagram(board);
            }
            Element::Glyph(number) if DIAGRAM_GLYPHS.contains(&number) => {
                self.ask_for_diagram(place.board)
            }
            Element::Glyph(number) => {
                let gap = if glyph::is_about_move(number) { "" } else { "\u{a0}" };
                self.attach(
                    gap,
                    &glyph::sign_to_show(number)
                        .map_or_else(|| format!("${number}"), str::to_owned),
                );
            }
            Element::Sign(text) => self.attach("", &printable(text)),
            Element::Comment(text) => self.comment(text, place.board),
            Element::Unplayed(text, span) => {
                self.push(ViewItemKind::Unplayed, self.numbered(text, span))
            }
            Element::OpenVariation => {
                self.open.push(self.sheet.flow.len());
                self.push(
                    if self.quoted.is_some() { ViewItemKind::Quoted } else { ViewItemKind::Open },
                    "",
                );
            }
            Element::CloseVariation => {
                self.open.pop();
                self.sheet.flow.push(ViewItem(ViewItemKind::Close, String::new(), outer))
            }
        }
    }

    /// A move that is not played has the number that it was written with.
    fn numbered(&self, text: &str, span: Span) -> String {
        let tokens = &self.subject.game.tokens;
        let before = tokens[..tokens.partition_point(|token| token.span.start < span.start)].last();
        match before.map(|token| token.kind) {
            Some(Kind::Number { value, ellipsis }) => {
                numbered(Turn::new(value, ellipsis), "").replace(' ', "\u{a0}") + &printable(text)
            }
            _ => printable(text).into_owned(),
        }
    }

    fn attach(&mut self, gap: &str, sign: &str) {
        match self.sheet.flow.last_mut() {
            Some(ViewItem(ViewItemKind::Move | ViewItemKind::Unplayed, text, _)) => {
                text.extend([gap, sign])
            }
            _ => self.push(ViewItemKind::Comment, sign),
        }
    }

    fn report_up_to(&mut self, offset: u32) {
        while let Some(finding) = self.findings.next_if(|finding| finding.span.start < offset) {
            self.sheet.flow.push(self.composer.item(finding, self.node));
        }
    }

    fn ask_for_diagram(&mut self, board: &Board) {
        self.due_diagram = Some(self.composer.view(board).text());
    }

    fn draw_if_due(&mut self) {
        if let Some(diagram) = self.due_diagram.take() {
            self.push(ViewItemKind::Diagram, diagram);
        }
    }

    fn finish(mut self, tree: &GameTree) {
        let last = tree.line(Some(NodeId::ROOT)).last().unwrap_or(NodeId::ROOT);
        self.node = last.index();
        self.report_up_to(u32::MAX);
        let is_past_the_end = self.composer.ply.is_none_or(|ply| ply >= self.sheet.main_line.len());
        let is_drawn = |item: &ViewItem| item.0 == ViewItemKind::Diagram && item.2 == self.node;
        if is_past_the_end && !self.sheet.flow.iter().any(is_drawn) {
            self.ask_for_diagram(&tree.position(last).0);
        }
        self.draw_if_due();
    }

    fn play(&mut self, ply: Ply<'_>, parent: usize, depth: usize) {
        let index = self.sheet.main_line.len() - 1;
        let fields = self.plies.of(index, ply, [depth, 0]);
        let mut spelled = String::new();
        write::spell(ply, &self.composer.options, &mut spelled);
        let dots = if ply.turn.is_second() { "..." } else { "." };
        let label = format!("{}{dots}\u{a0}{spelled}", ply.turn.number());
        let is_plain = ply.turn.is_second()
            && matches!(self.sheet.flow.last(), Some(ViewItem(ViewItemKind::Move, ..)));
        let text = if is_plain { spelled } else { label.clone() };
        let view = self.composer.view(ply.before);
        let (path, mut taken) = if ply.step.played.is_capture() {
            (view.path(ply.step.played), Vec::new())
        } else {
            Default::default()
        };
        if let Some(&from) = path.first() {
            let cells = (0..).zip(view.pieces()).zip(self.composer.view(ply.after).pieces());
            let is_taken = |&((cell, before), after): &((u8, char), char)| {
                cell != from && before != EMPTY && after == EMPTY
            };
            taken.extend(cells.filter(is_taken).map(|(before, _)| before));
        }
        let node = ViewNode {
            label,
            path,
            taken,
            ends: view.ends(ply.step.played),
            eval: fields.evaluation().map(|evaluation| shown(evaluation, ply.before.turn())),
            judgement: fields
                .quality()
                .and_then(|quality| quality.judgement())
                .map(|own| own.name()),
            clock: fields.clock().map(|clock| (ply.before.turn().is_white(), clock)),
            ..self.composer.node(Some((parent, ply.before)), ply.after)
        };
        self.sheet.nodes.push(node);
        self.push(ViewItemKind::Move, text);
        if depth == 0 {
            self.sheet.main_line.push(self.node);
            if self.composer.ply == Some(index + 1) {
                self.ask_for_diagram(ply.after);
            }
        }
    }

    fn marks(&self, command: &CommentCommand<'_>, board: &Board) -> Option<Vec<ViewMark>> {
        let view = self.composer.view(board);
        let written =
            matches!(command.name, "cal" | "csl").then(|| marks::parse(command.value))??;
        let mark = |(colour, [from, to]): marks::BoardMark| {
            Some(ViewMark(colour, view.cell_named(from)?, view.cell_named(to)?))
        };
        written.into_iter().map(mark).collect()
    }

    /// Commands are for programs, and the board and the graph show an engine's figures.
    fn comment(&mut self, words: &str, board: &Board) {
        let marks: Vec<_> =
            commands::find_all(words).filter_map(|one| self.marks(&one, board)).flatten().collect();
        self.sheet.nodes[self.node].marks.extend(marks);
        let mut words = commands::without(words, |_| true);
        if engine::parse(&words).is_some() {
            words = engine::keeping(&words, false, false);
        }
        // Older versions of ChessBase write the sign without its brackets.
        if let Some(rest) = words
            .trim_start()
            .strip_prefix('#')
            .filter(|rest| rest.is_empty() || rest.starts_with(char::is_whitespace))
        {
            words = format!("{DIAGRAM_SIGN}{rest}");
        }
        if words.contains(DIAGRAM_SIGN) {
            self.ask_for_diagram(board);
        }
        let words =
            words.replace(DIAGRAM_SIGN, " ").split_whitespace().collect::<Vec<_>>().join(" ");
        if !words.is_empty() {
            self.push(ViewItemKind::Comment, printable(&words));
        }
    }
}

fn shown(evaluation: Evaluation, mover: Color) -> (String, f32) {
    match evaluation {
        // The curve keeps small advantages visible beside decisive ones.
        Evaluation::Pawns(pawns) => (format!("{pawns:+.2}"), (pawns as f32 / 4.0).tanh()),
        Evaluation::Mate(0) => ("#".to_owned(), mover.fold_wb(1.0, -1.0)),
        Evaluation::Mate(moves) => (format!("#{moves}"), moves.signum() as f32),
    }
}
