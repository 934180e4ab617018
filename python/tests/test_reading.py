"""Reading games and rows, and the command."""

import datetime
import gzip
import io
import os
import signal
import subprocess
import sys
import sysconfig
import time
from pathlib import Path

import duckdb
import polars
import pyarrow
import pytest

import scoresheet

FIXTURES = Path(__file__).parents[2] / "fixtures"
CLUB = FIXTURES / "club.pgn"


def command(*words: str | Path) -> subprocess.CompletedProcess[str]:
    program = Path(sysconfig.get_path("scripts")) / "scoresheet"
    return subprocess.run([program, *words], capture_output=True, encoding="utf-8", check=False)


def test_the_command_is_installed_and_reads_the_same_games() -> None:
    for name in ("russian.pgn", "draughts.pdn"):
        written = "".join(game.pgn() for game in scoresheet.read(FIXTURES / name))
        assert written == command("convert", FIXTURES / name).stdout
    assert command("validate", FIXTURES / "mistakes.pgn").returncode == 1
    assert command("--help").stdout.count("Usage: scoresheet") == 1


def test_every_kind_of_source_gives_the_same_games(tmp_path: Path) -> None:
    (tmp_path / "club.pgn.gz").write_bytes(gzip.compress(CLUB.read_bytes()))
    expected = [game.moves for game in scoresheet.parse(CLUB.read_text("utf-8"))]
    assert len(expected) == 6
    for source in (CLUB, str(CLUB), [CLUB], tmp_path, io.BytesIO(CLUB.read_bytes())):
        assert [game.moves for game in scoresheet.read(source)] == expected
    assert list(scoresheet.read([])) == []


def test_options_choose_games_and_add_fields() -> None:
    won = scoresheet.read(CLUB, player="ash", where="outcome == 'win'")
    assert [game.tags["White"] == "Ash" or game.result for game in won] == [True, "black"]
    rows = scoresheet.games(CLUB, define={"twice": "2 * plies"}, columns=["plies", "twice"])
    assert all(row["twice"] == 2 * row["plies"] for row in pyarrow.table(rows).to_pylist())
    assert next(scoresheet.read(CLUB)).field("iso_date") == datetime.date(2025, 3, 7)


def test_mistakes_are_ordinary_exceptions(tmp_path: Path) -> None:
    with pytest.raises(FileNotFoundError):
        scoresheet.moves(tmp_path / "absent.pgn")
    with pytest.raises(ValueError, match="elo"):
        scoresheet.read(CLUB, where="elo > 1")
    with pytest.raises(ValueError, match="clok"):
        scoresheet.moves(CLUB, columns=["clok"])
    with pytest.raises(TypeError, match="wehre"):
        scoresheet.read(CLUB, wehre="valid")
    with pytest.raises(TypeError, match="binary"):
        scoresheet.read(io.StringIO("1. e4 *"))


def test_damage_is_never_silent(tmp_path: Path) -> None:
    cut = tmp_path / "cut.pgn.gz"
    cut.write_bytes(gzip.compress(CLUB.read_bytes())[:-30])
    with pytest.raises((ValueError, OSError), match="cut.pgn.gz"):
        list(scoresheet.read(cut))
    with pytest.raises(pyarrow.ArrowException, match="cut.pgn.gz"):
        pyarrow.table(scoresheet.games(cut))
    with pytest.warns(scoresheet.ReadWarning, match="no game"):
        assert scoresheet.parse("Dear diary, nothing happened today.") == []
    with pytest.warns(scoresheet.ReadWarning, match="Whte"):
        assert list(scoresheet.read(CLUB, where="Whte == 'Ash'")) == []


def test_an_exception_in_a_file_reaches_the_caller() -> None:
    class Failing(io.BytesIO):
        def read(self, size: int | None = -1) -> bytes:
            if size:
                raise ConnectionResetError
            return b""

    with pytest.raises(ConnectionResetError):
        list(scoresheet.read(Failing()))


def test_arrow_libraries_take_the_rows() -> None:
    moves = scoresheet.moves(FIXTURES / "clocks.pgn", columns=["ply", "move", "clock", "capture"])
    table = pyarrow.table(moves)
    assert [str(kind) for kind in table.schema.types] == ["int64", "string", "double", "bool"]
    assert table["move"].to_pylist() == next(scoresheet.read(FIXTURES / "clocks.pgn")).moves
    assert polars.DataFrame(moves).to_dicts() == table.to_pylist()
    assert duckdb.sql("select count(*) from moves").fetchall() == [(table.num_rows,)]
    assert pyarrow.table(scoresheet.games([])).num_rows == 0


def test_an_open_file_gives_its_rows_once() -> None:
    games = scoresheet.games(io.BytesIO(CLUB.read_bytes()))
    assert duckdb.sql("select count(*) from games").fetchall() == [(6,)]
    with pytest.raises(pyarrow.ArrowException, match="only once"):
        pyarrow.table(games)


@pytest.mark.parametrize("job", ["list(read('-'))", "pyarrow.table(moves('-'))"])
def test_ctrl_c_ends_a_wait_for_input(job: str) -> None:
    script = (
        "import signal, pyarrow; from scoresheet import *;"
        f"signal.signal(signal.SIGINT, signal.default_int_handler); print(flush=True); {job}"
    )
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", script], **pipes) as child:
        child.stdout.readline()
        time.sleep(0.3)
        os.kill(child.pid, signal.SIGINT)
        assert child.wait(timeout=60) != 0
        assert b"KeyboardInterrupt" in child.stderr.read()


def test_python_may_end_while_a_file_is_being_read(tmp_path: Path) -> None:
    path = tmp_path / "games.pgn.gz"
    path.write_bytes(gzip.compress((FIXTURES / "classics.pgn").read_bytes() * 5000, 1))
    script = f"import gzip, scoresheet; r = scoresheet.read(gzip.open({str(path)!r})); next(r)"
    runs = [subprocess.run([sys.executable, "-c", script], check=False) for _ in range(10)]
    assert [run.returncode for run in runs] == [0] * 10


def test_a_file_that_stops_is_no_empty_file() -> None:
    class Stopping:
        def read(self, size: int) -> bytes:
            if size:
                raise StopIteration
            return b""

    with pytest.raises(RuntimeError, match="StopIteration"):
        list(scoresheet.read(Stopping()))


def test_python_may_end_while_a_scanner_reads_ahead(tmp_path: Path) -> None:
    path = tmp_path / "games.pgn"
    path.write_bytes((FIXTURES / "classics.pgn").read_bytes() * 5000)
    script = (
        "import pyarrow, pyarrow.dataset, scoresheet;"
        f"rows = pyarrow.RecordBatchReader.from_stream(scoresheet.moves({str(path)!r}));"
        "pyarrow.dataset.Scanner.from_batches(rows).head(2)"
    )
    subprocess.run([sys.executable, "-c", script], check=True, timeout=60)
