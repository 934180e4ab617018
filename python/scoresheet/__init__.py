"""Read chess PGN and draughts PDN as people write them.

>>> import scoresheet
>>> [game] = scoresheet.parse("1. f3 e5 2. g4 Фh4# 0-1")
>>> game.moves, game.ending
(['f3', 'e5', 'g4', 'Qh4#'], 'checkmate')
"""

from ._core import (
    Finding,
    Game,
    Node,
    Position,
    Reader,
    Table,
    __version__,
    games,
    moves,
    parse,
    read,
)
from ._support import ReadWarning

__all__ = [
    "Finding",
    "Game",
    "Node",
    "Position",
    "ReadWarning",
    "Reader",
    "Table",
    "__version__",
    "games",
    "moves",
    "parse",
    "read",
]
