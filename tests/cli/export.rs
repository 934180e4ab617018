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
