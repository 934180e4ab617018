"""Walking, changing and writing games, and playing moves."""

import copy
import doctest
import pickle
import random
from pathlib import Path

import pytest

import scoresheet

ROOT = Path(__file__).parents[2]
ANNOTATED = '[White "A"]\n\n1. e4! {ok [%clk 0:01:00]} e5 ({Or} 1... c5 2. Nf3) 2. Nf3 *'


def movetext(game: scoresheet.Game, to: str = "en") -> str:
    return game.pgn(to=to, width=0).split("\n\n")[1]


def test_the_manual_is_true(monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.chdir(ROOT)
    page = (ROOT / "docs/python.md").read_text("utf-8").replace("```", "\n")
    test = doctest.DocTestParser().get_doctest(page, {}, "python.md", None, 0)
    failed, tried = doctest.DocTestRunner().run(test)
    assert (failed, tried > 10, doctest.testmod(scoresheet).failed) == (0, True, 0)


def test_a_tree_can_be_walked() -> None:
    [game] = scoresheet.parse(ANNOTATED)
    first = game.root.children[0]
    assert (first.uci, first.glyphs, first.clock) == ("e2e4", [1], 60)
    assert [(node.move, node.comments) for node in first.children] == [("e5", []), ("c5", ["Or"])]
    assert first.children[1].parent == first and len({first, game.main_line()[0]}) == 1
    assert game.main_line()[-1].position.fen == game.fen


def test_changes_show_in_the_attributes_and_the_text() -> None:
    [game] = scoresheet.parse(ANNOTATED)
    e5, c5 = game.root.children[0].children
    c5.promote()
    c5.comments += ["sharp"]
    c5.glyphs = [5]
    game.tags["Result"] = "0-1"
    assert (game.moves, game.result) == (["e4", "c5", "Nf3"], "black")
    assert movetext(game, "de").endswith("c5 $5 {Or} {sharp} (1... e5 2. Sf3) 2. Sf3 0-1")
    e5.remove()
    assert "e5" not in game.text and c5.add("Кf3") == c5.children[0]
    with pytest.raises(TypeError, match="assign"):
        c5.comments.append("lost")
    with pytest.raises(ValueError, match="Ke3"):
        c5.add("Ke3")


def test_a_broken_game_is_written_only_on_request() -> None:
    [game] = scoresheet.parse("1. e4 e5 2. Ke3 Nc6 *")
    assert (game.valid, game.moves, game.findings[0].ply) == (False, ["e4", "e5"], 3)
    for change in (game.pgn, lambda: game.root.add("d4")):
        with pytest.raises(ValueError, match="illegal-move"):
            change()
    assert movetext(game.legal_part()) == "1. e4 e5 {Ke3} {Nc6} *"


def test_games_and_positions_survive_pickling() -> None:
    def facts(game: scoresheet.Game) -> tuple[object, ...]:
        return game.file, game.number, game.variant, game.tags, game.moves, game.findings

    names = ("mistakes.pgn", "russian.pgn", "draughts.pdn", "lesson.pgn")
    games = list(scoresheet.read(ROOT / "fixtures" / name for name in names))
    games[-1].root.add("a3").promote()
    games[0].tags["Annotator"] = "B"
    for game in games:
        assert facts(pickle.loads(pickle.dumps(game))) == facts(game) == facts(copy.deepcopy(game))
    position = scoresheet.Position(variant="russian").play("cd4")
    assert pickle.loads(pickle.dumps(position)) == position


@pytest.mark.parametrize(
    "variant", ["chess", "chess960", "crazyhouse", "atomic", "english", "frisian", "russian"]
)
def test_a_random_game_is_read_back_as_it_was_built(variant: str) -> None:
    dice, game = random.Random(variant), scoresheet.Game(variant=variant)
    node, played = game.root, []
    while len(played) < 60 and node.position.ending is None:
        played.append(dice.choice(sorted(node.position.legal_moves())))
        node = node.add(played[-1])
    [again] = scoresheet.parse(game.pgn())
    assert (again.variant, again.moves, again.fen) == (variant, played, node.position.fen)
    assert node.position._repr_svg_().startswith("<svg")


def test_variations_past_the_limit_are_refused() -> None:
    game = scoresheet.Game()
    node = game.root
    for ply in range(1100):
        node.add("a6" if ply % 2 else "a3")
        node = node.add(["Nf3", "Nf6", "Ng1", "Ng8"][ply % 4])
    with pytest.raises(ValueError, match="deep"):
        game.pgn()


@pytest.mark.parametrize(
    "text",
    [
        '[GameType "20"]\n[FEN "B:W9,29,45,50:B10,15,35"]\n1... 35-40 2. 45x34 2-0',
        '[FEN "4k3/8/8/8/8/8/8/R3K3 w - -"]\n[White "A"]\n[White "B"]\n1. Ra2 *',
        "1. e4 {[%eval 0.2] [%clk 0:01:00]} *",
    ],
)
def test_a_change_leaves_all_else_alone(text: str) -> None:
    [game] = scoresheet.parse(text)
    before = game.pgn()
    for value in "12":
        game.tags["Zz"] = value
        assert game.pgn().replace(f'[Zz "{value}"]\n', "") == before
    game.tags["Variant"] = "Atomic"
    with pytest.raises(ValueError, match="cannot be changed"):
        game.pgn()


def test_a_change_may_make_a_game_invalid_until_the_next() -> None:
    [game] = scoresheet.parse("1. f3 e5 2. e4 ({Worse is} 2. g4 Qh4#) 1-0")
    worse = game.main_line()[1].children[1]
    worse.comments = ["Or"]
    assert "({Or} 2. g4" in game.pgn()
    worse.promote()
    assert (game.valid, game.findings[0].code) == (False, "result-mismatch")
    game.tags["Result"] = "0-1"
    assert movetext(game).endswith("Qh4# 0-1")


def test_a_fen_shows_its_variant() -> None:
    fen = "bqnbrkrn/pppppppp/8/8/8/8/PPPPPPPP/BQNBRKRN w KQkq - 0 1"
    assert (scoresheet.Position(fen).fen, scoresheet.Game(fen=fen).variant) == (fen, "chess960")
    assert scoresheet.Position().play("--").turn == "black"


def test_no_change_is_lost_in_silence() -> None:
    [broken] = scoresheet.parse("1. e4 e5 2. Ke3 *")
    broken.tags["White"] = "Z"
    with pytest.raises(ValueError, match="legal_part"):
        str(broken)
    [game] = scoresheet.parse('[Result "1-0"]\n1. f3 e5 2. g4 Qh4# 1-0')
    game.tags.update({"Result": "0-1", "White-Elo": "5"})
    again = pickle.loads(pickle.dumps(game))
    assert (again.valid, again.tags) == (True, game.tags)
    del again.tags["Result"]
    assert again.result is None and "White_Elo" in again.text
    _, e5, g4, _ = game.main_line()
    e5.remove()
    with pytest.raises(ValueError, match="removed"):
        g4.comments = ["lost"]
