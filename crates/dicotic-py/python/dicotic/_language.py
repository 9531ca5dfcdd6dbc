"""The way into the expression language, which every class uses."""

import inspect
import json
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from . import _core
from ._errors import AmbiguityWarning, Error
from ._words import Outcome, Relation, unknown


def warn(note: str) -> None:
    """Give a note as a warning, placed in the user's code."""
    frame, level = inspect.currentframe(), 1
    while frame and frame.f_globals.get("__package__") == __package__:
        frame, level = frame.f_back, level + 1
    warnings.warn(note, AmbiguityWarning, stacklevel=level)


@contextmanager
def placed_in(text: str) -> Iterator[None]:
    """Give an error in a user's text its place there."""
    try:
        yield
    except Error as error:
        error._place_in(text)
        raise


def read(text: str, variables: dict[str, Any] | None = None, timeout: float | None = None) -> _core.Value:
    """An expression as it is written, with no value found that its shape does not need."""
    with placed_in(text):
        return _core.read(text, variables or {}, timeout)


# How the native code makes an object of each kind. The classes add themselves.
WRAPPERS: dict[str, Callable[..., object]] = {
    "none": lambda _: None,
    "unknown": lambda _: unknown,
    "outcome": {word.value: word for word in Outcome}.__getitem__,
    "relation": {word.value: word for word in Relation}.__getitem__,
    "notation": read,
    "note": warn,
    "printed": print,
}


def eval(text: str, /, *, timeout: float | None = None, **variables: object) -> Any:
    """The value of an expression of `dicotic eval`, or of the last of some statements.

    Keyword arguments are its variables.

    >>> eval("[{*|*}:1, temperature(g), outcome(g)]", g=dicotic.Game("{4|1}"))
    [Game("^"), Game("3/2"), Outcome.L]
    """
    with placed_in(text):
        return _core.evaluate(text, variables, False, timeout)


def quoted(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)


class Printed:
    """A value that is known by its text."""

    __slots__ = ()

    def to_text(self, style: str = "ascii", *, timeout: float | None = None) -> str:
        """The value in the style "ascii", "unicode", "latex" or "braces". Each reads back."""
        return _core.handle(self).text(style, timeout)

    def __str__(self) -> str:
        return self.to_text()

    def __repr__(self) -> str:
        return f"{type(self).__name__}({quoted(self.to_text())})"

    def __reduce__(self) -> tuple[object, ...]:
        return type(self), (self.to_text(),)

    def _repr_latex_(self) -> str:
        return f"${self.to_text('latex')}$"
