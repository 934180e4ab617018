use std::fs;
use std::path::Path;

/// The table in the manual is the one source of the order.
fn layers() -> Vec<String> {
    let page = fs::read_to_string("docs/architecture.md").unwrap();
    let names = page.lines().filter_map(|line| line.strip_prefix("| `")?.split_once("/` |"));
    names.map(|(name, _)| name.to_owned()).collect()
}

#[test]
fn a_module_uses_only_those_above_it_and_the_command_line_only_the_public_api() {
    let (layers, mut imports) = (layers(), 0);
    for entry in walkdir::WalkDir::new("src").min_depth(2).into_iter().map(Result::unwrap) {
        let folder = entry.path().iter().nth(1).unwrap().to_str().unwrap();
        if folder == "properties" || entry.path().extension() != Some("rs".as_ref()) {
            continue;
        }
        let own = layers.iter().position(|layer| layer == folder).expect(folder);
        let source = fs::read_to_string(entry.path()).unwrap();
        for path in source.split("crate::").skip(1) {
            let used = path.split("::").next().unwrap().trim_start_matches('{');
            if Path::new("src").join(used).is_dir() {
                let is_allowed =
                    folder != "cli" && layers[..=own].iter().any(|layer| layer == used);
                assert!(is_allowed, "{} uses {used}", entry.path().display());
                imports += 1;
            }
        }
    }
    assert!(imports > 100);
}
