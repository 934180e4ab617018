//! The parts of findings: why something is wrong, and what might help.

use shakmaty::fen::ParseFenError;
use shakmaty::{CastlingSide, Color, Square};

use super::glossary::Term;
use super::terms::{Choices, Man, PieceOn};
use super::words::{Locale, Words, phrases};
use crate::model::language::Language;
use crate::model::outcome::Ending;
use crate::model::written::SquareName;

phrases! {
    /// Why a move is illegal.
    pub enum Reason {
        GameOver { ending: Ending } = "the game has already ended in {ending}",
            "партия уже окончена ({ending})";
        OutOfTurn { reason: Box<Reason>, side: Color } = "{reason}, and it is {side}'s move",
            "{reason}, а сейчас ход {side:#}";
        NoPieceOn { side: Color, square: SquareName } = "{side} has no piece on {square}",
            "у {side:#} ничего нет на {square}";
        OutOfReach { piece: PieceOn, to: SquareName } = "{piece} cannot reach {to}",
            "{piece} не может пойти на {to}";

        NoneFits { side: Color, man: Man } = "no {man} of {side}'s has such a move",
            "у {side:#} нет такого хода для {man:#}";
        MustCapture = "a capture is compulsory", "взятие обязательно";
        PassInCheck { side: Color } = "{side} cannot pass while in check",
            "{side} не могут пропустить ход под шахом";
        NoDrops = "only crazyhouse has drops", "выставлять фигуры можно только в crazyhouse";
        CannotDrop { side: Color, man: Man, to: Square } = "{side} cannot drop a {man} on {to}",
            "{side} не могут выставить на {to} эту фигуру ({man})";
        NoPawnCapture { from: char, to: char } =
            "no pawn on the {from}-file can capture on the {to}-file",
            "ни одна пешка вертикали {from} не может бить на вертикаль {to}";
        NoCastlingRight { side: Color, wing: CastlingSide } =
            "{side} has lost the right to castle {wing}", "{side} потеряли право {wing:#}";
        InTheWay { piece: PieceOn } = "{piece} is in the way", "мешает {piece}";
        CastlingInCheck = "the king is in check", "король под шахом";
        CrossesAttack { square: Square } = "the king would cross {square}, which is attacked",
            "король прошёл бы через битое поле {square}";
        LandsOnAttack { square: Square } = "the king would land on {square}, which is attacked",
            "король встал бы на битое поле {square}";
        NoSuchMan { side: Color, man: Man } = "{side} has no {man}", "у {side:#} нет {man:#}";
        NoManOn { side: Color, man: Man, square: SquareName } = "{side} has no {man} on {square}",
            "у {side:#} нет {man:#} на {square}";
        NoManOnRank { side: Color, man: Man, rank: u8 } = "{side} has no {man} on rank {rank}",
            "у {side:#} нет {man:#} на {rank}-й горизонтали";
        OwnMan { side: Color, man: Man, to: Square } = "{side}'s own {man} stands on {to}",
            "на {to} стоит {man} самих {side:#}";
        Blocked { piece: PieceOn, blocker: PieceOn } = "{piece} is blocked by {blocker}",
            "на пути {piece:#} стоит {blocker}";
        NoneInReach { side: Color, man: Man, to: Square } = "no {man} of {side}'s can reach {to}",
            "у {side:#} нет {man:#} с ходом на {to}";
        LateEnPassant { square: Square } =
            "the pawn on {square} can be taken en passant only right after its double step",
            "взятие на проходе пешки {square} возможно только сразу после её хода на два поля";
        NothingToCapture { to: Square } = "there is nothing to capture on {to}", "на {to} нечего бить";
        Attacked { to: Square, attacker: PieceOn } = "{to} is attacked by {attacker}",
            "поле {to} под ударом {attacker:#}";
        InCheck { checker: PieceOn } = "the king is in check from {checker}",
            "король под шахом от {checker:#}";
        Pinned { piece: PieceOn, pinner: PieceOn } = "{piece} is pinned by {pinner}",
            "связка, {piece} закрывает короля от {pinner:#}";
        UnnamedPromotion = "a promotion must name its piece", "не указана фигура превращения";
        WrongPromotion = "a pawn cannot become that piece", "пешка не превращается в эту фигуру";
        EarlyPromotion = "only a pawn that reaches the last rank is promoted",
            "превращается только пешка, дошедшая до последней горизонтали";
        VariantForbids = "this variant's rules forbid it", "его запрещают правила этой игры";

        NoSquare { variant: Term, square: SquareName } =
            "{variant} draughts has no square {square}", "{variant}: на доске нет поля {square}";
        MustTake { captures: Choices } = "a capture is compulsory: {captures}",
            "бить обязательно: {captures}";
        TakesMore { captures: Choices } = "{captures} takes more", "{captures} бьёт больше шашек";
        MostFirst { captures: Choices } = "{captures} comes first, since it takes more",
            "нужно бить {captures}: так взятие больше";
        KingFirst { captures: Choices } = "{captures} comes first, since a king that can capture must",
            "нужно бить {captures}: если может бить дамка, бьёт она";
        MostKingsFirst { captures: Choices } = "{captures} comes first, since it takes more kings",
            "нужно бить {captures}: так берётся больше дамок";
        ItalianOrder { captures: Choices } =
            "{captures} comes first, since of equal captures one must take with a king, then the most kings, then a king soonest",
            "нужно бить {captures}: из равных взятий выбирают взятие дамкой, затем где больше дамок, затем где дамка взята раньше";
        FrisianOrder { captures: Choices } =
            "{captures} comes first, since one must take the highest value, and with a king if values are equal",
            "нужно бить {captures}: берут наибольшую ценность, а при равной бьют дамкой";
        MustGoOn { ends: Choices } = "the capture must go on to {ends}",
            "взятие нужно продолжить до {ends}";
        WrongRoute { to: SquareName, captures: Choices } =
            "no capture by that route ends on {to}; the capture to make is {captures}",
            "взятие этим путём не кончается на {to}; нужно бить {captures}";
        Occupied { to: SquareName } = "{to} is occupied", "поле {to} занято";
        NoneFromFile { file: SquareName, to: SquareName } = "no piece on {file} can reach {to}",
            "ни одна шашка с {file} не может пойти на {to}";
        ManTakesKing = "a man may not take a king", "простая шашка не бьёт дамку";
        NoVictim { piece: PieceOn } = "{piece} has nothing that it may capture",
            "{piece} ничего не может бить";
        Backward { piece: PieceOn } = "{piece} cannot move backward", "{piece} не ходит назад";
        KingMustRest { piece: PieceOn, side: Color } =
            "{piece} has made three quiet moves in a row, and {side} still has men",
            "{piece} сделала три тихих хода подряд, а у {side:#} ещё есть простые шашки";
    }
}

phrases! {
    /// What may help with a finding.
    pub enum Hint {
        MoreOfThisKind { count: u32 } = "this game has {count} more findings of this kind",
            "таких замечаний в партии ещё {count}";
        SetEncoding = "--encoding sets another", "другую кодировку задаёт --encoding";
        SetLanguage = "--language sets another", "другую нотацию задаёт --language";
        SetVariant = "--variant sets another", "другие правила задаёт --variant";
        SetKnownVariant = "--variant reads the game as a known one",
            "с --variant партия читается по известным правилам";
        SettleLanguage = "a Notation tag or --language settles it",
            "сомнение снимет тег Notation или --language";
        Capitals { written: String } = "piece letters are capitals: {written}",
            "фигуры пишутся с заглавной буквы: {written}";
        TryExtract = "`scoresheet extract` gets games out of books and web pages",
            "партии из книг и веб-страниц извлекает `scoresheet extract`";
        WrittenUpToHere = "the game is written up to here", "партия записана до этого места";
        NotWritten = "the game is not written", "партия не записана";
        CouldPlay { piece: PieceOn, moves: Choices } = "{piece} could play {moves}",
            "{piece} может сыграть {moves}";
        CannotMove { piece: PieceOn } = "{piece} cannot move", "у {piece:#} нет ходов";
        AllCouldPlay { side: Color, man: Man, moves: Choices } = "{side}'s {man}s could play {moves}",
            "возможные ходы {man:#} у {side:#}: {moves}";
        NoneCanMove { side: Color, man: Man } = "{side}'s {man}s cannot move",
            "у {side:#} нет ходов для {man:#}";
        SideCouldPlay { side: Color, moves: Choices } = "{side} could play {moves}",
            "{side} могут сыграть {moves}";
        LegalInLanguage { language: Language, code: &'static str } =
            "the game would be legal in {language} notation (--language {code})",
            "партия была бы верна в {language} нотации (--language {code})";
        LegalAtOdds { side: Color, man: Man, square: Square } =
            "the game would be legal at odds, without {side}'s {man} on {square}",
            "партия была бы верна с форой, без {man:#} {side:#} на {square}";
        LegalInVariants { variants: Choices } = "the game would be legal in {variants} draughts",
            "партия была бы верна, будь это {variants}";
        Habit { slip: Slip } = "{slip} takes the game further", "{slip} позволяет прочесть партию дальше";
        BreaksAgain { written: String } = "read in that way, the game breaks at {written}",
            "при таком чтении партия обрывается на {written}";
        NothingMends = "no small change makes the rest of the game legal",
            "небольшой поправкой партию не восстановить";
        SearchCutShort = "the search for what was played ran out of its budget, so nothing is guessed",
            "поиск сыгранных ходов исчерпал свой предел, поэтому догадки не применяются";
        TooLongToMend { plies: usize } = "what was played is not searched for in a game of over {plies} plies",
            "в партии длиннее {plies} полуходов сыгранные ходы не ищутся";
        MayHaveCastled = "the players may really have castled so, and nothing is guessed",
            "такую рокировку могли сделать на самом деле, поэтому догадки не применяются";
    }
}

phrases! {
    /// One change to a record's moves.
    pub enum Slip {
        Instead { played: String, written: String } = "{played} instead of {written}",
            "{played} вместо {written}";
        Swapped { first: String, second: String } = "swapping {first} and {second}",
            "перестановка ходов {first} и {second}";
        Columns { first: u64, last: u64 } = "swapping White's and Black's moves {first} to {last}",
            "перестановка ходов белых и чёрных с {first}-го по {last}-й";
        Without { moves: String } = "leaving out {moves}", "удаление {moves}";
        Adding { moves: String } = "adding {moves}", "вставка {moves}";
        SmallLetters = "reading small letters as pieces", "чтение строчных букв как фигур";
        CapitalFiles = "reading capitals as files", "чтение заглавных букв как вертикалей";
        SpokenFiles = "reading the files as they sound in Russian", "чтение вертикалей по звучанию русских букв";
        KnightForKing = "reading К as the king too", "чтение К и как короля";
        UnnamedPiece = "working out which of two pieces moved", "выбор одной из двух фигур по дальнейшим ходам";
        Gaps = "filling in what was not written", "восстановление незаписанных ходов";
        Cut { written: String } = "ending the game before {written}", "конец партии перед {written}";
    }
}

phrases! {
    /// Why a text is no position.
    pub enum FenFault {
        Unreadable { error: ParseFenError } = "{error}", "{error}";
        EmptyBoard = "the board is empty", "доска пуста";
        MissingKing = "a king is missing", "не хватает короля";
        TooManyKings = "a side has more than one king", "у одной стороны больше одного короля";
        PawnOnBackRank = "a pawn stands on the first or last rank", "пешка стоит на крайней горизонтали";
        OppositeCheck = "the side that is not to move is in check", "под шахом сторона, чей ход уже сделан";
        TooMuchMaterial = "there are too many pieces", "слишком много фигур";
        AgainstVariant = "the position breaks this variant's rules", "позиция нарушает правила этой игры";

        NoBackRank = "it is neither a FEN nor a back rank", "это не FEN и не ряд фигур";
        IncompleteBackRank = "White's back rank does not hold its eight pieces",
            "на первой горизонтали не все восемь белых фигур";
        Asymmetric = "the two sides do not stand alike behind their pawns",
            "фигуры сторон стоят несимметрично";
        BishopsOnOneColour = "the bishops stand on one colour", "слоны стоят на полях одного цвета";
        KingOutsideRooks = "the king is not between the rooks", "король стоит не между ладьями";

        NoDraughtsFen = "expected the side to move and two piece lists, as in W:W31,K32:B1-5",
            "нужны очередь хода и два списка шашек, например W:W31,K32:B1-5";
        NoSquare { variant: Term, square: SquareName } =
            "{variant} draughts has no square {square}", "{variant}: на доске нет поля {square}";
        ListedTwice { square: SquareName } = "square {square} is listed twice",
            "поле {square} указано дважды";
        Uncrowned { side: Color, square: SquareName } =
            "{side}'s man on {square} stands on its crowning row",
            "простая шашка {side:#} стоит на дамочном поле {square}";
    }
}

phrases! {
    /// How a tag is malformed.
    pub enum TagFlaw {
        Unescaped = "has a quote or a final backslash that is not escaped",
            "не экранирована кавычка или обратная косая черта в конце";
        Unquoted = "does not have its value in straight double quotes",
            "значение не взято в прямые двойные кавычки";
        Unclosed = "does not end with \"]", "нет закрывающих \"]";
        Unopened = "does not open with [", "нет открывающей скобки [";
        Wrapped = "has a line break in its value", "значение разорвано переносом строки";
        ExtraBracket = "opens with more than one bracket", "лишняя открывающая скобка";
    }
}

impl Copy for TagFlaw {}

phrases! {
    /// What pgn-reader makes of a game.
    pub enum Misreading {
        Fails { error: String } = "fails on this game: {error}", "не может прочитать партию: \"{error}\"";
        Tag = "does not read this tag as it is meant", "неверно читает этот тег";
        Word { written: String } = "skips or misreads {written}",
            "пропускает или неверно читает {written}";
        ExtraMoves = "finds more moves here than were played", "находит здесь лишние ходы";
    }
}

phrases! {
    /// How a game departs from its standard.
    pub enum Departure {
        ShouldBe { written: String, standard: String } = "{written} should be {standard}",
            "вместо {written} должно быть {standard}";
        OutOfPlace { written: String } = "{written} has no place in it", "в нём недопустимо {written}";
        TagName = "a tag name has a capital, and then Latin letters, digits and _",
            "имя тега состоит из заглавной буквы, а затем латинских букв, цифр и _";
        FlawedTag = "a tag is not well formed", "тег записан неправильно";
        DateForm = "a date is written YYYY.MM.DD, with ? for what is not known",
            "дата пишется как ГГГГ.ММ.ДД, со знаками ? вместо неизвестного";
        IdleNumber = "no move follows this number", "за этим номером нет хода";
        Roster { place: usize, name: &'static str } = "tag {place} should be {name}",
            "{place}-м должен идти тег {name}";
        TagOrder = "the tags after the first seven stand in ASCII order",
            "теги после первых семи идут в порядке ASCII";
        FenWithoutSetUp = "a FEN tag needs [SetUp \"1\"]", "к тегу FEN нужен [SetUp \"1\"]";
        NoTerminator = "the game has no terminator", "в конце партии нет результата";
        TwoResults = "the Result tag is the same as the terminator",
            "тег Result должен совпадать с результатом в конце партии";
        NoNumber { written: String } = "{written} has no move number", "у хода {written} нет номера";
        NeedlessNumber = "this number is needless", "этот номер лишний";
        ControlCharacter = "tabs and control characters are not allowed",
            "табуляция и управляющие знаки недопустимы";
        TagLine = "each tag stands on a line of its own, at its start",
            "каждый тег стоит в начале отдельной строки";
        TagBlank = "a tag has one blank, between its name and its value",
            "в теге один пробел, между именем и значением";
        TagGap = "one empty line stands between the tags and the moves",
            "между тегами и ходами стоит одна пустая строка";
        Gap = "one blank or one line end should stand in front of this",
            "перед этим должен стоять один пробел или один перенос строки";
        LongLine = "a line of moves has under 80 characters", "строка ходов должна быть короче 80 знаков";
        ClosingLine = "a game ends with a line end and an empty line",
            "партия кончается переносом строки и пустой строкой";
        DetachedMark = "a mark of strength follows its move without a blank",
            "знак оценки пишется сразу за ходом, без пробела";
        EmptyVariation = "a variation cannot be empty", "вариант не может быть пустым";
        Scoring { win: &'static str, draw: &'static str } =
            "a win in this game type is {win}, and a draw {draw}",
            "победа в этой игре записывается как {win}, а ничья как {draw}";
    }
}

phrases! {
    /// What befell a player, most often an engine.
    #[derive(Copy)]
    pub enum AbnormalEnd {
        Crash = "crashed or disconnected", "сбой или обрыв связи";
        Stall = "stopped responding", "нет ответа";
        IllegalMove = "made an illegal move", "сделан невозможный ход";
        Time = "ran out of time", "просрочено время";
Unterminated = "did not finish the game", "партия не доиграна";
    }
}
