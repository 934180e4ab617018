//! Why a job could not be done. These name no flag; the command line adds those by `Remedy`.

use super::findings::Problem;
use super::reasons::FenFault;
use super::words::{Locale, Words, phrases};
use crate::model::Failure;

phrases! {
    /// Options that contradict each other, or that the job cannot follow.
    pub enum Misuse {
        NotInShards = "the games of a shard have no numbers", "у партий одной доли нет номеров";
        DocumentInShards = "a document cannot be read in shards", "документ нельзя читать по долям";
        DocumentUnbuffered = "a document is read whole, so it cannot be unbuffered",
            "документ читается целиком, поэтому выводить партии по мере чтения нельзя";
        EventInShards = "a shard holds only a part of each event", "в доле есть лишь часть каждого турнира";
        DuplicatesInShards = "duplicate-game needs all the games, not a shard",
            "для duplicate-game нужны все партии, а не доля";
        LacksFeature { feature: &'static str } = "this build lacks the {feature} feature",
            "в этой сборке нет компонента {feature}";
        NoSuchGame { number: u64 } = "there is no game {number}", "партии {number} нет";
        NoSuchSuggestion { game: u64, chosen: usize, count: usize } =
            "game {game} has no suggestion {chosen}; it has {count}",
            "у партии {game} нет исправления {chosen}; всего их {count}";
        AcceptedTwice { game: u64 } = "two suggestions are chosen for game {game}", "для партии {game} выбраны два исправления";
        AcceptedInSeveral = "a suggestion is chosen by the number of its game, so there must be one input",
            "исправление выбирается по номеру партии, поэтому вход должен быть один";
        AllExcluded = "every input is excluded, so there is nothing to write", "все входы исключены, поэтому записывать нечего";
        NothingToShow = "there is no game to show", "нет ни одной партии для показа";
        NothingToDraw = "there is no position to draw", "нет позиции, которую можно нарисовать";
        TextCannotFlip = "only svg and html can turn the board", "перевернуть доску можно только в svg и html";
        PlyOfMoves = "rows of moves cannot stop at one ply", "строки ходов нельзя ограничить одним полуходом";
        Engine { program: String, fault: Box<EngineFault> } = "the engine {program} {fault}", "движок {program} {fault}";
        BadEngineSettings = "a limit must be above 0, and an option one line of text", "предел должен быть больше 0, а параметр движка — одной строкой";
        NoMistakes = "there is no exercise: no move was chosen; mistakes are found by evaluations, which `analyse` adds",
            "упражнений нет: не отобран ни один ход; ошибки ищутся по оценкам, а их добавляет `analyse`";
        NoExercises = "there is no exercise: no chosen move has a variation with a better one; `analyse --again` adds them, with new evaluations",
            "упражнений нет: ни у одного из отобранных ходов нет варианта с лучшим ходом; их вместе с новыми оценками добавляет `analyse --again`";
        ExercisesAsPosition = "exercises are a sheet in text or html, and each has its own position and side", "упражнения выводятся листом в text или html, и у каждого своя позиция и сторона";
        NothingToMark = "no condition looks for a move or a position, so there is nothing to mark", "ни одно условие не ищет ход или позицию, поэтому отмечать нечего";
        BadMark = "a mark must be one line of text without braces, which the output's encoding can hold", "пометка должна быть одной строкой без фигурных скобок и умещаться в кодировку вывода";
        NoSuchFigure { name: String, all: String } = "there is no column \"{name}\" to sort by; there are {all}", "столбца \"{name}\" для сортировки нет; есть {all}";
        OtherPlayer = "these statistics were saved for different players, or with differently defined fields", "эта статистика сохранена для разных игроков или с разными определениями полей";
        TopGamesWithoutRows = "only rows can list the games behind a move", "партии с этим ходом перечисляются только в строках таблицы";
        PositionsWithoutPly = "EPD and FEN are written only for positions and moves, not for games", "в EPD и FEN выгружаются только позиции и ходы, а не партии";
        PositionsHaveNoColumns = "EPD and FEN have no columns to choose", "в EPD и FEN нет столбцов";
        ColumnTwice { name: String } = "the column {name} is named twice", "столбец {name} назван дважды";
        TiebreakTwice { name: &'static str } = "the tiebreak {name} is named twice",
            "показатель {name} назван дважды";
        TiebreakOnlyForTeams { name: &'static str } = "the tiebreak {name} is only for teams", "показатель {name} есть только у команд";
        NotForTeams { name: &'static str } = "{name} is for players, not for teams", "{name} относится к игрокам, а не к командам";
        RatingsOfMatch = "a rating list and the figures of a match both have the column elo; choose one",
            "столбец elo есть и в рейтинг-листе, и в оценке матча; выберите одно";
        BadSprt = "the test needs -200 <= ELO0 < ELO1 <= 200, and ALPHA and BETA above 0 that add up to less than 1",
            "для теста нужно -200 <= ELO0 < ELO1 <= 200, а ALPHA и BETA больше 0 и в сумме меньше 1";
        NoMatch = "no event is a match of two players", "среди турниров нет матча двух игроков";
        NoSuchSide { name: String, first: String, second: String } =
            "\"{name}\" does not pick one player of a match; the first match is between \"{first}\" and \"{second}\"",
            "\"{name}\" не указывает на одного из игроков матча; в первом матче играют \"{first}\" и \"{second}\"";
        SplitCount = "a count cannot be split", "число партий нельзя разбить на файлы";
        SplitWithoutFolder = "splitting needs a folder", "чтобы разбить на файлы, нужна папка";
        NoSortKey = "name a field to sort by", "назовите поле для сортировки";
        SimilarByMoves = "similar copies are told by their tags too, not by moves only",
            "похожие копии узнаются и по тегам, а не только по ходам";
        InPlaceInPart = "only whole files are changed in place", "на месте меняются только целые файлы";
        InPlacePreview = "a diff or a check changes no file", "показ изменений и проверка файлов не меняют";
        InPlaceStream { name: String } = "only files are repaired in place, and {name} is a stream",
            "на месте исправляются только файлы, а {name} — поток";
        SelectFromSaved = "saved statistics hold no games to select from",
            "в сохранённой статистике нет партий, из которых можно отбирать";
        NoOpeningGroups = "games are not grouped by opening", "партии не группируются по дебютам";
        NoGroups = "there are no groups to limit or sort", "нет групп, которые можно ограничить или упорядочить";
        OtherGroups = "these statistics were saved with other groups", "эта статистика сохранена с другими группами";
        SavedInPart = "it was saved without its smaller groups; limit the groups only when merging",
            "она сохранена без мелких групп; ограничивайте группы только при объединении";
        NothingToMerge = "there is nothing to merge", "нечего объединять";
        TreeDepth { most: usize } = "the depth must be from 1 to {most} plies",
            "глубина должна быть от 1 до {most} полуходов";
        BookVariant = "a Polyglot book holds only chess and Chess960",
            "книга Polyglot бывает только для шахмат и шахмат Фишера";
        UnplayableMoves { moves: String } = "\"{moves}\" cannot be played in any variant",
            "ходы \"{moves}\" невозможны ни по каким правилам";
        FenOfNoVariant = "this FEN is no position in any variant", "этот FEN не задаёт позицию ни по каким правилам";
        LettersOutsideEncoding { encoding: String, letter: String } =
            "{encoding} has no {letter}, so it cannot hold this notation",
            "в {encoding} нет знака {letter}, поэтому эту нотацию в ней не записать";
        BadLetters = "expected five different letters, for king, queen, rook, bishop and knight",
            "нужны пять разных букв: для короля, ферзя, ладьи, слона и коня";
        CommentsWithoutLetters = "the moves in comments cannot be put into this notation",
            "ходы в комментариях нельзя перевести в эту нотацию";
        Unverifiable = "bare moves and letters of one's own cannot be read back",
            "голые ходы и собственные буквы фигур нельзя прочитать для проверки";
        CutBeforeStart = "the cut lies before the start", "партия обрезается раньше своего начала";
        ProtectedTag { name: String } = "the {name} tag belongs to the game itself, and cannot be set or renamed",
            "тег {name} относится к самой партии, его нельзя задать или переименовать";
        BadTagName { name: String } =
            "no tag can be called \"{name}\": a name is a capital, and then Latin letters, digits and _",
            "тег не может называться \"{name}\": имя состоит из заглавной буквы, латинских букв, цифр и _";
        BadTagValue = "a tag's value must be one line of text", "значение тега должно быть одной строкой";
        BadPosition { problem: Problem } = "{problem}", "{problem}";
        NoChess960Start { fault: FenFault } = "this is no Chess960 start: {fault}",
            "это не начальная позиция шахмат Фишера: {fault}";
        NotOneMove { text: String } = "\"{text}\" is not one legal move", "\"{text}\" — не один возможный ход";
        NoSuchSquare { name: String } = "this board has no square \"{name}\"", "на этой доске нет поля \"{name}\"";
    }
}

phrases! {
    /// A name or a condition that cannot be read.
    pub enum BadCondition {
        Marked { cause: Failure, text: String, carets: String } = "{cause}\n  {text}\n  {carets}",
            "{cause}\n  {text}\n  {carets}";
        UnknownField { name: String, nearest: String } = "there is no field \"{name}\"; did you mean {nearest}?",
            "поля \"{name}\" нет; может быть, {nearest}?";
        NoPlayer { name: String } = "there is no field \"{name}\" without a player", "поля \"{name}\" нет, пока не назван игрок";
        NoRepertoire { name: String } = "there is no field \"{name}\" without a repertoire", "поля \"{name}\" нет, пока не задан репертуар";
        OfMove { name: String } = "{name} is about one move; ask for it inside any(…), count(…), first(…) or at(N, …)",
            "{name} относится к одному ходу; пишите это внутри any(…), count(…), first(…) или at(N, …)";
        OfLastPosition { name: String } = "{name} is about the game's last position; for the position after a move, write {name}_after",
            "{name} относится к последней позиции партии; для позиции после хода пишите {name}_after";
        BadFieldName { name: String } = "a field cannot be called \"{name}\": a name is a letter, and then letters, digits and _, and no operator",
            "поле не может называться \"{name}\": имя состоит из буквы, за которой идут буквы, цифры и _, и не совпадает с оператором";
        DefinedTwice { name: String } = "{name} is defined twice", "{name} определено дважды";
        TooManyUses { most: usize } = "defined fields are used more than {most} times here", "определённые поля используются здесь больше {most} раз";
        BadSquare = "expected a square, such as 'e4' or '28'", "нужно поле, например 'e4' или '28'";
        BadStandardMove = "moves are compared in English SAN or PDN 3.0 form, such as 'Nf3', 'Bxh7+', 'O-O' or '32-28'",
            "ходы сравниваются в английской нотации SAN или в PDN 3.0, например 'Nf3', 'Bxh7+', 'O-O' или '32-28'";
        BadPieces = "expected letters of pieces: PNBRQK for White and pnbrqk for Black, or in draughts w and b for men and W and B for kings",
            "нужны буквы фигур: PNBRQK у белых и pnbrqk у чёрных, а в шашках w и b для простых и W и B для дамок";
        BadArea = "expected 'light', 'dark', a file such as 'e' or a rank such as '7'", "нужно 'light', 'dark', вертикаль, например 'e', или горизонталь, например '7'";
        MixedBranches = "both values of if() must be numbers, or both text", "оба значения в if() должны быть числами или оба текстом";
        UnknownFunction { name: String, all: String } = "there is no function {name}; there are {all}",
            "функции {name} нет; есть {all}";
        Arguments { form: &'static str } = "write it as {form}", "это пишется так: {form}";
        BadTagName { name: String } = "no tag can be called \"{name}\"", "тег не может называться \"{name}\"";
        OnlyColumn { name: String } = "{name} can only be a column", "{name} может быть только столбцом";
        SingleEquals = "to compare, write ==", "для сравнения пишите ==";
        NoOperator = "expected an operator, such as ==, and or or", "здесь нужен оператор, например ==, and или or";
        NoValue = "expected a value: a field, a tag, a number or text in quotes",
            "здесь нужно значение: поле, тег, число или текст в кавычках";
        NoCloser { closer: char } = "expected {closer}", "здесь нужна {closer}";
        OpenQuote = "this quote is never closed", "эта кавычка не закрыта";
        TooDeep { most: usize } = "this is nested more than {most} deep", "вложенность больше {most}";
        NoPattern = "~ needs a regular expression in quotes", "после ~ нужно регулярное выражение в кавычках";
        BadRegex { cause: String } = "bad regular expression: {cause}", "неверное регулярное выражение: {cause}";
        NoCondition = "this is no condition; compare it with something", "это не условие; сравните его с чем-нибудь";
        NoNumber = "this is no number", "это не число";
        NoText = "this is no text", "это не текст";
        NotAmong { name: String, values: String } = "{name} is one of {values}", "{name} принимает значения {values}";
        NotLower { lower: String } = "lower() never gives this text; write '{lower}'",
            "lower() такого текста не даёт; пишите '{lower}'";
        TruthCompared = "a truth can only be compared with true or false",
            "логическое значение сравнивается только с true или false";
        TextWithNumber = "this compares text with a number; a field of text needs a value in quotes, and a field of numbers one without",
            "текст сравнивается с числом; для текстового поля значение пишется в кавычках, а для числового без них";
        OtherForm { form: &'static str } = "this field is never written in just this way; {form} is not so strict",
            "это поле никогда не записывается именно так; {form} не так строга к записи";
        BadDate = "expected a real date such as 2024, 2024-03, 2024-03-09 or 09.03.2024",
            "нужна существующая дата, например 2024, 2024-03, 2024-03-09 или 09.03.2024";
        DatesReversed = "the first date is later than the last", "первая дата позже последней";
        BadEco = "expected a code or a range, such as B90, B or B20-B99",
            "нужен код или диапазон, например B90, B или B20-B99";
        BadMaterial = "expected two sides such as 'KRP v KR' or 'KRP* v KQ *'; in draughts K is a king and M a man",
            "нужны две стороны, например 'KRP v KR' или 'KRP* v KQ *'; в шашках K — дамка, M — простая";
        BadMove { text: String } = "cannot read {text} as a move", "{text} не читается как ход";
        NotOneGame = "expected the moves of one game, such as '1. e4 c5'", "нужны ходы одной партии, например '1. e4 c5'";
        MixedLetters = "no one language has all these piece letters", "ни в одном языке нет всех этих букв фигур";
        BadWildcard { sign: char } = "'{sign}' is no piece and no wildcard", "'{sign}' — не фигура и не знак шаблона";
        OpenBracket = "a [ is never closed", "скобка [ не закрыта";
        BadBoard = "expected 8 ranks of 8 squares, from the top and separated by /, or a larger draughts board",
            "нужны 8 горизонталей по 8 полей, сверху вниз и через /, или шашечная доска побольше";
        BadFen { cause: shakmaty::fen::ParseFenError } = "{cause}", "{cause}";
        NoDraughtsPosition = "this is no position in any draughts variant", "такой позиции нет ни в одном виде шашек";
    }
}

phrases! {
    /// What keeps an input from being read.
    pub enum BadInput {
        At { place: String, cause: Failure } = "{place}: {cause}", "{place}: {cause}";
        NoGameFiles = "no .pgn or .pdn file, no ChessBase database and no archive in this directory", "в этой папке нет ни файлов .pgn или .pdn, ни баз ChessBase, ни архивов";
        MissingPart { extension: &'static str } = "its .{extension} file is missing; a ChessBase database needs all its files side by side",
            "нет его файла .{extension}; все файлы базы ChessBase должны лежать рядом";
        DamagedPart { extension: &'static str } = "its .{extension} file is truncated, or is no part of a ChessBase database", "его файл .{extension} оборван или не относится к базе ChessBase";
        LonePart = "this is one file of a ChessBase database; name its .cbh file, with the others beside it, or their folder",
            "это один из файлов базы ChessBase; назовите её файл .cbh, рядом с которым лежат остальные, или их папку";
        Scid = "SCID databases are not read; pipe `scidpgn NAME` in, or export the games from SCID as PGN",
            "базы SCID не читаются; подайте по каналу `scidpgn ИМЯ` или выгрузите партии из SCID в PGN";
        OtherChessBase { extension: String } = "ChessBase's .{extension} format is not read; in ChessBase, copy the games into a .cbh or PGN database",
            "формат ChessBase .{extension} не читается; скопируйте партии в ChessBase в базу .cbh или PGN";
        EncryptedChessBase = "this ChessBase archive is encrypted; open it in ChessBase with its password, and save it without one",
            "этот архив ChessBase зашифрован; откройте его в ChessBase с паролем и сохраните без пароля";
        ChessBaseBook = "a ChessBase opening book holds positions and no games; read the database that it was made from",
            "в дебютной книге ChessBase лежат позиции, а не партии; читайте базу, из которой она собрана";
        OtherJson = "this JSON holds no games of Lichess or chess.com", "в этом JSON нет партий Lichess или chess.com";
        NoDocuments = "no text, Markdown, HTML, EPUB, FB2 or DOCX file, and no archive, in this directory",
            "в этой папке нет ни текста, Markdown, HTML, EPUB, FB2 или DOCX, ни архивов";
        NoGamesInArchive = "no .pgn or .pdn file in this archive", "в этом архиве нет файлов .pgn или .pdn";
        NoDocumentsInArchive = "no text, Markdown, HTML, EPUB, FB2 or DOCX file in this archive",
            "в этом архиве нет текста, Markdown, HTML, EPUB, FB2 или DOCX";
        Damaged { format: &'static str, cause: String } = "the {format} data is truncated or damaged ({cause})",
            "данные {format} оборваны или повреждены ({cause})";
        TarWithoutEnd = "the tar data is truncated: its end marker is missing", "данные tar оборваны: нет метки конца";
        Rar = "RAR archives are not supported; unpack it first", "архивы RAR не читаются; сначала распакуйте его";
        SplitZip = "this is one part of a split zip archive; join the parts first, as `zip -s 0 NAME.zip --out whole.zip` does",
            "это часть многотомного архива zip; сначала соедините части, например так: `zip -s 0 ИМЯ.zip --out whole.zip`";
        RepeatedMember = "two of its members have one name, and only one could be read; unpack it first",
            "у двух файлов в архиве одно имя, и прочитать удалось бы только один; сначала распакуйте его";
        Encrypted7z = "this 7z archive is encrypted; unpack it with its password first",
            "этот архив 7z зашифрован; сначала распакуйте его с паролем";
        Method7z { method: String } = "the 7z method {method} is not supported; unpack it first",
            "способ сжатия 7z {method} не поддерживается; сначала распакуйте архив";
        UnpackingStopped = "unpacking stopped", "распаковка прервалась";
        NoArchive = "this file is named as an archive, but is damaged, is the last part of a split one, or is none",
            "по имени это архив, но он повреждён, или это последняя часть многотомного, или это вовсе не архив";
        NoText = "this is neither text nor an archive that can be unpacked", "это не текст и не архив, который можно распаковать";
        Pdf = "PDF is not read; pipe it through `pdftotext -layout FILE -`",
            "PDF не читается; пропустите его через `pdftotext -layout ФАЙЛ -`";
        NoDocument = "this is no text, Markdown, HTML, EPUB, FB2 or DOCX", "это не текст, Markdown, HTML, EPUB, FB2 или DOCX";
        Spreadsheet = "spreadsheets and slides are not read; save the text as DOCX",
            "таблицы и презентации не читаются; сохраните текст как DOCX";
        BadPart { path: String } = "{path} is encrypted or damaged", "часть {path} зашифрована или повреждена";
        NoSpine = "this EPUB has no table of contents", "в этом EPUB нет оглавления";
        BadXml { cause: String } = "its XML is damaged: {cause}", "его XML повреждён: {cause}";
        NoBaseline { cause: String } = "this is not a baseline that scoresheet wrote ({cause})",
            "это не список известных замечаний, который записал scoresheet ({cause})";
        NoStatistics { cause: String } = "this is not a file of statistics that scoresheet wrote ({cause})",
            "это не файл статистики, который записал scoresheet ({cause})";
        NewerFormat { version: u32, newest: u32 } =
            "this file has format version {version}, and this release reads up to {newest}",
            "у этого файла версия формата {version}, а этот выпуск читает версии до {newest}";
        NoNameColumns = "expected the columns spelling and name, as `scoresheet names` writes them",
            "нужны столбцы spelling и name, как их записывает `scoresheet names`";
        BadNameRow = "this row does not fit the columns; a name with a comma needs both its quotes",
            "строка не укладывается в столбцы; имя с запятой нужно взять в кавычки";
        TwoNames { spelling: String } = "\"{spelling}\" is given two names", "для \"{spelling}\" заданы два имени";
        BadOpeningRow = "expected a code, a name and moves, separated by tabs", "нужны код, название и ходы через табуляцию";
        BadOpeningLine { problem: Problem } = "{problem}", "{problem}";
        UnnamedOpening = "this line of play has no ECO or Opening tag", "у этого варианта нет тега ECO или Opening";
        EmptyRepertoire = "this repertoire has no moves", "в этом репертуаре нет ходов";
        NoOpenings = "this table has no openings", "в этой таблице нет дебютов";
    }
}

phrases! {
    /// What keeps an output from being written.
    pub enum BadOutput {
        At { name: String, cause: Failure } = "cannot write {name}: {cause}", "не удаётся записать {name}: {cause}";
        ReadOnly = "it is read-only", "он доступен только для чтения";
        Folder = "it names a folder, and this output is one file", "это имя папки, а вывод здесь — один файл";
        NoRegularFile = "it is no regular file", "это не обычный файл";
        AlsoInput { name: String } = "{name} is also an input; write to another file",
            "{name} — один из входных файлов; запишите результат в другой файл";
        TwoOutputs { name: String } = "{name} would get two outputs", "в {name} попали бы два вывода";
        OtherExtension { offered: String, extension: String } = "this command writes {offered}, not .{extension}",
            "эта команда пишет {offered}, а не .{extension}";
        OtherCompression = "output is compressed only as .zst, .gz, .bz2 or .xz",
            "вывод сжимается только в .zst, .gz, .bz2 или .xz";
        ToTerminal { format: &'static str } = "{format} is not written to a terminal", "{format} не выводится на терминал";
        NoRows = "this job writes no rows", "эта работа не выводит строк";
        Withheld { names: String } = "{names} was not written, because an input could not be read",
            "{names}: не записано, так как один из входов не прочитан";
        NothingCompared = "nothing was written, because a file to compare against could not be read",
            "ничего не записано, так как не прочитан файл для сравнения";
        OtherShard { file: String } = "it holds {file}, which may be another shard's; give each shard an empty folder",
            "там лежит {file}, возможно от другой доли; дайте каждой доле пустую папку";
        StalePart { file: String } =
            "it holds {file}, which would pass for a part of this run; empty the folder or name another",
            "там лежит {file}, который сошёл бы за часть этого вывода; очистите папку или назовите другую";
        OversizedMisfit { input: String, character: char, encoding: String } =
            "{input}: an oversized game has {character}, which {encoding} lacks",
            "{input}: в слишком большой партии есть знак {character}, которого нет в {encoding}";
        DamagedUtf16 = "its UTF-16 is damaged and could not be kept byte for byte",
            "его UTF-16 повреждён, и сохранить его байт в байт не удалось бы";
        ReadOnlyArchive = "tar and 7z archives are only read", "архивы tar и 7z только читаются";
        Converted = "games from ChessBase or JSON cannot be written back", "партии из ChessBase или JSON нельзя записать обратно";
        NestedArchive = "it is an archive within an archive", "это архив внутри архива";
        EncodingStopped = "encoding stopped", "кодирование прервалось";
        Temporary { folder: String, cause: Failure } =
            "cannot use temporary files in {folder}: {cause}; TMPDIR names another folder",
            "не удаётся работать с временными файлами в {folder}: {cause}; другую папку задаёт TMPDIR";
        NoThreads { cause: String } = "cannot start threads: {cause}", "не удаётся запустить потоки: {cause}";
    }
}

phrases! {
    /// An input that is larger than a stated limit.
    pub enum OverLimit {
        Wrappings = "archives are nested too deeply", "слишком много архивов один в другом";
        Document { mebibytes: u64 } = "this document is larger than {mebibytes} MiB, and is not read",
            "документ больше {mebibytes} МиБ и не читается";
        MarkdownLine { line: u64, mebibytes: usize } =
            "line {line} is longer than {mebibytes} MiB, which is too long for Markdown",
            "строка {line} длиннее {mebibytes} МиБ, для Markdown это слишком много";
        JsonGame { mebibytes: u64 } = "one value in this JSON is larger than {mebibytes} MiB", "одно из значений в этом JSON больше {mebibytes} МиБ";
        TextBoxes { most: usize } = "its text boxes nest more than {most} deep", "вложенность надписей больше {most}";
        Openings { mebibytes: u64 } = "a table of openings may have {mebibytes} MiB",
            "таблица дебютов не может быть больше {mebibytes} МиБ";
        Repertoire { positions: usize } = "a repertoire may have {positions} positions", "в репертуаре может быть до {positions} позиций";
        Exercises { most: usize } = "a sheet holds up to {most} exercises", "на листе может быть до {most} упражнений";
        Standings { games: u64 } = "standings take up to {games} games", "в турнирных таблицах может быть до {games} партий";
        Ratings { players: u64 } = "a rating list takes up to {players} players", "в рейтинг-листе может быть до {players} игроков";
        Tree { moves: usize } = "the tree has over {moves} moves", "в дереве больше {moves} ходов";
        MergedGame { mebibytes: usize } = "the merged game would be larger than {mebibytes} MiB",
            "объединённая партия была бы больше {mebibytes} МиБ";
        Site { games: usize } = "a site holds up to {games} games", "сайт вмещает до {games} партий";
        Page { games: usize, megabytes: usize } = "a page holds up to {games} games and {megabytes} MB; a folder as the output takes more",
            "страница вмещает до {games} партий и {megabytes} МБ; в папку можно вывести больше";
    }
}

phrases! {
    /// What an engine did. It follows the words "the engine".
    pub enum EngineFault {
        NotStarted { cause: Failure } = "cannot be started: {cause}", "не запускается: {cause}";
        Ended { command: String } = "ended without answering `{command}`", "завершился, не ответив на `{command}`";
        Hung { command: String, seconds: u64 } = "did not answer `{command}` within {seconds} s", "не ответил на `{command}` за {seconds} с";
        NoSuchOption { name: String, all: String } = "has no option \"{name}\"; it has: {all}", "не знает параметра \"{name}\"; у него есть: {all}";
        BadValue { name: String, kind: String } = "cannot take this value for \"{name}\", which it describes as: {kind}",
            "не принимает такое значение параметра \"{name}\", который он описывает так: {kind}";
        IllegalMove { played: String, fen: String } = "answered with the illegal move \"{played}\" in {fen}", "ответил невозможным ходом \"{played}\" в позиции {fen}";
        NoScore { fen: String } = "gave no score for {fen}", "не дал оценки позиции {fen}";
    }
}
