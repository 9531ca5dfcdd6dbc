"""The way into the expression language, which every class uses."""

import json
import warnings
from collections.abc import Callable
from typing import Any, Literal

from . import _core
from ._errors import AmbiguityWarning, Error
from ._words import Outcome, Relation, unknown

Depth = Literal["form", "value", "number"]

# How each kind of value becomes an object. The classes add themselves.
WRAPPERS: dict[str, Callable[[_core.Value], object]] = {
    "bool": lambda handle: handle.text("ascii", None) == "true",
    "none": lambda _: None,
    "unknown": lambda _: unknown,
    "outcome": lambda handle: Outcome(handle.text("ascii", None)),
    "relation": lambda handle: Relation(handle.text("ascii", None)),
}


def wrap(result: Any) -> Any:
    if type(result) is list:
        return [item if type(item) is int else wrap(item) for item in result]
    return WRAPPERS[result.kind()](result) if type(result) is _core.Value else result


def warn(notes: list[str], depth: int = 2) -> None:
    """Give notes as warnings, placed in the user's code, which is `depth` calls above the caller."""
    for note in notes:
        warnings.warn(note, AmbiguityWarning, stacklevel=depth + 2)


def ask(text: str, *arguments: object, timeout: float | None = None, depth: Depth = "value") -> Any:
    """Evaluate `text`, in which a, b and c are the arguments. At the depth "number", numbers are Python's."""
    result, notes = _core.evaluate(text, dict(zip("abc", arguments, strict=False)), depth, timeout)
    warn(notes)
    return result if depth == "form" else wrap(result)


def read(text: str, variables: dict[str, Any], depth: Depth, timeout: float | None) -> Any:
    """Evaluate a user's text, whose errors have a place and whose notes are warnings."""
    try:
        result, notes = _core.evaluate(text, variables, depth, timeout)
    except Error as error:
        error._place_in(text)
        raise
    warn(notes)
    return result


def eval(text: str, /, *, timeout: float | None = None, **variables: object) -> Any:
    """The value of an expression of `dicotic eval`. Keyword arguments are its variables.

    >>> eval("[{*|*}:1, temperature(g), outcome(g)]", g=dicotic.Game("{4|1}"))
    [Game("^"), Game("3/2"), Outcome.L]
    """
    return wrap(read(text, variables, "value", timeout))


def explain(text: str, /, *, timeout: float | None = None, **variables: object) -> str:
    """Why a form simplifies as it does, or how a comparison or `outcome(G)` is won."""
    try:
        return _core.explain(text, variables, timeout)
    except Error as error:
        error._place_in(text)
        raise


def quoted(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)


def picture(draw: Callable[[], str | None]) -> str | None:
    """The picture for a notebook, which falls back on text if there is none or it is too large."""
    try:
        return draw()
    except Error:
        return None


class Printed:
    """A value that is known by its text."""

    __slots__ = ()

    def to_text(self, style: str = "ascii", *, timeout: float | None = None) -> str:
        """The value in the style "ascii", "unicode", "latex" or "braces". Each reads back."""
        handle: _core.Value = ask("a", self, depth="form")
        return handle.text(style, timeout)

    def __str__(self) -> str:
        return self.to_text()

    def __repr__(self) -> str:
        return f"{type(self).__name__}({quoted(self.to_text())})"

    def __reduce__(self) -> tuple[object, ...]:
        return type(self), (self.to_text(),)

    def _repr_latex_(self) -> str:
        return f"${self.to_text('latex')}$"
