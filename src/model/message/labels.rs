//! The words on pages and around tables.

use shakmaty::Color;

use super::terms::Count;
use super::words::{Locale, Words, phrases};

phrases! {
    pub enum Label {
        Games = "Games", "Партии";
        Search = "Player, event or year", "Игрок, турнир или год";
        Moves = "Moves", "Ходы";
        Start = "Start (Home)", "В начало (Home)";
        Back = "Back (←)", "Назад (←)";
        Forward = "Forward (→)", "Вперёд (→)";
        End = "End (End)", "В конец (End)";
        Flip = "Turn the board (F)", "Перевернуть доску (F)";
        Keys = "← → move, ↑ ↓ variation, P N game, F turn the board, / search",
            "← → ход, ↑ ↓ вариант, P N партия, F перевернуть доску, / поиск";
        Evaluation = "Evaluation; dots mark inaccuracies (blue), mistakes (orange) and blunders (red)",
            "Оценка; точками отмечены неточности (синие), ошибки (оранжевые) и зевки (красные)";
        Exercises = "Exercises", "Упражнения";
        Answers = "Answers", "Ответы";
        ToMove { side: Color } = "{side} to move", "Ход {side:#}";
        Played { played: String, game: String } = "The game went {played} ({game}).", "В партии было {played} ({game}).";
        Clocks = "Clocks", "Часы";
        NeedsScript = "This page needs JavaScript.", "Этой странице нужен JavaScript.";

        Statistics { games: Count } = "Statistics of {games}", "Статистика: {games}";
        By { key: String } = "By {key}", "По группам: {key}";
        GameCount = "games", "партий";
        Valid = "valid", "без ошибок";
        Plies = "plies", "полуходов";
        MedianPlies = "median plies", "медиана длины";
        TimePerMove = "time per move", "время на ход";
        TimeTrouble = "time trouble", "цейтнот";
        Seconds { seconds: String } = "{seconds} s", "{seconds} с";
        Results = "Results", "Результаты";
        Terminations = "Terminations", "Как закончились партии";
        Endings = "Endings", "Итог на доске";
        Lengths = "Length in plies", "Длина в полуходах";
        Variants = "Variants", "Правила";
        Findings = "Findings", "Замечания";
        NotShown { groups: Count } = "{groups} not shown; see --top and --min-games",
            "не показано: {groups}; см. --top и --min-games";

        Standings = "Standings", "Турнирные таблицы";
        Round { number: usize } = "R{number}", "Тур {number}";
        Bye = "bye", "проп.";
        AsWhite = "w", "б";
        AsBlack = "b", "ч";
        Dates { first: String, last: String } = "{first} to {last}", "с {first} по {last}";
        System { system: String, games: Count } = "{system} of {games}", "{system}, всего {games}";
        TwoPoints = "2 points for a win", "за победу 2 очка";
        Tiebreaks { names: String } = "ties by {names}", "при равенстве очков: {names}";
        Elo { difference: String } = "Elo {difference}", "Эло {difference}";
        NoElo = "too few or too one-sided games for Elo", "для оценки Эло партий мало или все они в одну сторону";
        Superiority { percent: String } = "likelihood of superiority {percent}%", "вероятность превосходства {percent}%";
        Pairs { counts: String } = "Pairs scoring 0, ½, 1, 1½ and 2: {counts}", "Пар со счётом 0, ½, 1, 1½ и 2: {counts}";
        Unpaired { games: Count } = "In no pair, and so not in Elo: {games}", "Без пары и потому не в оценке Эло: {games}";
        Unfinished { games: Count } = "Unfinished, and not counted: {games}", "Не окончено и не учтено: {games}";
        Repeated { games: Count } = "Repeated, and counted again: {games}", "Повторено и учтено ещё раз: {games}";
        Lacking { players: usize, all: usize } =
            "Games are missing for {players} of {all} players; a missing game scores nothing",
            "Игроков, у которых не хватает партий: {players} из {all}; за недостающую партию очков нет";

        Written = "written", "записано";
        LeftOut = "left out", "убрано";
        NotReplayed = "not replayed", "не воспроизведено";
        NotInRecord = "not in the record", "нет в записи";
    }
}
