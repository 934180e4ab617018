//! What is said around findings, and in summaries.

use super::glossary::Term;
use super::terms::Count;
use super::words::{Locale, Words, phrases};

phrases! {
    /// A label, or a line of a summary.
    #[cfg_attr(not(feature = "chessbase"), allow(dead_code))]
    pub enum Remark {
        Error = "error", "ошибка";
        Warning = "warning", "предупреждение";
        Note = "note", "примечание";
        Help = "help", "подсказка";
        Game { number: u64 } = "game {number}", "партия {number}";
        GameAtByte { offset: u64 } = "game at byte {offset}", "партия с байта {offset}";
        Both { first: String, second: String } = "{first} together with {second}", "{first} и {second}";
        Mends { change: String } = "{change} makes the rest of the game legal",
            "{change} — и все дальнейшие ходы возможны";
        CutMends { change: String } = "{change} makes it legal", "{change} — и партия верна";
        OnlyCounted { code: &'static str } =
            "further {code} findings are only counted; `validate --format short` lists them all",
            "дальше замечания {code} только подсчитываются; все их покажет `validate --format short`";
        PassedOver { files: Count, names: String } =
            "{files} passed over, not named .pgn or .pdn: {names}",
            "пропущено из-за имени не на .pgn и не на .pdn: {files} ({names})";
        NoDocuments { files: Count, names: String } =
            "{files} passed over, not named as documents are: {names}",
            "пропущено, так как по имени это не документы: {files} ({names})";
        NotGames { file: String, deleted: Count, texts: Count } = "{file}: not read: deleted games {deleted}, texts without a game {texts}",
            "{file}: не прочитано: удалённых партий {deleted}, текстов без партии {texts}";
        NotInPgn { file: String, notes: Count } = "{file}: annotations that PGN cannot hold, such as videos, training questions and colours of lines, are left out: {notes}",
            "{file}: пропущены примечания, которых не бывает в PGN, например видео, учебные вопросы и цвета вариантов: {notes}";
        ReadAs { file: String, encoding: &'static str } = "{file}: its text is read as {encoding}; --encoding names another",
            "{file}: текст прочитан в кодировке {encoding}; другую задаёт --encoding";
        LacksPart { file: String, extension: &'static str } = "{file}: its .{extension} file is missing or truncated, so some tags are left out",
            "{file}: файла .{extension} нет, или он оборван, поэтому некоторые теги пропущены";
        NoGamesIn { file: String } = "{file}: no game found", "{file}: партий не найдено";
        NoSuchTag { name: String } = "no game has the tag {name}", "тега {name} нет ни в одной партии";
        NoPatch { file: String } = "{file} is packed, converted or UTF-16, so patch cannot take its diff", "файл {file} сжат, преобразован или в UTF-16, поэтому patch не примет эти изменения";

        Totals { games: Count, valid: Count, errors: Count, warnings: Count } =
            "{games}, {valid} valid: {errors}, {warnings}",
            "{games}, без ошибок {valid}: {errors}, {warnings}";
        Recorded { findings: Count } = "{findings} recorded in the baseline",
            "в список известных внесено: {findings}";
        NoGames = "no game was found, so nothing was checked", "не найдено ни одной партии, поэтому ничего не проверено";
        TooFewGames { games: Count, least: u64 } = "found {games}, and at least {least} are required", "найдено: {games}, а нужно не меньше {least}";
        BaselineReplaced = "the old baseline could not be read, so its entries for other files are gone",
            "прежний список известных замечаний не читается, поэтому его записи о других файлах пропали";
        OldEntriesKept { entries: u64 } = "entries of an older version that name no file and were kept: {entries}; to drop them, delete the baseline and write it for all files",
            "оставлено записей прежней версии, в которых не указан файл: {entries}; чтобы убрать их, удалите список и запишите его для всех файлов";
        Excused { findings: Count } = "{findings} left alone, as the baseline or the settings say", "не тронуто по списку известных или настройкам: {findings}";
        Formatted { changed: u64, games: Count } = "{changed} of {games} formatted", "переформатировано: {changed}; всего: {games}";
        Formattable { changed: u64, games: Count } = "{changed} of {games} would be formatted", "было бы переформатировано: {changed}; всего: {games}";
        KeptBroken { games: Count } = "{games} with errors left as written", "оставлено как есть из-за ошибок: {games}";
        KeptFragile { games: Count } = "{games} left as written, since another layout would be read differently",
            "оставлено как есть, так как в другом виде читалось бы иначе: {games}";
        Known { findings: Count, gone: Count } =
            "{findings} known from the baseline, and {gone} no longer found",
            "уже известно: {findings}; больше не найдено: {gone}";
        EndedEarly { games: Count, ply: usize } =
            "{games} ended before ply {ply}; the last position is shown",
            "короче {ply}-го полухода: {games}; показана последняя позиция";
        Converted { games: Count } = "{games} converted", "преобразовано: {games}";
        WrittenTo { games: Count, file: String } = "{games} written to {file}",
            "записано в {file}: {games}";
        Dropped { games: Count } = "{games} dropped", "отброшено: {games}";
        Unchanged { games: Count } = "{games} left unchanged", "оставлено как есть: {games}";
        NotSelected { games: Count } = "{games} not selected", "не отобрано: {games}";
        Duplicates { games: Count } = "{games} left out as duplicates", "пропущено повторов: {games}";
        WithErrors { games: Count } = "{games} left out for errors", "пропущено из-за ошибок: {games}";
        OverSizeLimit { games: Count } = "{games} left out for being over the size limit",
            "пропущено из-за размера: {games}";
        WithoutMoves { games: Count } = "{games} left out for having no legal move",
            "пропущено, так как нет возможных ходов: {games}";
        Unwritable { games: Count } = "{games} left out for not fitting the encoding",
            "пропущено из-за кодировки: {games}";
        InOtherVariants { games: Count } = "{games} of other variants", "по другим правилам: {games}";
        OutsideTree { games: Count } = "{games} neither reaching its first position nor starting inside it",
            "не проходят через исходную позицию дерева: {games}";
        Unfinished { games: Count } = "{games} left out for having no result", "пропущено без результата: {games}";
        Unexplained { games: Count } = "{games} unaccounted for, which is a bug in scoresheet",
            "не учтено без причины (это ошибка в scoresheet): {games}";
        UsedInPart { games: Count } = "only the moves before the error are used in {games}; `validate` shows the errors",
            "взяты только ходы до ошибки: {games}; ошибки покажет `validate`";
        VariationsNotCounted { games: Count } = "the variations of {games} are left out; --variations includes them",
            "варианты не учтены: {games}; их добавит --variations";
        UnreadFigures { comments: Count } = "the figures in {comments} look like an engine's, but are not read",
            "похоже на вывод движка, но не прочитано: {comments}";
        UnreadTimeControl { games: Count } = "the TimeControl tag of {games} cannot be read",
            "не читается тег TimeControl: {games}";
        Counted { games: Count } = "{games} counted", "учтено: {games}";
        TreeVariant { variant: Term, others: String } =
            "the tree is of the variant {variant}, and leaves out {others}; --where \"variant == '…'\" chooses another",
            "в дереве только {variant}, не вошли {others}; другие выберет --where \"variant == '…'\"";
        LastPosition { name: String } =
            "{name} is about the game's last position, and is the same on all its rows; material_after and epd_after are about the position after the move",
            "{name} относится к последней позиции партии и одинаково во всех её строках; о позиции после хода говорят material_after и epd_after";
        BothPlayers { games: Count } = "the name matches both players of {games}, which have no colour, opponent or outcome; give more of it, or -w",
            "имя подходит обоим игрокам, поэтому нет цвета, соперника и исхода: {games}; укажите имя полнее или добавьте -w";
        SearchedInPart { games: Count } = "only the moves before the error were searched in {games}; `validate` shows the errors",
            "поиск шёл только по ходам до ошибки: {games}; ошибки покажет `validate`";
        Unmarked { games: Count } = "no move could be marked in {games}", "нечего отметить: {games}";
        Matched { spellings: String } = "the name matched {spellings}", "под имя подошли: {spellings}";
        Rows { rows: Count, all: Count } = "{rows} of {all} rows written", "записано строк: {rows} из {all}";
        LackingGames { events: Count, first: String } =
            "games are missing in {events}, such as \"{first}\", so points and ranks may differ from the official ones",
            "не хватает партий: {events}, например \"{first}\"; очки и места могут отличаться от официальных";
        OtherDates { place: String, dates: String, kept: String } =
            "{place}: copies of one game have the dates {dates}; {kept} is kept",
            "{place}: у копий одной партии даты {dates}; оставлена {kept}";
        NotCompared { games: Count, most: usize } =
            "more than {most} games share their moves, so {games} may have copies that were not found",
            "одни и те же ходы более чем в {most} партиях, поэтому могли остаться повторы: {games}";
        LeftOutForRejects { games: Count } = "{games} left out for not fitting the encoding; --rejects keeps them",
            "пропущено из-за кодировки: {games}; сохранить их может --rejects";
        Kept { games: Count } = "{games} kept", "оставлено: {games}";
        Repaired { repairs: Count, changed: u64, games: Count } =
            "{repairs} made in {changed} of {games}",
            "{games}, изменено {changed}: {repairs}";
        Repairable { repairs: Count, changed: u64, games: Count } =
            "{repairs} would be made in {changed} of {games}",
            "{games}, будет изменено {changed}: {repairs}";
        Guessed { games: Count } = "moves guessed in {games}", "ходы восстановлены по догадке: {games}";
        Truncated { games: Count } = "moves cut off in {games}", "ходы обрезаны: {games}";
        Withheld { games: Count } =
            "--unsafe would change the result, the start, or suspect marks or numbers of {games}",
            "--unsafe изменит результат, начальную позицию, сомнительные знаки или номера: {games}";
        Selected { games: Count, all: Count } = "{games} selected of {all}", "отобрано: {games} из {all}";
        SelectedUpToLimit { games: Count } = "{games} selected, which is the limit",
            "отобрано: {games}, это заданный предел";
        Extracted { games: Count, whole: u64, mended: u64, broken: u64 } =
            "{games}: {whole} whole, {mended} mended, {broken} broken",
            "{games}: целых {whole}, исправленных {mended}, оборванных {broken}";
        MayBeCut { games: u64 } = "{games} possibly cut short", "возможно, неполных {games}";
        StrayRuns { runs: u64 } = "runs of moves that fit no game: {runs}", "цепочек ходов вне партий: {runs}";
        Analysed { games: Count } = "{games} analysed", "проанализировано: {games}";
        NotNeeded { games: Count } = "{games} with nothing left to evaluate", "нечего оценивать: {games}";
        UnchangedForErrors { games: Count } = "{games} left unchanged for errors", "оставлено из-за ошибок: {games}";
        EngineFailed { games: Count } = "{games} left unchanged as the engine failed", "оставлено из-за сбоев движка: {games}";
        Postponed { games: Count } = "{games} still to do, which a run on this output takes up", "осталось на следующий запуск с этим выводом: {games}";
        Unplayable { games: Count, variant: String } = "{games} left unchanged as the engine does not play {variant}", "движок не знает этих правил ({variant}): {games}";
        EngineGivenUp { failures: u32 } = "the engine failed on {failures} games in a row, and was not started again", "движок дал сбой подряд в {failures} партиях и больше не запускался";
        Exercises { exercises: usize, games: Count } = "exercises: {exercises}, from {games}", "упражнений: {exercises}; взято: {games}";
        WithoutAnswers { moves: usize } = "chosen moves left off the sheet, since no variation gives a better move: {moves}",
            "отобранных ходов не попало на лист, так как нет варианта с лучшим ходом: {moves}";
        Sorted { games: Count } = "{games} sorted", "упорядочено: {games}";
        Spellings { spellings: usize, people: usize } = "spellings: {spellings}; players: {people}",
            "написаний: {spellings}; игроков: {people}";
        Completed { games: Count } = "{games} given missing tags", "дополнено тегами: {games}";
        Unexpected { games: Count, expected: &'static str } = "{games} selected, against --expect {expected}",
            "отобрано: {games}, вопреки --expect {expected}";
        Excluded { files: usize } = "files that the settings exclude: {files}", "исключено настройками файлов: {files}";
        InTree { games: Count, all: Count } = "{games} in the tree, of {all}", "в дереве: {games} из {all}";
        TooShort { games: Count, ply: usize } = "{games} left out for ending before ply {ply}",
            "пропущено, так как короче {ply}-го полухода: {games}";
        WithoutStart { games: Count } = "bare moves do not say that they start from a position, as {games} do",
            "по голым ходам не видно, что они начинаются с позиции; таких: {games}";
        Nameless { games: Count } = "{games} left out for not naming two different players",
            "пропущено, так как не названы два разных игрока: {games}";
        Teamless { games: Count } = "{games} left out for not naming two different teams in WhiteTeam and BlackTeam",
            "пропущено, так как в WhiteTeam и BlackTeam не названы две разные команды: {games}";
        HasTeams = "the games name teams; --teams ranks those", "в партиях указаны команды; их таблицу даёт --teams";
        InEvents { first: String, events: Count, note: String } = "in {events}, such as \"{first}\": {note}",
            "{events}, например \"{first}\": {note}";
        InEvent { name: String, note: String } = "{name}: {note}", "{name}: {note}";
        SprtForLeader = "the test is from the side of whoever leads; name the player to be tested with --for",
            "тест проведён для того, кто ведёт в счёте; проверяемого игрока назовите в --for";
        CountedAsRecorded { games: Count } = "{games} with errors counted by the recorded result; `validate` shows the errors",
            "учтено по записанному результату, несмотря на ошибки: {games}; ошибки покажет `validate`";
        Shown { games: Count } = "{games} shown", "показано: {games}";
        FirstShown { games: Count } = "the first of {games} is drawn; --game chooses another",
            "прочитано: {games}; нарисована первая, другую выберет --game";
        Exported { games: Count, valid: Count } = "{games} exported, {valid} valid",
            "выгружено: {games}, без ошибок {valid}";
    }
}
