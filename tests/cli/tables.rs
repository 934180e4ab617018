//! Whatever writes rows has every format of rows.

use crate::support::{Folder, run};

#[test]
fn each_command_has_the_same_rows_in_each_format() {
    let folder = Folder::new();
    for command in [
        "replay",
        "export games",
        "export moves",
        "stats",
        "stats --by eco",
        "standings",
        "tree",
        "names",
    ] {
        let write = |format: &str| folder.run(&format!("{command} classics.pgn --format {format}"));
        let (csv, jsonl) = (write("csv").out, write("jsonl"));
        let first_column = csv.split(',').next().unwrap();
        assert_eq!(jsonl.field(first_column).len() + 1, csv.lines().count(), "{command}");
        assert!(write("table").out.lines().count() > 1, "{command}");
        if cfg!(feature = "parquet") {
            assert_eq!(folder.run(&format!("{command} classics.pgn -o rows.parquet")).status, 0);
            assert!(folder.read("rows.parquet").ends_with(b"PAR1"), "{command}");
        }
    }
}

#[test]
fn only_tables_for_people_are_translated() {
    let replay = |arguments: &str| run(&format!("replay draughts.pdn {arguments}")).out;
    assert!(replay("--messages ru").contains("русские шашки"));
    assert_eq!(replay("--messages ru -f csv"), replay("-f csv"));
}
