//! A game as plain text, with diagrams in letters.

use super::game_view::{GameView, ViewItem, ViewItemKind};
use crate::model::{Locale, Severity};
use crate::render::findings::Appearance;
use crate::write::Lines;

const WIDTH: usize = 79;
/// It keeps the moves in a note apart from those of the game.
const INSET: &str = "  ";

pub fn text(sheet: &GameView, locale: Locale) -> String {
    let mut out = format!("{}  {}\n{}", sheet.players, sheet.result, sheet.facts);
    out.truncate(out.trim_end().len());
    out.push_str("\n\n");
    let (look, mut depth) = (Appearance { locale, has_colour: false }, 0);
    let mut unprinted = 0;
    for run in sheet.flow.split_inclusive(|item| item.0 == ViewItemKind::Diagram) {
        let (mut lines, mut diagram) = (Lines::new(&mut out, WIDTH), None);
        for ViewItem(part, text, _) in run {
            if unprinted > 0 || *part == ViewItemKind::Quoted {
                unprinted += i32::from(*part == ViewItemKind::Quoted)
                    - i32::from(*part == ViewItemKind::Close);
                continue;
            }
            let labelled = |severity| format!("[{}: {text}]", look.label(severity));
            match part {
                ViewItemKind::Move | ViewItemKind::Unplayed => {
                    lines.word().push_str(&text.replace('\u{a0}', " "))
                }
                ViewItemKind::Comment
                    if depth == 0 && text.contains(|c: char| c == ' ' || c.is_numeric()) =>
                {
                    lines.end_line();
                    let mut note = String::new();
                    let mut narrow = Lines::new(&mut note, WIDTH - INSET.len());
                    fill(&mut narrow, text);
                    narrow.end_line();
                    for line in note.lines() {
                        lines.word().extend([INSET, line]);
                        lines.end_line();
                    }
                }
                ViewItemKind::Comment => fill(&mut lines, text),
                ViewItemKind::Open | ViewItemKind::Quoted => {
                    lines.open('(');
                    depth += 1;
                }
                ViewItemKind::Close => {
                    lines.close(')');
                    depth -= 1;
                }
                ViewItemKind::Diagram => diagram = Some(text),
                ViewItemKind::Error => fill(&mut lines, &labelled(Severity::Error)),
                ViewItemKind::Warning => fill(&mut lines, &labelled(Severity::Warning)),
                ViewItemKind::Note => fill(&mut lines, &labelled(Severity::Note)),
            }
        }
        lines.end_line();
        if !out.ends_with("\n\n") {
            out.push('\n');
        }
        if let Some(diagram) = diagram {
            diagram.lines().for_each(|line| out.extend(["    ", line, "\n"]));
            out.push('\n');
        }
    }
    out
}

fn fill(lines: &mut Lines<'_>, prose: &str) {
    prose.split(' ').for_each(|word| lines.word().push_str(word));
}
