//! Writes a game of Lichess's JSON as Lichess's own PGN has it.

use std::fmt::Write;

use serde_json::Value;

use crate::model::message::DecodeFault;
use crate::model::write_tag;

const VARIANTS: [(&str, &str); 10] = [
    ("standard", "Standard"),
    ("chess960", "Chess960"),
    ("crazyhouse", "Crazyhouse"),
    ("antichess", "Antichess"),
    ("atomic", "Atomic"),
    ("horde", "Horde"),
    ("kingOfTheHill", "King of the Hill"),
    ("racingKings", "Racing Kings"),
    ("threeCheck", "Three-check"),
    ("fromPosition", "From Position"),
];

pub(super) fn write_text_tag(name: &str, value: Option<&str>, out: &mut String) {
    if let Some(value) = value {
        write_tag(name, &value.replace(char::is_control, " "), out);
    }
}

/// `record` is its place in the JSON, from 1.
pub fn write(game: &Value, record: u64, out: &mut String) {
    let status = game["status"].as_str().or(game["status"]["name"].as_str()).unwrap_or("");
    let result = match (game["winner"].as_str(), status) {
        (Some("white"), _) => "1-0",
        (Some("black"), _) => "0-1",
        (
            _,
            "draw"
            | "stalemate"
            | "timeout"
            | "outoftime"
            | "variantEnd"
            | "insufficientMaterialClaim",
        ) => "1/2-1/2",
        _ => "*",
    };
    write_tags(game, result, out);
    let termination = match status {
        "created" | "started" => "Unterminated",
        "aborted" | "noStart" => "Abandoned",
        "timeout" | "outoftime" => "Time forfeit",
        "cheat" => "Rules infraction",
        "mate" | "resign" | "draw" | "stalemate" | "variantEnd" => "Normal",
        "insufficientMaterialClaim" => "Insufficient material",
        _ => "Unknown",
    };
    write_tag("Termination", termination, out);
    write_text_tag("Annotator", game["analysis"].is_array().then_some("lichess.org"), out);
    // Other signs could start a tag, a comment or another game.
    let moves = game["moves"].as_str().filter(|moves| is_plain(moves));
    if moves.is_none() {
        let fault =
            if game["moves"].is_null() { DecodeFault::NoMoves } else { DecodeFault::BadMoves };
        write_tag("DecodeError", &fault.stated(record), out);
    }
    out.push('\n');
    write_moves(game, moves.unwrap_or(""), out);
    out.extend([result, "\n\n"]);
}

fn is_plain(moves: &str) -> bool {
    moves.bytes().all(|byte| byte.is_ascii_alphanumeric() || b" +#=@-".contains(&byte))
}

fn write_tags(game: &Value, result: &str, out: &mut String) {
    let key = game["variant"].as_str().or(game["variant"]["key"].as_str()).unwrap_or("standard");
    let variant = VARIANTS.iter().find(|(own, _)| *own == key).map_or(key, |&(_, name)| name);
    let kind = match (key, game["speed"].as_str()) {
        ("standard" | "fromPosition", Some("ultraBullet")) => "UltraBullet",
        ("standard" | "fromPosition", Some(speed)) => speed,
        _ => variant,
    };
    let usual = format!("{} {kind} game", if game["rated"] == true { "Rated" } else { "Casual" });
    let named = ["arenaTour", "swissTour"].into_iter().find_map(|key| game[key]["name"].as_str());
    let linked = [("tournament", "arenaTour"), ("swiss", "swissTour")].into_iter().find_map(
        |(kind, key)| {
            let id = game[kind].as_str().or(game[key]["id"].as_str())?;
            Some(format!("{usual} https://lichess.org/{kind}/{id}"))
        },
    );
    write_text_tag("Event", named.or(linked.as_deref()).or(Some(&usual)), out);
    write_text_tag(
        "Site",
        game["id"].as_str().map(|id| format!("https://lichess.org/{id}")).as_deref(),
        out,
    );
    let start = game["createdAt"]
        .as_i64()
        .and_then(|time| chrono::DateTime::from_timestamp(time / 1000, 0));
    let date = start.map(|start| start.date_naive().to_string().replace('-', "."));
    write_tag("Date", date.as_deref().unwrap_or("????.??.??"), out);
    write_tag("Round", "-", out);
    let players = [("White", &game["players"]["white"]), ("Black", &game["players"]["black"])];
    for (side, player) in players {
        let computer = player["aiLevel"].as_u64().map(|level| format!("lichess AI level {level}"));
        let names =
            [&player["user"]["name"], &player["name"], &player["user"]["id"], &player["userId"]];
        write_text_tag(
            side,
            names.into_iter().find_map(Value::as_str).or(computer.as_deref()).or(Some("Anonymous")),
            out,
        );
    }
    write_tag("Result", result, out);
    write_text_tag("GameId", game["id"].as_str(), out);
    write_text_tag("UTCDate", date.as_deref(), out);
    write_text_tag("UTCTime", start.map(|start| start.time().to_string()).as_deref(), out);
    let mut both = |name: &str, value: fn(&Value) -> Option<String>| {
        players.iter().for_each(|(side, player)| {
            write_text_tag(&format!("{side}{name}"), value(player).as_deref(), out)
        });
    };
    both("Elo", |player| {
        Some(player["rating"].as_i64().map_or("?".to_owned(), |rating| rating.to_string()))
    });
    both("RatingDiff", |player| player["ratingDiff"].as_i64().map(|change| format!("{change:+}")));
    both("Title", |player| player["user"]["title"].as_str().map(str::to_owned));
    both("Team", |player| player["team"].as_str().map(str::to_owned));
    both("Berserk", |player| (player["berserk"] == true).then(|| "true".to_owned()));
    write_text_tag("Variant", Some(variant), out);
    let clock = game["clock"]["initial"].as_u64().zip(game["clock"]["increment"].as_u64());
    write_tag(
        "TimeControl",
        &clock.map_or("-".to_owned(), |(time, increment)| format!("{time}+{increment}")),
        out,
    );
    write_text_tag("ECO", game["opening"]["eco"].as_str(), out);
    write_text_tag("Opening", game["opening"]["name"].as_str(), out);
    write_text_tag("FEN", game["initialFen"].as_str(), out);
    write_text_tag("SetUp", game["initialFen"].as_str().map(|_| "1"), out);
}

/// `half_move` counts from 0 at `1.`.
fn write_move(half_move: u64, played: &str, is_number_due: bool, out: &mut String) {
    if half_move.is_multiple_of(2) || is_number_due {
        out.extend([
            itoa::Buffer::new().format(half_move / 2 + 1),
            if half_move.is_multiple_of(2) { ". " } else { "... " },
        ]);
    }
    out.push_str(played);
}

fn write_moves(game: &Value, moves: &str, out: &mut String) {
    let fields: Vec<_> = game["initialFen"].as_str().unwrap_or("").split(' ').collect();
    let number =
        fields.iter().skip(5).rev().find_map(|field| field.parse::<u32>().ok()).unwrap_or(1).max(1);
    let (first, mut is_number_due) =
        (2 * u64::from(number - 1) + u64::from(fields.get(1) == Some(&"b")), true);
    for (index, played) in moves.split_ascii_whitespace().enumerate() {
        let (half_move, analysis) = (first + index as u64, &game["analysis"][index]);
        write_move(half_move, played, is_number_due, out);
        let glyphs = [("Inaccuracy", "?!"), ("Mistake", "?"), ("Blunder", "??")].into_iter();
        out.extend(
            glyphs
                .filter(|(name, _)| analysis["judgment"]["name"] == *name)
                .map(|(_, glyph)| glyph),
        );
        let bare = out.len();
        // Writing to a string cannot fail.
        if let Some(comment) = analysis["judgment"]["comment"].as_str() {
            let _ = write!(
                out,
                " {{ {} }}",
                comment.replace(|sign: char| sign.is_control() || "{}".contains(sign), " ")
            );
        }
        let pawns = analysis["eval"]
            .as_f64()
            .map(|centipawns| format!("[%eval {:?}] ", centipawns / 100.0));
        let mate = analysis["mate"].as_i64().map(|moves| format!("[%eval #{moves}] "));
        let seconds =
            game["clocks"][index].as_u64().map(|hundredths| hundredths.saturating_add(50) / 100);
        let clock = seconds
            .map(|time| format!("[%clk {}:{:02}:{:02}] ", time / 3600, time / 60 % 60, time % 60));
        let commands: String = mate.or(pawns).into_iter().chain(clock).collect();
        if !commands.is_empty() {
            out.extend([" { ", &commands, "}"]);
        }
        if let Some(line) =
            analysis["variation"].as_str().filter(|line| is_plain(line) && !line.trim().is_empty())
        {
            for (better, own) in line.split_ascii_whitespace().zip(half_move..) {
                out.push_str(if own == half_move { " (" } else { " " });
                write_move(own, better, own == half_move, out);
            }
            out.push(')');
        }
        is_number_due = out.len() > bare;
        out.push(' ');
    }
}
