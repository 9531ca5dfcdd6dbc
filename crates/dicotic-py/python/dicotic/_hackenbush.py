"""Hackenbush pictures and flower gardens."""

from __future__ import annotations

from collections.abc import Hashable, Iterable
from typing import Any, cast

from . import _core, functions
from ._errors import DomainError
from ._game import whole
from ._language import warn
from ._positions import Position
from ._words import is_left

Edge = tuple[int | str, int | str, str]


# What a picture calls its ground. With another ground, a vertex of such a name needs a new one.
_GROUND = ("0", "ground")


def _edges(graph: Any, ground: Hashable) -> list[Edge]:
    names: dict[int | str, Hashable] = {}

    def name(vertex: Hashable) -> int | str:
        if vertex == ground or ground == 0 and vertex in _GROUND:
            return 0
        known = vertex if type(vertex) is int and 0 < vertex < 2**63 else str(vertex)
        if known in _GROUND:
            known = f"vertex {known}"
        if names.setdefault(known, vertex) != vertex:
            raise DomainError(f"two vertices have the name {known}")
        return known

    def edge(number: int, parts: tuple[Any, ...]) -> Edge:
        colour = parts[2] if len(parts) == 3 else None
        if isinstance(colour, dict):
            colour = colour.get("colour", colour.get("color"))
        if not isinstance(colour, str):
            raise DomainError(f"edge {number} needs two vertices and a colour, not {parts!r}")
        return name(parts[0]), name(parts[1]), colour

    if hasattr(graph, "nodes") and graph.is_directed():
        for u, v in graph.edges():
            if u != v and graph.has_edge(v, u):
                raise DomainError(
                    f"the graph joins {u!r} and {v!r} both ways, which could be one edge or two; "
                    "for one, give graph.to_undirected()"
                )
    listed = graph.edges(data=True) if hasattr(graph, "nodes") else graph
    return [edge(number, tuple(parts)) for number, parts in enumerate(listed, 1)]


class Hackenbush(Position):
    """A picture: a stalk or path string, edges (u, v, colour), or a NetworkX graph with edge `colour`s.

    >>> flower = Hackenbush([(0, 1, "green"), (1, 1, "blue")])
    >>> flower.value(), flower.winning_cuts("Left"), Hackenbush("LRL") == Fraction(3, 4)
    (Game("^*"), [0], True)
    """

    __slots__ = ("_picture",)
    _picture: _core.Picture

    def __init__(self, picture: Any, /, ground: Hashable = 0) -> None:
        if isinstance(picture, str):
            if ground != 0:
                raise DomainError("a picture in text has its own ground, which cannot be chosen")
            picture, notes = _core.Picture.read(picture)
            for note in notes:
                warn(note)
        self._picture = (
            picture if isinstance(picture, _core.Picture) else _core.Picture.of_edges(_edges(picture, ground))
        )
        self._handle = self._picture.position()

    @property
    def edges(self) -> list[Edge]:
        """The edges, in which 0 is the ground. If another was chosen, the old 0 is "vertex 0"."""
        return self._picture.edges()

    def cut(self, index: int) -> Hackenbush:
        """What still stands after `edges[index]` is cut."""
        return Hackenbush(self._picture.cut(whole(index, "an index", 0, 2**62)))

    def winning_cuts(self, player: str, *, timeout: float | None = None) -> list[int]:
        """The places in `edges` of the player's winning first moves."""
        return self._picture.winning_cuts(is_left(player), timeout)

    def moves(self, player: str, *, timeout: float | None = None) -> dict[str, Position]:
        """What each legal cut leaves. Moves are named by their edges, counted from 1."""
        return {name: self.cut(int(name) - 1) for name, _ in self._handle.moves(is_left(player), timeout)}

    def __repr__(self) -> str:
        return f"Hackenbush({self.edges!r})"

    def __reduce__(self) -> tuple[object, ...]:
        return Hackenbush, (self.edges,)


class Garden(Position):
    """A sum of flowers (stem, petals), with blue petals positive. Its outcome needs no value.

    >>> Garden([(2, 1), (3, -1)]).outcome()
    Outcome.L
    """

    __slots__ = ()

    def __init__(self, flowers: Iterable[Iterable[int]], /) -> None:
        super().__init__("garden(flowers)", flowers=tuple(tuple(flower) for flower in flowers))

    @property
    def flowers(self) -> tuple[tuple[int, int], ...]:
        """The stem and the petals of each flower."""
        return cast("tuple[tuple[int, int], ...]", self._variables["flowers"])

    def weight(self) -> int:
        """The blue flowers less the red ones."""
        return functions.garden_weight(self.flowers)

    def to_hackenbush(self) -> Hackenbush:
        """The garden, edge by edge."""
        return Hackenbush(_core.Picture.of_garden(self.flowers))

    def __repr__(self) -> str:
        return f"Garden({list(self.flowers)!r})"

    def __reduce__(self) -> tuple[object, ...]:
        return Garden, (self.flowers,)
