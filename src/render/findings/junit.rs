//! JUnit XML: a suite for each input, a case for each game with findings, and one for the rest.

use std::io;
use std::sync::Arc;

use quick_junit::{NonSuccessKind, TestCase, TestCaseStatus, TestSuite};

use super::{Appearance, short};
use crate::input::InputError;
use crate::model::message::{Count, Noun};
use crate::model::{Locale, Severity, Words};
use crate::output::printable;
use crate::run::{Origin, Part, Report};

pub struct Suites {
    report: quick_junit::Report,
    fails_from: Severity,
    look: Appearance,
    /// The current input, its suite, and how many of its games have no finding.
    open: Option<(Arc<Origin>, TestSuite, u64)>,
}

impl Suites {
    pub fn new(fails_from: Severity, locale: Locale) -> Self {
        let look = Appearance { locale, has_colour: false };
        Self { report: quick_junit::Report::new("scoresheet"), fails_from, look, open: None }
    }

    pub fn add<O>(&mut self, part: &Part<O>) {
        if self.open.as_ref().is_some_and(|(origin, ..)| !Arc::ptr_eq(origin, &part.origin)) {
            self.close();
        }
        let file = &*printable(&part.origin.name);
        let (_, suite, clean) =
            self.open.get_or_insert_with(|| (part.origin.clone(), TestSuite::new(file), 0));
        *clean += part.games;
        for reports in part.reports.chunk_by(|one, next| one.offset == next.offset) {
            *clean = clean.saturating_sub(self.look.game_name(&reports[0]).is_some().into());
            suite.add_test_case(case(file, reports, self.fails_from, self.look));
        }
    }

    fn close(&mut self) {
        let Some((_, mut suite, clean)) = self.open.take() else { return };
        if clean > 0 {
            let mut case = TestCase::new("games without findings", TestCaseStatus::success());
            case.set_classname(suite.name.clone())
                .set_system_out(Count(clean, Noun::Game).say(self.look.locale));
            suite.add_test_case(case);
        }
        self.report.add_test_suite(suite);
    }

    pub fn finish(mut self, failures: &[InputError]) -> io::Result<String> {
        self.close();
        for failure in failures {
            let mut status = TestCaseStatus::non_success(NonSuccessKind::Error);
            status.set_message(&*printable(&failure.cause.to_string()));
            let mut suite = TestSuite::new(&*printable(&failure.name));
            suite.add_test_case(TestCase::new("the input can be read", status));
            self.report.add_test_suite(suite);
        }
        // Jenkins's schema has no such attribute on the root, which is where it first occurs.
        Ok(self.report.to_string().map_err(io::Error::other)?.replacen(" skipped=\"0\"", "", 1))
    }
}

fn case(file: &str, reports: &[Report], fails_from: Severity, look: Appearance) -> TestCase {
    let details: String = reports.iter().map(|report| short::render(file, report, look)).collect();
    let worst =
        reports.iter().min_by_key(|report| report.finding.code.severity()).unwrap_or(&reports[0]);
    // CI follows a case from run to run by its name, so that stays English.
    let name = Appearance::default()
        .game_name(worst)
        .unwrap_or_else(|| format!("text at line {}", worst.line.unwrap_or(1)));
    let mut case = TestCase::new(&*printable(&name), TestCaseStatus::success());
    if worst.finding.code.severity() <= fails_from {
        case.status = TestCaseStatus::non_success(NonSuccessKind::Failure);
        case.status
            .set_type(worst.finding.code.name())
            .set_message(&*printable(&worst.finding.problem.say(look.locale)))
            .set_description(details);
    } else {
        case.set_system_out(details);
    }
    case.set_classname(file);
    case
}
