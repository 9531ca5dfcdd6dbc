"""A ruleset in one line."""

from __future__ import annotations

from collections.abc import Sequence

from . import _core, functions
from ._errors import DomainError
from ._function import Function
from ._language import WRAPPERS, quoted, read
from ._loopy import Loopy
from ._positions import Position


class Rules:
    """A ruleset of the language: the one that an expression gives, or that `ruleset` makes.

    Its searches do not hold the interpreter's lock. It pickles as its definition, so Dask can take it.

    >>> grundy = Rules("ruleset(n -> [parts(a, n-a) for a in [1..n] where 2*a < n])")
    >>> grundy(13).value()
    Game("*3")
    """

    __slots__ = ("_handle",)

    def __init__(self, text: str, /, **variables: object) -> None:
        self._handle = read(text, variables)
        if self._handle.kind() != "ruleset":
            raise DomainError(f"expected a ruleset, but found {quoted(text)}")

    def __call__(self, position: object, columns: int | None = None, /) -> Position | Loopy:
        """A position: a board, the size of an empty one, or what the ruleset's functions take.

        It is a `Loopy` if play can come back to a position.
        """
        if columns is None:
            start = Position("rules(position)", rules=self, position=position)
        else:
            start = Position("rules(rows, columns)", rules=self, rows=position, columns=columns)
        return Loopy(start._handle) if start._handle.kind() == "loopy" else start

    def __str__(self) -> str:
        return self._handle.text("ascii", None)

    def __repr__(self) -> str:
        return f"Rules({str(self)!r})"

    def __reduce__(self) -> tuple[object, ...]:
        return Rules, (str(self),)


def ruleset(
    left: str | Sequence[str] | Function,
    right: str | Sequence[str] | Function | None = None,
    symmetry: str | None = None,
) -> Rules:
    """The game with these rewrite rules, or these functions of the language, for Left and for Right.

    With no `right` it is impartial. The symmetry "mirrored" or "turned" adds the images of each rule.

    >>> clobber = ruleset("xo -> .x", "ox -> .o", "turned")
    >>> clobber("xxo").value(), clobber("xo|ox").outcome()
    (Game("^"), Outcome.N)
    """
    return functions.ruleset(left, left if right is None and symmetry else right, symmetry)


def _wrap(handle: _core.Value) -> Rules:
    rules = Rules.__new__(Rules)
    rules._handle = handle
    return rules


WRAPPERS["ruleset"] = _wrap
