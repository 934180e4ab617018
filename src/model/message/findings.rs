//! Every finding: its code, its severity, when it is looked for, and each thing it can say.

use shakmaty::Color;

use super::causes::EngineFault;
use super::decoding::StatedFault;
use super::glossary::Term;
use super::reasons::{AbnormalEnd, Departure, FenFault, Misreading, Reason, Slip, TagFlaw};
use super::terms::Choices;
use super::words::{Locale, Words, phrases};
use crate::model::language::Language;
use crate::model::named::named_enum;
use crate::model::outcome::{Ending, Outcome};

named_enum! {
    /// How much a finding matters. Only errors make a game invalid.
    ///
    /// ```
    /// use scoresheet::{Code, Severity};
    ///
    /// assert_eq!(Code::IllegalMove.severity(), Severity::Error);
    /// ```
    pub enum Severity {
        Error = "error",
        Warning = "warning",
        Note = "note",
    }
}

#[derive(Clone, Copy)]
enum When {
    Always,
    Strict,
    Enabled,
}

macro_rules! findings {
    ($($code:ident = $name:literal, $severity:ident, $when:ident {
        $($problem:ident $({ $($field:ident: $kind:ty),+ })? = $english:literal, $russian:literal;)+
    })+) => {
        named_enum! {
            /// The kind of a finding. `scoresheet explain CODE` describes each.
            ///
            /// ```
            /// use scoresheet::Code;
            ///
            /// assert_eq!("illegal-move".parse(), Ok(Code::IllegalMove));
            /// ```
            pub enum Code {
                $($code = $name,)+
            }
        }

        impl Code {
            const fn row(self) -> (Severity, When) {
                match self {
                    $(Self::$code => (Severity::$severity, When::$when),)+
                }
            }
        }

        phrases! {
            /// What is wrong.
            pub enum Problem {
                $($($problem $({ $($field: $kind),+ })? = $english, $russian;)+)+
            }
        }

        impl Problem {
            pub const fn code(&self) -> Code {
                match self {
                    $($(Self::$problem { .. })|+ => Code::$code,)+
                }
            }
        }
    };
}

// New codes go last, since programs may rely on their order.
findings! {
    Syntax = "syntax", Error, Always {
        NoGame = "no game starts here: this does not look like PGN or PDN",
            "здесь не начинается партия: это не похоже на PGN или PDN";
        MergeConflict = "this line marks a merge conflict that was never resolved",
            "эта строка отмечает неразрешённый конфликт слияния";
        UnclosedComment = "this comment is never closed", "этот комментарий не закрыт";
        UnclosedVariation = "this variation is never closed", "этот вариант не закрыт";
        LostBrace = "this comment has lost its `}}`: it runs over moves into the next comment",
            "у комментария потеряна `}}`: он захватывает ходы до следующего комментария";
        UnopenedComment = "this `}}` closes no comment", "эта `}}` не закрывает комментарий";
        UnopenedVariation = "this `)` closes no variation", "эта `)` не закрывает вариант";
        CutOffInTag = "the game is cut off inside a tag", "партия обрывается внутри тега";
        MovesAfterResult = "moves follow the game's result, and are not replayed",
            "после результата идут ходы; они не разыгрываются";
        MissingMove = "a move is missing here, so the moves after it cannot be replayed",
            "здесь пропущен ход, поэтому следующие ходы не разыграть";
        NoChessMove { written: String } = "cannot read {written} as a chess move",
            "{written} не читается как шахматный ход";
        NoDraughtsMove { written: String } = "cannot read {written} as a draughts move",
            "{written} не читается как шашечный ход";
        ForeignLatinLetter { written: String, language: Language, letter: &'static str } =
            "cannot read {written}: this game is in {language}, where Latin {letter} is no piece",
            "{written} не читается: партия в {language} нотации, где латинская {letter} не фигура";
        ForeignCyrillicLetter { written: String, language: Language, letter: &'static str } =
            "cannot read {written}: this game is in {language}, where Cyrillic {letter} is no piece",
            "{written} не читается: партия в {language} нотации, где русская {letter} не фигура";
        SetUpInChess = "a set-up command belongs to draughts; chess uses the FEN tag",
            "команда расстановки бывает только в шашках; в шахматах для этого есть тег FEN";
    }
    IllegalMove = "illegal-move", Error, Always {
        Illegal { written: String, reason: Reason } = "{written} is illegal: {reason}",
            "ход {written} невозможен: {reason}";
    }
    AmbiguousMove = "ambiguous-move", Error, Always {
        Ambiguous { written: String, moves: Choices } =
            "{written} is ambiguous: it could be {moves}",
            "ход {written} неоднозначен: это может быть {moves}";
    }
    BadFen = "bad-fen", Error, Always {
        BadFen { fault: FenFault } = "bad FEN: {fault}", "неверный FEN: {fault}";
        BadSetUp { fault: FenFault } = "bad set-up: {fault}", "неверная расстановка: {fault}";
    }
    UnknownVariant = "unknown-variant", Error, Always {
        UnknownVariant { tag: String } = "{tag} names no variant that scoresheet knows",
            "неизвестная разновидность игры: {tag}";
    }
    Limit = "limit", Error, Always {
        TooLong { mebibytes: usize } = "this game is longer than {mebibytes} MiB, and is not read",
            "партия длиннее {mebibytes} МиБ и не читается";
        TooDeep { depth: usize } = "variations are nested more than {depth} deep",
            "вложенность вариантов больше {depth}";
        TooManyLines { plies: usize } = "the lines of this game would have over {plies} plies in all",
            "во всех вариантах этой партии вышло бы больше {plies} полуходов";
        TooManyRoutes = "this position has too many capture routes to search",
            "в этой позиции слишком много путей взятия для перебора";
    }
    ResultMismatch = "result-mismatch", Error, Always {
        ResultAgainstBoard { ending: Ending, ruling: Outcome, result: Outcome } =
            "the game ended in {ending}, which is {ruling}, but the result is {result}",
            "на доске {ending}, то есть {ruling}, но в записи {result}";
    }
    ResultConflict = "result-conflict", Error, Always {
        TwoResults { tag: String, terminator: String } =
            "the Result tag says {tag}, but the game ends with {terminator}",
            "в теге Result стоит {tag}, а в конце партии {terminator}";
    }
    WrongTimeout = "wrong-timeout", Error, Always {
        TimeoutWithoutMaterial { winner: Color } =
            "{winner} wins on time but has no mating material, so the game is a draw",
            "{winner} выиграли по времени, но им нечем ставить мат, поэтому это ничья";
    }
    Unwritable = "unwritable", Error, Always {
        Unencodable { encoding: String, character: char, number: String } =
            "{encoding} has no {character} (U+{number}), so this is left out",
            "в кодировке {encoding} нет знака {character} (U+{number}), поэтому запись пропущена";
        Misconverted = "in the converted game, scoresheet reads another game",
            "после преобразования scoresheet читает другую партию";
        ConvertedUnportably { misreading: Misreading } =
            "in the converted game, pgn-reader {misreading}",
            "после преобразования pgn-reader {misreading}";
        Misrepaired = "this game is left as it is: the repaired game would not read back the same",
            "партия оставлена как есть: после исправления она читалась бы иначе";
        RepairedUnportably { misreading: Misreading } =
            "this game is left as it is: after the repair, pgn-reader {misreading}",
            "партия оставлена как есть: после исправления pgn-reader {misreading}";
        UnencodableRepair { encoding: &'static str, character: char } =
            "this game is left as it is: {encoding} has no {character}",
            "партия оставлена как есть: в кодировке {encoding} нет знака {character}";
    }
    UnwinnableTimeout = "unwinnable-timeout", Warning, Always {
        TimeoutWithoutMate { winner: Color } =
            "{winner} wins on time but has no legal sequence of moves that mates, so the game is a draw",
            "{winner} выиграли по времени, но не поставят мат никакими ходами, поэтому это ничья";
    }
    PlayedOn = "played-on", Warning, Always {
        PlayedOn { ending: Ending } = "play goes on, although the game was already drawn by {ending}",
            "игра продолжается, хотя уже была ничья: {ending}";
        WonAfterDraw { ending: Ending, result: Outcome } =
            "the game was drawn by {ending}, but the result is {result}",
            "была ничья ({ending}), но в записи {result}";
    }
    CheckMark = "check-mark", Warning, Always {
        UnmarkedMate { written: String } = "{written} gives mate but is not marked",
            "{written} ставит мат, но знака мата нет";
        UnmarkedCheck { written: String } = "{written} gives check but is not marked",
            "{written} объявляет шах, но знака шаха нет";
        MateMarkedAsCheck { written: String } = "{written} gives mate but is marked as a check",
            "{written} ставит мат, но отмечен как шах";
        FalseCheck { written: String } = "{written} is marked as a check but gives none",
            "{written} отмечен как шах, но шаха нет";
        FalseMate { written: String } = "{written} is marked as mate but is not mate",
            "{written} отмечен как мат, но мата нет";
        FalseStalemate { written: String } = "{written} is marked as stalemate but is not stalemate",
            "{written} отмечен как пат, но пата нет";
    }
    CaptureMark = "capture-mark", Warning, Always {
        UnmarkedCapture { written: String } = "{written} captures but is not marked as a capture",
            "{written} — взятие, но знака взятия нет";
        FalseCapture { written: String } = "{written} is marked as a capture but takes nothing",
            "{written} записан как взятие, но ничего не бьёт";
    }
    MoveNumber = "move-number", Warning, Always {
        Misnumbered { due: String, written: String } = "move {due} is numbered {written}",
            "вместо номера хода {due} стоит {written}";
    }
    Clock = "clock", Warning, Always {
        ClockRose { side: Color, shown: String, most: String } =
            "{side}'s clock shows {shown}, but could show at most {most}",
            "на часах {side:#} {shown}, а могло быть не больше {most}";
        FlagFell { side: Color } = "{side}'s flag had fallen before this move",
            "флажок {side:#} упал ещё до этого хода";
        NoTime { written: String } = "cannot read \"{written}\" as a time",
            "время \"{written}\" не читается";
    }
    NullMove = "null-move", Warning, Always {
        NullMove = "a null move in the main line", "пропуск хода в основном варианте";
        UnrecordedMove = "a dash stands for a move that was not recorded",
            "прочерк стоит вместо незаписанного хода";
    }
    MissingResult = "missing-result", Warning, Always {
        NoTerminator = "the game does not end with a result or *",
            "в конце партии нет ни результата, ни *";
        GluedResult = "the result is glued to the last move, where other programs miss it",
            "результат слит с последним ходом, и другие программы его не заметят";
        OpenTerminator = "the game ends with *, although the Result tag has a result",
            "партия кончается знаком *, хотя в теге Result есть результат";
        OpenResultTag = "the Result tag is *, although the game ends with a result",
            "в теге Result стоит *, хотя в конце партии есть результат";
        UnrecordedResult { ending: Ending, ruling: Outcome } =
            "the game ended in {ending}, which is {ruling}, but no result is recorded",
            "на доске {ending}, то есть {ruling}, но результат не записан";
    }
    BadTag = "bad-tag", Warning, Always {
        FlawedTag { name: String, flaw: TagFlaw } = "the {name} tag {flaw}", "в теге {name} {flaw}";
        RepeatedTag { name: String, first: String } =
            "the {name} tag is given twice; the first value, \"{first}\", is used",
            "тег {name} задан дважды; взято первое значение, \"{first}\"";
        NoResultInTag { value: String } = "the Result tag holds no result: \"{value}\"",
            "в теге Result нет результата: \"{value}\"";
        SetUpWithoutFen = "the SetUp tag promises a FEN tag, but there is none",
            "тег SetUp обещает тег FEN, но его нет";
        ImpossibleCastling = "the FEN claims castling rights that cannot exist; they are dropped",
            "в FEN указаны невозможные права на рокировку; они отброшены";
        ImpossibleEnPassant = "the FEN names an en passant square that cannot exist; it is dropped",
            "в FEN указано невозможное поле взятия на проходе; оно отброшено";
        NoChess960Start { side: Color, fault: FenFault } =
            "{side}'s back rank is no Chess960 start: {fault}",
            "расстановка {side:#} невозможна в шахматах Фишера: {fault}";
    }
    StrayText = "stray-text", Warning, Always {
        TextInGame { text: String } = "text outside a comment: \"{text}\"",
            "текст вне комментария: \"{text}\"";
        TextBetweenGames { text: String } = "text between games: \"{text}\"",
            "текст между партиями: \"{text}\"";
        LoneResult = "this result has neither tags nor moves", "у результата нет ни тегов, ни ходов";
    }
    Guessed = "guessed", Note, Always {
        GuessedEncoding { encoding: &'static str } =
            "text that is not valid UTF-8 is read as {encoding}",
            "текст не в UTF-8 прочитан как {encoding}";
        GuessedDraughts { variant: Term } =
            "games without a GameType tag are read as {variant} draughts",
            "партии без тега GameType прочитаны как {variant}";
        GuessedByFen { variant: Term } = "games whose FEN shows it are read as {variant}",
            "партии прочитаны как {variant}, если на это указывает FEN";
        GuessedCrazyhouse = "games with drops are read as crazyhouse",
            "партии с выставлением фигур прочитаны как crazyhouse";
        GuessedLanguage { language: Language } =
            "piece letters are read as {language}, in which the moves replay best",
            "фигуры прочитаны в {language} нотации: в ней ходы сходятся лучше всего";
    }
    NotStandard = "not-standard", Warning, Strict {
        NotPgn { departure: Departure } = "not PGN export format: {departure}",
            "отступление от экспортного формата PGN: {departure}";
        NotPdn { departure: Departure } = "not PDN 3.0: {departure}",
            "отступление от PDN 3.0: {departure}";
    }
    NotPortable = "not-portable", Warning, Strict {
        NotPortable { misreading: Misreading } = "pgn-reader {misreading}",
            "библиотека pgn-reader {misreading}";
    }
    DeadPosition = "dead-position", Warning, Enabled {
        WinWithoutMaterial { winner: Color } = "{winner} wins but has no mating material",
            "{winner} выиграли, но им нечем ставить мат";
        WinWithoutMate { winner: Color } =
            "{winner} wins but has no legal sequence of moves that mates",
            "{winner} выиграли, но не поставят мат никакими ходами";
    }
    ColourOrder = "colour-order", Warning, Enabled {
        SameColours { white: String, black: String } =
            "{white} has White against {black} for the second game in a row",
            "вторая партия подряд с теми же цветами: {white} – {black}";
    }
    UncertainReading = "uncertain-reading", Warning, Always {
        FragileLayout = "this game is left as it is: in another layout it would read differently or lose text",
            "партия оставлена как есть: в другом виде она читалась бы иначе или потеряла бы текст";
        LegalInTwoLanguages { chosen: Language, rival: Language } =
            "piece letters are read as {chosen}, but are legal in {rival} too",
            "фигуры прочитаны в {chosen} нотации, но ходы возможны и в {rival}";
        MaybeOtherLanguage { chosen: Language, rival: Language } =
            "piece letters are read as {chosen}, but may be {rival} with a slip",
            "фигуры прочитаны в {chosen} нотации, но это может быть запись в {rival} с опиской";
        GlyphOrLetter { written: String } =
            "{written} is read as a glyph and a pawn move, but may be one move",
            "{written} прочитано как знак оценки и ход пешкой, но может быть одним ходом";
        GameInComment = "this comment holds another game; if a `}}` is lost, so is that game",
            "в комментарии другая партия; если потеряна `}}`, то потеряна и она";
        MovesInLineComment { sign: String } =
            "`{sign}` makes a comment of the rest of the line, which holds the game's next moves",
            "`{sign}` делает остаток строки комментарием, а в нём следующие ходы партии";
        LeftoverMoves =
            "these moves have no tags and no numbers, unlike the game before them, and may be left over from it",
            "у этих ходов нет ни тегов, ни номеров; возможно, это остаток предыдущей партии";
    }
    TerminationMismatch = "termination-mismatch", Warning, Always {
        EndingNotOnBoard { words: String, ending: Ending } =
            "the record says \"{words}\", but the moves do not end in {ending}",
            "в записи сказано \"{words}\", но на доске не {ending}";
        WordsAgainstResult { words: String, result: Outcome } =
            "the record says \"{words}\", but the result is {result}",
            "в записи сказано \"{words}\", но результат — {result}";
    }
    TagValue = "tag-value", Warning, Strict {
        NoDate { name: String, value: String } = "the {name} tag, \"{value}\", is no date that exists",
            "в теге {name} несуществующая дата: \"{value}\"";
        NoRating { name: String, value: String } = "the {name} tag, \"{value}\", is no rating",
            "значение тега {name} не похоже на рейтинг: \"{value}\"";
        NoEco { value: String } = "the ECO tag, \"{value}\", is no ECO code",
            "значение тега ECO не похоже на код дебюта: \"{value}\"";
        WrongPlyCount { value: String, plies: usize } =
            "the PlyCount tag, \"{value}\", differs from the count of plies, which is {plies}",
            "в теге PlyCount стоит \"{value}\", а полуходов в партии {plies}";
        OnePlayer { value: String } = "the Black tag, \"{value}\", names White's player too",
            "за белых и за чёрных указан один игрок: \"{value}\"";
    }
    Misprint = "misprint", Warning, Always {
        Mended { slip: Slip } = "mended: {slip}", "исправлено: {slip}";
    }
    StrayMoves = "stray-moves", Warning, Always {
        StrayPosition = "this list of pieces gives no legal position, or not as many pieces as it says",
            "этот список фигур не даёт возможной позиции или расходится с указанным числом фигур";
        StrayMoves { plies: u64 } = "a run of {plies} plies fits no game, and is not written",
            "эти ходы (полуходов: {plies}) не складываются в партию и не записаны";
        MayGoOn { written: String } = "the game may go on with {written}, which was taken for a note",
            "партия, возможно, продолжается ходом {written}, который принят за примечание";
    }
    DuplicateGame = "duplicate-game", Warning, Enabled {
        Duplicate { game: u64, file: String } = "this is a copy of game {game} in {file}",
            "это повтор партии {game} из {file}";
        ShorterCopy { game: u64, file: String } = "this is a shortened copy of game {game} in {file}",
            "это неполный повтор партии {game} из {file}";
    }
    DateForm = "date-form", Warning, Enabled {
        OddDate { value: String, standard: String } = "the date \"{value}\" should be written {standard}",
            "дату \"{value}\" следует писать как {standard}";
    }
    AbnormalEnd = "abnormal-end", Warning, Enabled {
        AbnormalEnd { player: String, side: Color, abnormal_end: AbnormalEnd } = "{player}, playing {side}, {abnormal_end}",
            "{player}, игра за {side:#}: {abnormal_end}";
    }
    Undecodable = "undecodable", Error, Always {
        Undecodable { fault: StatedFault } = "this game could not be decoded whole ({fault})",
            "партию не удалось раскодировать целиком ({fault})";
    }
    EngineFailure = "engine-failure", Error, Always {
        EngineFailure { fault: Box<EngineFault> } = "this game is not analysed: the engine {fault}",
            "партия не проанализирована: движок {fault}";
    }
}

impl Code {
    /// The severity of every finding with this code.
    ///
    /// ```
    /// use scoresheet::{Code, Severity};
    ///
    /// assert_eq!(Code::CheckMark.severity(), Severity::Warning);
    /// ```
    pub const fn severity(self) -> Severity {
        self.row().0
    }

    pub(crate) const fn is_error(self) -> bool {
        matches!(self.severity(), Severity::Error)
    }

    /// Whether it is looked for only on request.
    ///
    /// ```
    /// assert!(scoresheet::Code::DeadPosition.is_opt_in());
    /// ```
    pub const fn is_opt_in(self) -> bool {
        !matches!(self.row().1, When::Always)
    }

    /// Whether `validate --strict` adds it.
    ///
    /// ```
    /// assert!(scoresheet::Code::NotStandard.is_strict());
    /// ```
    pub const fn is_strict(self) -> bool {
        matches!(self.row().1, When::Strict)
    }

    /// Marks and numbers that disagree with the moves. They may be the trace of a wrong move.
    pub(crate) const EVIDENCE: [Self; 3] = [Self::CheckMark, Self::CaptureMark, Self::MoveNumber];

    pub(crate) fn is_evidence(self) -> bool {
        Self::EVIDENCE.contains(&self)
    }

    /// Whether it says that the text could have been read otherwise.
    pub(crate) const fn is_doubt(self) -> bool {
        matches!(self, Self::Guessed | Self::UncertainReading)
    }
}
