//! From a replayed game to its sheet.

use std::iter::Peekable;

use shakmaty::Color;

use super::sheet::{Item, Mark, Node, Part, Sheet};
use super::view::{EMPTY, View};
use crate::check::results;
use crate::field::{PlySubject, Subject};
use crate::model::{Finding, Kind, KnownTag, Locale, Score, Severity, Token};
use crate::output::printable;
use crate::read::commands::{self, Command};
use crate::read::evaluation::{Evaluation, Style};
use crate::read::{engine, glyph, marks};
use crate::replay::{Board, Ply, Visit};
use crate::write::{self, Options};

/// ChessBase's request for a diagram. Scid's is a glyph.
const DIAGRAM_SIGN: &str = "[#]";
const DIAGRAM_GLYPHS: [u8; 3] = [201, 220, 221];

pub struct Composer {
    pub options: Options,
    pub locale: Locale,
    /// The ply that gets a diagram; None for the last.
    pub ply: Option<usize>,
}

#[derive(Clone)]
struct Spot {
    node: usize,
    board: Board,
}

struct Walk<'a> {
    composer: &'a Composer,
    subject: &'a Subject<'a>,
    style: Style,
    sheet: &'a mut Sheet,
    findings: Peekable<std::vec::IntoIter<&'a Finding>>,
    /// Where the line stands, and where it stood a move earlier.
    line: [Spot; 2],
    outer: Vec<[Spot; 2]>,
    /// A diagram waits for the glyphs and comments of its move.
    is_diagram_due: bool,
}

impl Composer {
    pub fn sheet(&self, subject: &Subject<'_>) -> Sheet {
        let (game, replay) = (subject.game, &subject.judge.replay);
        let mut sheet = heading(subject);
        let mut findings: Vec<_> =
            subject.findings.iter().filter(|one| !one.code.is_opt_in()).collect();
        findings.sort_by_key(|finding| finding.span.start);
        let Some(start) = &replay.start else {
            sheet.flow.extend(findings.into_iter().map(|finding| self.item(finding, 0)));
            return sheet;
        };
        sheet.face = Some(self.view(start).face());
        sheet.nodes[0] = self.node(None, start);
        let spot = Spot { node: 0, board: start.clone() };
        let mut walk = Walk {
            composer: self,
            subject,
            style: Style::of(game),
            sheet: &mut sheet,
            findings: findings.into_iter().peekable(),
            line: [spot.clone(), spot],
            outer: Vec::new(),
            is_diagram_due: self.ply == Some(0)
                || game.known(KnownTag::Fen).is_some()
                    && start.key() != replay.variant.map_or(0, |own| Board::initial(own).key()),
        };
        replay.each_token(game, |visit| walk.visit(visit));
        walk.finish();
        sheet
    }

    fn view<'a>(&'a self, board: &'a Board) -> View<'a> {
        View { board, options: &self.options }
    }

    fn node(&self, parent: Option<&Spot>, board: &Board) -> Node {
        let before = parent.map(|parent| self.view(&parent.board).pieces()).unwrap_or_default();
        let cells = (0..).zip(self.view(board).pieces());
        let is_new =
            |&(cell, piece): &(u8, char)| *before.get(usize::from(cell)).unwrap_or(&EMPTY) != piece;
        Node {
            parent: parent.map_or(0, |parent| parent.node),
            changes: cells.filter(is_new).collect(),
            hand: board.as_chess().map(|position| position.hand()).unwrap_or_default(),
            ..Node::default()
        }
    }

    fn item(&self, finding: &Finding, node: usize) -> Item {
        let part = match finding.code.severity() {
            Severity::Error => Part::Error,
            Severity::Warning => Part::Warning,
            Severity::Note => Part::Note,
        };
        Item(part, printable(&finding.in_full(self.locale)).into_owned(), node)
    }
}

fn heading(subject: &Subject<'_>) -> Sheet {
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
    let facts: Vec<_> =
        facts.chain(variant.map(str::to_owned)).filter(|fact| !fact.is_empty()).collect();
    let score = Score::of(subject.judge.verdict.result, replay.first_mover);
    Sheet {
        number: Some(subject.index.into()),
        players: players.join(" – "),
        result: if results::has_two_points(game) { score.two_point_text() } else { score.text() },
        facts: facts.join(", "),
        is_valid: subject.judge.verdict.is_valid,
        face: None,
        nodes: vec![Node::default()],
        main_line: vec![0],
        flow: Vec::new(),
    }
}

impl Walk<'_> {
    fn push(&mut self, part: Part, text: impl Into<String>) {
        self.sheet.flow.push(Item(part, text.into(), self.line[0].node));
    }

    fn visit(&mut self, visit: Visit<'_>) {
        let game = self.subject.game;
        let token = match visit {
            Visit::Move(ply) => &game.tokens[ply.step.token as usize],
            Visit::Other(token) => token,
            Visit::SetUp(board, _) => {
                self.advance(self.composer.node(Some(&self.line[0]), board), board);
                self.line[1] = self.line[0].clone();
                return self.is_diagram_due = true;
            }
        };
        if !matches!(token.kind, Kind::Glyph(_)) {
            self.report_up_to(token.span.start);
            if !token.kind.is_comment() && std::mem::take(&mut self.is_diagram_due) {
                self.draw();
            }
        }
        match visit {
            Visit::Move(ply) => self.play(ply),
            _ => self.other(token),
        }
    }

    fn report_up_to(&mut self, offset: u32) {
        while let Some(finding) = self.findings.next_if(|finding| finding.span.start < offset) {
            self.sheet.flow.push(self.composer.item(finding, self.line[0].node));
        }
    }

    fn draw(&mut self) {
        self.push(Part::Diagram, self.composer.view(&self.line[0].board).text());
    }

    fn finish(mut self) {
        self.report_up_to(u32::MAX);
        self.line = self.outer.drain(..).next().unwrap_or(self.line);
        let is_past_the_end = self.composer.ply.is_none_or(|ply| ply >= self.sheet.main_line.len());
        let is_drawn = |item: &Item| item.0 == Part::Diagram && item.2 == self.line[0].node;
        if self.is_diagram_due || is_past_the_end && !self.sheet.flow.iter().any(is_drawn) {
            self.draw();
        }
    }

    fn advance(&mut self, node: Node, board: &Board) {
        let spot = Spot { node: self.sheet.nodes.len(), board: board.clone() };
        self.line[1] = std::mem::replace(&mut self.line[0], spot);
        self.sheet.nodes.push(node);
    }

    fn play(&mut self, ply: Ply<'_>) {
        let Subject { game, judge, .. } = *self.subject;
        let (index, variation) = (self.sheet.main_line.len() - 1, [self.outer.len(), 0]);
        let fields = PlySubject { game, judge, style: self.style, index, ply, variation };
        let mut spelled = String::new();
        write::spell(ply, &self.composer.options, &mut spelled);
        let dots = if ply.turn.is_second() { "..." } else { "." };
        let label = format!("{}{dots}\u{a0}{spelled}", ply.turn.number());
        let is_plain =
            ply.turn.is_second() && matches!(self.sheet.flow.last(), Some(Item(Part::Move, ..)));
        let text = if is_plain { spelled } else { label.clone() };
        let node = Node {
            label,
            ends: self.composer.view(ply.before).ends(ply.step.played),
            eval: fields.evaluation().map(|evaluation| shown(evaluation, ply.before.turn())),
            clock: fields.clock().map(|clock| (ply.before.turn().is_white(), clock)),
            ..self.composer.node(Some(&self.line[0]), ply.after)
        };
        self.advance(node, ply.after);
        self.push(Part::Move, text);
        if self.outer.is_empty() {
            self.sheet.main_line.push(self.line[0].node);
            self.is_diagram_due |= self.composer.ply == Some(index + 1);
        }
    }

    fn other(&mut self, token: &Token) {
        let words = self.subject.game.words_of(token);
        match token.kind {
            Kind::Number { .. } | Kind::Result(_) | Kind::Filler | Kind::Again => {}
            Kind::Open => {
                let start = [self.line[1].clone(), self.line[1].clone()];
                self.outer.push(std::mem::replace(&mut self.line, start));
                self.push(Part::Open, "");
            }
            Kind::Close => {
                if let Some(line) = self.outer.pop() {
                    self.push(Part::Close, "");
                    self.line = line;
                }
            }
            Kind::Glyph(Some(number)) if DIAGRAM_GLYPHS.contains(&number) => {
                self.is_diagram_due = true
            }
            Kind::Glyph(number) => {
                let sign = printable(number.and_then(glyph::sign_to_show).unwrap_or(words));
                let gap = if number.is_none_or(glyph::is_about_move) { "" } else { "\u{a0}" };
                match self.sheet.flow.last_mut() {
                    Some(Item(Part::Move | Part::Unplayed, text, _)) => text.extend([gap, &sign]),
                    _ => self.push(Part::Comment, sign),
                }
            }
            kind if kind.is_move() => self.push(Part::Unplayed, printable(words)),
            _ => self.comment(words),
        }
    }

    fn marks(&self, command: &Command<'_>) -> Option<Vec<Mark>> {
        let view = self.composer.view(&self.line[0].board);
        let written =
            matches!(command.name, "cal" | "csl").then(|| marks::parse(command.value))??;
        let mark = |(colour, [from, to]): marks::Mark| {
            Some(Mark(colour, view.cell_named(from)?, view.cell_named(to)?))
        };
        written.into_iter().map(mark).collect()
    }

    /// Commands are for programs, and the board and the graph show an engine's figures.
    fn comment(&mut self, words: &str) {
        let marks: Vec<_> =
            commands::find_all(words).filter_map(|one| self.marks(&one)).flatten().collect();
        self.sheet.nodes[self.line[0].node].marks.extend(marks);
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
        self.is_diagram_due |= words.contains(DIAGRAM_SIGN);
        let words =
            words.replace(DIAGRAM_SIGN, " ").split_whitespace().collect::<Vec<_>>().join(" ");
        if !words.is_empty() {
            self.push(Part::Comment, printable(&words));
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
