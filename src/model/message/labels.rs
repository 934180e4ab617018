//! The words on a page of games.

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
        Evaluation = "Evaluation", "Оценка";
        Clocks = "Clocks", "Часы";
        NeedsScript = "This page needs JavaScript.", "Этой странице нужен JavaScript.";
    }
}
