"""Compare the Python package with python-chess and rust-pgn-reader-python-binding.

    pip install . chess numpy pyarrow rust-pgn-reader-python-binding
    python benches/python.py GAMES.pgn

Each reader gets the main lines out of a file. The figures are ratios within one run.
"""

import re
import statistics
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import chess.pgn
import pyarrow
import rust_pgn_reader_python_binding as binding

import scoresheet

COPIES = 30
PAIRS = 7

Reader = Callable[[Path], int]


def python_chess(path: Path) -> int:
    with path.open(encoding="utf-8") as file:
        games = iter(lambda: chess.pgn.read_game(file), None)
        return sum(len(list(game.mainline_moves())) for game in games)


def binding_arrays(path: Path) -> int:
    """It takes a string for each game, so its user has to cut the file."""
    texts = re.split(r"\n(?=\[Event )", path.read_text("utf-8"))
    return int(binding.parse_games_from_strings(texts).num_moves)


def our_lists(path: Path) -> int:
    return sum(len(game.moves) for game in scoresheet.read(path))


def our_arrays(path: Path) -> int:
    moves = scoresheet.moves(path, columns=["game", "uci"])
    return sum(len(batch) for batch in pyarrow.RecordBatchReader.from_stream(moves))


def rates(reader: Reader, path: Path) -> tuple[float, float]:
    """Plies a second, by the clock and by processor time."""
    wall, processor = time.perf_counter(), time.process_time()
    plies = reader(path)
    return plies / (time.perf_counter() - wall), plies / (time.process_time() - processor)


def main() -> None:
    small = Path(sys.argv[1])
    if len({read(small) for read in (python_chess, binding_arrays, our_lists, our_arrays)}) > 1:
        sys.exit("the readers count different plies, so they cannot be compared on this file")
    with tempfile.TemporaryDirectory() as folder:
        large = Path(folder) / "games.pgn"
        large.write_bytes((small.read_bytes() + b"\n") * COPIES)
        for ours in (our_lists, our_arrays):
            for theirs, path in ((python_chess, small), (binding_arrays, large)):
                runs = [(rates(ours, large), rates(theirs, path)) for _ in range(PAIRS)]
                wall, processor = (
                    statistics.median(own[kind] / other[kind] for own, other in runs)
                    for kind in (0, 1)
                )
                print(
                    f"{ours.__name__} against {theirs.__name__}: "
                    f"{wall:.2f}× by the clock, {processor:.2f}× by processor time"
                )


if __name__ == "__main__":
    main()
