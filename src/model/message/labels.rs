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
        Keys = "← → move, ↑ ↓ variation, Esc back to the game, P N game, F turn the board, / search",
            "← → ход, ↑ ↓ вариант, Esc к партии, P N партия, F перевернуть доску, / поиск";
        Leave = "Variation: back to the game", "Вариант: назад к партии";
        ToError = "To the error", "К ошибке";
        AllGames = "All games", "Все партии";
        PrintGame = "Print this game", "Печать партии";
        PrintList = "Print the list", "Печать списка";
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
        Rules { name: &'static str } = "unplayed rounds by {name}", "несыгранные туры по правилам {name}";
        ByElo = "ranked by Elo", "места по Эло";
        Nelo { difference: String } = "nElo {difference}", "нормированное Эло {difference}";
        NoPairs = "Few games or none form pairs, so Elo is from single games", "Пар партий мало или нет, поэтому Эло оценено по отдельным партиям";
        Withheld = "The test is not passed, since it would pass only by repeated games or by leaving out the unpaired ones",
            "Тест не пройден: он прошёл бы лишь за счёт повторённых партий или без партий, оставшихся без пары";
        SeveralYears = "The dates lie years apart, so one may be wrong or this may be several events; the first chose the rules",
            "Даты расходятся на годы: одна из них неверна или это несколько турниров; правила выбраны по первой";
        Unnamed { games: Count } = "Without two different names, and not counted: {games}", "Без двух разных имён и не учтено: {games}";
        WithErrors { games: Count } = "With errors, and counted as recorded: {games}", "С ошибками и учтено по записи: {games}";
        Sprt { llr: String, bounds: String, verdict: String } = "SPRT: LLR {llr}, bounds {bounds}, {verdict}", "SPRT: LLR {llr}, границы {bounds}, {verdict}";
        Dropped { names: String } = "Not applied, since a player has no rating and --unrated gives none: {names}",
            "Не применено, так как у кого-то нет рейтинга и он не задан в --unrated: {names}";
        NoRounds { names: String } = "Not applied, since a game has no round number: {names}",
            "Не применено, так как не у всех партий есть номер тура: {names}";
        WithoutMoves { games: Count } = "Without moves, and counted as played, since only +/- or a Termination marks a forfeit: {games}",
            "Без ходов, но учтено как сыгранное, так как неявку отмечает лишь +/- или Termination: {games}";
        Unbounded { names: String } = "No Elo fits a perfect score or a zero, so these players and their games are not rated: {names}",
            "Для стопроцентного или нулевого результата Эло не определено, поэтому эти игроки и их партии не учтены: {names}";
        RatingGroups { groups: usize } = "The players form {groups} groups that never met, or only with one-sided results; Elo cannot be compared between groups",
            "Игроки разбиты на группы ({groups}), которые не встречались или играли в одни ворота; Эло разных групп несравнимо";
        VagueMatches = "Games have neither a round nor a day, so all of them between two teams count as one match",
            "У партий нет ни тура, ни дня, поэтому все партии двух команд считаются одним матчем";
        TwiceInRound { players: usize } = "Players with more than one game in a round: {players}; all those games are counted",
            "Игроков, у которых в одном туре больше одной партии: {players}; все эти партии учтены";
        Undated = "There is no date, so byes and forfeits count by the plain rules; --rules chooses FIDE's",
            "Даты нет, поэтому пропуски и неявки учтены по правилам plain; правила ФИДЕ выбираются в --rules";
        NotTested = "It is no match of two players, so it was not tested, and the test does not pass",
            "Это не матч двух игроков, поэтому он не проверен и тест не пройден";
        ShortMatches { matches: usize } = "Matches or byes with fewer games than the others: {matches}; a missing game scores nothing",
            "Матчей и пропусков, где партий меньше, чем в других: {matches}; за недостающую партию очков нет";
        LackingMatches { teams: usize, all: usize } = "Matches are missing for {teams} of {all} teams; a missing match scores nothing",
            "Команд, у которых не хватает матчей: {teams} из {all}; за недостающий матч очков нет";
        KeyToRounds { draw: char } = "12w{draw} is a draw with White against the player in row 12, and b is Black.",
            "12б{draw} — ничья белыми с игроком из строки 12, ч — чёрными.";
        KeyToOpponents = "A numbered column holds the results against the player in that row.",
            "В столбце с номером стоят результаты против игрока из строки с этим номером.";
        KeyToTeamRounds = "12:3 is 3 game points against the team in row 12.", "12:3 — это 3 очка на досках против команды из строки 12.";
        KeyToTeams = "A numbered column holds the game points against the team in that row.",
            "В столбце с номером стоят очки на досках против команды из строки с этим номером.";
        KeyToSigns = "+ and - are won and lost without play, and * is unfinished.", "+ и - означают победу и поражение без игры, * — игра не окончена.";
        Lacking { players: usize, all: usize } =
            "Games are missing for {players} of {all} players; a missing game scores nothing",
            "Игроков, у которых не хватает партий: {players} из {all}; за недостающую партию очков нет";

        Written = "written", "записано";
        LeftOut = "left out", "убрано";
        NotReplayed = "not replayed", "не воспроизведено";
        NotInRecord = "not in the record", "нет в записи";
    }
}
