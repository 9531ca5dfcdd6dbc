"""Loopy games, in which endless play is a draw."""

from __future__ import annotations

from collections.abc import Hashable
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, TypeAlias

from . import _core, functions
from ._errors import DomainError, LimitError
from ._figure import Drawn
from ._game import Game, GameLike, Ordered
from ._language import WRAPPERS, Printed
from ._words import Outcome, Player, Relation, Unknown, is_left

LoopyLike: TypeAlias = "Loopy | GameLike"


def _operate(a: object, sign: str, b: object) -> Loopy:
    if not all(isinstance(operand, Ordered | int | Fraction) for operand in (a, b)):
        return NotImplemented  # type: ignore[no-any-return]
    return Loopy(_core.operate(a, sign, b))


def _numbered(graph: Any) -> tuple[dict[Hashable, int], list[tuple[int, int, bool]]]:
    is_graph = hasattr(graph, "nodes")
    if is_graph and not graph.is_directed():
        raise DomainError("the graph of a game must be directed")
    numbers = {vertex: number for number, vertex in enumerate(graph.nodes if is_graph else ())}
    moves = []
    for edge in graph.edges(data="player") if is_graph else graph:
        if len(edge) != 3:
            raise DomainError(f'a move is (from, to, player), as in (0, 1, "Left"), not {edge!r}')
        start, end = (numbers.setdefault(vertex, len(numbers)) for vertex in edge[:2])
        moves += [(start, end, side) for side in ([True, False] if edge[2] == "both" else [is_left(edge[2])])]
    return numbers, moves


class Loopy(Ordered, Printed, Drawn):
    """A game whose play need not end. It mixes with short games, and is simplified only on demand.

    >>> Loopy("{0|pass}") + up, Loopy("on") + Loopy("off"), Loopy("over") < Fraction(1, 1024)
    (Loopy("over"), Loopy("dud"), True)
    """

    __slots__ = ("_handle",)
    _handle: _core.Value

    def __init__(self, game: LoopyLike | _core.Value = 0, /) -> None:
        self._handle = _core.handle(game, is_game=True)
        if self._handle.kind() not in ("loopy", "game"):
            raise DomainError(f"expected a loopy or a short game, not a {self._handle.kind()}")

    @staticmethod
    def from_graph(graph: Any, start: Hashable) -> Loopy:
        """The game on moves (from, to, player), or on a directed NetworkX graph with edge `player`s.

        A player is "Left", "Right" or "both".
        """
        numbers, moves = _numbered(graph)
        if start not in numbers:
            raise DomainError(f"the graph has no position {start!r}")
        return Loopy(_core.loopy_game(len(numbers), moves, numbers[start]))

    def outcome(self, *, timeout: float | None = None) -> Outcome | tuple[str, str]:
        """Who wins. With a draw, it is "win", "draw" or "loss" for Left starting and for Right starting."""
        outcome = functions.outcome(self, timeout=timeout)
        return outcome if isinstance(outcome, Outcome) else (outcome[0], outcome[1])

    def value(self, *, timeout: float | None = None) -> Loopy | Game:
        """The simplest form that is found, which is a `Game` if it is short."""
        return functions.canonical(self, timeout=timeout)

    def compare(self, other: LoopyLike, *, timeout: float | None = None) -> Relation:
        """How this game stands to another."""
        return functions.compare(self, other, timeout=timeout)

    def is_stopper(self, *, timeout: float | None = None) -> bool | Unknown:
        """Whether the game equals one in which no alternating play is endless."""
        return functions.is_stopper(self, timeout=timeout)

    def left_options(self, *, timeout: float | None = None) -> list[Loopy | Game]:
        """Left's options in the canonical form of a stopper."""
        return functions.left_options(self, timeout=timeout)

    def right_options(self, *, timeout: float | None = None) -> list[Loopy | Game]:
        """Right's options in the canonical form of a stopper."""
        return functions.right_options(self, timeout=timeout)

    def onside(self, *, timeout: float | None = None) -> Loopy:
        """The stopper that the game equals when every draw counts for Left."""
        return Loopy(functions.onside(self, timeout=timeout))

    def offside(self, *, timeout: float | None = None) -> Loopy:
        """The stopper that the game equals when every draw counts for Right."""
        return Loopy(functions.offside(self, timeout=timeout))

    def upsum(self, other: LoopyLike, *, timeout: float | None = None) -> Loopy:
        """The onside of the sum."""
        return Loopy(functions.loopy_upsum(self, other, timeout=timeout))

    def downsum(self, other: LoopyLike, *, timeout: float | None = None) -> Loopy:
        """The offside of the sum."""
        return Loopy(functions.loopy_downsum(self, other, timeout=timeout))

    def degree(self, *, timeout: float | None = None) -> Loopy:
        """The upsum of the game and its negative."""
        return Loopy(functions.degree(self, timeout=timeout))

    def left_stop(self, *, timeout: float | None = None) -> Loopy:
        """The stopping value that best play reaches when Left starts."""
        return Loopy(functions.left_stop(self, timeout=timeout))

    def right_stop(self, *, timeout: float | None = None) -> Loopy:
        """The stopping value that best play reaches when Right starts."""
        return Loopy(functions.right_stop(self, timeout=timeout))

    def __add__(self, other: LoopyLike) -> Loopy:
        return _operate(self, "+", other)

    __radd__ = __add__

    def __sub__(self, other: LoopyLike) -> Loopy:
        return _operate(self, "-", other)

    def __rsub__(self, other: GameLike) -> Loopy:
        return _operate(other, "-", self)

    def __neg__(self) -> Loopy:
        return Loopy(self._handle.negative())

    def __mul__(self, copies: int) -> Loopy:
        return _operate(copies, "*", self)

    __rmul__ = __mul__

    def __and__(self, offside: LoopyLike) -> Loopy:
        """The game with this onside and that offside."""
        return _operate(self, "&", offside)

    def __rand__(self, onside: GameLike) -> Loopy:
        return _operate(onside, "&", self)

    def __hash__(self) -> int:
        value = self.value()
        if isinstance(value, Game):
            return hash(value)
        # Only stoppers have one spelling.
        try:
            return hash((str(self.onside()), str(self.offside())))
        except LimitError:
            return hash(self.outcome())


@dataclass(frozen=True)
class Prospect:
    """A starter's "win", "draw" or "loss", the best move, and how many moves play then lasts."""

    fate: str
    move: Hashable | None
    remoteness: int | None


def loopy_outcomes(graph: Any, *, timeout: float | None = None) -> dict[Hashable, dict[Player, Prospect]]:
    """Each starter's prospect at every position of a graph as for `Loopy.from_graph`, in linear time.

    >>> loopy_outcomes([("here", "here", "both"), ("here", "end", "Left")])["here"][Player.LEFT]
    Prospect(fate='win', move='end', remoteness=1)
    """
    numbers, moves = _numbered(graph)
    names = list(numbers)
    return {
        name: {
            player: Prospect(fate, None if move is None else names[move], length)
            for player, (fate, move, length) in zip(Player, both, strict=True)
        }
        for name, both in zip(names, _core.loopy_outcomes(len(names), moves, timeout), strict=True)
    }


def backsliding(strip: str, *, timeout: float | None = None) -> Loopy:
    """Toads and Frogs in which a piece may also step backwards."""
    return Loopy(functions.backsliding(strip, timeout=timeout))


WRAPPERS["loopy"] = Loopy
