use serde_json::{Value, json};

use crate::support::{Ran, pipe};

/// Each line is a round, two players, a result, and perhaps moves and `Tag=value`.
fn standings(lines: &str, flags: &str) -> Ran {
    let game = |line: &str| {
        let (extra, words): (Vec<_>, Vec<_>) =
            line.split_whitespace().partition(|word| word.contains('=') && !word.starts_with('='));
        let extra = extra.iter().filter_map(|word| word.split_once('='));
        let tags = ["Round", "White", "Black", "Result"]
            .into_iter()
            .zip(words.iter().copied())
            .chain(extra);
        let tags: String = tags
            .map(|(name, value)| format!("[{name} \"{}\"]\n", value.replace('_', " ")))
            .collect();
        format!("[Event \"E\"]\n{tags}\n{} *\n\n", words[4..].join(" "))
    };
    pipe(lines.split(';').map(game).collect::<String>(), &format!("standings {flags}"))
}

fn event(lines: &str, flags: &str) -> Value {
    let ran = standings(lines, &format!("-f json {flags}"));
    serde_json::from_str::<Value>(&ran.out).unwrap()["events"][0].take()
}

fn column(event: &Value, name: &str) -> Value {
    event["players"].as_array().unwrap().iter().map(|player| player[name].clone()).collect()
}

#[test]
fn tiebreaks_order_those_who_are_level_and_the_rest_share_a_rank() {
    let games = "1 A D 1-0; 1 B C 1/2-1/2; 2 D C 0-1; 2 A B 0-1; 3 B D 1/2-1/2; 3 C A 0-1";
    let order = |flags| column(&event(games, flags), "player");
    assert_eq!(column(&event(games, ""), "sonneborn_berger"), json!([3.0, 2.0, 1.5, 1.0]));
    assert_eq!(order(""), json!(["B", "A", "C", "D"]));
    assert_eq!(order("--tiebreak wins"), json!(["A", "B", "C", "D"]));
    assert_eq!(order("--tiebreak buchholz,direct"), json!(["B", "A", "C", "D"]));
    assert_eq!(column(&event(games, "--tiebreak buchholz"), "rank"), json!([1, 1, 3, 4]));
}

#[test]
fn a_swiss_shows_rounds_with_forfeits_and_byes() {
    let games =
        "1.1 A B +/-; 1.2 C D 1/2-1/2; 1.3 E BYE 1-0; 2.1 E A 0-1; 2.2 B C *; 2.3 D bye 1/2-1/2";
    let found = event(games, "");
    assert_eq!(column(&found, "player"), json!(["A", "E", "D", "C", "B"]));
    assert_eq!(column(&found, "points"), json!([2.0, 1.0, 1.0, 0.5, 0.0]));
    assert_eq!(column(&found, "buchholz"), json!([1.0, 2.0, 0.5, 1.0, 2.0]));
    assert_eq!((&found["system"], &found["unfinished"]), (&json!("swiss"), &json!(1)));
    let table = standings(games, "").out.split_whitespace().collect::<Vec<_>>().join(" ");
    assert!(table.contains("1 A 5w+ 2b1 2.0") && table.contains("2 E bye1 1w0 1.0"), "{table}");
}

#[test]
fn draughts_counts_as_its_results_are_written() {
    assert_eq!(column(&event("1 A B 2-0 32-28; 2 B A 1-1 31-27", ""), "points"), json!([3.0, 1.0]));
    assert_eq!(column(&event("1 A B 1-0 32-28", ""), "points"), json!([1.0, 0.0]));
}

#[test]
fn a_match_is_paired_by_round_where_games_end_out_of_order() {
    let by_round =
        event("1 A B 1-0; 2 A B 1/2-1/2; 1 B A 0-1; 2 B A 1/2-1/2; 3 A B 1-0; 3 B A *", "");
    assert_eq!(by_round["match"]["pairs"], json!([0, 0, 1, 0, 1]));
    assert_eq!(by_round["match"]["unpaired"], 2);
    let in_order = event("1 A B 1-0; 2 B A 1/2-1/2; 3 A B 0-1 e4 e5 {White crashes}", "");
    assert_eq!(in_order["match"]["pairs"], json!([0, 0, 0, 1, 0]));
    assert_eq!(
        (column(&in_order, "crashes"), &in_order["match"]["los"]),
        (json!([1, 0]), &Value::Null)
    );
}

#[test]
fn whatever_could_falsify_the_table_is_reported() {
    let ran = standings("1 A B 1-0 e4; 1 A B 1-0 e4; 2 A A 1-0; 3 ? B 0-1; 4 A B 0-1 e5", "");
    for words in ["copy of game 1", "2 left out for not naming", "1 game with errors"] {
        assert!(ran.err.contains(words), "{}", ran.err);
    }
    assert!(ran.out.contains("Repeated, and counted again: 1 game"));
}

#[test]
fn names_stay_text() {
    let written = |format| standings("1 <b>\x1b =1+1 1-0", &format!("-f {format}")).out;
    assert!(!written("html").contains("<b>") && !written("table").contains('\x1b'));
    assert!(written("csv").contains(",'=1+1,"));
}

#[test]
fn a_swiss_says_that_games_are_missing() {
    let ran = standings("1 A B 1-0; 1 C D 1-0; 1 E F 1-0; 2 A C 1-0; 3 A E 1-0", "");
    assert!(
        ran.out.contains("Games are missing for 5 of 6 players") && ran.err.contains("warning"),
        "{}{}",
        ran.out,
        ran.err
    );
}

#[test]
fn half_a_point_to_nothing_is_no_draw() {
    assert_eq!(column(&event("1 A B 1/2-0; 2 B A 0-1/2", ""), "points"), json!([1.0, 0.0]));
}

fn of_player(event: &Value, player: &str, names: &str) -> Value {
    let own =
        event["players"].as_array().unwrap().iter().find(|own| own["player"] == player).unwrap();
    names.split(' ').map(|name| own[name].clone()).collect()
}

/// A wins by forfeit, B takes half a point for a bye, G gets a bye, and F leaves after one round.
const SWISS: &str = "1 A E 1-0; 1 B F 1-0; 1 C G 1/2-1/2; 1 D H 1-0; 2 A D +/-; 2 B BYE 1/2-1/2; 2 C E 1-0; 2 G H 0-1; \
                     3 A B 1-0; 3 C H 1/2-1/2; 3 D E 1-0; 3 G BYE 1-0";

#[test]
fn the_date_decides_how_unplayed_rounds_count() {
    let values = |date: &str, flags: &str, player| {
        let found =
            event(&format!("{SWISS} Date={date}"), &format!("--tiebreak buchholz-cut1 {flags}"));
        of_player(&found, player, "buchholz buchholz_cut1 sonneborn_berger")
    };
    assert_eq!(values("2024.07.31", "", "A"), json!([3.5, 3.5, 3.5]));
    assert_eq!(values("2024.08.01", "", "A"), json!([4.5, 4.5, 4.5]));
    assert_eq!(values("2026.03.01", "", "A"), json!([3.5, 3.5, 3.5]));
    // F counts as 1 for having left, and the cut takes B's bye although F is weaker.
    assert_eq!(values("2025.??.??", "", "B"), json!([5.5, 4.0, 1.75]));
    assert_eq!(values("2025.??.??", "--rules plain", "B"), json!([3.0, 3.0, 0.0]));
    assert_eq!(values("2020.01.01", "--rules fide-2026", "D"), json!([3.5, 1.5, 1.5]));
}

#[test]
fn the_other_tiebreaks_count_what_was_played() {
    let names = "rounds-won,games-won,black-games,progressive,koya,aro,aro-cut1,tpr";
    let rated = format!("{SWISS} WhiteElo=2001");
    let found = event(&rated, &format!("--unrated 1400 --tiebreak {names}"));
    let values = |player| of_player(&found, player, &names.replace(['-'], "_").replace(',', " "));
    assert_eq!(values("A"), json!([3, 2, 0, 6.0, 2.0, 1400, 1400, 2200]));
    assert_eq!(values("H"), json!([1, 1, 3, 2.5, 1.5, 1600, 1701, 1600]));
    let unrated = standings(&rated, "--tiebreak aro -f jsonl");
    assert!(
        unrated.field("aro").iter().all(Value::is_null) && unrated.err.contains("--unrated"),
        "{}",
        unrated.err
    );
}

#[test]
fn direct_encounter_needs_the_games_and_is_applied_again() {
    let ranks = |games: &str| {
        let found = event(games, "--system swiss --tiebreak direct");
        json!(["A", "B", "C"].map(|player| of_player(&found, player, "rank")[0].take()))
    };
    // C has met neither, and could have beaten both.
    assert_eq!(ranks("1 A B 1-0; 2 B X 1-0; 1 C X 1-0"), json!([1, 1, 1]));
    assert_eq!(
        ranks("1 A B 1-0; 2 A C 1-0; 2 B X 1-0; 3 B Y 1-0; 1 C X 1-0; 4 C Y 1-0"),
        json!([1, 2, 2])
    );
    assert_eq!(ranks("1 A B +/-; 2 B C 1-0"), json!([1, 1, 3]));
    // Among the four, A and B have 2 points each, and A won their game.
    let four =
        "1 A B 1-0; 1 C D 1-0; 2 A C 1-0; 2 B D 1-0; 3 A D 0-1; 3 B C 1-0; 4 C X 1-0; 4 D Y 1-0";
    assert_eq!(ranks(four), json!([1, 2, 3]));
}

#[test]
fn teams_get_match_points_and_game_points() {
    let board = |round, [white, black]: [&str; 2], result| {
        format!("{round} {white}1 {black}1 {result} WhiteTeam={white} BlackTeam={black}")
    };
    let games = [
        board("1.1", ["N", "S"], "2-0 32-28"),
        board("1.2", ["S", "N"], "1-1 32-28"),
        board("2.1", ["W", "N"], "2-0 32-28"),
        board("2.2", ["N", "W"], "2-0 32-28"),
        board("3.1", ["S", "W"], "2-0 32-28"),
        board("3.2", ["W", "S"], "* 32-28"),
        "3 X Y 2-0".to_owned(),
    ]
    .join(";");
    let ran = standings(&games, "--teams -f jsonl");
    let expected = [json!(["N", "W", "S"]), json!([3, 1, 0]), json!([5, 2, 3])];
    let numbers = |name| {
        json!(ran.field(name).iter().map(|one| one.as_f64().unwrap() as i64).collect::<Vec<_>>())
    };
    assert_eq!(
        [json!(ran.field("team")), numbers("match_points"), numbers("game_points")],
        expected
    );
    assert!(ran.err.contains("1 left out for not naming two different teams"), "{}", ran.err);
    assert!(standings(&games, "--teams").out.contains("2*"));
    assert!(standings(&games, "").err.contains("--teams"));
    assert_eq!(standings(&games, "--teams --tiebreak aro").status, 2);
}

/// Each word is a round, the colour of A, and A's score in halves.
fn duel(games: &str) -> String {
    let game = |word: &str| {
        let (round, rest) = word.split_at(word.len() - 2);
        let (players, results) = match &rest[..1] {
            "w" => ("A B", ["0-1", "1/2-1/2", "1-0"]),
            _ => ("B A", ["1-0", "1/2-1/2", "0-1"]),
        };
        format!("{round} {players} {}", results[rest[1..].parse::<usize>().unwrap()])
    };
    games.split_whitespace().map(game).collect::<Vec<_>>().join(";")
}

#[test]
fn pairs_stay_within_their_run() {
    for (games, pairs, unpaired) in [
        ("1w2 2w0 2b0 1b2 1w2 2w0 2b0 1b2", [2, 0, 0, 0, 2], 0),
        ("1w1 1b1 2w0 1w1 1b1 2b2 2w2", [0, 0, 2, 0, 1], 1),
        ("1w1 1b1 2w2 1w1 1b1 2b2", [0, 0, 2, 0, 0], 2),
        ("2b0 3w2 4b2 5w1 6b1", [0, 0, 1, 0, 1], 1),
        ("1w2 2b2 3w0 4b0 1w1 2b1", [1, 0, 1, 0, 1], 0),
        ("?w2 ?b2 ?w0 ?b0", [1, 0, 0, 0, 1], 0),
        ("1w2 2w2 3w0", [0; 5], 3),
    ] {
        let found = event(&duel(games), "--for a")["match"].take();
        assert_eq!(
            (&found["pairs"], &found["unpaired"]),
            (&json!(pairs), &json!(unpaired)),
            "{games}"
        );
    }
    assert!(standings(&duel("1w2 2w2 3w0"), "").out.contains("Elo +120.4"));
    let other_start = event(&(duel("1w2 1b2") + " FEN=4k3/8/8/8/8/8/8/R3K3_w_-_-_0_1"), "");
    assert_eq!(other_start["match"]["unpaired"], 2);
    let illegal = event(&(duel("1w2 1b2") + " Termination=illegal_move"), "");
    assert_eq!(
        (&illegal["match"]["pairs"][4], column(&illegal, "forfeits")),
        (&json!(1), json!([0, 0]))
    );
}

#[test]
fn a_gate_opens_only_for_the_stronger_side() {
    let pair = |round: usize| format!("{round}w{} {round}b1 ", [2, 2, 1, 2, 0][round % 5]);
    let games = duel(&(1..=300).map(pair).collect::<String>());
    let gate = |flags: &str| standings(&games, &format!("-f jsonl {flags}"));
    let passed = gate("--for A --sprt 0,10");
    assert_eq!((passed.status, passed.field("verdict")), (0, vec![json!("h1"), Value::Null]));
    let statuses = ["--for B --sprt -5,5", "--for C --sprt 0,5", "--sprt 5,0", "--sprt 0,nan"]
        .map(|flags| gate(flags).status);
    assert_eq!(statuses, [1, 2, 2, 2]);
    assert!(gate("--sprt 0,10").err.contains("--for"));
    assert_eq!(standings(SWISS, "--sprt 0,5").status, 2);
}

#[test]
fn an_unterminated_game_is_an_abnormal_end_and_no_crash() {
    let ran = pipe("[Termination \"unterminated\"]\n\n1. e4 *", "validate --enable abnormal-end");
    assert!(ran.out.contains("did not finish the game"), "{}", ran.out);
    assert_eq!(column(&event("1 A B * e4 Termination=unterminated", ""), "crashes"), json!([0, 0]));
}

#[test]
fn a_gauntlet_is_ranked_by_ratings_that_cope_with_perfect_scores() {
    let meet = |name: &str, wins, losses| {
        format!("1 Dev {name} 1-0;").repeat(wins) + &format!("1 Dev {name} 0-1;").repeat(losses)
    };
    let games =
        meet("Strong", 1, 10) + &meet("Weak", 10, 1) + &meet("Best", 0, 2) + &meet("Worst", 2, 0);
    let found = event(games.trim_end_matches(';'), "");
    assert_eq!(column(&found, "player"), json!(["Best", "Strong", "Dev", "Weak", "Worst"]));
    assert_eq!(column(&found, "elo"), json!([null, 400.0, 0.0, -400.0, null]));
    // Dev's lead over the mean is a third of two differences, each with a variance of 1.1 × 22/20.
    assert_eq!(column(&found, "margin")[2].as_f64().map(f64::round), Some(177.0));
    let apart = standings("1 A B 1/2-1/2; 1 C D 1/2-1/2; 2 A E 1-0", "--ratings -f csv");
    assert!(apart.err.contains("2 groups") && apart.err.contains("not rated: E"), "{}", apart.err);
}

#[test]
fn what_could_change_the_ranks_is_named() {
    let dated = format!("{SWISS} EventDate=2026.04.01");
    assert_eq!(event(&dated, "")["rules"], "fide-2026");
    for (games, flags, words) in [
        (SWISS.to_owned(), "", "There is no date"),
        (dated.replace("3 A B", "? A B"), "", "no round number: fide-2026"),
        (format!("{dated}; 3 B A 1-0"), "", "more than one game in a round: 2"),
        (
            "? A B 1-0 WhiteTeam=N BlackTeam=S Date=2026.??.??".to_owned(),
            "--teams",
            "neither a round nor a day",
        ),
    ] {
        let said = standings(&games, &format!("-f csv {flags}")).err;
        assert!(said.contains(words), "{said}");
    }
}

#[test]
fn a_gate_stays_shut_while_games_of_the_player_are_untested() {
    let won = duel(&(1..=300).map(|round| format!("{round}w2 {round}b1 ")).collect::<String>());
    let status = |more: &str| standings(&format!("{won};{more}"), "--for A --sprt 0,10").status;
    assert_eq!(status("1 A_old B 0-1 Section=Old"), 0);
    assert_eq!(status("1 A C 0-1 Section=Long; 1 A D 0-1 Section=Long"), 1);
}

#[test]
fn a_gate_is_not_opened_by_games_that_are_left_out_or_repeated() {
    let status = |games: String| standings(&games, "--for A --sprt 0,10").status;
    let pairs = |count| {
        (1..=count).map(|round: usize| format!("{round}w{} {round}b1 ", [2, 2, 1, 2, 0][round % 5]))
    };
    let lost = (301..=700).map(|round| format!("{round}w0 "));
    assert_eq!(status(duel(&pairs(300).chain(lost).collect::<String>())), 1);
    let few = duel(&pairs(30).collect::<String>());
    let moves = |(index, game): (usize, &str)| format!("{game} {}", opening(index));
    let distinct = few.split(';').enumerate().map(moves).collect::<Vec<_>>().join(";");
    assert_eq!(status(vec![distinct; 10].join(";")), 1);

    let by_chance = event(&duel("1w2 1b2 3w0 5w0 7w0 9w0 11w0 13w0 15w0"), "--for A");
    assert!(by_chance["match"]["elo"].as_f64().unwrap() < -200.0);
}

/// A different line for each index below 64.
fn opening(index: usize) -> String {
    let [white, black] = [index % 8, index / 8].map(|file| char::from(b'a' + file as u8));
    format!("{white}3 {black}6")
}

#[test]
fn the_table_itself_says_what_is_not_counted() {
    let found = event("1 A B 1-0 e5; 1 C ? 1-0; 2 A C 1-0", "");
    assert_eq!((&found["left_out"], &found["invalid"]), (&json!(1), &json!(1)));
    let board = |round: &str, result| {
        format!("{round} X{result} Y {result} WhiteTeam=N BlackTeam=S Date=2025.03.01")
    };
    let teams = event(&[board("1", "1-0"), board("?", "0-1")].join(";"), "--teams");
    assert_eq!(teams["teams"][0]["matches"], 1);
}
