"""Positions of the classic rulesets, which are evaluated only as far as a question needs."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from fractions import Fraction
from typing import Any, cast

from . import _core, functions
from ._errors import DomainError
from ._figure import Pictured
from ._form import Form
from ._game import Game, Number, Playable
from ._language import WRAPPERS, read
from ._words import Outcome, is_left


class Position(Playable, Pictured):
    """An expression of the language that is kept unevaluated. It answers what a `Game` does.

    It equals, and hashes as, its value. `after` names moves that have been made since.

    >>> board = domineering(2, 3)
    >>> board.outcome(), (board - board).outcome(), board.value()
    (Outcome.N, Outcome.P, Game("{2|-1/2}"))
    """

    __slots__ = ("_after", "_handle", "_text", "_variables")
    _handle: _core.Value

    def __init__(self, text: str, /, after: Sequence[tuple[str, str]] = (), **variables: object) -> None:
        self._text, self._variables, self._after = text, variables, tuple(after)
        self._handle = read(text, variables)
        for player, name in after:
            moves = dict(self._handle.moves(is_left(player), None))
            if name not in moves:
                raise DomainError(f"{name} is not a move for {player}")
            self._handle = moves[name]

    def moves(self, player: str, *, timeout: float | None = None) -> dict[str, Position]:
        """Each legal move by name, with the position that it leads to."""
        options = {}
        for name, handle in self._handle.moves(is_left(player), timeout):
            option = options[name] = object.__new__(Position)
            option._text, option._variables, option._handle = self._text, self._variables, handle
            option._after = (*self._after, (str(player), name))
        return options

    def misere_outcome(self, *, timeout: float | None = None) -> Outcome:
        """Who wins if the last player to move loses."""
        return functions.misere_outcome(self, timeout=timeout)

    def impartial(self) -> Position:
        """The game in which either player may make either's moves, throughout."""
        return Position("impartial(a)", a=self)

    def game_tree(self, *, timeout: float | None = None) -> Form:
        """Every move that can be played, as a form. `Form(position)` is the canonical one."""
        return functions.game_tree(self, timeout=timeout)

    def _combine(self, text: str, other: object) -> Position:
        if not isinstance(other, Playable | int | Fraction):
            return NotImplemented  # type: ignore[no-any-return]
        return Position(text, a=self, b=other)

    def __add__(self, other: Playable | Number) -> Position:
        if not isinstance(other, Playable | int | Fraction):
            return NotImplemented
        # A long sum stays flat, or its repr and its pickle would nest too deep.
        is_sum = type(self) is Position and self._text == "sum(terms)" and not self._after
        terms = cast("Iterable[object]", self._variables["terms"]) if is_sum else [self]
        return Position("sum(terms)", terms=[*terms, other])

    def __radd__(self, other: Playable | Number) -> Position:
        return self if type(other) is int and other == 0 else self._combine("b + a", other)

    def __sub__(self, other: Playable | Number) -> Position:
        return self._combine("a - b", other)

    def __rsub__(self, other: Playable | Number) -> Position:
        return self._combine("b - a", other)

    def __neg__(self) -> Position:
        return Position("-a", a=self)

    def __mul__(self, copies: int) -> Position:
        return self._combine("b * a", copies)

    __rmul__ = __mul__

    def __hash__(self) -> int:
        return hash(Game(self))

    def __repr__(self) -> str:
        named = {"after": list(self._after), **self._variables} if self._after else self._variables
        keywords = "".join(f", {name}={value!r}" for name, value in named.items())
        return f"Position({self._text!r}{keywords})"

    def __reduce__(self) -> tuple[object, ...]:
        return _rebuild, (self._text, self._after, self._variables)


def _rebuild(text: str, after: Sequence[tuple[str, str]], variables: dict[str, object]) -> Position:
    return Position(text, after, **variables)


def _of_call(handle: _core.Value, function: str, arguments: _core.Value) -> Position:
    """The position that a function gave. Its text is only for `repr` and pickles."""
    position = object.__new__(Position)
    position._text = f"{function}({arguments.text('ascii', None)[1:-1]})"
    position._variables, position._after, position._handle = {}, (), handle
    return position


WRAPPERS["position"] = _of_call


def _board(
    ruleset: Callable[..., Position], board: str | Iterable[str] | int, columns: int | None = None
) -> Position:
    if columns is not None or not isinstance(board, Iterable):
        return ruleset(board, board if columns is None else columns)
    return ruleset(board if isinstance(board, str) else "|".join(map("".join, board)))


def _colouring(
    ruleset: Callable[..., Position], graph: Any, tints: Mapping[Hashable, str] | None
) -> Position:
    marks = [[str(vertex), str(player)] for vertex, player in tints.items()] if tints else None
    if isinstance(graph, str):
        return ruleset(graph, marks)
    if isinstance(graph, Mapping):
        raise TypeError(
            "expected a list of edges or a NetworkX graph: networkx.Graph reads an adjacency dict"
        )
    is_graph = hasattr(graph, "nodes") and hasattr(graph, "edges")
    edges = [tuple(edge) for edge in (graph.edges() if is_graph else graph)]
    vertices = {*(graph.nodes if is_graph else ()), *(vertex for edge in edges for vertex in edge)}
    if len(set(map(str, vertices))) < len(vertices):
        raise DomainError("two vertices have the same name")
    if strays := [vertex for vertex in tints or () if vertex not in vertices]:
        raise DomainError(f"the tinted vertex {strays[0]!r} is not in the graph")
    lone = [[str(vertex)] for vertex in graph.nodes if not graph.degree(vertex)] if is_graph else []
    listed = [[str(vertex) for vertex in edge] for edge in edges] + lone
    return ruleset(listed, marks)


def domineering(board: str | Iterable[str] | int, columns: int | None = None) -> Position:
    """Domineering, on rows of . and #, or on so many rows and columns. Left plays vertically."""
    return _board(functions.domineering, board, columns)


def cram(board: str | Iterable[str] | int, columns: int | None = None) -> Position:
    """Domineering in which both players may place a domino either way."""
    return _board(functions.cram, board, columns)


def clobber(board: str | Iterable[str]) -> Position:
    """Clobber: a stone x or o moves onto an enemy next to it."""
    return _board(functions.clobber, board)


def amazons(board: str | Iterable[str]) -> Position:
    """Amazons: x and o move like queens, then shoot arrows #."""
    return _board(functions.amazons, board)


def konane(board: str | Iterable[str]) -> Position:
    """Konane: stones x and o capture by jumping."""
    return _board(functions.konane, board)


def fission(board: str | Iterable[str]) -> Position:
    """Fission: a stone x splits in two, vertically for Left."""
    return _board(functions.fission, board)


def toads_and_frogs(board: str | Iterable[str]) -> Position:
    """Toads and Frogs: Left's T go right, and Right's F go left."""
    return _board(functions.toads_and_frogs, board)


def ski_jumps(board: str | Iterable[str]) -> Position:
    """Ski Jumps: L and l slide right, R and r left, and capitals can jump."""
    return _board(functions.ski_jumps, board)


def toppling_dominoes(board: str | Iterable[str]) -> Position:
    """Toppling Dominoes: a row of Left's l, Right's r, and e for either."""
    return _board(functions.toppling_dominoes, board)


def snort(graph: Any, tints: Mapping[Hashable, str] | None = None) -> Position:
    """Snort on a NetworkX graph, a list of edges, or text such as ".-L(-.;-R)".

    `tints` gives the player whose colour a vertex already touches.
    """
    return _colouring(functions.snort, graph, tints)


def col(graph: Any, tints: Mapping[Hashable, str] | None = None) -> Position:
    """Col, in which neighbours may not have the same colour. The arguments are those of `snort`."""
    return _colouring(functions.col, graph, tints)


def cutcake(rows: int, columns: int) -> Position:
    """Cutcake: Left cuts a piece between columns, and Right between rows."""
    return functions.cutcake(rows, columns)


def maundy_cake(rows: int, columns: int) -> Position:
    """Cutcake in which a cut makes any number of equal pieces."""
    return functions.maundy_cake(rows, columns)
