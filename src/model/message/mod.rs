//! All that is said to people, as data. Each row gives its words in every language, and a row
//! that lacks one, or leaves a value out, does not compile.

mod causes;
mod decoding;
mod findings;
pub mod glossary;
mod labels;
mod reasons;
mod remarks;
mod terms;
mod words;

pub use causes::{BadCondition, BadInput, BadOutput, EngineFault, Misuse, OverLimit};
pub use decoding::{DecodeFault, StatedFault};
pub use findings::{Code, Problem, Severity};
pub use glossary::Term;
pub use labels::Label;
pub use reasons::{AbnormalEnd, Departure, FenFault, Hint, Misreading, Reason, Slip, TagFlaw};
pub use remarks::Remark;
pub use terms::{Choices, Count, Man, Noun, PieceOn};
pub use words::{Locale, Words};

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_message_has_both_languages() {
        let is_cyrillic = |c| matches!(c, 'а'..='я');
        let all = [
            BadCondition::TEMPLATES,
            BadInput::TEMPLATES,
            BadOutput::TEMPLATES,
            Misuse::TEMPLATES,
            OverLimit::TEMPLATES,
            Problem::TEMPLATES,
            Departure::TEMPLATES,
            FenFault::TEMPLATES,
            Hint::TEMPLATES,
            Label::TEMPLATES,
            AbnormalEnd::TEMPLATES,
            Misreading::TEMPLATES,
            Reason::TEMPLATES,
            Remark::TEMPLATES,
            EngineFault::TEMPLATES,
            DecodeFault::TEMPLATES,
            Slip::TEMPLATES,
            TagFlaw::TEMPLATES,
        ];
        for (english, russian) in all.concat() {
            let has_words =
                english.split(['{', '}']).step_by(2).any(|text| text.contains(char::is_alphabetic));
            assert!(!english.is_empty() && !english.contains(is_cyrillic), "{english}");
            assert_eq!(russian.contains(is_cyrillic), has_words, "{english} / {russian}");
        }
    }

    #[test]
    fn no_failure_names_a_flag() {
        let all = [
            BadCondition::TEMPLATES,
            BadInput::TEMPLATES,
            BadOutput::TEMPLATES,
            Misuse::TEMPLATES,
            OverLimit::TEMPLATES,
        ];
        // Between backticks stands another program's command line.
        let names_flag = |text: &str| text.split('`').step_by(2).any(|own| own.contains("--"));
        assert_eq!(
            all.concat()
                .iter()
                .find(|(english, russian)| names_flag(english) || names_flag(russian)),
            None
        );
    }

    #[test]
    fn nouns_agree_with_their_numbers() {
        let games = |number, locale| Count(number, Noun::Game).say(locale);
        assert_eq!(
            [1, 1_002_003].map(|n| games(n, Locale::English)),
            ["1 game", "1,002,003 games"]
        );
        assert_eq!(
            [1, 3, 5, 11, 1022].map(|n| games(n, Locale::Russian)),
            ["1 партия", "3 партии", "5 партий", "11 партий", "1\u{a0}022 партии"]
        );
    }
}
