//! The Russian for the names that fields and columns have. Only text for people uses it.

use std::fmt::{self, Formatter};

use super::words::{Locale, Words};

/// What a field with a few fixed values can hold.
#[rustfmt::skip]
const VALUES: &[(&str, &str)] = &[
    ("white", "белые"), ("black", "чёрные"), ("draw", "ничья"), ("double-forfeit", "поражение обоим"),
    ("white-half", "пол-очка белым"), ("black-half", "пол-очка чёрным"), ("none", "нет"), ("yes", "да"), ("no", "нет"),
    ("error", "ошибка"), ("warning", "предупреждение"), ("note", "примечание"),
    ("true", "да"), ("false", "нет"), ("inaccuracy", "неточность"), ("mistake", "ошибка"), ("blunder", "зевок"),
    ("win", "победа"), ("loss", "поражение"), ("short", "короткая"), ("long", "длинная"), ("opening", "дебют"),
    ("middlegame", "миттельшпиль"), ("endgame", "эндшпиль"),
    ("pawn", "пешка"), ("knight", "конь"), ("bishop", "слон"), ("rook", "ладья"),
    ("queen", "ферзь"), ("king", "король/дамка"), ("man", "простая"),
    ("checkmate", "мат"), ("stalemate", "пат"), ("insufficient-material", "мало материала"),
    ("fivefold-repetition", "пятикратное повторение"), ("seventy-five-moves", "правило 75 ходов"),
    ("threefold-repetition", "троекратное повторение"), ("fifty-moves", "правило 50 ходов"),
    ("no-pieces", "нет шашек"), ("blockade", "обоюдный запор"), ("blocked", "шашки заперты"),
    ("move-limit", "предел ходов"), ("variant-end", "конец по правилам"),
    ("timeout", "просрочка времени"), ("adjudication", "присуждение"), ("abandoned", "партия брошена"),
    ("forfeit", "техническое поражение"), ("resignation", "сдача"), ("agreement", "по соглашению"),
    ("unfinished", "не окончена"),
    ("chess", "шахматы"), ("chess960", "шахматы Фишера"), ("crazyhouse", "крейзихаус"), ("atomic", "атомные шахматы"),
    ("antichess", "шахматные поддавки"), ("horde", "орда"), ("king-of-the-hill", "король в центре"),
    ("racing-kings", "гонка королей"), ("three-check", "три шаха"), ("english", "английские шашки"),
    ("international", "международные шашки"), ("russian", "русские шашки"), ("brazilian", "бразильские шашки"),
    ("italian", "итальянские шашки"), ("pool", "пул чекерс"), ("spanish", "испанские шашки"),
    ("portuguese", "португальские шашки"), ("canadian", "канадские шашки"), ("czech", "чешские шашки"),
    ("turkish", "турецкие шашки"), ("thai", "тайские шашки"), ("frisian", "фризские шашки"),
    ("spantsiretti", "шашки Спанцирети"), ("frysk", "фриск"), ("antidraughts", "шашечные поддавки"),
    ("breakthrough", "прорыв"),
    ("ultrabullet", "ультрапуля"), ("bullet", "пуля"), ("blitz", "блиц"), ("rapid", "рапид"),
    ("classical", "классика"), ("correspondence", "по переписке"),
    ("match", "матч"), ("round-robin", "круговой турнир"), ("swiss", "швейцарская система"),
    ("sonneborn-berger", "коэффициент Бергера"), ("buchholz", "коэффициент Бухгольца"), ("wins", "число побед"),
    ("performance", "перформанс"), ("direct", "личные встречи"),
    ("buchholz-cut1", "Бухгольц без худшего"), ("buchholz-cut2", "Бухгольц без двух худших"), ("buchholz-median", "усреднённый Бухгольц"),
    ("aob", "средний Бухгольц соперников"), ("sonneborn-berger-cut1", "Бергер без худшего"), ("aro", "средний рейтинг соперников"),
    ("aro-cut1", "средний рейтинг без худшего"), ("tpr", "перформанс по таблице ФИДЕ"), ("progressive", "коэффициент прогресса"),
    ("koya", "система Койя"), ("rounds-won", "выигранные туры"), ("games-won", "победы за доской"), ("black-games", "партии чёрными"),
    ("black-wins", "победы чёрными"), ("game-points", "очки на досках"), ("gauntlet", "гаунтлет"), ("undecided", "решения нет"),
    ("same-words", "те же слова"), ("transliteration", "транслитерация"), ("initials", "инициалы"),
    ("similar-spelling", "похожее написание"),
];

#[rustfmt::skip]
const HEADINGS: &[(&str, &str)] = &[
    ("file", "файл"), ("game", "партия"), ("games", "партий"), ("line", "строка"), ("offset", "байт"),
    ("variant", "правила"), ("event", "турнир"), ("site", "место"), ("date", "дата"), ("iso_date", "день"),
    ("year", "год"), ("round", "тур"), ("white", "белые"), ("black", "чёрные"), ("draw", "ничьи"),
    ("white_elo", "рейтинг белых"), ("black_elo", "рейтинг чёрных"), ("rating", "рейтинг"), ("eco", "код"),
    ("opening", "дебют"), ("time_control", "контроль"), ("speed", "темп"), ("moves", "ходы"), ("plies", "полуходов"),
    ("fen", "позиция"), ("result", "результат"), ("results", "результаты"), ("score", "счёт"), ("ending", "на доске"),
    ("ruling", "по правилам"), ("termination", "окончание"), ("valid", "без ошибок"), ("theory", "при лучшей игре"),
    ("ply", "полуход"), ("number", "номер"), ("side", "сторона"), ("move", "ход"), ("piece", "фигура"),
    ("capture", "взятие"), ("check", "шах"), ("clock", "часы"), ("spent", "затрачено"), ("eval", "оценка"),
    ("mate", "до мата"), ("comment", "комментарий"), ("depth", "глубина"),
    ("player", "игрок"), ("wins", "побед"), ("draws", "ничьих"), ("losses", "поражений"), ("as_white", "белыми"),
    ("as_black", "чёрными"), ("performance", "перформанс"), ("white_score", "очки белых"),
    ("white_wins", "побед белых"), ("black_wins", "побед чёрных"), ("score_percent", "процент очков"),
    ("mean_plies", "средняя длина"), ("seconds_per_move", "секунд на ход"), ("time_trouble", "цейтнот"),
    ("percentage", "очки, %"), ("rank", "место"), ("row", "№"), ("points", "очки"), ("SB", "Бергер"), ("buchholz", "Бухгольц"),
    ("forfeits", "без игры"), ("byes", "пропусков"), ("crashes", "сбоев"), ("time_losses", "просрочек"),
    ("team", "команда"), ("match_points", "очки"), ("game_points", "на досках"), ("matches", "матчей"), ("elo", "Эло"), ("margin", "±"),
    ("group", "группа"), ("direct", "личные"), ("buchholz_cut1", "Бухгольц-1"), ("buchholz_cut2", "Бухгольц-2"),
    ("buchholz_median", "усредн. Бухгольц"), ("aob", "Бухгольц соперников"), ("SB_cut1", "Бергер-1"), ("aro", "ср. рейтинг"),
    ("aro_cut1", "ср. рейтинг-1"), ("tpr", "перформанс ФИДЕ"), ("progressive", "прогресс"), ("koya", "Койя"),
    ("rounds_won", "выиграно туров"), ("games_won", "побед за доской"), ("black_games", "партий чёрными"),
    ("evaluated", "оценено"), ("accuracy", "точность"), ("acpl", "средняя потеря"), ("inaccuracies", "неточностей"),
    ("mistakes", "ошибок"), ("blunders", "зевков"), ("inaccuracy_percent", "неточностей, %"), ("mistake_percent", "ошибок, %"),
    ("blunder_percent", "зевков, %"), ("time_left", "осталось секунд"), ("judgement", "оценка хода"), ("best", "лучше"),
    ("month", "месяц"), ("colour", "цвет"), ("opponent", "соперник"), ("opponent_elo", "рейтинг соперника"), ("outcome", "исход"),
    ("phase", "стадия"), ("balance", "перевес"), ("mover", "кто ходит"), ("book_plies", "полуходов по книге"), ("book_line", "вариант"),
    ("left_book_by", "кто свернул"), ("left_book_with", "каким ходом"), ("book_moves", "ходы книги"),
    ("spelling", "написание"), ("name", "имя"), ("first_year", "первый год"), ("last_year", "последний год"),
    ("reason", "причина"),
];

fn look_up<'a>(table: &[(&str, &'a str)], name: &'a str, locale: Locale) -> &'a str {
    match locale {
        Locale::English => name,
        Locale::Russian => {
            table.iter().find(|(own, _)| *own == name).map_or(name, |&(_, russian)| russian)
        }
    }
}

/// A value such as `checkmate` or `international`. One that is not known stays as it is.
pub fn value(name: &str, locale: Locale) -> &str {
    look_up(VALUES, name, locale)
}

/// The same for the name of a column.
pub fn heading(name: &str, locale: Locale) -> &str {
    look_up(HEADINGS, name, locale)
}

/// A value's name in a message.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Term(pub &'static str);

impl Words for Term {
    fn write(&self, locale: Locale, out: &mut Formatter<'_>) -> fmt::Result {
        out.write_str(value(self.0, locale))
    }
}
