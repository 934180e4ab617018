use std::io::Cursor;
use std::time::Duration;

use scoresheet::{
    Convert, Error, Game, Games, Line, Node, Options, Outcome, Position, Tree, Variant,
};

fn read(text: &str) -> Game {
    let mut options = Options::default();
    options.trees = true;
    Games::from_reader(Cursor::new(text.to_owned()), &options).next().unwrap().unwrap()
}

fn written(tree: &Tree) -> String {
    Convert::default().write(tree).unwrap()
}

fn random_line(random: &mut fastrand::Rng, mut position: Position, plies: usize) -> Line {
    let mut line = Line::default();
    line.start.comments.extend(random.bool().then(|| "at first".to_owned()));
    while let Some(text) =
        random.choice(position.legal_moves()).filter(|_| line.moves.len() < plies)
    {
        let mut node = Node::new(&text);
        node.glyphs.extend((random.u8(..8) == 0).then(|| random.u8(1..140)));
        node.clock = random.bool().then(|| Duration::from_millis(random.u64(..9_000_000)));
        let remarks = ["хороший ход", "a } brace", "1-0 (see [the book]; 2. Nf3)"];
        node.comments
            .extend(random.choice(remarks).filter(|_| random.u8(..6) == 0).map(str::to_owned));
        if plies > 3 && random.u8(..8) == 0 {
            node.variations.push(random_line(random, position.clone(), plies / 3));
        }
        // A bare capture may leave its route to the moves that follow.
        if position.play(&text).is_err() {
            break;
        }
        line.moves.push(node);
    }
    line
}

#[test]
fn a_random_tree_of_any_variant_reads_back_as_itself() {
    let random = &mut fastrand::Rng::with_seed(11);
    for &variant in Variant::ALL.iter().cycle().take(4 * Variant::ALL.len()) {
        let mut tree = Tree::new(variant);
        tree.line = random_line(random, Position::new(variant), 12);
        tree.result = *random
            .choice(&[
                None,
                Some(Outcome::White),
                Some(Outcome::Draw),
                Some(Outcome::DoubleForfeit),
            ])
            .unwrap();
        tree.tags.push(("Event".to_owned(), "The \"Open\" \\".to_owned()));
        let text = written(&tree);
        let again = read(&text).tree.expect(&text);
        assert_eq!(
            (again.variant, again.result, &again.line),
            (variant, tree.result, &tree.line),
            "{text}"
        );
        assert_eq!((&again.tags[0], written(&again)), (&tree.tags[0], text));
    }
}

#[test]
fn the_result_of_a_tree_overrules_its_tag() {
    let mut tree = read("[GameType \"20\"]\n[Result \"2-0\"]\n\n1. 32-28 *").tree.unwrap();
    assert_eq!(read(&written(&tree)).tag("Result"), Some("2-0"));
    tree.result = Some(Outcome::Black);
    assert_eq!(read(&written(&tree)).result, Some(Outcome::Black));
}

#[test]
fn a_tree_that_is_no_game_is_refused() {
    for (text, cause) in [
        ("e5", "e5 is illegal"),
        ("e4 e5", "not one move"),
        ("1-0", "not one move"),
        ("", "not one move"),
    ] {
        let mut tree = Tree::new(Variant::Chess);
        tree.line.moves.push(Node::new(text));
        let refusal = Convert::default().write(&tree);
        assert!(matches!(&refusal, Err(Error::BadTree(why)) if why.contains(cause)), "{refusal:?}");
    }
}

#[test]
fn only_a_valid_game_has_a_tree_and_only_on_request() {
    assert_eq!(read("1. e4 (1. e5) *").tree, None);
    let mut games = Games::from_reader("1. e4 *".as_bytes(), &Options::default());
    assert_eq!(games.next().unwrap().unwrap().tree, None);
}

#[test]
fn the_deepest_variation_fits_a_threads_stack() {
    let text = format!("1. e4 {}{} *", "(1. d4 ".repeat(1000), ")".repeat(1000));
    let tree = read(&text).tree.unwrap();
    assert!(read(&written(&tree.clone())).tree.unwrap().line == tree.line);
}
