use parquet::file::reader::{FileReader, SerializedFileReader};

use crate::support::{Folder, pipe, run};

#[test]
fn moves_carry_clocks_evaluations_and_comments() {
    let out = run("export moves clocks.pgn --columns ply,move,uci,piece,capture,clock,spent,eval,comment,White").out;
    let rows: Vec<_> = out.lines().collect();
    assert_eq!(
        [rows[1], rows[4], rows[6]],
        [
            "1,e4,e2e4,pawn,false,60,,0.3,,White",
            "4,d6,d7d6,pawn,false,58.5,2.5,,The usual move.,White",
            "6,cxd4,c5d4,pawn,true,57,2.5,,,White",
        ]
    );
    assert_eq!(
        run("export moves draughts.pdn --columns side,move,uci,piece").out.lines().nth(3),
        Some("black,15x22,,man")
    );
}

#[test]
fn a_formula_is_defused_unless_raw() {
    let game = "[White \"=1+2\"]\n[Black \"-\"]\n[Diff \"-12\"]\n\n1. e4 *";
    assert_eq!(
        pipe(game, "export games --columns white,black,Diff").out,
        "white,black,Diff\n'=1+2,-,-12\n"
    );
    assert_eq!(pipe(game, "export games --columns white --raw").out, "white\n=1+2\n");
    assert_eq!(pipe(game, "export games --columns whit").status, 2);
}

#[test]
fn parquet_columns_have_types() {
    let folder = Folder::new();
    folder.run("export games clocks.pgn russian.pgn -o games.parquet --columns game,white,white_elo,iso_date,valid");
    let reader =
        SerializedFileReader::new(std::fs::File::open(folder.path("games.parquet")).unwrap())
            .unwrap();
    let rows: Vec<_> =
        reader.get_row_iter(None).unwrap().map(|row| row.unwrap().to_string()).collect();
    assert_eq!(
        rows,
        [
            r#"{game: 1, white: "White", white_elo: 1900, iso_date: 2024-03-09, valid: true}"#,
            r#"{game: 1, white: "Рети", white_elo: null, iso_date: null, valid: true}"#,
        ]
    );
}

fn column(tags: &str, comments: [&str; 4], name: &str) -> String {
    let [a, b, c, d] = comments;
    let game = format!("{tags}\n\n1. e4 {{{a}}} e5 {{{b}}} 2. d4 {{{c}}} d5 {{{d}}} *");
    let out = pipe(game, &format!("export moves --columns {name}")).out.replace('"', "");
    out.lines().skip(1).collect::<Vec<_>>().join("|")
}

#[test]
fn evaluations_are_in_pawns_or_stay_in_the_comment() {
    let spellings = ["[%eval 17,14]", "[%eval 0.21/14]", "[%eval -M3]", "[%eval unclear]"];
    assert_eq!(column("", spellings, "eval,mate,comment"), "0.17,,|0.21,,|,-3,|,,[%eval unclear]");
    assert_eq!(column("", ["[%eval 35]", "[%eval -2]", "", ""], "eval"), "0.35|-0.02||");
    assert_eq!(column("", ["[%eval 35]", "[%eval 0.5]", "", ""], "eval"), "35|0.5||");
}

#[test]
fn time_spent_follows_each_sides_own_clock() {
    for (tags, clocks, spent) in [
        ("[TimeControl \"180+2\"]", ["1:30", "3:00", "1:29", "3:01"], "||1|1"),
        (
            "[TimeControl \"60+2\"] [BlackBerserk \"true\"]",
            ["1:00", "1:00", "0:59", "0:59"],
            "||3|1",
        ),
        (
            "[WhiteTimeControl \"60+1\"] [BlackTimeControl \"120+2\"]",
            ["1:00", "2:00", "0:58", "1:59"],
            "||3|3",
        ),
        ("[TimeControl \"*60\"]", ["0:55", "1:02", "0:50", "1:09"], "|3|8|1"),
        ("[TimeControl \"90+30\"]", ["90:30", "90:00", "90:00", "89:00"], "||60|90"),
    ] {
        let comments = clocks.map(|clock| format!("[%clk {clock}]"));
        assert_eq!(column(tags, comments.each_ref().map(String::as_str), "spent"), spent, "{tags}");
    }
}

#[test]
fn rows_of_a_long_game_keep_their_order_and_number() {
    let games = format!("1. e4 *\n\n1. {}*\n\n1. d4 *\n", "Nf3 Nf6 Ng1 Ng8 ".repeat(500));
    let out = pipe(games, "export moves --columns game,ply,moves").out;
    let rows: Vec<_> = out.lines().skip(1).map(|row| row.rsplit_once(',').unwrap().0).collect();
    let long = (1..=2000).map(|ply| format!("2,{ply}"));
    assert_eq!(
        rows,
        ["1,1".to_owned()].into_iter().chain(long).chain(["3,1".to_owned()]).collect::<Vec<_>>()
    );
}
