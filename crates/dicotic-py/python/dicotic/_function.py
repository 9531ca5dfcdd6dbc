"""Functions that are written in the expression language."""

from __future__ import annotations

from typing import Any

from . import _core
from ._errors import DomainError
from ._language import WRAPPERS, quoted, read


class Function:
    """A function of the language: a lambda, or the last definition among some statements.

    It keeps the variables and the other functions that it reads, and its remembered results.

    >>> f = Function("f(0) := 0; f(n) := {0 | f(n-1)}")
    >>> f(3), dicotic.eval("map(f, [1, 2])", f=f)
    (Game("^^*"), [Game("*"), Game("^")])
    """

    __slots__ = ("_handle",)

    def __init__(self, text: str, /, **variables: object) -> None:
        self._handle = read(text, variables)
        if self._handle.kind() != "function":
            raise DomainError(f"expected a function, such as x -> x + *, but found {quoted(text)}")

    def __call__(self, *arguments: object, timeout: float | None = None) -> Any:
        """Its value, as `dicotic.eval` would give it. A `str` is a string, and not notation."""
        return _core.apply(self._handle, arguments, timeout)

    def __repr__(self) -> str:
        return f"<dicotic function {self._handle.text('ascii', None)}>"


def _wrap(handle: _core.Value) -> Function:
    function = Function.__new__(Function)
    function._handle = handle
    return function


WRAPPERS["function"] = _wrap
