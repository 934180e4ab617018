//! The parts that the formats of findings share.

use anstyle::{AnsiColor, Style};

use crate::model::message::Remark;
use crate::model::{Locale, Severity, Words};
use crate::run::Report;

#[derive(Debug, Clone, Copy, Default)]
pub struct Appearance {
    pub locale: Locale,
    pub has_colour: bool,
}

impl Appearance {
    pub fn style(self, severity: Severity) -> Style {
        match severity {
            _ if !self.has_colour => Style::new(),
            Severity::Error => AnsiColor::BrightRed.on_default().bold(),
            Severity::Warning => AnsiColor::Yellow.on_default().bold(),
            Severity::Note => AnsiColor::BrightGreen.on_default().bold(),
        }
    }

    pub fn label(self, severity: Severity) -> String {
        let label = match severity {
            Severity::Error => Remark::Error,
            Severity::Warning => Remark::Warning,
            Severity::Note => Remark::Note,
        };
        label.say(self.locale)
    }

    /// `game 3, Tal – Botvinnik`.
    pub(super) fn game_name(self, report: &Report) -> Option<String> {
        let game = match (report.game, report.line) {
            (Some(number), _) => Remark::Game { number },
            (None, None) => Remark::GameAtByte { offset: report.offset },
            (None, Some(_)) => return None,
        };
        let game = game.say(self.locale);
        Some(report.players.as_ref().map(|players| format!("{game}, {players}")).unwrap_or(game))
    }

    /// The message with its hints and its game.
    pub(super) fn one_line(self, report: &Report) -> String {
        let message = report.finding.in_full(self.locale);
        self.game_name(report).map(|game| format!("{message} ({game})")).unwrap_or(message)
    }
}

/// `file:line:column`, or what is known of it.
pub(super) fn place(file: &str, report: &Report) -> String {
    place_at(file, report.line, report.column)
}

pub(super) fn place_at(file: &str, line: Option<u64>, column: u64) -> String {
    line.map_or_else(|| file.to_owned(), |line| format!("{file}:{line}:{column}"))
}
