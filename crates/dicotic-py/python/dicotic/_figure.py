"""Figures, and the methods of all that can be drawn."""

from __future__ import annotations

from . import _core
from ._errors import Error
from ._language import WRAPPERS, placed_in


class Drawn:
    """Something that has a picture."""

    __slots__ = ()

    def _figure(self) -> _core.Value:
        return _core.handle(self)

    def to_svg(self, *, monochrome: bool = False, legend: bool = True) -> str:
        """The picture. That of a game is its tree, or its graph if it is loopy."""
        return self._figure().svg(monochrome, legend)

    def to_tikz(self, *, monochrome: bool = False, legend: bool = True, standalone: bool = False) -> str:
        """The picture as a `tikzpicture`, or as a `standalone` LaTeX document."""
        return self._figure().tikz(monochrome, legend, standalone)


class Pictured(Drawn):
    """Something that a notebook shows as its picture."""

    __slots__ = ()

    def _repr_svg_(self) -> str | None:
        try:
            picture = self._figure().picture()
        except Error:
            # It is too large, and the notebook falls back on text.
            return None
        return picture and picture.svg(False, True)


class Figure(Pictured):
    """What `draw`, and the functions such as `tree` and `hasse`, give."""

    __slots__ = ("_handle",)

    def __init__(self, handle: _core.Value) -> None:
        self._handle = handle

    def __repr__(self) -> str:
        return f"<dicotic figure {self._handle.text('ascii', None)}>"


WRAPPERS["figure"] = Figure


def draw(subject: object, /, *, timeout: float | None = None, **variables: object) -> Figure:
    """The figure of a game, a position, a sum, a semigroup or a list; or of an expression, given as a `str`.

    >>> draw("hasse(games_born_by(2))"), draw([1, 4, 9])
    (<dicotic figure "A Hasse diagram of 22 elements">, <dicotic figure "A plot of 3 points">)
    """
    if not isinstance(subject, str):
        own = subject._figure() if isinstance(subject, Drawn) else subject
        return Figure(_core.draw("x", {"x": own}, timeout))
    with placed_in(subject):
        return Figure(_core.draw(subject, variables, timeout))
