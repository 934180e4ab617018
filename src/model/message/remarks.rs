//! What is said around findings, and in summaries.

use super::terms::Count;
use super::words::{Locale, Words, phrases};

phrases! {
    /// A label, or a line of a summary.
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
        NoGamesIn { file: String } = "{file}: no game found", "{file}: партий не найдено";
        NoSuchTag { name: String } = "no game has the tag {name}", "тега {name} нет ни в одной партии";
        NoPatch { file: String } = "{file} is packed or UTF-16, so patch cannot take its diff",
            "файл {file} сжат или в UTF-16, поэтому patch не примет эти изменения";

        Totals { games: Count, valid: Count, errors: Count, warnings: Count } =
            "{games}, {valid} valid: {errors}, {warnings}",
            "{games}, без ошибок {valid}: {errors}, {warnings}";
        Recorded { findings: Count } = "{findings} recorded in the baseline",
            "в список известных внесено: {findings}";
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
        LeftOut { games: Count } = "{games} left out", "пропущено: {games}";
        LeftOutForRejects { games: Count } = "{games} left out; --rejects keeps them",
            "пропущено: {games}; сохранить их может --rejects";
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
        StrayRuns { runs: u64 } = "runs of moves that fit no game: {runs}", "цепочек ходов вне партий: {runs}";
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
        Nameless { games: Count } = "{games} not counted, for want of two different players",
            "не учтено, так как не названы два разных игрока: {games}";
        CountedAsRecorded { games: Count } = "{games} with errors counted by the recorded result; `validate` shows the errors",
            "учтено по записанному результату, несмотря на ошибки: {games}; ошибки покажет `validate`";
        Shown { games: Count } = "{games} shown", "показано: {games}";
        FirstShown { games: Count } = "the first of {games} is drawn; --game chooses another",
            "прочитано: {games}; нарисована первая, другую выберет --game";
        Exported { games: Count, valid: Count } = "{games} exported, {valid} valid",
            "выгружено: {games}, без ошибок {valid}";
    }
}
